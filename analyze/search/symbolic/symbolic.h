/* Questions about a safe net, put to the set of all its markings at once. That works where many
 * threads share a flag, so that stubborn sets save nothing.
 *
 * Each function takes at most so much work. Yes: it has decided. No: it cannot finish on this net.
 * Unknown: it might, with more work. */
#pragma once

#include "analyze/search/search.h"

/* For a net that ends for good. `result` is set only with a yes. */
Answer symbolic_completion(const Net *net, Completion *result, uint64_t work, Budget *budget);

/* Notes the transitions that it sees fire. With a yes those are all. */
Answer symbolic_firable(const Net *net, Answer *answers, uint64_t work, Budget *budget);
