#include "frontend/flow_graph.h"

#include "support/digraph.h"

typedef struct {
    FlowEdge *items;
    uint32_t count;
} Edges;

static void add_edge(Edges *edges, uint32_t from, uint32_t to)
{
    edges->items[edges->count++] = (FlowEdge){from, to, nullptr};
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
    if (parent->kind == ACTIVITY_SEQUENCE || parent->first_child == nullptr)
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

static const uint32_t *find_components(Arena *arena, const FlowGraph *graph)
{
    const uint32_t count = graph->first_edge[graph->node_count];
    g_autofree DirectedEdge *edges = g_new(DirectedEdge, count);
    for (uint32_t i = 0; i < count; i++)
        edges[i] = (DirectedEdge){graph->edges[i].from, graph->edges[i].to};
    return strong_components(arena, graph->node_count, edges, count);
}

static bool orders_nodes(const FlowGraph *graph, const FlowEdge *edge)
{
    return edge->link == nullptr || !flow_link_on_cycle(graph, edge->link);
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
