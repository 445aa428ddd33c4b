#include "petri/workflow.h"
#include "tests/process/tests.h"

Outcome *check_document(const char *document, Semantics semantics, Methods method)
{
    g_autoptr(Arena) arena = arena_new();
    Outcome *outcome = outcome_new("test.bpel");
    Budget budget = budget_start((Limits){.states = 20'000});
    const Process *process = read_document(arena, document, outcome->findings);
    process_check(process, semantics, &(CheckOptions){.method = method}, &budget, outcome);
    return outcome;
}

/* The two links are never true together. */
#define NEVER_BOTH                                               \
    "<flow>{=l m}<if>{?}{a >l}<else>{b >m}</else></if>\n<empty " \
    "name='c'><targets><joinCondition>$l and $m</joinCondition>" \
    "<target linkName='l'/><target linkName='m'/></targets></empty></flow>"

static const struct {
    const char *content;
    Verdict verdict;
    const char *dead;
    const char *findings; /* "rule@line", those about soundness only */
} CASES[] = {
    {"<flow>{a}{b}</flow>", VERDICT_SOUND, "", ""},
    {"<sequence>{!f}\n{a}\n<empty/></sequence>", VERDICT_UNSOUND, "a empty@3",
     "dead-activity@2 dead-activity@3"},
    {"<sequence><exit/><compensate/></sequence>", VERDICT_SOUND, "", ""},
    {NEVER_BOTH, VERDICT_UNSOUND, "c", "dead-activity@2"},
    {"<faultHandlers>\n<catchAll>{h}</catchAll></faultHandlers>{a}", VERDICT_SOUND, "h",
     "dead-handler@2"},
    /* A dead handler is reported once, whatever is inside it. */
    {"<faultHandlers>\n<catchAll><scope><terminationHandler>{t}</terminationHandler>{h}</scope></"
     "catchAll></faultHandlers>{a}",
     VERDICT_SOUND, "t h", "dead-handler@2"},
    {"<faultHandlers><catchAll><sequence><exit/>\n{h}</sequence></catchAll></faultHandlers>{!f}",
     VERDICT_UNSOUND, "h", "dead-activity@2"},
    /* No fault follows the scope's completion. */
    {"<sequence><if>{?}{!f}</if><scope>\n<compensationHandler>{undo}</compensationHandler>{a}</"
     "scope></sequence>",
     VERDICT_SOUND, "undo", "dead-handler@2"},
    {"\n<bpelx:inlineSubProcess name='unused'>{a}</bpelx:inlineSubProcess>{b}", VERDICT_SOUND, "a",
     "dead-handler@2"},
    {"<sequence>{a}\n<while><condition>true()</condition>{b}</while></sequence>", VERDICT_UNSOUND,
     "", "livelock@2"},
    /* An alarm stays set for as long as its scope runs. */
    {"<eventHandlers><onAlarm><for>'PT1H'</for><scope><exit/></scope></onAlarm></"
     "eventHandlers><while><condition>true()</condition>{a}</while>",
     VERDICT_SOUND, "", ""},
    {"<if>{?}{a}<else><flow>{=l}<sequence>\n{b <l}\n{c >l}</sequence></flow></else></if>",
     VERDICT_UNSOUND, "b c", "deadlock@2 dead-activity@2 dead-activity@3"},
    {"<scope name='s'><faultHandlers><catchAll>\n<bpelx:replay "
     "scope='s'/></catchAll></faultHandlers>{!f}</scope>",
     VERDICT_UNSOUND, "", "livelock@2"},
};

static char *soundness_findings(const Outcome *outcome)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        if (finding->rule >= RULE_NOT_A_WORKFLOW_NET && finding->rule <= RULE_DEAD_HANDLER)
            g_string_append_printf(text, "%s%s@%u", text->len > 0 ? " " : "",
                                   rule_id(finding->rule), finding->position.line);
    }
    return g_string_free(text, FALSE);
}

START_TEST(the_verdict_names_what_is_dead_or_stuck)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", CASES[_i / 2].content);
    g_autoptr(Outcome) outcome = check_document(document, _i % 2 == 0 ? QUT : HUB, 0);
    ck_assert_int_eq(outcome->verdict, CASES[_i / 2].verdict);
    g_ptr_array_add(outcome->dead, nullptr);
    g_autofree char *dead = g_strjoinv(" ", (char **)outcome->dead->pdata);
    ck_assert_str_eq(dead, CASES[_i / 2].dead);
    g_autofree char *findings = soundness_findings(outcome);
    ck_assert_str_eq(findings, CASES[_i / 2].findings);
}
END_TEST

START_TEST(the_compiled_net_is_a_workflow_net_with_the_same_verdict)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", CASES[_i].content);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Outcome) outcome = outcome_new("test.pnml");
    g_autoptr(Net) net =
        process_compile(read_document(arena, document, outcome->findings), QUT, outcome->findings);
    ck_assert(net_is_workflow(net) && net_is_ordinary(net) && net_ends_in_sinks(net));
    Budget budget = budget_start((Limits){});
    net_check(net, &(CheckOptions){}, &budget, outcome);
    ck_assert_int_eq(outcome->verdict, CASES[_i].verdict);
}
END_TEST

START_TEST(a_counterexample_shows_the_branch_and_the_steps)
{
    g_autofree char *document = shorthand_document(
        DIALECT_2_0, "",
        "<sequence>{a}<if>{?}{b}\n<else><flow>{=l}{c <l >l}</flow></else></if></sequence>");
    g_autoptr(Outcome) outcome = check_document(document, QUT, 0);
    const Finding *deadlock = nullptr;
    for (guint i = 0; deadlock == nullptr || deadlock->rule != RULE_DEADLOCK; i++)
        deadlock = outcome->findings->items->pdata[i];
    ck_assert_uint_eq(deadlock->trace_length, 2);
    ck_assert_str_eq(deadlock->trace[0].name, "a");
    ck_assert_str_eq(deadlock->trace[1].name, "else@2");
    ck_assert_uint_eq(deadlock->trace[1].line, 2);
}
END_TEST

START_TEST(a_search_that_reaches_its_limit_decides_nothing)
{
    g_autoptr(GString) content = g_string_new("<flow>");
    for (int i = 0; i < 3000; i++)
        g_string_append(content, "{a}");
    g_autofree char *document =
        shorthand_document(DIALECT_2_0, "", g_string_append(content, "{!f}</flow>")->str);
    g_autoptr(Outcome) outcome = check_document(document, QUT, METHOD_SEARCH);
    ck_assert_int_eq(outcome->verdict, VERDICT_UNDECIDED);
    ck_assert_int_eq(outcome->completes, ANSWER_UNKNOWN);
}
END_TEST

START_TEST(a_dead_activity_is_found_among_many_branches_that_may_fault)
{
    g_autoptr(GString) content = g_string_new("<flow>");
    for (int i = 0; i < 60; i++)
        g_string_append(content, "<sequence>{a}<if>{?}{!f}</if></sequence>");
    g_string_append(content, NEVER_BOTH "</flow>");
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content->str);
    g_autoptr(Outcome) outcome = check_document(document, _i == 0 ? QUT : HUB, 0);
    ck_assert_int_eq(outcome->verdict, VERDICT_UNSOUND);
    ck_assert_uint_eq(outcome->dead->len, 1);
}
END_TEST

START_TEST(relaxed_soundness_asks_for_one_run_that_ends)
{
    static const char *const contents[] = {
        "<if>{?}{a}<else><while><condition>true()</condition><sequence/></while></else></if>",
        "<if>{?}{a}<else><while><condition>true()</condition>{b}</while></else></if>",
    };
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", contents[_i]);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Outcome) outcome = outcome_new("test.bpel");
    Budget budget = budget_start((Limits){});
    process_check(read_document(arena, document, outcome->findings), QUT,
                  &(CheckOptions){.relaxed = true}, &budget, outcome);
    ck_assert_int_eq(outcome->completes, ANSWER_NO);
    ck_assert_int_eq(outcome->verdict, _i == 0 ? VERDICT_SOUND : VERDICT_UNSOUND);
}
END_TEST

START_TEST(calls_that_multiply_are_refused)
{
    g_autoptr(GString) content = g_string_new(nullptr);
    for (int i = 0; i < 40; i++)
        g_string_append_printf(
            content,
            "<bpelx:inlineSubProcess name='s%d'><sequence><bpelx:call target='s%d'/><bpelx:call "
            "target='s%d'/></sequence></bpelx:inlineSubProcess>",
            i, i + 1, i + 1);
    g_autofree char *document = shorthand_document(
        DIALECT_2_0, "", g_string_append(content, "<bpelx:call target='s0'/>")->str);
    g_autoptr(Outcome) outcome = check_document(document, QUT, 0);
    ck_assert_int_eq(outcome->verdict, VERDICT_INVALID);
}
END_TEST

void add_verdict_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "verdicts");
    tcase_add_loop_test(tests, the_verdict_names_what_is_dead_or_stuck, 0, 2 * G_N_ELEMENTS(CASES));
    tcase_add_loop_test(tests, the_compiled_net_is_a_workflow_net_with_the_same_verdict, 0,
                        G_N_ELEMENTS(CASES));
    tcase_add_test(tests, a_counterexample_shows_the_branch_and_the_steps);
    tcase_add_test(tests, a_search_that_reaches_its_limit_decides_nothing);
    tcase_add_loop_test(tests, a_dead_activity_is_found_among_many_branches_that_may_fault, 0, 2);
    tcase_add_loop_test(tests, relaxed_soundness_asks_for_one_run_that_ends, 0, 2);
    tcase_add_test(tests, calls_that_multiply_are_refused);
}

Suite *test_suite()
{
    Suite *suite = suite_create("process");
    add_verdict_tests(suite);
    add_hazard_tests(suite);
    add_hazard_run_tests(suite);
    add_hazard_random_tests(suite);
    add_random_tests(suite);
    add_scale_tests(suite);
    return suite;
}
