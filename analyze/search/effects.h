/* What firing changes. A place that a transition only reads is in none of these lists. */
#pragma once

#include "petri/net.h"

typedef struct {
    Adjacency losses, gains;     /* of a transition: places, weighted by the change */
    Adjacency lowerers, raisers; /* of a place: transitions, weighted likewise */
    bool *lowers;                /* for each arc of Net.inputs: does its place lose tokens? */
} Effects;

Effects effects_of(const Net *net, Arena *arena);

/* A number for each transition, which grows along the net and is never above that of a transition
 * whose input it raises. */
uint32_t *effects_stages(const Net *net, const Effects *effects, Arena *arena);

/* Nodes plus arcs: the work of one pass over the net. */
uint64_t net_extent(const Net *net);

/* True for every workflow net: each transition has an input and an output, and none takes from a
 * place of the final marking. Then a final marking enables nothing, an improper one stays improper,
 * and a net that is improper or unbounded cannot always complete. */
bool net_ends_for_good(const Net *net);
