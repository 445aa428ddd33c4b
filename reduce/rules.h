/* The rules. Each looks at one node, edits the draft if it applies, and says whether it did. */
#pragma once

#include "reduce/draft.h"
#include "reduce/reduce.h"

/* A transition that a rule has made wait for its successor. */
typedef struct {
    Recipe recipe;
    const PlaceSet *inputs;
    uint32_t input_count;
} Postponed;

/* What leads back from the small net. */
typedef struct {
    Recipes recipes;
    GArray *postponed; /* of Postponed, oldest first */
    Arena *arena;
} History;

typedef struct Twins Twins;
typedef struct Cover Cover;

typedef struct {
    Draft draft;
    History *history;
    ReduceGoal goal;
    bool keep_paths;    /* use no rule that can cut a node off from the source or the sink */
    uint32_t arc_limit; /* rules that copy arcs stop here */
    /* Work that is left, of an amount in line with the net; when it runs out, the rules that draw
     * on it rest. */
    int64_t fusion_effort, search_effort;
    Twins *twins;
    Cover *cover;
} Reducer;

/* redundant.c */
Twins *twins_new(uint32_t node_count);
void twins_free(Twins *twins);
bool try_remove_twin(Reducer *reducer, Node node);
bool try_remove_idle_transition(Reducer *reducer, Node transition);
bool try_remove_spare_end(Reducer *reducer, Node place);
bool try_remove_dead(Reducer *reducer, Node place);

/* agglomerate.c. An edit that costs too much for the level is queued on a later one. */
bool try_agglomerate(Reducer *reducer, Node place, uint32_t level);

/* equivalent.c */
bool try_fuse_equivalent(Reducer *reducer, Node place);

/* implicit.c */
bool try_remove_implicit(Reducer *reducer, Node place);
bool try_drop_tests(Reducer *reducer, Node place);
bool try_fuse_bypasses(Reducer *reducer, Node place);
