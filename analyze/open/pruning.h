#pragma once

#include "analyze/open/knowledge.h"

/* Leaves those nodes good, from `first` on, that a partner can be in. Earlier ones are settled. */
void prune_nodes(Knowledge *knowledge, uint32_t first);
