/* The soundness of a net, by the cheapest method that decides. docs/soundness.md has the theory. */
#pragma once

#include "analyze/outcome.h"
#include "analyze/search/search.h"

typedef struct {
    Methods method; /* one Method to use alone, or 0 for the cheapest that decides */
    bool relaxed;   /* ask only that each transition is on some run to a final marking */
} CheckOptions;

/* For any net. A flaw's run has been replayed on `net`. Adds the methods that took part to
 * `used`. */
Completion decide_completion(const Net *net, const CheckOptions *options, Budget *budget,
                             Methods *used);

/* The whole verdict on a net that was read from a file, in words, added to `outcome`. */
void net_check(const Net *net, const CheckOptions *options, Budget *budget, Outcome *outcome);

/* Adds one error that names the places at fault and shows the run. */
void net_explain_flaw(const Net *net, const Flaw *flaw, Findings *findings);
