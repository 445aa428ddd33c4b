/* The two questions that guidelines answer without a look at the composition. A no comes with an
 * error and the conversation that shows it. */
#pragma once

#include "analyze/open/automaton.h"
#include "analyze/open/guideline.h"
#include "analyze/open/wiring.h"

/* Does each of its transitions wait for at most one message or label, as in a guideline? */
bool takes_one_at_a_time(const Member *partner);

/* Does the partner keep the bound and avoid deadlock? Its automaton has the guideline's letters,
 * and is reduced as for livelock freedom. The guideline has a node. A partner that spins in silence
 * counts as standing. */
Answer guideline_matches(const Guideline *guideline, const Automaton *partner, Budget *budget,
                         Findings *findings);

/* Does each partner that matches the old guideline match the new? The new alphabet begins with the
 * old, and has the lines of the new `file`. */
Answer guideline_includes(const Guideline *new, const Guideline *old, const char *file,
                          Budget *budget, Findings *findings);
