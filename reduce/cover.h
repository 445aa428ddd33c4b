/* Proves that a group of places always holds as many tokens as some other places, its cover, plus
 * a constant that is not negative. The proof is a place invariant; the search for it is greedy and
 * local, so it can fail where one exists. */
#pragma once

#include "reduce/rules.h"

Cover *cover_new(uint32_t node_count);
void cover_free(Cover *cover);

/* Begins with a group of one place, or of two. Its transitions must not change their effect on it
 * until the next beginning. */
void cover_begin(Reducer *reducer, Node place, Node second_or_none);

/* Looks for a cover, one that contains `seed` unless that is NO_NODE. After a failure, the group's
 * first place is examined again once a place changes that the search has met. */
bool cover_find(Reducer *reducer, Node seed);

/* By the cover last found: how many tokens has the group at least, when the transition's other
 * inputs suffice? */
int64_t cover_guarantee(Reducer *reducer, Node transition);

/* By the cover last found: is the group as the final marking wants it whenever the cover is? */
bool cover_agrees_at_end(const Reducer *reducer);
