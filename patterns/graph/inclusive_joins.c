/* BPMN 2.0, table 13.3: an inclusive join fires when each token with a path to an empty flow of the
 * join also has a path to a marked one.
 *
 * An activity keeps its token when it starts a side path, so it counts as one token for each such
 * event and one for all its other ways out. Paths therefore run between *stations*: the nodes, and
 * after them, for each node, those other ways out. */
#include "patterns/graph/loom.h"
#include "support/digraph.h"

/* Up to this many flows, a join has a transition for each set of them. */
enum { NARROW_JOIN = 6 };

enum { FIRST_SPAN = 16 };

/* The flows into the join that a station has a path to, other than through the join. */
typedef struct {
    uint32_t count;
    uint32_t set; /* of a narrow join, as bits */
} Reach;

typedef struct {
    Loom *loom;
    Neighbours predecessors;
    const uint32_t *component; /* higher upstream */
    uint32_t *last_trace;      /* by station: the latest that came by */
    uint32_t traces;
    GArray *stack, *traced;

    NodeId join;
    Reach *reach;     /* by station */
    GArray *upstream; /* the stations with a reach. Any further upstream has a path to all flows */
    GArray *near;     /* those with a path that passes no other inclusive join */
} Tracer;

bool join_is_wide(const Node *node)
{
    return node_join(node) == LOGIC_SOME && node->in.count > NARROW_JOIN;
}

static uint32_t way_out(const Graph *graph, NodeId id)
{
    return graph->nodes.count + id;
}

static void add_path(GArray *paths, uint32_t from, uint32_t to)
{
    const DirectedEdge path = {from, to};
    g_array_append_val(paths, path);
}

static GArray *paths_between_stations(const Graph *graph)
{
    GArray *paths = g_array_new(FALSE, FALSE, sizeof(DirectedEdge));
    for (NodeId id = 0; id < graph->nodes.count; id++) {
        const Node *node = graph_node(graph, id);
        const uint32_t out = way_out(graph, id);
        add_path(paths, id, out);
        FOR_EACH (flow, node->out)
            add_path(paths, out, graph_edge(graph, flow)->target);
        FOR_EACH (handler, node->handlers)
            add_path(paths, graph_node(graph, handler)->interrupts ? out : id, handler);
    }
    return paths;
}

/* Sets `found` to the stations on the stack and those before them. A path begins at a station
 * whose component is above `bound`, and with `near` at an inclusive join. */
static void trace_back(Tracer *tracer, uint32_t bound, bool near, GArray *found)
{
    const Graph *graph = tracer->loom->graph;
    GArray *stack = tracer->stack;
    g_array_set_size(found, 0);
    tracer->traces++;
    while (stack->len > 0) {
        const uint32_t station = g_array_index(stack, uint32_t, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (station == tracer->join || tracer->last_trace[station] == tracer->traces)
            continue;
        tracer->last_trace[station] = tracer->traces;
        g_array_append_val(found, station);
        if (tracer->component[station] > bound ||
            (near && station < graph->nodes.count &&
             node_join(graph_node(graph, station)) == LOGIC_SOME))
            continue;
        FOR_NEIGHBOURS (earlier, tracer->predecessors, station)
            g_array_append_val(stack, earlier);
    }
}

static void push_source(const Tracer *tracer, EdgeId flow)
{
    const Graph *graph = tracer->loom->graph;
    const uint32_t station = way_out(graph, graph_edge(graph, flow)->source);
    g_array_append_val(tracer->stack, station);
}

/* False if a station beyond the bound may have a path to only some of the flows. */
static bool find_reach_within(Tracer *tracer, uint32_t bound)
{
    const EdgeList flows = graph_node(tracer->loom->graph, tracer->join)->in;
    GArray *upstream = tracer->upstream;
    for (uint32_t k = 0; k < upstream->len; k++)
        tracer->reach[g_array_index(upstream, uint32_t, k)] = (Reach){};
    g_array_set_size(upstream, 0);
    for (uint32_t i = 0; i < flows.count; i++) {
        push_source(tracer, flows.items[i]);
        trace_back(tracer, bound, false, tracer->traced);
        for (uint32_t k = 0; k < tracer->traced->len; k++) {
            const uint32_t station = g_array_index(tracer->traced, uint32_t, k);
            if (tracer->reach[station].count++ == 0)
                g_array_append_val(upstream, station);
            tracer->reach[station].set |= 1U << MIN(i, NARROW_JOIN);
        }
    }
    for (uint32_t k = 0; k < upstream->len; k++) {
        const uint32_t station = g_array_index(upstream, uint32_t, k);
        if (tracer->component[station] > bound && tracer->reach[station].count < flows.count)
            return false;
    }
    return true;
}

/* Looks ever further back, so that a row of joins does not cost the square of its length. */
static void find_upstream(Tracer *tracer)
{
    uint32_t span = FIRST_SPAN;
    while (!find_reach_within(tracer, tracer->component[tracer->join] + span))
        span *= 2;
    FOR_EACH (flow, graph_node(tracer->loom->graph, tracer->join)->in)
        push_source(tracer, flow);
    trace_back(tracer, UINT32_MAX, true, tracer->near);
}

/* Has it a path to some flows of the join, but to none in `marked`? */
static bool is_awaited(const Tracer *tracer, uint32_t station, uint32_t marked)
{
    const Reach reach = tracer->reach[station];
    return reach.count > 0 && (reach.set & marked) == 0 &&
           reach.count < graph_node(tracer->loom->graph, tracer->join)->in.count;
}

static bool is_awaited_inside(const Tracer *tracer, NodeId id, uint32_t marked)
{
    const Graph *graph = tracer->loom->graph;
    bool any = is_awaited(tracer, way_out(graph, id), marked);
    FOR_EACH (handler, graph_node(graph, id)->handlers)
        any |= !graph_node(graph, handler)->interrupts && is_awaited(tracer, handler, marked);
    return any;
}

static void add_places(const Loom *loom, Places *places, Places more)
{
    FOR_EACH (place, more)
        ARENA_PUSH(loom->arena, *places, place);
}

/* The places that hold the join back while the flows in `marked` have a token. A split that is
 * still deciding does so in any case, unless another inclusive join between them waits for it. */
static Places awaited(const Tracer *tracer, uint32_t marked)
{
    const Loom *loom = tracer->loom;
    const Graph *graph = loom->graph;
    Places places =
        places_plus(loom, loom->ports[tracer->join].deciding, loom->ports[tracer->join].collecting);
    for (uint32_t k = 0; k < tracer->upstream->len; k++) {
        const NodeId id = g_array_index(tracer->upstream, uint32_t, k);
        if (id >= graph->nodes.count || !is_awaited_inside(tracer, id, marked))
            continue;
        add_places(loom, &places, loom->ports[id].owned);
        FOR_EACH (flow, graph_node(graph, id)->in) {
            if (is_awaited(tracer, id, marked) && !flow_is_raced(graph, flow))
                ARENA_PUSH(loom->arena, places, place_of_flow(loom, flow));
        }
    }
    for (uint32_t k = 0; k < tracer->near->len; k++) {
        const NodeId id = g_array_index(tracer->near, uint32_t, k);
        if (id < graph->nodes.count && !is_awaited_inside(tracer, id, marked))
            add_places(loom, &places, loom->ports[id].deciding);
    }
    return places;
}

static void narrow_join(const Tracer *tracer, Move move, Places flows)
{
    for (uint32_t marked = 1; marked < 1U << flows.count; marked++) {
        move.take = (Places){};
        move.empty = awaited(tracer, marked);
        for (uint32_t i = 0; i < flows.count; i++) {
            Places *side = (marked >> i & 1) != 0 ? &move.take : &move.empty;
            ARENA_PUSH(tracer->loom->arena, *side, flows.items[i]);
        }
        add_move(tracer->loom, move);
    }
}

/* Waits for every token that has a path to only some flows, and then collects what has come. */
static void wide_join(const Tracer *tracer, Move move, Places flows)
{
    Loom *loom = tracer->loom;
    const Ports *ports = &loom->ports[tracer->join];
    const Sense silent = sense_of(SENSE_PLUMBING, tracer->join);
    move.empty = awaited(tracer, 0);
    move.give = (Places){ports->collecting.items, 1};
    for (uint32_t i = 0; i < flows.count; i++) {
        const Place flow = flows.items[i], stage = ports->collecting.items[i];
        const Place next = i + 1 < flows.count ? ports->collecting.items[i + 1] : ports->ready;
        move.take = (Places){&flows.items[i], 1};
        add_move(loom, move);
        add_move(loom, (Move){"collect", silent, .take = PLACES(stage, flow), PLACES(next)});
        add_move(loom, (Move){"pass_by", silent, .take = PLACES(stage), PLACES(next),
                              .empty = PLACES(flow)});
    }
}

static void join_pattern(Tracer *tracer, NodeId id)
{
    const Loom *loom = tracer->loom;
    const Node *node = graph_node(loom->graph, id);
    tracer->join = id;
    find_upstream(tracer);
    const Move move = {"join", step_if_gateway(loom, id), .give = PLACES(loom->ports[id].ready),
                       .read = PLACES(loom->ports[node->parent].region->running)};
    if (join_is_wide(node))
        wide_join(tracer, move, places_of_flows(loom, node->in));
    else
        narrow_join(tracer, move, places_of_flows(loom, node->in));
}

static GArray *stations_new()
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

void inclusive_join_patterns(Loom *loom, NodeList joins)
{
    if (joins.count == 0)
        return;
    const uint32_t count = 2 * loom->graph->nodes.count;
    g_autoptr(GArray) paths = paths_between_stations(loom->graph);
    const DirectedEdge *edges = &g_array_index(paths, DirectedEdge, 0);
    g_autoptr(GArray) stack = stations_new(), traced = stations_new();
    g_autoptr(GArray) upstream = stations_new(), near = stations_new();
    Tracer tracer = {loom,
                     neighbours_of(loom->arena, count, edges, paths->len, false),
                     strong_components(loom->arena, count, edges, paths->len),
                     ARENA_NEW(loom->arena, uint32_t, count),
                     .stack = stack,
                     .traced = traced,
                     .reach = ARENA_NEW(loom->arena, Reach, count),
                     .upstream = upstream,
                     .near = near};
    FOR_EACH (id, joins)
        join_pattern(&tracer, id);
}
