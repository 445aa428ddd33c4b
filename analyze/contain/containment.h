/* Does LOW contain HIGH: has it each node, each path and each cycle? */
#pragma once

#include "analyze/contain/matching.h"
#include "analyze/contain/reach.h"
#include "support/budget.h"

typedef struct {
    const Element *node;
    const Element *near_miss; /* in LOW, or nullptr */
    bool lacks_guard;         /* the near miss is this decision, without one of its guards */
} MissingNode;

typedef struct {
    const Element *from, *to;
    const Element *low_from, *low_to; /* their first matches */
    bool is_reversed;                 /* LOW has a path the other way */
} MissingPath;

typedef struct {
    const Element **items; /* its nodes that need a match */
    uint32_t count;
} MissingCycle;

/* In the arena of HIGH. The paths and cycles are those among the nodes that LOW has. */
typedef struct {
    const char *high, *low; /* the files */
    Answer contained;
    struct {
        MissingNode *items;
        uint32_t count;
    } nodes;
    /* The causes: with these added, LOW has all paths, and each of them is needed for that. Where
     * several nodes share a name, a missing path is found, but not always each cause. */
    struct {
        MissingPath *items;
        uint32_t count;
    } paths;
    bool has_more_paths; /* the search ended early: at ROW_BITS missing paths, or with the budget */
    struct {
        MissingCycle *items;
        uint32_t count;
    } cycles;
} Containment;

typedef struct {
    bool is_loose; /* match as across notations, even within one */
    NameMap map;
} ContainOptions;

/* All that is missing is also a finding. Unknown if nothing in HIGH needs a match, or if the budget
 * ends before anything is found missing. */
Containment containment_check(const CheckModel *high, const CheckModel *low,
                              const ContainOptions *options, Budget *budget, Findings *findings);

/* Its three parts: equations 3, 6 and 7 of the paper. `low` has no stops. */
void find_missing_nodes(const Matching *matching, Containment *result);
void find_missing_paths(const Matching *matching, Reach *low, Budget *budget, Containment *result);
void find_missing_cycles(const Matching *matching, const Reach *low, Budget *budget,
                         Containment *result);
