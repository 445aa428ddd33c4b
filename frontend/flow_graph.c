#include "frontend/flow_graph.h"

typedef struct {
    FlowEdge *items;
    uint32_t count;
} Edges;

static void add_edge(Edges *edges, uint32_t from, uint32_t to)
{
    edges->items[edges->count++] = (FlowEdge){from, to, NULL};
}

static void add_nesting(Edges *edges, const Activity *parent)
{
    uint32_t previous = flow_start(parent);
    FOR_CHILDREN (child, parent) {
        add_edge(edges, activity_is_handler(child) ? flow_end(parent->body) : previous,
                 flow_start(child));
        if (parent->kind == ACTIVITY_SEQUENCE)
            previous = flow_end(child);
        else
            add_edge(edges, flow_end(child), flow_end(parent));
    }
    if (parent->kind == ACTIVITY_SEQUENCE || parent->first_child == NULL)
        add_edge(edges, previous, flow_end(parent));
}

static FlowGraph group_by_node(Arena *arena, uint32_t node_count, const FlowEdge *edges,
                               uint32_t count)
{
    uint32_t *first = ARENA_NEW(arena, uint32_t, node_count + 1);
    FlowEdge *grouped = ARENA_NEW(arena, FlowEdge, count);
    for (uint32_t i = 0; i < count; i++)
        first[edges[i].from]++;
    for (uint32_t node = 0; node < node_count; node++)
        first[node + 1] += first[node];
    for (uint32_t i = count; i-- > 0;)
        grouped[--first[edges[i].from]] = edges[i];
    return (FlowGraph){.node_count = node_count, .edges = grouped, .first_edge = first};
}

/* Tarjan's algorithm, with its own stack. Components are numbered as they are finished. */
static const uint32_t *find_components(Arena *arena, const FlowGraph *graph)
{
    typedef struct {
        uint32_t number, low, next_edge, caller, below;
    } Visit;
    const uint32_t none = UINT32_MAX;
    g_autofree Visit *visits = g_new0(Visit, graph->node_count);
    uint32_t *component = ARENA_NEW(arena, uint32_t, graph->node_count);
    uint32_t visited = 0, finished = 0;
    uint32_t top = none;

    for (uint32_t root = 0; root < graph->node_count; root++) {
        for (uint32_t node = visits[root].number == 0 ? root : none; node != none;) {
            Visit *visit = &visits[node];
            if (visit->number == 0) {
                visited++;
                *visit = (Visit){visited, visited, graph->first_edge[node],
                                 node == root ? none : visit->caller, top};
                top = node;
            }
            if (visit->next_edge < graph->first_edge[node + 1]) {
                uint32_t next = graph->edges[visit->next_edge].to;
                if (visits[next].number == 0) {
                    visits[next].caller = node;
                    node = next;
                } else {
                    visit->low = MIN(visit->low, visits[next].low);
                    visit->next_edge++;
                }
                continue;
            }
            finished += visit->low == visit->number;
            while (visit->low == visit->number) {
                component[top] = finished - 1;
                visits[top].low = none;
                top = visits[top].below;
            }
            node = visit->caller;
        }
    }
    return component;
}

const uint32_t *flow_components(Arena *arena, uint32_t node_count, const FlowEdge *edges,
                                uint32_t edge_count)
{
    FlowGraph graph = group_by_node(arena, node_count, edges, edge_count);
    return find_components(arena, &graph);
}

static bool orders_nodes(const FlowGraph *graph, const FlowEdge *edge)
{
    return edge->link == NULL || !flow_link_on_cycle(graph, edge->link);
}

/* Kahn's algorithm; with a stack, the order stays close to that of the file. False on a cycle. */
static bool sort_nodes(const FlowGraph *graph, uint32_t *order, uint32_t *rank)
{
    g_autofree uint32_t *waiting = g_new0(uint32_t, graph->node_count);
    g_autofree uint32_t *ready = g_new(uint32_t, graph->node_count);
    for (uint32_t i = 0; i < graph->first_edge[graph->node_count]; i++)
        waiting[graph->edges[i].to] += orders_nodes(graph, &graph->edges[i]);

    uint32_t sorted = 0;
    ready[0] = 0;
    for (uint32_t ready_count = 1; ready_count > 0;) {
        uint32_t node = ready[--ready_count];
        rank[node] = sorted;
        order[sorted++] = node;
        for (uint32_t i = graph->first_edge[node + 1]; i-- > graph->first_edge[node];)
            if (orders_nodes(graph, &graph->edges[i]) && --waiting[graph->edges[i].to] == 0)
                ready[ready_count++] = graph->edges[i].to;
    }
    return sorted == graph->node_count;
}

FlowGraph flow_graph_build(Arena *arena, const Process *process)
{
    g_autofree FlowEdge *items =
        g_new(FlowEdge, 3 * (size_t)process->activity_count + process->links.count);
    Edges edges = {items, 0};
    for (uint32_t i = 0; i < process->activity_count; i++)
        add_nesting(&edges, process->activities[i]);
    FOR_EACH (link, process->links)
        items[edges.count++] = (FlowEdge){flow_end(link->source), flow_start(link->target), link};

    FlowGraph graph = group_by_node(arena, 2 * process->activity_count, items, edges.count);
    uint32_t *order = ARENA_NEW(arena, uint32_t, graph.node_count);
    uint32_t *rank = ARENA_NEW(arena, uint32_t, graph.node_count);
    if (!sort_nodes(&graph, order, rank)) {
        graph.has_cycle = true;
        graph.component = find_components(arena, &graph);
        sort_nodes(&graph, order, rank);
    }
    graph.order = order;
    graph.rank = rank;
    return graph;
}
