/* Counts every reachable marking of a net of moderate size, as fast as memory allows. */
#pragma once

#include "analyze/search/search.h"

/* False if the net or its token counts are too large for this method. */
bool census_take(const Net *net, StateCount *count, Budget *budget);

/* Notes the transitions that the markings enable, for at most this much work. Yes: those are all.
 * No: the method cannot finish on this net. Unknown: it might, with more work. */
Answer census_firable(const Net *net, Answer *answers, uint64_t work, Budget *budget);
