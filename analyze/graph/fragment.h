/* A fragment of an outline as a model of its own. */
#pragma once

#include "analyze/graph/outline.h"

/* Room for fragment_graph to work in. Free it with g_free. */
NodeId *fragment_scratch_new(const Outline *outline);

/* The control flow of a fragment that is no sequence, between a start and an end. Each child and
 * each subprocess is one task, and there are no messages. It lives in the graph's arena. */
Graph *fragment_graph(const Graph *graph, const Outline *outline, uint32_t fragment,
                      NodeId *scratch);
