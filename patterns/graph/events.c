/* Events that end a scope or call a handler, and the handlers: boundary events, and the start
 * events of event subprocesses. */
#include "patterns/graph/loom.h"

static Region *region_of(const Loom *loom, const Node *handler)
{
    return loom->ports[handler_scope(loom->graph, handler)].region;
}

/* What a step gives to run the handler. */
static Places handling(const Loom *loom, NodeId id)
{
    const Node *handler = graph_node(loom->graph, id);
    const Places opening =
        handler->kind == NODE_START ? region_opening(loom, handler->parent) : (Places){};
    return places_plus(loom, PLACES(loom->ports[id].done), opening);
}

void handler_places(Loom *loom, NodeId id)
{
    const Node *handler = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    Region *region = region_of(loom, handler);
    if (region == nullptr)
        return;
    region->is_cut |= handler->interrupts;
    if (ports->is_thrown_at && !handler->interrupts) {
        ports->raised =
            node_place(loom, handler->kind == NODE_START ? handler->parent : id, "raised");
    } else if (!ports->is_thrown_at && (handler->kind == NODE_START || !handler->interrupts)) {
        ports->armed = flag_place(loom, id, "armed");
        ARENA_PUSH(loom->arena, region->armed, ports->armed);
    }
}

/* After an event subprocess has interrupted, its scope runs on with no handler inside armed. */
static Places after_interruption(const Loom *loom, NodeId id)
{
    const Node *handler = graph_node(loom->graph, id);
    const Region *region = region_of(loom, handler);
    if (handler->kind != NODE_START)
        return handling(loom, id);
    return places_plus(loom, handling(loom, id), PLACES(region->active, region->running));
}

/* Adds to a move that it interrupts for the handler, because of a token on `cause` if there is one.
 * In a region that token stays until it is cleared, so that no scope around it seems to be done. */
static Move interrupting(Loom *loom, NodeId id, Place cause, Move move)
{
    const Node *handler = graph_node(loom->graph, id);
    const NodeId scope = handler_scope(loom->graph, handler);
    Ports *ports = &loom->ports[id];
    if (loom->ports[scope].region == nullptr) {
        move.take = places_plus(loom, PLACES(cause), PLACES(loom->ports[scope].busy));
        move.give = handling(loom, id);
        return move;
    }
    if (ports->to_stop == NO_NODE)
        ports->to_stop = stop_reason(loom, scope, id, after_interruption(loom, id));
    move.read = places_plus(loom, PLACES(cause), PLACES(ports->armed));
    return stopping_for(loom, scope, ports->to_stop, move);
}

static void end_scope(Loom *loom, NodeId scope, Place entry, Sense step)
{
    Region *region = loom->ports[scope].region;
    if (region == nullptr) {
        add_move(loom, (Move){"end", step, .take = PLACES(entry), PLACES(loom->ports[scope].done)});
        return;
    }
    region->is_cut = true;
    add_move(loom, finishing(loom, scope, (Move){"end", step, .read = PLACES(entry)}));
}

bool throw_pattern(Loom *loom, NodeId id, Place entry)
{
    const Node *node = graph_node(loom->graph, id);
    const NodeId catcher = loom->ports[id].catcher;
    const Sense step = sense_of(SENSE_STEP, id);
    if (node_terminates(node)) {
        end_scope(loom, node->parent, entry, step);
    } else if (catcher != NO_ELEMENT && graph_node(loom->graph, catcher)->interrupts) {
        add_move(loom, interrupting(loom, catcher, entry, (Move){"throw", .sense = step}));
    } else if (catcher != NO_ELEMENT) {
        const Place raised = loom->ports[catcher].raised;
        add_move(loom, (Move){"throw", step, .take = PLACES(entry),
                              PLACES(loom->ports[id].done, raised), .empty = PLACES(raised)});
    } else if (node_throws(node) && node->trigger != TRIGGER_ESCALATION) {
        end_scope(loom, node_process(loom->graph, id), entry, step);
    } else {
        return false;
    }
    return true;
}

/* The nodes on the paths from a boundary event, the event first, less the ends that terminate. */
static GArray *side_path(const Graph *graph, NodeId boundary, GHashTable *members)
{
    GArray *path = g_array_new(FALSE, FALSE, sizeof(NodeId));
    g_array_append_val(path, boundary);
    g_hash_table_add(members, graph_node(graph, boundary));
    for (uint32_t i = 0; i < path->len; i++) {
        const Node *node = graph_node(graph, g_array_index(path, NodeId, i));
        for (uint32_t k = 0; k < node->out.count + node->handlers.count; k++) {
            const NodeId next = k < node->out.count ? graph_edge(graph, node->out.items[k])->target
                                                    : node->handlers.items[k - node->out.count];
            if (!node_ends_scope(graph_node(graph, next)) &&
                g_hash_table_add(members, graph_node(graph, next)))
                g_array_append_val(path, next);
        }
    }
    return path;
}

static bool is_closed(const Graph *graph, const GArray *path, GHashTable *members)
{
    for (uint32_t i = 0; i < path->len; i++) {
        FOR_EACH (flow, graph_node(graph, g_array_index(path, NodeId, i))->in) {
            if (!g_hash_table_contains(members, graph_node(graph, graph_edge(graph, flow)->source)))
                return false;
        }
    }
    return true;
}

bool side_path_is_closed(const Graph *graph, NodeId boundary)
{
    g_autoptr(GHashTable) members = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GArray) path = side_path(graph, boundary, members);
    return is_closed(graph, path, members);
}

/* The places that the handler's last run may still hold; none if its paths join the others. */
static Places territory_of(const Loom *loom, NodeId id)
{
    const Graph *graph = loom->graph;
    if (graph_node(graph, id)->kind == NODE_START)
        return (Places){&loom->ports[graph_node(graph, id)->parent].region->active, 1};
    g_autoptr(GHashTable) members = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GArray) path = side_path(graph, id, members);
    Places places = {};
    if (!is_closed(graph, path, members))
        return places;
    for (uint32_t i = 0; i < path->len; i++) {
        const NodeId member = g_array_index(path, NodeId, i);
        FOR_EACH (place, loom->ports[member].owned) {
            if (place != loom->ports[id].raised)
                ARENA_PUSH(loom->arena, places, place);
        }
        FOR_EACH (flow, graph_node(graph, member)->out) {
            if (!flow_is_raced(graph, flow))
                ARENA_PUSH(loom->arena, places, place_of_flow(loom, flow));
        }
    }
    return places;
}

/* A handler that does not interrupt runs again once its last run has ended. */
static void spawn_pattern(Loom *loom, NodeId id)
{
    const Node *handler = graph_node(loom->graph, id);
    const Ports *ports = &loom->ports[id];
    Move move = {"catch", sense_of(SENSE_STEP, id), .give = handling(loom, id),
                 .empty = territory_of(loom, id)};
    const NodeId around =
        handler->kind == NODE_START ? handler_scope(loom->graph, handler) : handler->parent;
    if (ports->is_thrown_at) {
        move.take = places_plus(loom, PLACES(ports->raised), (Places){});
        move.read = (Places){&loom->ports[around].region->running, 1};
        add_move(loom, move);
        return;
    }
    const bool repeats = handler->repeats && move.empty.count > 0;
    const Place outer = handler->kind == NODE_START ? NO_NODE : loom->ports[around].region->running;
    move.take = PLACES(repeats ? NO_NODE : ports->armed);
    move.read = PLACES(region_of(loom, handler)->running, outer, repeats ? ports->armed : NO_NODE);
    add_receiving(loom, id, move);
}

/* In a region, the token of a task that has failed must not move on before it is cleared. */
static void fail_task(Loom *loom, NodeId handler, NodeId task, Place entry)
{
    Ports *ports = &loom->ports[task];
    Move move = {"catch", .sense = sense_of(SENSE_STEP, handler)};
    if (!ports->is_watched) {
        add_move(loom, interrupting(loom, handler, entry, move));
        return;
    }
    if (ports->failed == NO_NODE)
        ports->failed = node_place(loom, task, "failed");
    move = interrupting(loom, handler, NO_NODE, move);
    move.take = places_plus(loom, move.take, PLACES(entry));
    move.give = places_plus(loom, move.give, PLACES(ports->failed));
    add_move(loom, move);
}

/* An error that no event throws can come from any task in the scope, but not from a wait. */
static void raise_from_tasks(Loom *loom, NodeId handler, NodeId scope)
{
    FOR_EACH (child, graph_node(loom->graph, scope)->children) {
        const Node *node = graph_node(loom->graph, child);
        if (node_is_visible(node)) {
            FOR_EACH (entry, loom->ports[child].entries)
                fail_task(loom, handler, child, entry);
        } else if (child != graph_node(loom->graph, handler)->parent) {
            raise_from_tasks(loom, handler, child);
        }
    }
}

void handler_pattern(Loom *loom, NodeId id)
{
    const Node *handler = graph_node(loom->graph, id);
    const NodeId scope = handler_scope(loom->graph, handler);
    const Move move = {"catch", .sense = sense_of(SENSE_STEP, id)};
    if (!handler->interrupts)
        spawn_pattern(loom, id);
    else if (!trigger_is_thrown(handler->trigger) || !node_is_scope(graph_node(loom->graph, scope)))
        add_receiving(loom, id, interrupting(loom, id, NO_NODE, move));
    else if (!loom->ports[id].is_thrown_at)
        raise_from_tasks(loom, id, scope);
}
