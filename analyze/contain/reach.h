/* Which nodes have a path, of one edge or more, to which of a few hundred sets of targets. The
 * transitive closure is found in such slices, and each visits only the nodes that matter to it. */
#pragma once

#include "analyze/contain/check_model.h"

enum { ROW_WORDS = 8, ROW_BITS = 64 * ROW_WORDS };

/* One bit for each set of targets. */
typedef struct {
    uint64_t words[ROW_WORDS];
} Row;

static inline void row_set(Row *row, uint32_t bit)
{
    row->words[bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline bool row_has(const Row *row, uint32_t bit)
{
    return (row->words[bit / 64] >> bit % 64 & 1) != 0;
}

static inline void row_add(Row *restrict row, const Row *restrict other)
{
    for (uint32_t i = 0; i < ROW_WORDS; i++)
        row->words[i] |= other->words[i];
}

/* The first bit from `bit` on that the row has and `except` lacks, or ROW_BITS. */
uint32_t row_next(const Row *row, const Row *except, uint32_t bit);

typedef struct {
    uint32_t node_count;
    Neighbours predecessors;
    const bool *stops; /* or nullptr */
    /* Strongly connected; an edge never leads to a higher number, unless it leads to a stop. */
    const uint32_t *component;
    NodeId *first_member, *next_member; /* each component as a list that ends with NO_ELEMENT */

    Row *rows;         /* by component */
    uint64_t *touched; /* a bit for each component whose row is not empty */
    NodeList reached;  /* the nodes that reach_spread has passed */
} Reach;

/* A path may start or end at a stop, but not pass one. In the model's arena. */
Reach reach_new(const CheckModel *model, const bool *stops);

/* Forgets all targets. */
void reach_clear(Reach *reach);

void reach_add_targets(Reach *reach, NodeList targets, uint32_t bit);

/* Completes the rows of the components up to `last`. */
void reach_spread(Reach *reach, uint32_t last);

static inline const Row *reach_row(const Reach *reach, NodeId node)
{
    return &reach->rows[reach->component[node]];
}

/* What any of the nodes reaches. */
Row reach_union(const Reach *reach, NodeList nodes);

bool reach_is_on_cycle(const Reach *reach, NodeId node);
