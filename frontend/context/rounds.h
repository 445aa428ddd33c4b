#pragma once

#include "frontend/context/plan.h"

/* What the constants of a forEach say about its number of branches. */
Rounds rounds_of(const Activity *loop, Findings *findings);
