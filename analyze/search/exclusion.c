/* Which pairs of places may be marked together: the concurrency relation of Kovalyov, which is
 * never too small. A place that is paired with itself may hold two tokens. */
#include "analyze/search/search.h"

#include <string.h>

enum { MOST_PLACES = 4096, BITS = 64 };

typedef struct {
    const Net *net;
    uint32_t width;   /* of a set of places, in words */
    uint64_t *beside; /* a set for each place */
    uint64_t *markable, *staying;
    bool changed;
} Pairs;

static uint64_t *row(const Pairs *pairs, Place place)
{
    return pairs->beside + (size_t)place * pairs->width;
}

static bool has(const uint64_t *set, Place place)
{
    return set[place / BITS] >> place % BITS & 1;
}

static void add(Pairs *pairs, uint64_t *set, Place place)
{
    pairs->changed |= !has(set, place);
    set[place / BITS] |= UINT64_C(1) << place % BITS;
}

/* Gives the place tokens, while those in `staying` are marked. It is then one of them. */
static void mark(Pairs *pairs, Place place, uint32_t tokens)
{
    add(pairs, pairs->markable, place);
    uint64_t *own = row(pairs, place);
    if (tokens > 1)
        add(pairs, own, place);
    for (uint32_t w = 0; w < pairs->width; w++) {
        for (uint64_t fresh = pairs->staying[w] & ~own[w]; fresh != 0; fresh &= fresh - 1) {
            const Place other = w * BITS + (uint32_t)__builtin_ctzll(fresh);
            add(pairs, own, other);
            add(pairs, row(pairs, other), place);
        }
    }
    pairs->staying[place / BITS] |= UINT64_C(1) << place % BITS;
}

/* With a yes, `staying` has the places that may keep a token when the transition fires. */
static bool may_be_enabled(const Pairs *pairs, Transition transition)
{
    memcpy(pairs->staying, pairs->markable, pairs->width * sizeof(uint64_t));
    FOR_ARCS (arc, net_inputs(pairs->net, transition)) {
        if (!has(pairs->staying, arc->node))
            return false;
        for (uint32_t w = 0; w < pairs->width; w++)
            pairs->staying[w] &= row(pairs, arc->node)[w];
    }
    return true;
}

static bool spread(Pairs *pairs, const Answer *answers, Budget *budget)
{
    const Net *net = pairs->net;
    for (Transition t = 0; t < net->transition_count; t++) {
        const uint64_t arcs = arcs_count(net_inputs(net, t)) + arcs_count(net_outputs(net, t));
        if (!budget_spend(budget, 1 + arcs * pairs->width))
            return false;
        if (answers[t] == ANSWER_NO || !may_be_enabled(pairs, t))
            continue;
        FOR_ARCS (arc, net_outputs(net, t))
            mark(pairs, arc->node, arc->weight);
    }
    return true;
}

void search_exclusive(const Net *net, Answer *answers, Budget *budget)
{
    if (net->place_count > MOST_PLACES)
        return;
    g_autoptr(Arena) arena = arena_new();
    const uint32_t width = net->place_count / BITS + 1;
    Pairs pairs = {net,
                   width,
                   ARENA_NEW(arena, uint64_t, (size_t)width * net->place_count),
                   ARENA_NEW(arena, uint64_t, width),
                   ARENA_NEW(arena, uint64_t, width),
                   true};
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            mark(&pairs, p, net->places[p].tokens);
    }
    while (pairs.changed) {
        pairs.changed = false;
        if (!spread(&pairs, answers, budget))
            return;
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN && !may_be_enabled(&pairs, t))
            answers[t] = ANSWER_NO;
    }
}
