#pragma once

#include "frontend/graph/graph.h"

/* The graph with one step in place of each part that is sound by its structure. It is sound if and
 * only if the graph is. The graph itself if it has no such part. */
const Graph *graph_condense(const Graph *graph);
