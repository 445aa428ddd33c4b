#include "analyze/search/traits.h"

#include "analyze/search/effects.h"

enum { FLAG_CONSUMERS = 6, WIDE_SHARE = 32 };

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

static bool is_thread(Arcs arcs, Place place)
{
    return arcs_count(arcs) > 0 && arcs.begin->node == place;
}

static void doom(Traits *traits, Transition transition, GArray *pending)
{
    if (!traits[transition].doomed && !traits[transition].reacts)
        g_array_append_val(pending, transition);
    traits[transition].doomed = true;
}

/* Backwards from the steps that raise. A reaction is no way out, since it needs another's fault. */
static void find_doomed(const Net *net, Traits *traits)
{
    g_autofree uint32_t *ways_out = g_new0(uint32_t, net->place_count + 1);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Transition));
    for (Transition t = 0; t < net->transition_count; t++) {
        if (arcs_count(net_inputs(net, t)) == 0)
            continue;
        ways_out[net_inputs(net, t).begin->node] += !traits[t].reacts;
        if (net->transitions[t].hint == HINT_RAISES)
            doom(traits, t, pending);
    }
    for (uint32_t i = 0; i < pending->len; i++) {
        const Arcs inputs = net_inputs(net, g_array_index(pending, Transition, i));
        if (arcs_count(inputs) == 0 || --ways_out[inputs.begin->node] > 0)
            continue;
        FOR_ARCS (arc, net_producers(net, inputs.begin->node)) {
            if (is_thread(net_outputs(net, arc->node), inputs.begin->node))
                doom(traits, arc->node, pending);
        }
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
        traits[t].wide_flag = NO_NODE;
        FOR_ARCS (arc, adjacent(&effects.gains, t)) {
            if (is_changed_value(net, arc->node) && traits[t].flips &&
                arcs_count(net_consumers(net, arc->node)) > net->transition_count / WIDE_SHARE)
                traits[t].wide_flag = arc->node;
        }
    }
    find_doomed(net, traits);
    return traits;
}
