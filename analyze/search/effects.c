#include "analyze/search/effects.h"

#include "petri/builder.h"

/* For each transition, the amounts by which its arcs in `more` outweigh those in `less`. */
static Adjacency surplus(const Net *net, const Adjacency *more, const Adjacency *less, bool *flags,
                         Arena *arena)
{
    g_autofree uint32_t *against = g_new0(uint32_t, net->place_count + 1);
    const Adjacency lists = {ARENA_NEW(arena, uint32_t, net->transition_count + 1),
                             ARENA_NEW(arena, Arc, more->start[net->transition_count])};
    uint32_t count = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, adjacent(less, t))
            against[arc->node] = arc->weight;
        FOR_ARCS (arc, adjacent(more, t)) {
            if (arc->weight <= against[arc->node])
                continue;
            lists.arcs[count++] = (Arc){arc->node, arc->weight - against[arc->node]};
            if (flags != nullptr)
                flags[arc - more->arcs] = true;
        }
        FOR_ARCS (arc, adjacent(less, t))
            against[arc->node] = 0;
        lists.start[t + 1] = count;
    }
    return lists;
}

static Adjacency by_place(const Net *net, const Adjacency *by_transition, Arena *arena)
{
    const Adjacency lists = {ARENA_NEW(arena, uint32_t, net->place_count + 2),
                             ARENA_NEW(arena, Arc, by_transition->start[net->transition_count])};
    adjacency_transpose(net, by_transition, &lists);
    return lists;
}

Effects effects_of(const Net *net, Arena *arena)
{
    Effects effects = {.lowers = ARENA_NEW(arena, bool, net->inputs.start[net->transition_count])};
    effects.losses = surplus(net, &net->inputs, &net->outputs, effects.lowers, arena);
    effects.gains = surplus(net, &net->outputs, &net->inputs, nullptr, arena);
    effects.lowerers = by_place(net, &effects.losses, arena);
    effects.raisers = by_place(net, &effects.gains, arena);
    return effects;
}

typedef struct {
    const Net *net;
    const Effects *effects;
    bool *seen; /* the places, then the transitions */
    Transition *found;
    uint32_t count;
} Flood;

static void reach(Flood *flood, Transition transition)
{
    bool *seen = &flood->seen[flood->net->place_count + transition];
    if (!*seen)
        flood->found[flood->count++] = transition;
    *seen = true;
}

/* Adds all that the transition leads to and has not been found before, the nearest first. */
static void flood_from(Flood *flood, Transition start)
{
    uint32_t next = flood->count;
    for (reach(flood, start); next < flood->count; next++) {
        FOR_ARCS (gain, adjacent(&flood->effects->gains, flood->found[next])) {
            if (flood->seen[gain->node])
                continue;
            flood->seen[gain->node] = true;
            FOR_ARCS (arc, net_consumers(flood->net, gain->node))
                reach(flood, arc->node);
        }
    }
}

static Flood flood_new(const Net *net, const Effects *effects, Arena *arena)
{
    return (Flood){net, effects,
                   ARENA_NEW(arena, bool, (size_t)net->place_count + net->transition_count),
                   ARENA_NEW(arena, Transition, net->transition_count), 0};
}

/* The transitions are numbered from the start on. Each gets the highest number that leads to it. */
uint32_t *effects_stages(const Net *net, const Effects *effects, Arena *arena)
{
    Flood order = flood_new(net, effects, arena), staged = flood_new(net, effects, arena);
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens == 0)
            continue;
        FOR_ARCS (arc, net_consumers(net, p))
            flood_from(&order, arc->node);
    }
    for (Transition t = 0; t < net->transition_count; t++)
        flood_from(&order, t);
    uint32_t *stages = ARENA_NEW(arena, uint32_t, net->transition_count);
    for (uint32_t stage = order.count; stage-- > 0;) {
        uint32_t i = staged.count;
        for (flood_from(&staged, order.found[stage]); i < staged.count; i++)
            stages[staged.found[i]] = stage;
    }
    return stages;
}

uint64_t net_extent(const Net *net)
{
    return (uint64_t)net->place_count + net->transition_count +
           net->inputs.start[net->transition_count] + net->outputs.start[net->transition_count];
}

bool net_ends_for_good(const Net *net)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (arcs_count(net_inputs(net, t)) == 0 || arcs_count(net_outputs(net, t)) == 0)
            return false;
    }
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].final_tokens > 0 && arcs_count(net_consumers(net, p)) > 0)
            return false;
    }
    return true;
}
