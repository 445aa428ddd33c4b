/* A smaller net with the same answers, and the way back from its runs. docs/reduction.md lists the
 * rules. The time is near-linear, and the same net gives the same result. */
#pragma once

#include "petri/run.h"
#include "support/budget.h"

/* What must stay as it is. Each goal includes those above it. */
typedef enum {
    GOAL_COMPLETION,    /* whether the net can always complete, and whether it does so properly */
    GOAL_SOUNDNESS,     /* whether a transition is dead; a workflow net stays one */
    GOAL_COMMUNICATION, /* the steps that send or receive, and their runs */
    GOAL_VISIBLE,       /* all transitions with a label, and their runs */
} ReduceGoal;

/* The small net alone. No rule raises a weight. Steps that the goal does not keep lose their
 * label. If there is a `clock`, the rules stop where its time runs out; no other limit applies. */
Net *net_reduce(const Net *net, ReduceGoal goal, const Budget *clock);

typedef struct Reduction Reduction;

/* `net` must outlive the reduction. */
Reduction *reduction_new(const Net *net, ReduceGoal goal, const Budget *clock);
void reduction_free(Reduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reduction, reduction_free)

const Net *reduction_net(const Reduction *reduction);

/* Does a place of the small net hold the tokens of several? Only under GOAL_COMPLETION. */
bool reduction_fuses_places(const Reduction *reduction);

/* The run of the large net that a run of the small one stands for. The two end with the same
 * tokens on the places that they share, fused ones counted together. `position`, if not nullptr, is
 * an index into the run, and is moved to where that step now begins. */
Run *reduction_lift(const Reduction *reduction, const Run *run, uint32_t *position);

/* Extends a lifted run by the steps that the rules have postponed. If the small net was stuck, the
 * large one can then do nothing but go round in loops. */
void reduction_catch_up(const Reduction *reduction, Run *lifted);
