#include "analyze/structure/parts.h"
#include "tests/common/random_net.h"
#include "tests/common/sketch.h"
#include "tests/structure/tests.h"

static const struct {
    const char *sketch;
    Category category;
} CATEGORIES[] = {
    {"i -> a; a -> o", CATEGORY_SEQUENCE},
    {"i -> a; i -> b; a -> o; b -> o", CATEGORY_SEQUENTIAL_BRANCHING},
    {"i -> a; a -> b; b -> a; b -> o", CATEGORY_CYCLE},
    {"i -> a b; a b -> o", CATEGORY_CONCURRENT_BRANCHING},
    {"i -> a b; a -> c x; b x -> d; c d -> o", CATEGORY_UNSTRUCTURED_CONCURRENT},
    {"i -> a; i -> b; a -> b; b -> a; a -> o; b -> o", CATEGORY_UNSTRUCTURED_SEQUENTIAL},
    {"i -> a b; i -> a b; a b -> o", CATEGORY_COMPLEX},
    {"i -> a; i -> b; a b -> o", CATEGORY_COMPLEX_UNSOUND},
    {"i -> a b; a -> o; b -> o", CATEGORY_COMPLEX_UNSOUND},
    {"i back -> a; a -> back o", CATEGORY_COMPLEX_UNSOUND},
    {"i -> a o1; a -> o2; a -> o3", CATEGORY_COMPLEX},
};

START_TEST(fragments_get_their_category)
{
    g_autoptr(Net) net = net_sketch(CATEGORIES[_i].sketch);
    g_autoptr(NetTree) tree = net_tree_new(net);
    Category highest = CATEGORY_SEQUENCE;
    for (uint32_t f = 0; f < tree->tree->fragment_count; f++)
        highest = MAX(highest, tree->tree->fragments[f].category);
    ck_assert_int_eq(highest, CATEGORIES[_i].category);
}
END_TEST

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

static NodeSet nodes_of(const NetTree *tree, uint32_t fragment)
{
    NodeSet set = 0;
    for (uint32_t node = 0; node < tree->graph.node_count; node++) {
        uint32_t f = tree->tree->fragment_of[node];
        while (f != NO_INDEX && f != fragment)
            f = tree->tree->fragments[f].parent;
        set |= (NodeSet)(f == fragment) << node;
    }
    return set;
}

START_TEST(the_tree_equals_a_brute_force_search)
{
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_autoptr(Net) net = random_workflow_net(seed);
        g_autoptr(NetTree) tree = net_tree_new(net);
        if (tree == NULL || tree->graph.node_count > 64)
            continue;
        const GateGraph *graph = &tree->graph;
        uint32_t canonical = 0;
        for (uint32_t entry = 0; entry < graph->edge_count; entry++) {
            for (uint32_t exit = 0; exit < graph->edge_count; exit++)
                canonical += is_canonical(graph, entry, exit);
        }
        ck_assert_msg(canonical + 1 == tree->tree->fragment_count, "seed %u", seed);
        for (uint32_t f = 1; f < tree->tree->fragment_count; f++) {
            const Fragment *fragment = &tree->tree->fragments[f];
            ck_assert(is_canonical(graph, fragment->entry, fragment->exit));
            ck_assert(nodes_of(tree, f) == nodes_between(graph, fragment->entry, fragment->exit));
        }
    }
}
END_TEST

void add_tree_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "tree");
    tcase_add_loop_test(tests, fragments_get_their_category, 0, G_N_ELEMENTS(CATEGORIES));
    tcase_add_test(tests, the_tree_equals_a_brute_force_search);
}
