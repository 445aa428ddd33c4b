#include "patterns/graph/loom.h"

typedef struct {
    Place complement; /* NO_NODE if the place is not watched */
    bool can_clash;
} Watch;

GArray *loom_watches_new()
{
    return g_array_new(FALSE, FALSE, sizeof(Watch));
}

static Watch *watch_of(const Loom *loom, Place place)
{
    return &g_array_index(loom->watches, Watch, place);
}

Sense sense_of(SenseKind kind, NodeId node)
{
    return (Sense){kind, node, NO_ELEMENT};
}

static Place add_place(Loom *loom, Sense sense, const char *role)
{
    const Watch unwatched = {NO_NODE, false};
    g_array_append_val(loom->watches, unwatched);
    g_array_append_val(loom->out->places, sense);
    return builder_add_place(loom->net,
                             (PlaceInfo){.role = role, .origin = loom->first_origin + sense.node});
}

Place control_place(Loom *loom, NodeId node, const char *role)
{
    return add_place(loom, sense_of(SENSE_PLUMBING, node), role);
}

static Place watched(Loom *loom, Place place, bool can_clash)
{
    const char *role = builder_place(loom->net, place)->role;
    const Place complement = control_place(loom, sense_at(loom->out->places, place).node,
                                           arena_printf(builder_arena(loom->net), "not_%s", role));
    ARENA_PUSH(loom->arena, loom->complements, complement);
    *watch_of(loom, place) = (Watch){complement, can_clash};
    return place;
}

Place flag_place(Loom *loom, NodeId node, const char *role)
{
    return watched(loom, control_place(loom, node, role), false);
}

static Place token_place(Loom *loom, Sense sense, const char *role)
{
    const Place place = add_place(loom, sense, role);
    const Ports *ports = &loom->ports[sense.node];
    const NodeId parent = graph_node(loom->graph, sense.node)->parent;
    if (!ports->is_watched || parent == NO_ELEMENT)
        return place;
    ARENA_PUSH(loom->arena, loom->ports[parent].region->tokens, place);
    return watched(loom, place, ports->can_clash);
}

Place node_place(Loom *loom, NodeId node, const char *role)
{
    const Place place = token_place(loom, sense_of(SENSE_TOKEN, node), role);
    ARENA_PUSH(loom->arena, loom->ports[node].owned, place);
    return place;
}

Place flow_place(Loom *loom, EdgeId flow)
{
    return token_place(loom, (Sense){SENSE_TOKEN, graph_edge(loom->graph, flow)->target, flow},
                       "in");
}

static bool lists(Places places, Place wanted)
{
    FOR_EACH (place, places) {
        if (place == wanted)
            return true;
    }
    return false;
}

static Place complement_of(const Loom *loom, Place place)
{
    return place == NO_NODE ? NO_NODE : watch_of(loom, place)->complement;
}

static void take(const Loom *loom, Transition transition, Place place)
{
    if (place != NO_NODE)
        builder_add_input(loom->net, transition, place, 1);
}

static void give(const Loom *loom, Transition transition, Place place)
{
    if (place != NO_NODE)
        builder_add_output(loom->net, transition, place, 1);
}

/* A transition with the move's inputs and tests. */
static Transition begin_move(Loom *loom, const Move *move, Sense sense, const char *role)
{
    const Node *node = graph_node(loom->graph, move->sense.node);
    const bool is_visible =
        sense.kind == SENSE_STEP && sense.edge == NO_ELEMENT && node_is_visible(node);
    const OriginId origin = loom->first_origin + move->sense.node;
    Arena *text = builder_arena(loom->net);
    const char *label =
        is_visible ? arena_strdup(text, element_label(text, &node->element)) : nullptr;
    const Transition transition =
        builder_add_transition(loom->net, (TransitionInfo){nullptr, role, label, .origin = origin});
    g_array_append_val(loom->out->transitions, sense);
    FOR_EACH (place, move->take)
        take(loom, transition, place);
    FOR_EACH (place, move->read) {
        take(loom, transition, place);
        give(loom, transition, place);
    }
    FOR_EACH (place, move->empty) {
        take(loom, transition, complement_of(loom, place));
        if (!lists(move->give, place))
            give(loom, transition, complement_of(loom, place));
    }
    return transition;
}

/* It takes the token that is in the way and leaves the complement unmarked, for good. */
static void add_clash(Loom *loom, const Move *move, Place full)
{
    if (loom->clashed == NO_NODE)
        loom->clashed = control_place(loom, 0, "clashed");
    const Sense where = sense_at(loom->out->places, full);
    const Transition clash =
        begin_move(loom, move, (Sense){SENSE_CLASH, where.node, where.edge}, "clash");
    take(loom, clash, full);
    give(loom, clash, loom->clashed);
}

Transition add_move(Loom *loom, Move move)
{
    const Transition transition = begin_move(loom, &move, move.sense, move.role);
    FOR_EACH (place, move.give)
        give(loom, transition, place);
    FOR_EACH (place, move.take) {
        if (complement_of(loom, place) != NO_NODE && !lists(move.give, place))
            give(loom, transition, complement_of(loom, place));
    }
    FOR_EACH (place, move.give) {
        if (complement_of(loom, place) == NO_NODE || lists(move.take, place) ||
            lists(move.empty, place))
            continue;
        take(loom, transition, complement_of(loom, place));
        if (watch_of(loom, place)->can_clash)
            add_clash(loom, &move, place);
    }
    return transition;
}

void add_pass(Loom *loom, NodeId node, const char *role, Place from, Place to)
{
    add_move(loom, (Move){role, sense_of(SENSE_PLUMBING, node), .take = PLACES(from), PLACES(to)});
}

Places places_plus(const Loom *loom, Places first, Places second)
{
    Places both = {};
    FOR_EACH (place, first)
        ARENA_PUSH(loom->arena, both, place);
    FOR_EACH (place, second)
        ARENA_PUSH(loom->arena, both, place);
    return both;
}
