/* The default order of compensation: the control dependencies among scopes, reversed (C8, C9). */
#pragma once

#include "frontend/context/plan.h"

/* A node undoes one scope, or the later rounds of a loop, or only joins and splits edges. */
typedef struct {
    const Step *scope;
    Steps repeated;         /* in any order, one at a time */
    bool whole_rounds;      /* each of these completed in the first round if in any */
    Indices earlier, later; /* edges, to what ran before it and after it */
} UndoNode;

/* An acyclic graph in which every node lies between the first and the last. */
typedef struct {
    UndoNode *items;
    uint32_t count;
    uint32_t edge_count;
} UndoOrder;

UndoOrder undo_order(Arena *arena, const Undo *undo);
