/* Guided runs, which prove transitions live. */
#pragma once

#include "analyze/search/search.h"

typedef struct Walker Walker;

/* The arguments are those of search_walks. Others may settle answers between the calls below. */
Walker *walker_new(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                   Budget *budget);
void walker_free(Walker *walker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walker, walker_free)

/* A few passes that settle choices in set ways. */
void walker_survey(Walker *walker);

/* Random passes, for about this much work. */
void walker_wander(Walker *walker, uint64_t work);

/* A run that enables the goal, if a survey comes upon one; else nullptr. */
Run *walk_to(const Net *net, Transition goal, Budget *budget);

/* A run without the barred transition that avoids faults, for as long as it meets new steps. */
Run *walk_calmly(const Net *net, Transition barred, Budget *budget);
