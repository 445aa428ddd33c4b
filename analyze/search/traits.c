#include "analyze/search/traits.h"

#include "analyze/search/effects.h"

enum { FLAG_CONSUMERS = 6 };

static bool is_changed_value(const Net *net, Place place)
{
    const PlaceInfo *info = &net->places[place];
    return (info->claim == CLAIM_CHANGED || info->claim == CLAIM_VALUE) && info->leader != place &&
           info->leader < net->place_count;
}

/* A flag is a place with many consumers, or the first value of a variable whose others are read. */
static void find_flags(const Net *net, const Effects *effects, Traits *traits, bool *is_flag)
{
    for (Place p = 0; p < net->place_count; p++) {
        const Arcs consumers = net_consumers(net, p);
        is_flag[p] |= arcs_count(consumers) > FLAG_CONSUMERS;
        if (!is_changed_value(net, p))
            continue;
        is_flag[net->places[p].leader] |=
            arcs_count(consumers) > arcs_count(adjacent(&effects->lowerers, p));
        FOR_ARCS (arc, consumers)
            traits[arc->node].reacts = true;
    }
}

Traits *traits_of(const Net *net)
{
    Traits *traits = g_new0(Traits, net->transition_count + 1);
    g_autoptr(Arena) arena = arena_new();
    const Effects effects = effects_of(net, arena);
    bool *is_flag = ARENA_NEW(arena, bool, net->place_count);
    find_flags(net, &effects, traits, is_flag);
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, adjacent(&effects.losses, t))
            traits[t].flips |= is_flag[arc->node] && arc->node != net_inputs(net, t).begin->node;
    }
    return traits;
}
