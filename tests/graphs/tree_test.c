#include "analyze/graph/outline.h"
#include "report/tree.h"
#include "tests/common/fragments.h"
#include "tests/common/temporary_file.h"
#include "tests/graphs/notation.h"
#include "tests/graphs/random_graph.h"
#include "tests/graphs/tests.h"

static Forest forest_of(const char *content)
{
    g_autoptr(TemporaryFile) path = temporary_file(content);
    Budget budget = budget_start((Limits){.states = 200'000});
    return model_forest(path, &(ModelOptions){.semantics.instances = DEFAULT_INSTANCES}, &budget);
}

static Forest forest_of_diagram(const char *words)
{
    g_autofree char *xml = bpmn_xml(words);
    return forest_of(xml);
}

#define FAULTY_INSIDE "start:s>p and:p>x,q xor:x>a,j task:a>j and:j>q and:q>e end:e"

START_TEST(each_fragment_has_its_category_and_verdict)
{
    g_auto(Forest) forest = forest_of_diagram(FAULTY_INSIDE);
    g_autoptr(GString) text = g_string_new(nullptr);
    text_forest(text, &forest);
    ck_assert_msg(
        g_str_has_prefix(text->str,
                         "pool (line 1)\n"
                         "  sequence, sound, 2 edges: from s (line 1) to e (line 7)\n"
                         "    concurrent-branching, sound, 5 edges: from p (line 2) to q (line 6)\n"
                         "      complex, unsound, 5 edges: from x (line 3) to j (line 5)\n"),
        "%s", text->str);
    json_forest(g_string_truncate(text, 0), &forest);
    ck_assert_ptr_nonnull(strstr(text->str, "\"concurrent-branching\""));
}
END_TEST

START_TEST(statistics_add_up_over_inputs)
{
    TreeStatistics statistics = {};
    g_auto(Forest) faulty = forest_of_diagram(FAULTY_INSIDE);
    g_auto(Forest) endless = forest_of_diagram("start:s>a task:a>a");
    g_auto(Forest) net = forest_of("PLACE i, o; MARKING i; TRANSITION a CONSUME i; PRODUCE o; "
                                   "TRANSITION b CONSUME i; PRODUCE o;");
    statistics_add(&statistics, &faulty);
    statistics_add(&statistics, &endless);
    statistics_add(&statistics, &net);
    ck_assert(statistics.graphs == 2 && statistics.without_tree == 1 && statistics.fragments == 3);
    ck_assert_uint_eq(statistics.fragments_in[CLASS_WELL_STRUCTURED], 2);
    ck_assert_uint_eq(statistics.graphs_in[CLASS_COMPLEX_UNSOUND_BY_HEURISTIC], 1);
    g_autoptr(GString) text = g_string_new(nullptr);
    text_tree_statistics(text, &statistics);
    ck_assert_msg(
        strstr(
            text->str,
            "g                8       7.0         6\nfmax             6       5.5         5\n") !=
            nullptr,
        "%s", text->str);
    json_tree_statistics(g_string_truncate(text, 0), &statistics);
    ck_assert_ptr_nonnull(strstr(text->str, "\"without_tree\""));
}
END_TEST

START_TEST(the_tree_equals_a_brute_force_search)
{
    uint32_t compared = 0;
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_autofree char *words = random_diagram(seed, WITH_ALL_HANDLERS);
        g_autofree char *xml = bpmn_xml(words);
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Findings) findings = findings_new();
        const Graph *graph = graphs_from_xml(arena, xml, findings).items[0];
        g_auto(Outline) outline =
            outline_of(graph, 0, nullptr, ARENA_NEW(arena, uint32_t, graph->nodes.count));
        compared +=
            outline.tree != nullptr && expect_canonical_fragments(&outline.gates, outline.tree);
    }
    ck_assert_uint_gt(compared, 50);
}
END_TEST

/* The paper's Theorem 2. */
START_TEST(a_graph_is_sound_if_and_only_if_its_fragments_are)
{
    for (uint32_t seed = 0; seed < 100 * test_scale(); seed++) {
        g_autofree char *words = random_diagram(seed, WITH_GATEWAYS);
        g_auto(Forest) forest = forest_of_diagram(words);
        const Tree *tree = &forest.trees.items[0];
        bool all_sound = tree->fragment_count > 0;
        for (uint32_t f = 0; f < tree->fragment_count; f++)
            all_sound &= tree->fragments[f].verdict == VERDICT_SOUND;
        ck_assert_msg(all_sound == (forest.outcome->verdict == VERDICT_SOUND), "%s", words);
    }
}
END_TEST

START_TEST(every_fragment_is_decided)
{
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_autofree char *words = random_diagram(seed, WITH_ALL_HANDLERS);
        g_auto(Forest) forest = forest_of_diagram(words);
        TreeStatistics statistics = {};
        statistics_add(&statistics, &forest);
        ck_assert_msg(statistics.fragments_in[CLASS_COMPLEX_UNDECIDED] == 0, "%s", words);
    }
}
END_TEST

void add_tree_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "tree");
    tcase_add_test(tests, each_fragment_has_its_category_and_verdict);
    tcase_add_test(tests, statistics_add_up_over_inputs);
    tcase_add_test(tests, the_tree_equals_a_brute_force_search);
    tcase_add_test(tests, a_graph_is_sound_if_and_only_if_its_fragments_are);
    tcase_add_test(tests, every_fragment_is_decided);
}
