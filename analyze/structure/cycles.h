/* A depth-first walk of a flow graph, and which of its edges are cycle equivalent: on the same
 * cycles, once an edge leads from the stop back to the start. */
#pragma once

#include "analyze/structure/sese.h"

typedef struct {
    uint32_t *order;    /* the edges as the walk meets them; in a class, that is their sequence */
    uint32_t *class_of; /* for each edge, the first edge of its class */
    bool *closes_cycle; /* for each edge: it leads back to a node that the walk is still in */
} CycleClasses;

CycleClasses cycle_classes(const GateGraph *graph);
void cycle_classes_clear(CycleClasses *classes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CycleClasses, cycle_classes_clear)
