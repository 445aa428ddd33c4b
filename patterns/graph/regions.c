/* A region ends in one way whatever the reason: it stops running, its tokens are cleared, and the
 * reason decides what follows. Tokens may move on until they are cleared, which gives the same runs
 * as if the stop had come later. */
#include "patterns/graph/loom.h"

void region_places(Loom *loom, NodeId id)
{
    const NodeId parent = graph_node(loom->graph, id)->parent;
    Region *region = loom->ports[id].region = ARENA_NEW(loom->arena, Region, 1);
    region->active = region->to_finish = NO_NODE;
    if (parent != NO_ELEMENT) {
        /* The parent waits for this place, and leaves it to the region to clear it. */
        Region *outer = loom->ports[parent].region;
        region->active = node_place(loom, id, "active");
        outer->tokens.count--;
        ARENA_PUSH(loom->arena, outer->nested, region->active);
    }
    region->running = control_place(loom, id, "running");
    region->stopping = control_place(loom, id, "stopping");
    region->stopped = control_place(loom, id, "stopped");
}

Places region_opening(const Loom *loom, NodeId node)
{
    const Region *region = loom->ports[node].region;
    return region == nullptr
               ? (Places){}
               : places_plus(loom, PLACES(region->active, region->running), region->armed);
}

Place stop_reason(Loom *loom, NodeId node, NodeId cause, Places then)
{
    const Region *region = loom->ports[node].region;
    const Place reason = control_place(loom, cause, "reason");
    add_move(loom, (Move){"end", sense_of(SENSE_PLUMBING, cause),
                          .take = PLACES(region->stopped, reason, region->active), then});
    return reason;
}

Move stopping_for(const Loom *loom, NodeId node, Place reason, Move move)
{
    const Region *region = loom->ports[node].region;
    move.take = places_plus(loom, move.take, PLACES(region->running));
    move.give = places_plus(loom, PLACES(region->stopping), PLACES(reason));
    return move;
}

Move finishing(Loom *loom, NodeId node, Move move)
{
    Region *region = loom->ports[node].region;
    if (region->to_finish == NO_NODE)
        region->to_finish = stop_reason(loom, node, node, PLACES(loom->ports[node].done));
    return stopping_for(loom, node, region->to_finish, move);
}

static bool can_be_cut(const Loom *loom, NodeId node)
{
    for (; node != NO_ELEMENT; node = graph_node(loom->graph, node)->parent) {
        if (loom->ports[node].region->is_cut)
            return true;
    }
    return false;
}

void region_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    const Region *region = loom->ports[id].region;
    const Sense silent = sense_of(SENSE_PLUMBING, id);
    const Places inside = places_plus(loom, region->tokens, region->nested);
    if (node_is_scope(node))
        add_move(loom, finishing(loom, id, (Move){"finish", silent, .empty = inside}));
    if (can_be_cut(loom, node->parent)) {
        const Move abort = {"abort", silent,
                            .read = PLACES(loom->ports[node->parent].region->stopping)};
        add_move(loom, stopping_for(loom, id, stop_reason(loom, id, id, (Places){}), abort));
    }
    const Places cleared =
        can_be_cut(loom, id) ? places_plus(loom, region->tokens, region->armed) : region->armed;
    FOR_EACH (place, cleared)
        add_move(loom,
                 (Move){"clear", silent, .take = PLACES(place), .read = PLACES(region->stopping)});
    add_move(loom, (Move){"stop", silent, .take = PLACES(region->stopping), PLACES(region->stopped),
                          .empty = places_plus(loom, inside, region->armed)});
}
