/* From a flaw of a fragment to a flaw of the whole net. */
#pragma once

#include "analyze/structure/checker.h"
#include "analyze/structure/parts.h"

/* Steers into the fragment, follows the local run, and lets the rest of the net finish. The result
 * stands on its own: it has no flaw unless the run shows one in the whole net. Linear time, as a
 * rule. */
Completion witness_of(const Checker *checker, const NetTree *tree, uint32_t fragment,
                      const FragmentNet *part, const Flaw *local);
