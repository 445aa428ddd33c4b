/* Splits and joins, of gateways and of any other node. */
#include "patterns/graph/loom.h"

/* An event-based split has one place, from which each of its targets can start. */
bool flow_is_raced(const Graph *graph, EdgeId flow)
{
    const Edge *edge = graph_edge(graph, flow);
    const Node *target = graph_node(graph, edge->target);
    const Node *source = graph_node(graph, edge->source);
    return source->split == LOGIC_EVENT && source->out.count > 1 &&
           node_join(target) == LOGIC_ONE && target->kind != NODE_GATEWAY;
}

static Places places_of_flows(const Loom *loom, EdgeList flows)
{
    Places places = {};
    FOR_EACH (flow, flows)
        ARENA_PUSH(loom->arena, places, place_of_flow(loom, flow));
    return places;
}

static Sense step_if_gateway(const Loom *loom, NodeId node)
{
    const bool is_gateway = graph_node(loom->graph, node)->kind == NODE_GATEWAY;
    return sense_of(is_gateway ? SENSE_STEP : SENSE_PLUMBING, node);
}

static Place deciding_place(Loom *loom, NodeId node)
{
    const Place place = node_place(loom, node, "deciding");
    ARENA_PUSH(loom->arena, loom->ports[node].deciding, place);
    return place;
}

/* Goes through the conditional flows in turn. Each is passed by, taken, or taken as the last. */
static void choose_some(Loom *loom, NodeId node, EdgeList flows, Place stage)
{
    for (uint32_t i = 0; i < flows.count; i++) {
        const Sense taken = {SENSE_STEP, node, flows.items[i]};
        const Place flow = place_of_flow(loom, flows.items[i]);
        add_move(loom, (Move){"take_last", taken, .take = PLACES(stage), PLACES(flow)});
        if (i + 1 == flows.count)
            return;
        const Place next = deciding_place(loom, node);
        add_move(loom, (Move){"take", taken, .take = PLACES(stage), PLACES(next, flow)});
        add_pass(loom, node, "pass_by", stage, next);
        stage = next;
    }
}

static void inclusive_split(Loom *loom, NodeId node, Place leaving)
{
    EdgeList conditional = {};
    Places always = {}, otherwise = {};
    Sense none = sense_of(SENSE_PLUMBING, node);
    FOR_EACH (flow, graph_node(loom->graph, node)->out) {
        if (edge_is_conditional(graph_edge(loom->graph, flow))) {
            ARENA_PUSH(loom->arena, conditional, flow);
        } else if (graph_edge(loom->graph, flow)->is_default) {
            ARENA_PUSH(loom->arena, otherwise, place_of_flow(loom, flow));
            none = (Sense){SENSE_STEP, node, flow};
        } else {
            ARENA_PUSH(loom->arena, always, place_of_flow(loom, flow));
        }
    }
    if (always.count + otherwise.count > 0)
        add_move(loom, (Move){"take_none", none, .take = PLACES(leaving),
                              places_plus(loom, always, otherwise)});
    const Place first = deciding_place(loom, node);
    add_move(loom, (Move){"take_some", sense_of(SENSE_PLUMBING, node), .take = PLACES(leaving),
                          places_plus(loom, PLACES(first), always)});
    choose_some(loom, node, conditional, first);
}

void node_split_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    const Place leaving = loom->ports[id].leaving;
    const Logic split = node_split(loom->graph, node);
    if (split == LOGIC_SOME) {
        inclusive_split(loom, id, leaving);
    } else if (split == LOGIC_ALL) {
        add_move(loom, (Move){"fork", step_if_gateway(loom, id), .take = PLACES(leaving),
                              places_of_flows(loom, node->out)});
    } else if (node->out.count > 1) {
        FOR_EACH (flow, node->out) {
            if (!flow_is_raced(loom->graph, flow))
                add_move(loom, (Move){"choose",
                                      {SENSE_STEP, id, flow},
                                      .take = PLACES(leaving),
                                      PLACES(place_of_flow(loom, flow))});
        }
    }
}

/* Up to this many flows, an inclusive join has a transition for each set of them. */
enum { NARROW_JOIN = 6 };

void node_join_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    const Logic join = node_join(node);
    if (join == LOGIC_ALL) {
        add_move(loom, (Move){"join", step_if_gateway(loom, id),
                              .take = places_of_flows(loom, node->in), PLACES(ports->ready)});
    } else if (join == LOGIC_ONE) {
        FOR_EACH (flow, node->in)
            add_pass(loom, id, "merge", place_of_flow(loom, flow), ports->ready);
    } else if (join_is_wide(node)) {
        for (uint32_t i = 0; i < node->in.count; i++) {
            const Place stage = node_place(loom, id, "collecting");
            ARENA_PUSH(loom->arena, ports->collecting, stage);
        }
    }
}

bool join_is_wide(const Node *node)
{
    return node_join(node) == LOGIC_SOME && node->in.count > NARROW_JOIN;
}

/* The flows into a join that a node has a path to, other than through the join. */
typedef struct {
    uint32_t count;
    uint32_t set;  /* of a narrow join, as bits */
    uint32_t last; /* the latest trace that came by */
    bool is_near;  /* some path passes no other inclusive join */
} Reach;

typedef struct {
    NodeId join;
    Reach *reach;
    NodeList upstream;
    uint32_t traces;
} Upstream;

/* The nodes before one flow into the join; with `near`, up to the previous inclusive joins. */
static GArray *trace_back(const Graph *graph, Upstream *up, EdgeId last_flow, bool near)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(stack, graph_edge(graph, last_flow)->source);
    up->traces++;
    while (stack->len > 0) {
        const NodeId id = g_array_index(stack, NodeId, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        if (id == up->join || up->reach[id].last == up->traces)
            continue;
        up->reach[id].last = up->traces;
        g_array_append_val(found, id);
        const Node *node = graph_node(graph, id);
        if (near && node_join(node) == LOGIC_SOME)
            continue;
        FOR_EACH (flow, node->in)
            g_array_append_val(stack, graph_edge(graph, flow)->source);
        if (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT)
            g_array_append_val(stack, node->attached);
    }
    return found;
}

static void find_upstream(const Graph *graph, Upstream *up)
{
    const EdgeList flows = graph_node(graph, up->join)->in;
    for (uint32_t i = 0; i < flows.count; i++) {
        g_autoptr(GArray) all = trace_back(graph, up, flows.items[i], false);
        for (uint32_t k = 0; k < all->len; k++) {
            const NodeId id = g_array_index(all, NodeId, k);
            if (up->reach[id].count++ == 0)
                up->upstream.items[up->upstream.count++] = id;
            up->reach[id].set |= 1U << MIN(i, NARROW_JOIN);
        }
        g_autoptr(GArray) near = trace_back(graph, up, flows.items[i], true);
        for (uint32_t k = 0; k < near->len; k++)
            up->reach[g_array_index(near, NodeId, k)].is_near = true;
    }
}

/* An activity keeps its token when it starts a side path, so that path to a marked flow does not
 * excuse it. */
static bool may_still_bring(const Loom *loom, const Upstream *up, NodeId activity, uint32_t marked)
{
    bool spawns = false;
    FOR_EACH (handler, graph_node(loom->graph, activity)->handlers)
        spawns |= !graph_node(loom->graph, handler)->interrupts && up->reach[handler].count > 0;
    return spawns && (up->reach[activity].set & ~marked) != 0;
}

/* The places that hold the join back while the flows in `marked` have a token: those with a path to
 * none of them. A split that is still deciding holds it back in any case, unless another inclusive
 * join between them does that. */
static Places awaited(const Loom *loom, const Upstream *up, uint32_t marked)
{
    const Graph *graph = loom->graph;
    const uint32_t width = graph_node(graph, up->join)->in.count;
    Places places =
        places_plus(loom, loom->ports[up->join].deciding, loom->ports[up->join].collecting);
    FOR_EACH (id, up->upstream) {
        const bool is_awaited = (up->reach[id].set & marked) == 0 && up->reach[id].count < width;
        Places own = up->reach[id].is_near ? loom->ports[id].deciding : (Places){};
        if (is_awaited || may_still_bring(loom, up, id, marked))
            own = loom->ports[id].owned;
        FOR_EACH (place, own)
            ARENA_PUSH(loom->arena, places, place);
        FOR_EACH (flow, graph_node(graph, id)->in) {
            if (is_awaited && !flow_is_raced(graph, flow))
                ARENA_PUSH(loom->arena, places, place_of_flow(loom, flow));
        }
    }
    return places;
}

static void narrow_join(Loom *loom, const Upstream *up, Move move, Places flows)
{
    for (uint32_t marked = 1; marked < 1U << flows.count; marked++) {
        move.take = (Places){};
        move.empty = awaited(loom, up, marked);
        for (uint32_t i = 0; i < flows.count; i++) {
            Places *side = (marked >> i & 1) != 0 ? &move.take : &move.empty;
            ARENA_PUSH(loom->arena, *side, flows.items[i]);
        }
        add_move(loom, move);
    }
}

/* Waits for every token that has a path to only some flows, and then collects what has come. */
static void wide_join(Loom *loom, const Upstream *up, Move move, Places flows)
{
    const Ports *ports = &loom->ports[up->join];
    const Sense silent = sense_of(SENSE_PLUMBING, up->join);
    move.empty = awaited(loom, up, 0);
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

/* BPMN 2.0, table 13.3: it fires when each token with a path to an empty flow of the join also has
 * a path to a marked one. */
void inclusive_join_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    g_autofree Reach *reach = g_new0(Reach, loom->graph->nodes.count);
    g_autofree NodeId *upstream = g_new(NodeId, loom->graph->nodes.count);
    Upstream up = {.join = id, .reach = reach, .upstream.items = upstream};
    find_upstream(loom->graph, &up);
    const Move move = {"join", step_if_gateway(loom, id), .give = PLACES(loom->ports[id].ready),
                       .read = PLACES(loom->ports[node->parent].region->running)};
    if (join_is_wide(node))
        wide_join(loom, &up, move, places_of_flows(loom, node->in));
    else
        narrow_join(loom, &up, move, places_of_flows(loom, node->in));
}
