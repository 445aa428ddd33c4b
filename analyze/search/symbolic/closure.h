/* All that a set of markings leads to, or that leads to it, by saturation (Ciardo, Lüttgen and
 * Siminiceanu): a node is closed under the transitions whose top place is at its level, and its
 * parts have been closed before. So threads are never interleaved. */
#pragma once

#include "analyze/search/symbolic/order.h"
#include "analyze/search/symbolic/sets.h"
#include "support/answer.h"
#include "support/digraph.h"

typedef struct {
    const Net *net;
    Arena *arena;
    Sets sets;
    LevelOrder order;
    Action *forward, *backward; /* for each transition */
    Neighbours by_top;          /* for each level, the transitions in their order */
    Level *next_filled; /* for each level, the first from there on that is the top of a transition
                           and one of its outputs */
    bool *fired;        /* for each transition: a forward closure has fired it */
} Symbolic;

/* False if the net has weights, several tokens on a place, or too many places. */
bool symbolic_applies(const Net *net);

/* Transitions whose answer is no take no part. `firable` may be nullptr. */
Symbolic symbolic_start(const Net *net, const Answer *firable, Budget *budget);
void symbolic_clear(Symbolic *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Symbolic, symbolic_clear)

MarkingSet symbolic_initial(Symbolic *self);
MarkingSet symbolic_finals(Symbolic *self);
/* Those of the set with a token on each place of the final marking. */
MarkingSet symbolic_covering_final(Symbolic *self, MarkingSet set);

/* The search stops, with `overflowed` set, if a place can get two tokens. */
MarkingSet symbolic_after(Symbolic *self, MarkingSet set);

/* Only through markings in `within`, which includes the set. */
MarkingSet symbolic_before(Symbolic *self, MarkingSet set, MarkingSet within);
