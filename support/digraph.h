/* Plain directed graphs over nodes that are numbered from 0. Results live in the arena. */
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef struct {
    uint32_t from, to;
} DirectedEdge;

/* The neighbours of node n are items[first[n]] up to items[first[n + 1]]. */
typedef struct {
    const uint32_t *first, *items;
} Neighbours;

#define FOR_NEIGHBOURS(other, neighbours, node)                     \
    for (uint32_t other##_at = (neighbours).first[node], other = 0; \
         other##_at < (neighbours).first[(node) + 1] &&             \
         (other = (neighbours).items[other##_at], true);            \
         other##_at++)

/* Successors if `forward`, else predecessors; in the order of the edges. */
Neighbours neighbours_of(Arena *arena, uint32_t node_count, const DirectedEdge *edges,
                         uint32_t edge_count, bool forward);

/* The strongly connected components: a number below node_count for each node, such that no edge
 * leads to a higher one. */
const uint32_t *strong_components(Arena *arena, uint32_t node_count, const DirectedEdge *edges,
                                  uint32_t edge_count);
