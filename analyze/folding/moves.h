/* The transitions that have the same inputs in the skeleton make one move. */
#pragma once

#include "analyze/folding/fold.h"
#include "support/budget.h"

typedef struct {
    Place anchor;          /* its first input in the skeleton */
    uint32_t first, count; /* in Moves.transitions */
    /* Whenever the skeleton enables it, the net enables one of its transitions, and even one that
     * gets closer to the end. */
    bool sure;
} Move;

typedef struct {
    Move *items; /* by anchor */
    uint32_t count;
    Transition *transitions;
} Moves;

/* False if a transition has no input in the skeleton, or two that fold into one. */
bool moves_init(Moves *moves, const Fold *fold, Budget *budget);
void moves_clear(Moves *moves);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Moves, moves_clear)

/* Do both lists name the same places of the skeleton, in the same order? */
bool fold_same_places(const Fold *fold, Arcs left, Arcs right);
