#pragma once

#include "analyze/search/search.h"

/* A run that enables the goal, if the walks of search_walks come upon one; else NULL. */
Run *walk_to(const Net *net, Transition goal, Budget *budget);
