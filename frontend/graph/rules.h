/* What can be said about a finished graph without a net. */
#pragma once

#include "frontend/graph/graph.h"

/* Reports each node that lacks an edge. False if that makes the model unsound. */
bool graph_check_edges(const Graph *graph, Findings *findings);

bool scope_lacks_start(const Graph *graph, const Node *node);

/* Each has an answer for each node; free it with g_free. Does the node lack a way in or a start, or
 * lie behind or inside one that does? Does a path lead from it to an end? */
bool *graph_cut_off(const Graph *graph);
bool *graph_can_end(const Graph *graph);

void graph_check_anti_patterns(const Graph *graph, Findings *findings);

/* A finding at the node; its message is the node's description and then the text. */
Finding *report_node(const Graph *graph, NodeId node, Rule rule, Severity severity,
                     Findings *findings, const char *format, ...) G_GNUC_PRINTF(6, 7);

const char *node_describe(const Graph *graph, NodeId node);
