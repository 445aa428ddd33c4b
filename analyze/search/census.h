/* Counts every reachable marking of a net of moderate size, as fast as memory allows. */
#pragma once

#include "analyze/search/search.h"

/* False if the net or its token counts are too large for this method. */
bool census_take(const Net *net, StateCount *count, Budget *budget);
