#pragma once

#include "frontend/graph/graph.h"

/* The graph with one step in place of each run of fragments that are sound by their category and
 * that nothing ties to the rest: no message, no throw, no handler that runs beside them. It is
 * sound if and only if the graph is. NULL if there is no such fragment. */
Graph *graph_condense(const Graph *graph);
