/* A net seen through its claims: each group of places is one place. */
#pragma once

#include "petri/net.h"
#include "support/answer.h"

typedef struct {
    const Net *net;
    bool *in_use;      /* the transitions that can fire before the variables are swept */
    Place *next_value; /* from a group's leader through its other places that can be marked */
    Place source, end; /* after `end` there is only sweeping */
} Fold;

/* False if a claim does not hold, or the net does not start and end as a compiled one does. */
bool fold_init(Fold *fold, const Net *net, const Answer *firable);
void fold_clear(Fold *fold);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fold, fold_clear)

bool fold_uses_any(const Fold *fold, Arcs transitions);

static inline Place fold_group(const Fold *fold, Place place)
{
    const PlaceInfo *info = &fold->net->places[place];
    return info->claim == CLAIM_NONE ? place : info->leader;
}

/* Is it a place of the skeleton, and not of a variable? */
static inline bool fold_keeps(const Fold *fold, Place place)
{
    const Claim claim = fold->net->places[place].claim;
    return claim == CLAIM_NONE || claim == CLAIM_COLOUR;
}
