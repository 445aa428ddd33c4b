/* The process structure trees of an input, with a verdict for each fragment, and the statistics of
 * the SESE paper's Tables 1 and 4. */
#pragma once

#include "analyze/model.h"
#include "analyze/structure/sese.h"

typedef struct {
    uint32_t parent, depth; /* the root has NO_INDEX and 0 */
    Category category;
    bool has_cycle;
    Verdict verdict; /* of the fragment alone, with each child as one activity */
    uint32_t size;   /* its own edges, its entry and its exit */
    Landmark first, last;
    Landmarks nodes; /* those in none of its children */
} TreeFragment;

/* Of a net, a process or a subprocess. */
typedef struct {
    Landmark owner;
    uint32_t size;           /* edges */
    TreeFragment *fragments; /* in preorder */
    uint32_t fragment_count;
    const char *why_none; /* if there are no fragments */
} Tree;

typedef struct {
    Outcome *outcome; /* of `check`; its arena holds the trees */
    struct {
        Tree *items;
        uint32_t count;
    } trees;
} Forest;

Forest model_forest(const char *file, const ModelOptions *options, Budget *budget);
void forest_clear(Forest *forest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forest, forest_clear)

/* Adds to the outcome of a graph or net the nodes of the fragments that are unsound by themselves.
 */
void find_unsound_nodes(const Model *model, Semantics semantics, Budget *budget, Outcome *outcome);

typedef enum {
    MEASURE_GRAPH,
    MEASURE_LARGEST_FRAGMENT,
    MEASURE_DIFFERENCE,
    MEASURE_RATIO,
    MEASURE_COUNT,
} Measure;

/* The rows of Table 4. A graph is in the last row that one of its fragments is in. */
typedef enum {
    CLASS_WELL_STRUCTURED,
    CLASS_CONCURRENT,
    CLASS_ACYCLIC_SEQUENTIAL,
    CLASS_CYCLIC_SEQUENTIAL,
    CLASS_COMPLEX_SOUND, /* the paper leaves this and the next two unknown */
    CLASS_COMPLEX_UNDECIDED,
    CLASS_COMPLEX_UNSOUND,
    CLASS_COMPLEX_UNSOUND_BY_HEURISTIC,
    CLASS_COUNT,
} FragmentClass;

typedef struct {
    uint32_t graphs, without_tree;
    struct {
        double least, most, sum;
    } measures[MEASURE_COUNT];
    uint32_t fragments; /* less the sequences */
    uint32_t fragments_in[CLASS_COUNT], graphs_in[CLASS_COUNT];
} TreeStatistics;

void statistics_add(TreeStatistics *statistics, const Forest *forest);
