/* The control-flow graph: a node for the start and one for the end of each activity, and an edge
 * wherever one must come before the other. Loops have no back edges, so a cycle is a fault. */
#pragma once

#include "frontend/process.h"

typedef struct {
    uint32_t from, to;
    const Link *link; /* nullptr for an edge of nesting or sequence order */
} FlowEdge;

typedef struct {
    uint32_t node_count;
    /* Those that leave node n are edges[first_edge[n]] up to edges[first_edge[n + 1]]. An
     * activity's children lie between its start and end. Fault, termination and compensation
     * handlers come after the body of their scope; event handlers and subprocesses beside it. */
    const FlowEdge *edges;
    const uint32_t *first_edge;
    /* All nodes, each before its successors, except along the edges that lie on a cycle. Nesting
     * and sequence order always hold in it. `rank` is the position of each node in `order`. */
    const uint32_t *order, *rank;
    bool has_cycle;
    /* With a cycle: equal for nodes that reach each other. Otherwise nullptr. */
    const uint32_t *component;
} FlowGraph;

static inline uint32_t flow_start(const Activity *activity)
{
    return 2 * activity->index;
}

static inline uint32_t flow_end(const Activity *activity)
{
    return 2 * activity->index + 1;
}

static inline const Activity *flow_activity(const Process *process, uint32_t node)
{
    return process->activities[node / 2];
}

FlowGraph flow_graph_build(Arena *arena, const Process *process);

static inline bool flow_link_on_cycle(const FlowGraph *graph, const Link *link)
{
    return graph->has_cycle &&
           graph->component[flow_end(link->source)] == graph->component[flow_start(link->target)];
}
