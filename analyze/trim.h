/* From a compiler's net to a workflow net without dead plumbing. */
#pragma once

#include "petri/net.h"
#include "support/answer.h"
#include "support/finding.h"

/* The net with only these transitions, and every node on a path from the source to the sink. */
Net *net_trim(const Net *net, const bool *transitions);

/* The transitions of which it is not known whether they can fire. */
uint32_t count_undecided(const Net *net, const Answer *firable);

/* Tells how many of those stay, if any. */
void note_undecided(const Net *net, const Answer *firable, Findings *findings);
