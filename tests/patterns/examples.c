#include "analyze/process/process_check.h"
#include "tests/common/runs.h"
#include "tests/patterns/tests.h"

static void expect_under(const Example *example, Semantics semantics, const char *expected)
{
    g_autofree char *document =
        shorthand_document(example->old ? DIALECT_1_1 : DIALECT_2_0,
                           example->attributes ? example->attributes : "", example->content);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    semantics.faults = example->handled ? FAULTS_HANDLED : FAULTS_EXPLICIT;
    g_autoptr(Net) net =
        process_compile(read_document(arena, document, findings), semantics, findings);
    g_autoptr(Runs) runs = runs_new(net, 100'000);
    ck_assert_ptr_nonnull(runs);
    g_autofree char *found = runs_list(runs, example->longest > 0 ? example->longest : 12);
    ck_assert_msg(g_str_equal(found, expected), "%s: found\n  %.1500s\nin place of\n  %s",
                  semantics.stop == STOP_GLOBAL ? "QUT" : "HUB", found, expected);

    Budget budget = budget_start((Limits){});
    g_auto(Completion) completion = search_completion(net, SEARCH_FULL, &budget);
    ck_assert_int_eq(completion.completes, *expected == '\0' ? ANSWER_NO : ANSWER_YES);
}

void expect_runs(const Example *example)
{
    Semantics generic = QUT;
    generic.patterns = PATTERNS_GENERIC;
    expect_under(example, QUT, example->runs);
    expect_under(example, generic, example->runs);
    if (!example->only_qut)
        expect_under(example, HUB,
                     example->hub_runs != nullptr ? example->hub_runs : example->runs);
}

Suite *test_suite()
{
    Suite *suite = suite_create("patterns");
    add_structure_tests(suite);
    add_scope_tests(suite);
    add_dialect_tests(suite);
    add_random_tests(suite);
    add_size_tests(suite);
    return suite;
}
