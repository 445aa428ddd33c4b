#include "analyze/structure/parts.h"
#include "tests/common/fragments.h"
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

START_TEST(the_tree_equals_a_brute_force_search)
{
    uint32_t compared = 0;
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_autoptr(Net) net = random_workflow_net(seed);
        g_autoptr(NetTree) tree = net_tree_new(net);
        compared += tree != nullptr && expect_canonical_fragments(&tree->graph, tree->tree);
    }
    ck_assert_uint_gt(compared, 10);
}
END_TEST

void add_tree_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "tree");
    tcase_add_loop_test(tests, fragments_get_their_category, 0, G_N_ELEMENTS(CATEGORIES));
    tcase_add_test(tests, the_tree_equals_a_brute_force_search);
}
