/* Proves transitions dead by searching small parts of a large net on their own.
 *
 * An activity that no link enters or leaves is entered by one token at a time. Its part of the net,
 * without the arcs to flags and other places that it shares with the rest, can do all that it can
 * do in the whole. So what never fires there never fires at all. */
#pragma once

#include "analyze/process/subject.h"

/* Searches the parts around the `wanted` transitions (nullptr: all) that are still unknown. */
void refute_in_fragments(Subject *subject, const bool *wanted, Budget *budget);
