/* Activities whose plan alone shows that they have the same runs and ways out under both semantics,
 * however many branches they have. docs/compare.md has the argument. */
#pragma once

#include "frontend/context/plan.h"

/* The step is of QUT's plan, and no link or stop may cross its border. False says nothing. */
bool is_indifferent(const Step *step);
