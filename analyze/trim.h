/* From a compiler's net to a workflow net without dead plumbing. */
#pragma once

#include "petri/net.h"
#include "support/finding.h"

/* The net with only these transitions, and every node on a path from the source to the sink. */
Net *net_trim(const Net *net, const bool *transitions);

/* Tells how many transitions stay because nothing is known about them. */
void note_undecided(const Net *net, uint32_t count, Findings *findings);
