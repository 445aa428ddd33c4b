#pragma once

#include "frontend/graph/graph.h"

/* From an unfinished graph of all pools, one finished model for each group that exchanges
 * messages. It is named after its first pool. */
Graphs graph_split_by_messages(Graph *whole);
