/* The rank theorem (Desel and Esparza, "Free Choice Petri Nets"). */
#pragma once

#include "petri/net.h"
#include "support/answer.h"
#include "support/budget.h"

/* Is the net sound? Unknown unless it is a free-choice workflow net with the usual final marking,
 * or if the matrices fill in too far. */
Answer rank_theorem(const Net *net, Budget *budget);
