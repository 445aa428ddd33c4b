#include "analyze/structure/sese.h"

#include "analyze/structure/cycles.h"

typedef struct {
    uint32_t in, out;
} Degree;

/* A class of equivalent edges, while its edges are met in turn. Between each two lies a fragment
 * or a single node, and two or more of those make a sequence. */
typedef struct {
    uint32_t edges_left;
    uint32_t outside;  /* the fragment around all of it */
    uint32_t sequence; /* or `outside`, if it needs none */
    uint32_t open;     /* the fragment that the last edge entered, or NO_INDEX */
} Chain;

/* The gates among a fragment's own nodes. */
typedef struct {
    uint32_t decisions, merges, forks, joins;
    uint32_t inclusive_splits, inclusive_joins;
    bool has_ends, has_cycle;
} Census;

typedef struct {
    const GateGraph *graph;
    StructureTree *tree;
    Degree *degrees;
    GArray *fragments;
} Nesting;

static Fragment *fragment_at(const Nesting *nesting, uint32_t index)
{
    return &g_array_index(nesting->fragments, Fragment, index);
}

static uint32_t open_fragment(Nesting *nesting, uint32_t parent, uint32_t entry)
{
    const Fragment fragment = {
        .entry = entry, .parent = parent, .first_child = NO_INDEX, .first_edge = NO_INDEX};
    return g_array_append_val(nesting->fragments, fragment)->len - 1;
}

/* Closes and opens the fragments that the edge bounds, and places its target. */
static void cross(Nesting *nesting, Chain *chain, uint32_t edge, bool is_first)
{
    StructureTree *tree = nesting->tree;
    const GateEdge ends = nesting->graph->edges[edge];
    if (is_first) {
        chain->outside = chain->sequence = tree->fragment_of[ends.from];
        if (chain->edges_left > 2 && ends.from != nesting->graph->start)
            chain->sequence = open_fragment(nesting, chain->outside, edge);
    } else if (chain->open != NO_INDEX) {
        fragment_at(nesting, chain->open)->exit = edge;
    }
    const bool is_last = --chain->edges_left == 0;
    if (is_last && (chain->sequence != chain->outside || ends.to == nesting->graph->stop))
        fragment_at(nesting, chain->sequence)->exit = edge;

    Fragment *owner = fragment_at(nesting, is_first || is_last ? chain->outside : chain->sequence);
    tree->next_edge[edge] = owner->first_edge;
    owner->first_edge = edge;

    const Degree degree = nesting->degrees[ends.to];
    const bool opens = !is_last && (degree.in > 1 || degree.out > 1);
    chain->open = opens ? open_fragment(nesting, chain->sequence, edge) : NO_INDEX;
    if (tree->fragment_of[ends.to] == NO_INDEX)
        tree->fragment_of[ends.to] = opens     ? chain->open
                                     : is_last ? chain->outside
                                               : chain->sequence;
}

static void nest(Nesting *nesting, const CycleClasses *classes)
{
    const GateGraph *graph = nesting->graph;
    g_autofree Chain *chains = g_new0(Chain, graph->edge_count);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        chains[classes->class_of[edge]].edges_left++;
    for (uint32_t node = 0; node < graph->node_count; node++)
        nesting->tree->fragment_of[node] = NO_INDEX;
    nesting->tree->fragment_of[graph->start] = open_fragment(nesting, NO_INDEX, classes->order[0]);
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const uint32_t edge = classes->order[i];
        cross(nesting, &chains[classes->class_of[edge]], edge, classes->class_of[edge] == edge);
    }
    for (uint32_t child = nesting->fragments->len; child-- > 1;) {
        Fragment *parent = fragment_at(nesting, fragment_at(nesting, child)->parent);
        fragment_at(nesting, child)->next_sibling = parent->first_child;
        parent->first_child = child;
    }
    fragment_at(nesting, 0)->next_sibling = NO_INDEX;
}

/* The paper's Definition 2 and Theorem 4. */
static Category categorize(const Census *census)
{
    const bool chooses = census->decisions + census->merges > 0;
    const bool forks = census->forks + census->joins > 0;
    if (census->inclusive_splits + census->inclusive_joins > 0)
        return census->inclusive_splits == 1 && census->inclusive_joins == 1 && !chooses &&
                       !forks && !census->has_cycle && !census->has_ends
                   ? CATEGORY_INCLUSIVE_BRANCHING
                   : CATEGORY_COMPLEX;
    if (!chooses && !forks)
        return CATEGORY_SEQUENCE;
    if (!forks && census->decisions == 1 && census->merges == 1 && !census->has_ends)
        return census->has_cycle ? CATEGORY_CYCLE : CATEGORY_SEQUENTIAL_BRANCHING;
    if (!forks)
        return CATEGORY_UNSTRUCTURED_SEQUENTIAL;
    if (!chooses && !census->has_cycle)
        return census->forks == 1 && census->joins == 1 && !census->has_ends
                   ? CATEGORY_CONCURRENT_BRANCHING
                   : CATEGORY_UNSTRUCTURED_CONCURRENT;
    const bool unmatched = (census->decisions > 0) != (census->merges > 0) ||
                           (census->forks > 0) != (census->joins > 0) || !chooses;
    return unmatched && !census->has_ends ? CATEGORY_COMPLEX_UNSOUND : CATEGORY_COMPLEX;
}

static void count_gate(Census *census, Gate gate, Degree degree)
{
    if (gate == GATE_EXCLUSIVE) {
        census->decisions += degree.out > 1;
        census->merges += degree.in > 1;
    } else if (gate == GATE_PARALLEL) {
        census->forks += degree.out > 1;
        census->joins += degree.in > 1;
    } else if (gate == GATE_INCLUSIVE) {
        census->inclusive_splits += degree.out > 1;
        census->inclusive_joins += degree.in > 1;
    } else {
        census->has_ends = true;
    }
}

static void categorize_all(const Nesting *nesting, const CycleClasses *classes)
{
    const GateGraph *graph = nesting->graph;
    const uint32_t *fragment_of = nesting->tree->fragment_of;
    g_autofree Census *censuses = g_new0(Census, nesting->fragments->len);
    for (uint32_t node = 0; node < graph->node_count; node++)
        count_gate(&censuses[fragment_of[node]], graph->gates[node], nesting->degrees[node]);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        censuses[fragment_of[graph->edges[edge].to]].has_cycle |= classes->closes_cycle[edge];
    for (uint32_t f = 0; f < nesting->fragments->len; f++) {
        fragment_at(nesting, f)->category = categorize(&censuses[f]);
        fragment_at(nesting, f)->has_cycle = censuses[f].has_cycle;
    }
}

StructureTree *structure_tree_new(const GateGraph *graph)
{
    StructureTree *tree = g_new0(StructureTree, 1);
    tree->fragment_of = g_new(uint32_t, graph->node_count);
    tree->next_edge = g_new(uint32_t, graph->edge_count);
    g_autofree Degree *degrees = g_new0(Degree, graph->node_count);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        degrees[graph->edges[edge].from].out++;
        degrees[graph->edges[edge].to].in++;
    }
    g_auto(CycleClasses) classes = cycle_classes(graph);
    Nesting nesting = {graph, tree, degrees, g_array_sized_new(FALSE, FALSE, sizeof(Fragment), 32)};
    nest(&nesting, &classes);
    categorize_all(&nesting, &classes);
    tree->fragment_count = nesting.fragments->len;
    tree->fragments = (void *)g_array_free(nesting.fragments, FALSE);
    return tree;
}

void structure_tree_free(StructureTree *tree)
{
    g_free(tree->fragments);
    g_free(tree->fragment_of);
    g_free(tree->next_edge);
    g_free(tree);
}
