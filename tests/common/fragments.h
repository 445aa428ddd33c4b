#pragma once

#include "analyze/structure/sese.h"

/* Asserts that the tree has just the fragments which a search of all pairs of edges finds. False if
 * the graph is too large for that. */
bool expect_canonical_fragments(const GateGraph *graph, const StructureTree *tree);
