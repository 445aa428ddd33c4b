/* The net lets every condition go either way. That is fair for data from outside, but a counter or
 * a flag that the process sets itself often settles a condition: the loop does run, the second `if`
 * goes as the first did. A warning that rests on such a choice is likely to be wrong. */
#pragma once

#include "analyze/process/hazards/inquiry.h"

/* Lets the fact be obscured wherever such a choice avoids what would set it. */
void obscure_ways_around(Inquiry *inquiry, Fact *fact);

/* Drops the needs that lie in a branch of such a choice, if anything ever sets the fact. */
void trust_steered_guards(Inquiry *inquiry, Fact *fact);
