/* A diagram stays narrow if each thread's places lie together, in the order in which its token
 * passes them. The reverse postorder of a depth-first search along the tokens' way is like that.
 * Flags and locks tie all threads together, so the search does not pass through them, and each goes
 * below its last user. A step's top level is then in its own thread, where saturation wants it. */
#include "analyze/search/symbolic/order.h"

#include "petri/workflow.h"

typedef struct {
    const Net *net;
    Effects effects;
    bool *carries;   /* for each place: is it on a thread's way, and no flag? */
    bool *seen;      /* for each node */
    uint32_t *nodes; /* in order */
    uint32_t count;
} Tour;

/* A step's thread is taken to be on the inputs that have the fewest consumers. */
static bool *find_carriers(const Net *net, Arena *arena)
{
    bool *carries = ARENA_NEW(arena, bool, net->place_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        uint32_t fewest = UINT32_MAX;
        FOR_ARCS (arc, net_inputs(net, t))
            fewest = MIN(fewest, arcs_count(net_consumers(net, arc->node)));
        FOR_ARCS (arc, net_inputs(net, t))
            carries[arc->node] |= arcs_count(net_consumers(net, arc->node)) == fewest;
    }
    return carries;
}

/* The last arc goes first, so that the first comes first once the order is reversed. */
static void visit(Tour *tour, uint32_t node)
{
    if (tour->seen[node])
        return;
    tour->seen[node] = true;
    const uint32_t places = tour->net->place_count;
    if (node >= places) {
        const Arcs gains = adjacent(&tour->effects.gains, node - places);
        for (uint32_t i = arcs_count(gains); i-- > 0;)
            visit(tour, gains.begin[i].node);
    } else if (tour->carries[node]) {
        const Arcs consumers = net_consumers(tour->net, node);
        for (uint32_t i = arcs_count(consumers); i-- > 0;)
            visit(tour, places + consumers.begin[i].node);
    }
    tour->nodes[tour->count++] = node;
}

/* Appends what can be reached from the node and is new. */
static void tour_from(Tour *tour, uint32_t node)
{
    uint32_t first = tour->count;
    visit(tour, node);
    for (uint32_t end = tour->count; first + 1 < end; first++, end--) {
        const uint32_t early = tour->nodes[first];
        tour->nodes[first] = tour->nodes[end - 1];
        tour->nodes[end - 1] = early;
    }
}

static void tour_all(Tour *tour)
{
    const Net *net = tour->net;
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            tour_from(tour, p);
    }
    for (uint32_t node = 0; node < net_node_count(net); node++)
        tour_from(tour, node);
}

/* Does the step trade the flag for another value? One that only clears it away, at the far end of
 * the net, does not. */
static bool flips(const Tour *tour, Transition step, Place place)
{
    return !tour->carries[place] && arcs_count(adjacent(&tour->effects.gains, step)) >=
                                        arcs_count(adjacent(&tour->effects.losses, step));
}

/* A flag follows the last step that flips it, and so lies next to its other values. */
static void list_places(const Tour *tour, Place *places)
{
    const Net *net = tour->net;
    g_autofree uint32_t *flips_left = g_new0(uint32_t, net->place_count + 1);
    g_autofree bool *is_flipped = g_new0(bool, net->place_count + 1);
    for (Place p = 0; p < net->place_count; p++) {
        FOR_ARCS (arc, adjacent(&tour->effects.lowerers, p))
            flips_left[p] += flips(tour, arc->node, p);
        is_flipped[p] = flips_left[p] > 0;
    }
    for (uint32_t i = 0; i < tour->count; i++) {
        const uint32_t node = tour->nodes[i];
        if (node < net->place_count) {
            if (!is_flipped[node])
                *places++ = node;
            continue;
        }
        const Transition t = node - net->place_count;
        FOR_ARCS (arc, adjacent(&tour->effects.losses, t)) {
            if (flips(tour, t, arc->node) && --flips_left[arc->node] == 0)
                *places++ = arc->node;
        }
    }
}

LevelOrder order_of(const Net *net, Arena *arena)
{
    Tour tour = {
        net,
        effects_of(net, arena),
        find_carriers(net, arena),
        .seen = ARENA_NEW(arena, bool, net_node_count(net)),
        .nodes = ARENA_NEW(arena, uint32_t, net_node_count(net)),
    };

    tour_all(&tour);
    const LevelOrder order = {
        .places = ARENA_NEW(arena, Place, net->place_count),
        .levels = ARENA_NEW(arena, uint32_t, net->place_count),
        .transitions = ARENA_NEW(arena, Transition, net->transition_count),
    };
    list_places(&tour, order.places);
    for (uint32_t level = 0; level < net->place_count; level++)
        order.levels[order.places[level]] = level;
    for (uint32_t i = 0, listed = 0; i < tour.count; i++) {
        if (tour.nodes[i] >= net->place_count)
            order.transitions[listed++] = tour.nodes[i] - net->place_count;
    }
    return order;
}
