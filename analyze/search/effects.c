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
            if (flags != NULL)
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
    effects.gains = surplus(net, &net->outputs, &net->inputs, NULL, arena);
    effects.lowerers = by_place(net, &effects.losses, arena);
    effects.raisers = by_place(net, &effects.gains, arena);
    return effects;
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
