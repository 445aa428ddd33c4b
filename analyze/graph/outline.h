/* The control flow of one scope, as the decomposition wants it. A node that both joins and splits,
 * or that has boundary events, is several gates in a row. */
#pragma once

#include "analyze/structure/sese.h"
#include "frontend/graph/graph.h"

typedef enum {
    PART_WHOLE,    /* the node, or its join if it has further parts */
    PART_HANDLERS, /* the choice between its end and its boundary events */
    PART_SPLIT,
    PART_FRAME, /* no node: the start, the stop, or what gathers several of them */
} GatePart;

typedef struct {
    NodeId node; /* the scope, for a part of the frame */
    GatePart part;
} GateSource;

typedef struct {
    GateGraph gates;
    GateSource *sources; /* by gate */
    EdgeId *flows;       /* by edge of the gates; NO_ELEMENT inside a node and in the frame */
    StructureTree *tree; /* nullptr if some node is on no path from a start to an end */
    NodeId stray;        /* such a node */
} Outline;

/* What an outline is to leave out: by node, and by edge. */
typedef struct {
    bool *nodes, *flows;
} Hidden;

/* Of the scope `id`. `scratch` has an entry for each node of the graph. Event subprocesses are no
 * part of it. `hidden` may be nullptr. */
Outline outline_of(const Graph *graph, NodeId id, const Hidden *hidden, uint32_t *scratch);
void outline_clear(Outline *outline);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outline, outline_clear)
