/* Proves that two nets of one process have the same runs without running the process as a whole.
 *
 * A fragment is an outermost activity in which DPE or stopping takes effect. If the nets are the
 * same outside the fragments, and each fragment has the same runs and ways out in both, then one
 * can stand for the other. That is checked on the nets, unless a fragment is plainly indifferent.
 */
#pragma once

#include "analyze/process/compare/contrast.h"

bool nets_are_equal(const Subject *const subjects[SIDE_COUNT]);

/* False means only that this proves nothing. */
bool fragments_agree(const Subject *const subjects[SIDE_COUNT], Budget *budget);
