/* A proof that a compiled net always completes, in time linear in its size.
 *
 * Flags, snapshots and link values make the state space explode, and defeat stubborn sets because
 * everything reads them. Folding forgets them. What is left, the skeleton, can do all that the net
 * can. If the net has a transition for every value wherever the skeleton must move, and these
 * transitions lead towards the end, then the net completes whenever the skeleton does.
 * docs/folding.md has the argument. The places' claims are checked, not trusted. */
#pragma once

#include "analyze/soundness.h"

/* True if it proves that the net always completes, and properly. False says nothing. Transitions
 * whose answer is no are known to be dead. */
bool folding_proves_completion(const Net *net, const Answer *firable, Budget *budget,
                               Methods *used);
