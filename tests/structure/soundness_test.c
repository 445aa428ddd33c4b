#include "analyze/soundness.h"
#include "tests/common/reference.h"
#include "tests/common/sketch.h"
#include "tests/structure/tests.h"

static Outcome *check_with(const char *sketch, CheckOptions options)
{
    g_autoptr(Net) net = net_sketch(sketch);
    Outcome *outcome = outcome_new("sketch");
    Budget budget = budget_start((Limits){});
    net_check(net, &options, &budget, outcome);
    return outcome;
}

static const Finding *finding_at(const Outcome *outcome, uint32_t index)
{
    ck_assert_uint_lt(index, outcome->findings->items->len);
    return outcome->findings->items->pdata[index];
}

static const struct {
    const char *sketch;
    Rule rule;
    const char *words;
} FAULTY[] = {
    {"i -> a; i -> b; a b -> o", RULE_DEADLOCK, "stuck with tokens on"},
    {"i -> a b; a -> m; b -> m; m -> c; c -> o", RULE_LACK_OF_SYNCHRONIZATION, "reach 'm'"},
    {"i -> a; a -> a pile; a -> b; b pile -> o", RULE_UNBOUNDED, "bound on 'pile'"},
    {"i -> a; a -> b; b -> a; i -> a x; b x -> o", RULE_LIVELOCK, "for ever"},
    {"i -> a x; a x -> o; a -> o", RULE_IMPROPER_COMPLETION, "left over on 'x'"},
    {"i -> a; i -> b; a -> o; b -> o; both: a b -> o", RULE_DEAD_ACTIVITY, "'both'"},
    {"i -> a b; a -> o1; b -> o2; b -> o1", RULE_LACK_OF_SYNCHRONIZATION, "reach 'o1'"},
    {"i j -> o", RULE_NOT_A_WORKFLOW_NET, "several source places: 'i' and 'j'"},
    {"i -> o; trap: i -> a; a -> a", RULE_NOT_A_WORKFLOW_NET, "sink from these nodes: 'a', 'trap'"},
    {"i -> o; free: -> o", RULE_NOT_A_WORKFLOW_NET, "source to these nodes: 'free'"},
    {"i -> a; a -> i", RULE_NOT_A_WORKFLOW_NET, "no source"},
    {"s -> i; i -> o", RULE_NOT_A_WORKFLOW_NET, "tokens on: 's' and 'i'"},
};

START_TEST(faults_are_named_and_located)
{
    g_autoptr(Outcome) outcome = check_with(FAULTY[_i].sketch, (CheckOptions){});
    const Finding *finding = finding_at(outcome, 0);
    ck_assert_int_eq(outcome->verdict, VERDICT_UNSOUND);
    ck_assert_str_eq(rule_id(finding->rule), rule_id(FAULTY[_i].rule));
    ck_assert_msg(strstr(finding->message, FAULTY[_i].words) != nullptr, "%s", finding->message);
    ck_assert(finding->has_trace ==
              (finding->rule != RULE_DEAD_ACTIVITY && finding->rule != RULE_NOT_A_WORKFLOW_NET));
}
END_TEST

START_TEST(independent_errors_are_all_reported)
{
    g_autoptr(Outcome) outcome = check_with("i -> p; i -> q;"
                                            "p -> a; p -> b; a b -> r;"
                                            "q -> c d; c -> m; d -> m; m -> s;"
                                            "r -> o; s -> o",
                                            (CheckOptions){});
    ck_assert_int_eq(finding_at(outcome, 0)->rule, RULE_DEADLOCK);
    ck_assert_int_eq(finding_at(outcome, 1)->rule, RULE_LACK_OF_SYNCHRONIZATION);
    ck_assert_uint_eq(finding_at(outcome, 1)->position.line, 7);
    ck_assert(finding_at(outcome, 0)->has_trace && finding_at(outcome, 1)->has_trace);
    ck_assert_uint_eq(outcome->dead->len, 2);
}
END_TEST

START_TEST(an_error_behind_a_deadlock_has_no_run)
{
    g_autoptr(Outcome) outcome =
        check_with("i -> a; i -> b; a b -> q; q -> c; q -> d; c d -> o", (CheckOptions){});
    ck_assert(finding_at(outcome, 0)->has_trace);
    ck_assert_int_eq(finding_at(outcome, 1)->rule, RULE_DEADLOCK);
    ck_assert(!finding_at(outcome, 1)->has_trace);
}
END_TEST

/* The fragment from p to q is sound for one token. Two can meet in it, and one is lost. */
START_TEST(a_fragment_is_judged_by_the_tokens_that_enter_it)
{
    g_autoptr(Outcome) outcome =
        check_with("i -> m y w; y -> m; m -> p; p -> a; p -> b; a -> q; b -> q; a b -> q;"
                   "q -> n; w n -> k; k n -> o",
                   (CheckOptions){});
    ck_assert_int_eq(outcome->completes, ANSWER_NO);
}
END_TEST

START_TEST(a_forced_method_decides_or_says_so)
{
    const char *unstructured = "i -> a b; i -> a b; a b -> o";
    const char *shared = "i -> a b l; a l -> c l; b l -> d l; c d l -> o";
    const struct {
        const char *sketch;
        Method method;
        Verdict verdict;
    } cases[] = {
        {unstructured, METHOD_REDUCTION, VERDICT_SOUND},
        {unstructured, METHOD_DECOMPOSITION, VERDICT_UNDECIDED},
        {unstructured, METHOD_RANK_THEOREM, VERDICT_SOUND},
        {shared, METHOD_RANK_THEOREM, VERDICT_UNDECIDED},
        {shared, METHOD_SEARCH, VERDICT_SOUND},
        {FAULTY[0].sketch, METHOD_DECOMPOSITION, VERDICT_UNSOUND},
        /* A siphon is empty. */
        {"i -> a; a back -> b; b -> back o; b -> a back", METHOD_RANK_THEOREM, VERDICT_UNSOUND},
        {FAULTY[0].sketch, METHOD_RANK_THEOREM, VERDICT_UNSOUND},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Outcome) outcome =
            check_with(cases[i].sketch, (CheckOptions){.method = cases[i].method});
        ck_assert_msg(outcome->verdict == cases[i].verdict, "case %zu", i);
        if (cases[i].verdict == VERDICT_UNDECIDED)
            ck_assert_int_eq(finding_at(outcome, 0)->rule, RULE_LIMIT);
        else
            ck_assert_uint_eq(outcome->methods, cases[i].method);
        if (cases[i].verdict == VERDICT_UNSOUND)
            ck_assert(finding_at(outcome, 0)->has_trace);
    }
}
END_TEST

START_TEST(a_limit_leaves_the_verdict_open)
{
    g_autoptr(Net) net = net_sketch("i -> a b; i -> a c; c -> b; a b -> o");
    const Method methods[] = {METHOD_RANK_THEOREM, METHOD_SEARCH};
    g_autoptr(Outcome) outcome = outcome_new("sketch");
    Budget budget = budget_start((Limits){.states = 1, .work = 1});
    net_check(net, &(CheckOptions){.method = methods[_i]}, &budget, outcome);
    ck_assert_int_eq(outcome->verdict, VERDICT_UNDECIDED);
    ck_assert_int_eq(outcome->completes, ANSWER_UNKNOWN);
    ck_assert_ptr_nonnull(strstr(finding_at(outcome, 0)->message, "limit"));
}
END_TEST

/* With the two colours fused, one step seems to repeat. In truth it takes two. */
START_TEST(a_pump_repeats_in_the_unreduced_net)
{
    g_autoptr(Net) net = net_sketch("i -> a red; a red -> a blue pile; a blue -> a red pile;"
                                    "a red pile -> o; a blue pile -> o");
    Budget budget = budget_start((Limits){});
    Methods used = 0;
    g_auto(Completion) found = decide_completion(net, &(CheckOptions){}, &budget, &used);
    ck_assert_int_eq(found.completes, ANSWER_NO);
    ck_assert(reference_confirms(net, &found.flaw));
}
END_TEST

START_TEST(relaxed_soundness_forgives_a_bad_choice)
{
    const char *sketch = "i -> a b; a -> a1; a -> a2; b -> b1; b -> b2; a1 b1 -> o; a2 b2 -> o";
    g_autoptr(Outcome) relaxed = check_with(sketch, (CheckOptions){.relaxed = true});
    ck_assert_int_eq(relaxed->verdict, VERDICT_SOUND);
    ck_assert_int_eq(relaxed->completes, ANSWER_NO);
    ck_assert(!findings_have(relaxed->findings, SEVERITY_ERROR));
    g_autoptr(Outcome) hopeless = check_with(FAULTY[0].sketch, (CheckOptions){.relaxed = true});
    ck_assert_int_eq(hopeless->verdict, VERDICT_UNSOUND);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("structure");
    TCase *tests = add_case(suite, "soundness");
    tcase_add_loop_test(tests, faults_are_named_and_located, 0, G_N_ELEMENTS(FAULTY));
    tcase_add_test(tests, independent_errors_are_all_reported);
    tcase_add_test(tests, an_error_behind_a_deadlock_has_no_run);
    tcase_add_test(tests, a_fragment_is_judged_by_the_tokens_that_enter_it);
    tcase_add_test(tests, a_forced_method_decides_or_says_so);
    tcase_add_loop_test(tests, a_limit_leaves_the_verdict_open, 0, 2);
    tcase_add_test(tests, a_pump_repeats_in_the_unreduced_net);
    tcase_add_test(tests, relaxed_soundness_forgives_a_bad_choice);
    add_tree_tests(suite);
    add_random_tests(suite);
    return suite;
}
