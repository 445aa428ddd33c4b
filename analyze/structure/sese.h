/* The process structure tree: a graph's canonical fragments with a single entry and a single exit
 * edge, in linear time (Vanhatalo, Völzer and Leymann, "Faster and more focused control-flow
 * analysis for business process models through SESE decomposition"). */
#pragma once

#include <glib.h>
#include <stdint.h>

constexpr uint32_t NO_INDEX = UINT32_MAX;

/* What a node does with several edges. With one edge on each side it makes no difference. */
typedef enum {
    GATE_EXCLUSIVE, /* a decision or a merge; a place */
    GATE_PARALLEL,  /* a fork or a join; a transition */
    GATE_INCLUSIVE, /* takes any of its edges; waits for all that can come */
    GATE_ENDS,      /* gathers the several ends of a model, each of which may be reached once */
} Gate;

typedef struct {
    uint32_t from, to;
} GateEdge;

/* Every node is on a path from `start` to `stop`, which have one edge each. */
typedef struct {
    uint32_t node_count, edge_count;
    Gate *gates;
    GateEdge *edges;
    uint32_t start, stop;
} GateGraph;

/* Each child counts as one activity. All but the last two are sound if their children are. */
typedef enum {
    CATEGORY_SEQUENCE,
    CATEGORY_SEQUENTIAL_BRANCHING,
    CATEGORY_CYCLE,
    CATEGORY_CONCURRENT_BRANCHING,
    CATEGORY_INCLUSIVE_BRANCHING,
    CATEGORY_UNSTRUCTURED_CONCURRENT,
    CATEGORY_UNSTRUCTURED_SEQUENTIAL,
    CATEGORY_COMPLEX,
    CATEGORY_COMPLEX_UNSOUND, /* a kind of gate lacks its counterpart */
} Category;

static inline bool category_is_sound(Category category)
{
    return category < CATEGORY_COMPLEX;
}

typedef struct {
    uint32_t entry, exit;                       /* edges */
    uint32_t parent, first_child, next_sibling; /* fragments, or NO_INDEX */
    uint32_t first_edge; /* of those between its own nodes and its children, or NO_INDEX */
    Category category;
    bool has_cycle; /* through its own nodes */
} Fragment;

/* Fragment 0 is the sequence from start to stop, and a parent comes before its children. A single
 * node is no fragment. */
typedef struct {
    Fragment *fragments;
    uint32_t fragment_count;
    uint32_t *fragment_of; /* for each node, the smallest that contains it */
    uint32_t *next_edge;   /* for each edge, the next of the same fragment, or NO_INDEX */
} StructureTree;

StructureTree *structure_tree_new(const GateGraph *graph);
void structure_tree_free(StructureTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StructureTree, structure_tree_free)
