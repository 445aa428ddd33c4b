/* What the page draws. Each element has its `line` and `label`, and perhaps its `element` number.
 *
 * A process is {activities, links}, which the page lays out, since it can fold them. Anything else
 * is {sheets}: each has nodes with a shape and a box, edges with their points, and perhaps the
 * process or subprocess that is their `owner`. */
#pragma once

#include "frontend/graph/graph.h"
#include "frontend/process.h"
#include "petri/net.h"
#include "report/json_text.h"

json_t *draw_process(const Process *process);

/* Of a large net, the part around the findings. */
json_t *draw_net(const Net *net, const Findings *findings);

json_t *draw_graphs(Graphs graphs);

enum { MOST_LAID_OUT_NODES = 600, MOST_LAID_OUT_EDGES = 1200 };

/* On each sheet that is not `placed` yet, has Graphviz place nodes that have `w` and `h`, and edges
 * that have the indices `from` and `to`. If it cannot, the sheet loses both and gets a `note`. */
void lay_out_sheets(const json_t *sheets);
