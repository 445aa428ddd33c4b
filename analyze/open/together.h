/* Do services complete together? */
#pragma once

#include "analyze/open/composition.h"
#include "support/answer.h"
#include "support/budget.h"

/* Whether the composition meets the terms; a no comes with an error and its run. Channels that are
 * left to the outside are served at any time. With a yes under livelock freedom, `fired` (if not
 * nullptr) tells which transitions can fire. */
Answer composition_check(const Composition *composition, Terms terms, bool *fired, Budget *budget,
                         Findings *findings);
