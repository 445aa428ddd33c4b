/* The order of the levels, which decides how large a diagram gets. */
#pragma once

#include "analyze/search/effects.h"

typedef struct {
    Place *places;           /* for each level */
    uint32_t *levels;        /* for each place */
    Transition *transitions; /* all of them, causes first as far as cycles allow */
} LevelOrder;

LevelOrder order_of(const Net *net, Arena *arena);
