#include "tests/common/fragments.h"

#include <check.h>

typedef uint64_t NodeSet;

static bool has(NodeSet set, uint32_t node)
{
    return (set >> node & 1) != 0;
}

/* The nodes between the two edges if they bound a fragment, else none. */
static NodeSet nodes_between(const GateGraph *graph, uint32_t entry, uint32_t exit)
{
    NodeSet set = (NodeSet)1 << graph->edges[entry].to;
    for (NodeSet before = 0; before != set;) {
        before = set;
        for (uint32_t e = 0; e < graph->edge_count; e++) {
            const GateEdge edge = graph->edges[e];
            if (e != entry && e != exit && (has(set, edge.from) || has(set, edge.to)))
                set |= (NodeSet)1 << edge.from | (NodeSet)1 << edge.to;
        }
    }
    const bool bounded = !has(set, graph->start) && !has(set, graph->stop) &&
                         !has(set, graph->edges[entry].from) && has(set, graph->edges[exit].from) &&
                         !has(set, graph->edges[exit].to);
    return bounded ? set : 0;
}

/* By the paper's definition, less single nodes, and less the root. */
static bool is_canonical(const GateGraph *graph, uint32_t entry, uint32_t exit)
{
    const NodeSet set = nodes_between(graph, entry, exit);
    if ((set & (set - 1)) == 0)
        return false;
    bool divisible = false, extensible = false;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        divisible |= nodes_between(graph, entry, e) != 0 && nodes_between(graph, e, exit) != 0;
        extensible |= nodes_between(graph, e, entry) != 0 || nodes_between(graph, exit, e) != 0;
    }
    return !divisible || (!extensible && graph->edges[entry].from != graph->start);
}

static NodeSet nodes_of(const GateGraph *graph, const StructureTree *tree, uint32_t fragment)
{
    NodeSet set = 0;
    for (uint32_t node = 0; node < graph->node_count; node++) {
        uint32_t f = tree->fragment_of[node];
        while (f != NO_INDEX && f != fragment)
            f = tree->fragments[f].parent;
        set |= (NodeSet)(f == fragment) << node;
    }
    return set;
}

bool expect_canonical_fragments(const GateGraph *graph, const StructureTree *tree)
{
    if (graph->node_count > 64)
        return false;
    uint32_t canonical = 0;
    for (uint32_t entry = 0; entry < graph->edge_count; entry++) {
        for (uint32_t exit = 0; exit < graph->edge_count; exit++)
            canonical += is_canonical(graph, entry, exit);
    }
    ck_assert_uint_eq(canonical + 1, tree->fragment_count);
    for (uint32_t f = 1; f < tree->fragment_count; f++) {
        const Fragment *fragment = &tree->fragments[f];
        ck_assert(is_canonical(graph, fragment->entry, fragment->exit));
        ck_assert(nodes_of(graph, tree, f) ==
                  nodes_between(graph, fragment->entry, fragment->exit));
    }
    return true;
}
