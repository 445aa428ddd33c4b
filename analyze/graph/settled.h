/* The parts of a graph that are sound by their structure, whatever goes on around them. */
#pragma once

#include "frontend/graph/graph.h"

/* From a flow into a run of such parts, to the flow that leaves it. */
typedef struct {
    bool exists, has_task;
    EdgeId exit;
    NodeList escapes; /* the ends that its token may go to instead */
} Shortcut;

typedef struct {
    bool is_bypassed; /* a shortcut leads past it */
    /* Of a scope: from each of its states it can end or throw, it can end without throwing, and
     * all inside can happen. */
    bool is_settled;
    bool has_task;  /* of a settled scope */
    NodeId catcher; /* of an error that it throws, or NO_ELEMENT */
    NodeId stops;   /* the scope that this error stops, or NO_ELEMENT if it throws none */
} Standing;

typedef struct {
    Standing *nodes;
    Shortcut *shortcuts; /* by edge */
} Settlement;

Settlement graph_settle(Arena *arena, const Graph *graph);
