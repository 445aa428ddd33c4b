/* A node takes a token by its join, happens, sends its messages, and passes the token to its split.
 */
#include "patterns/graph/loom.h"

bool sends_first(const Graph *graph, const Node *node)
{
    const bool calls =
        node_is_visible(node) && node->trigger != TRIGGER_MESSAGE && node_receives(graph, node);
    return node_sends(graph, node) &&
           (calls || node_is_scope(node) || node_terminates(node) || node_throws(node));
}

bool net_repeats(const Graph *graph, const Node *node, bool has_messages)
{
    return node->repeats && (node->kind == NODE_TASK || node->kind == NODE_SUBPROCESS) &&
           !has_messages && !node->on_event && !has_handler_that_spawns(graph, node);
}

/* A gateway without messages does nothing between its join and its split. */
static bool is_bare(const Node *node)
{
    return node->kind == NODE_GATEWAY && node->sent.count + node->received.count == 0 &&
           node->out.count > 0;
}

/* Does each incoming flow start the node by itself, with no place in which they merge? */
static bool starts_from_flows(const Loom *loom, const Node *node)
{
    if (node_join(node) != LOGIC_ONE || node_is_initial(node) || node->in.count == 0 ||
        net_repeats(loom->graph, node, loom->has_messages))
        return false;
    bool is_raced = false;
    FOR_EACH (flow, node->in)
        is_raced |= flow_is_raced(loom->graph, flow);
    return node->in.count == 1 || is_raced || node_ends_scope(node) ||
           (node->kind == NODE_END && loom->graph->notation == NOTATION_UML);
}

static Place own_sink(Loom *loom, NodeId node)
{
    const Place sink = node_place(loom, node, "ended");
    builder_place(loom->net, sink)->final_tokens = 1;
    return sink;
}

/* A token that ends in a region just vanishes. */
static Place leaving_place(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    const Ports *parent = &loom->ports[node->parent];
    if (node->out.count == 1)
        return place_of_flow(loom, node->out.items[0]);
    if (node->out.count > 1 && is_bare(node) && starts_from_flows(loom, node))
        return place_of_flow(loom, node->in.items[0]);
    if (node->out.count > 1)
        return node_place(loom, id, "leaving");
    if (parent->ends_apart)
        return own_sink(loom, id);
    return parent->region != nullptr ? NO_NODE : parent->done;
}

static void entry_places(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    if (node->on_event || node_is_handler(loom->graph, node))
        return;
    if (starts_from_flows(loom, node)) {
        FOR_EACH (flow, node->in)
            ARENA_PUSH(loom->arena, ports->entries, place_of_flow(loom, flow));
        return;
    }
    ports->ready = is_bare(node) ? ports->leaving : node_place(loom, id, "ready");
    ARENA_PUSH(loom->arena, ports->entries, ports->ready);
}

/* Builds the way from the node's end to its split, backwards. */
static Place done_place(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    const Ports *ports = &loom->ports[id];
    Place next = ports->leaving;
    if (net_repeats(loom->graph, node, loom->has_messages)) {
        next = node_place(loom, id, "deciding");
        add_pass(loom, id, "repeat", next, ports->ready);
        add_pass(loom, id, "leave", next, ports->leaving);
    }
    if (!sends_first(loom->graph, node))
        next = sending(loom, id, next);
    if (!node_is_scope(node) || !node_receives(loom->graph, node))
        return next;
    const Place waiting = node_place(loom, id, "receiving");
    add_receiving(
        loom, id,
        (Move){"receive", sense_of(SENSE_PLUMBING, id), .take = PLACES(waiting), PLACES(next)});
    return waiting;
}

static bool has_handlers(const Loom *loom, const Node *node)
{
    bool any = false;
    FOR_EACH (handler, node->handlers)
        any |= !loom->ports[handler].is_left_out;
    return any;
}

void node_places(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    if (ports->leaving == NO_NODE)
        ports->leaving = leaving_place(loom, id);
    entry_places(loom, id);
    ports->done = done_place(loom, id);
    if (ports->region == nullptr && !node_is_scope(node) && has_handlers(loom, node))
        ports->busy = node_place(loom, id, "busy");
}

Places scope_opening(const Loom *loom, NodeId scope, NodeId initial)
{
    Places opening = {};
    if (initial != NO_ELEMENT)
        return places_plus(loom, PLACES(loom->ports[initial].ready), region_opening(loom, scope));
    FOR_EACH (child, graph_node(loom->graph, scope)->children) {
        if (node_is_initial(graph_node(loom->graph, child)))
            ARENA_PUSH(loom->arena, opening, loom->ports[child].ready);
    }
    return places_plus(loom, opening, region_opening(loom, scope));
}

/* A subprocess in which nothing can start keeps its token for ever. */
static void subprocess_pattern(Loom *loom, NodeId id, Place entry)
{
    const Node *node = graph_node(loom->graph, id);
    FOR_EACH (child, node->children) {
        if (!node_is_initial(graph_node(loom->graph, child)))
            continue;
        add_move(loom, (Move){"enter", sense_of(SENSE_STEP, id), .take = PLACES(entry),
                              scope_opening(loom, id, node->starts_all ? NO_ELEMENT : child)});
        if (node->starts_all)
            return;
    }
}

/* A task with boundary events begins, and can be interrupted until it happens. */
static void begin_task(Loom *loom, NodeId id, Place entry)
{
    add_move(loom,
             (Move){"begin", sense_of(SENSE_PLUMBING, id), .take = PLACES(entry),
                    places_plus(loom, PLACES(loom->ports[id].busy), region_opening(loom, id))});
}

static void happen(Loom *loom, NodeId id, Place entry)
{
    const Ports *ports = &loom->ports[id];
    const Move move = {"run", sense_of(SENSE_STEP, id), .take = PLACES(entry), PLACES(ports->done)};
    add_receiving(loom, id, ports->region != nullptr ? finishing(loom, id, move) : move);
}

static void body_pattern(Loom *loom, NodeId id, Place entry)
{
    const Node *node = graph_node(loom->graph, id);
    const Ports *ports = &loom->ports[id];
    if (sends_first(loom->graph, node)) {
        const Place sent = node_place(loom, id, "sent");
        add_pass(loom, id, "call", entry, sending(loom, id, sent));
        entry = sent;
    }
    if (node_is_scope(node))
        subprocess_pattern(loom, id, entry);
    else if (ports->busy != NO_NODE || ports->region != nullptr)
        begin_task(loom, id, entry);
    else if ((entry != ports->done || !is_bare(node)) && !throw_pattern(loom, id, entry))
        happen(loom, id, entry);
}

void node_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    if (ports->ready != NO_NODE)
        node_join_pattern(loom, id);
    const bool sinks_apart = node->kind == NODE_END && ports->entries.count > 1 &&
                             loom->ports[node->parent].ends_apart && node->out.count == 0;
    for (uint32_t i = 0; i < ports->entries.count; i++) {
        if (sinks_apart && i > 0)
            ports->done = own_sink(loom, id);
        body_pattern(loom, id, ports->entries.items[i]);
    }
    if (!node_is_scope(node) && (ports->busy != NO_NODE || ports->region != nullptr))
        happen(loom, id, ports->busy);
    node_split_pattern(loom, id);
}
