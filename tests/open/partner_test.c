/* Small nets whose answers can be seen by eye. The first transition stands on line 2. */
#include "analyze/open/knowledge.h"
#include "report/guideline.h"
#include "tests/open/tests.h"

#define PLACES "PLACE i, p, q, o; "
#define RUN " INITIALMARKING i; FINALMARKING o;"
#define SERVICE PLACES "INPUT a, b; OUTPUT x, y;" RUN
#define PARTNER PLACES "OUTPUT a, b; INPUT x, y;" RUN
#define T(name, from, to) "\nTRANSITION " #name " CONSUME " from "; PRODUCE " to ";"

#define SECRET SERVICE T(l, "i", "p") T(r, "i", "q") T(la, "p, a", "o") T(rb, "q, b", "o")
#define FRANK SERVICE T(l, "i", "p, x") T(r, "i", "q, y") T(la, "p, a", "o") T(rb, "q, b", "o")
#define TWICE SERVICE T(first, "i, a", "p") T(second, "p, a", "o")
#define ENDLESS SERVICE T(ask, "i", "p, x") T(again, "p, a", "i")
#define EITHER SERVICE T(ta, "i, a", "o") T(tb, "i, b", "o")
#define ONLY_A SERVICE T(ta, "i, a", "o")

static const struct {
    const char *net;
    Terms terms;
    const char *said;
} SERVICES[] = {
    {SECRET, {1, CRITERION_DEADLOCK_FREE}, "hidden-choice@2"},
    {FRANK, {1, CRITERION_LIVELOCK_FREE}, "yes"},
    {TWICE, {1, CRITERION_DEADLOCK_FREE}, "hidden-choice@2"},
    {TWICE, {2, CRITERION_DEADLOCK_FREE}, "yes"},
    {ENDLESS, {1, CRITERION_DEADLOCK_FREE}, "yes"},
    {ENDLESS, {1, CRITERION_LIVELOCK_FREE}, "livelock@0"},
    {SERVICE T(one, "i", "p, x") T(two, "p", "o, x"),
     {1, CRITERION_DEADLOCK_FREE},
     "buffer-overflow@0"},
    {SERVICE T(good, "i", "o") T(bad, "i", "p"), {1, CRITERION_DEADLOCK_FREE}, "deadlock@3"},
    /* Going round loses only because the partner cannot tell it from leaving. */
    {SERVICE T(again, "i", "p") T(leave, "i", "o") T(take, "p, a", "q") T(thank, "q", "i, x"),
     {1, CRITERION_DEADLOCK_FREE},
     "hidden-choice@2"},
    {SERVICE T(heap, "i, a", "i, p"), {1, CRITERION_DEADLOCK_FREE}, "unknown"},
    {SERVICE T(all, "i, a: 200", "o, x: 200"), {200, CRITERION_LIVELOCK_FREE}, "yes"},
};

START_TEST(controllability_and_its_cause)
{
    assert_said(say_controllable(SERVICES[_i].net, SERVICES[_i].terms), SERVICES[_i].said);
}
END_TEST

static const struct {
    const char *service, *partner, *together, *fits;
} COUPLES[] = {
    {FRANK, PARTNER T(l, "i, x", "o, a") T(r, "i, y", "o, b"), "yes", "yes"},
    {FRANK, PARTNER T(l, "i, x", "o, a"), "deadlock@5", "misfit@2"},
    {EITHER, PARTNER T(sa, "i", "p, a") T(sb, "p", "o, b"), "unconsumed-message@2", "misfit@3"},
    {TWICE, PARTNER T(one, "i", "p, a") T(two, "p", "o, a"), "buffer-overflow@3",
     "buffer-overflow@3"},
    {ENDLESS, PARTNER T(echo, "i, x", "i, a"), "livelock@0", "livelock@0"},
    /* Taking two messages at once is beyond a guideline. */
    {SERVICE T(both, "i", "o, x, y"), PARTNER T(both, "i, x, y", "o"), "yes", "yes"},
};

START_TEST(a_partner_is_checked_both_ways)
{
    assert_said(say_together(COUPLES[_i].service, COUPLES[_i].partner, LIVELOCK_FREE),
                COUPLES[_i].together);
    assert_said(say_fits(COUPLES[_i].service, COUPLES[_i].partner, LIVELOCK_FREE),
                COUPLES[_i].fits);
}
END_TEST

START_TEST(a_new_version_may_accept_more_and_do_less)
{
    assert_said(say_replaces(EITHER, ONLY_A, LIVELOCK_FREE), "yes");
    assert_said(say_replaces(ONLY_A, EITHER, LIVELOCK_FREE), "lost-partner@1");
    const char *always_left = SERVICE T(l, "i", "p, x") T(la, "p, a", "o");
    assert_said(say_replaces(always_left, FRANK, DEADLOCK_FREE), "yes");
    assert_said(say_replaces(FRANK, always_left, DEADLOCK_FREE), "lost-partner@0");
    assert_said(say_replaces(FRANK, SECRET, DEADLOCK_FREE), "yes");
}
END_TEST

/* Its guideline has 2^100 nodes, as a partner may send each message early. */
START_TEST(a_long_service_needs_no_guideline)
{
    g_autoptr(GString) net = g_string_new("PLACE p100;");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(net, " p%d; INPUT a%d; OUTPUT x%d;", i, i, i);
    g_string_append(net, "INITIALMARKING p0; FINALMARKING p100;");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(net, "TRANSITION t%d CONSUME p%d, a%d; PRODUCE p%d, x%d;", i, i, i,
                               i + 1, i);
    g_autofree char *partner = partner_text(net->str, LIVELOCK_FREE, SYNTHESIS_SMALL, AS_OWFN);
    assert_said(say_together(net->str, partner, LIVELOCK_FREE), "yes");
}
END_TEST

/* A partner may answer each question before it has come, which must not all be tried. */
START_TEST(a_late_secret_is_found)
{
    g_autoptr(GString) net = g_string_new("PLACE p100, l, r, o;");
    for (int i = 0; i < 100; i++)
        g_string_append_printf(net, " p%d, q%d; INPUT a%d; OUTPUT x%d; INTERNAL", i, i, i, i);
    g_string_append(net, " spare; INPUT a, b; INITIALMARKING p0; FINALMARKING o;");
    for (int i = 0; i < 100; i++) {
        g_string_append_printf(net, "TRANSITION ask%d CONSUME p%d; PRODUCE q%d, x%d;", i, i, i, i);
        g_string_append_printf(net, "TRANSITION hear%d CONSUME q%d, a%d; PRODUCE p%d;", i, i, i,
                               i + 1);
    }
    g_string_append(net,
                    T(tl, "p100", "l") T(tr, "p100", "r") T(la, "l, a", "o") T(rb, "r, b", "o"));
    assert_said(say_controllable(net->str, LIVELOCK_FREE), "hidden-choice@2");
}
END_TEST

START_TEST(a_partner_in_bpel_fits)
{
    g_autofree char *tree = partner_text(FRANK, DEADLOCK_FREE, SYNTHESIS_FULL, AS_BPEL);
    assert_said(say_together(FRANK, tree, LIVELOCK_FREE), "yes");
    g_autofree char *machine = partner_text(ENDLESS, DEADLOCK_FREE, SYNTHESIS_SMALL, AS_BPEL);
    ck_assert_ptr_nonnull(strstr(machine, "<condition>$state = 1</condition>"));
    g_autoptr(OpenNet) read = service_of(machine);
    ck_assert_uint_eq(read->channels.count, 2);
}
END_TEST

/* Answers requests side by side, each by one of two steps. With `rounds`, it may start over. */
static char *desks(int count, bool rounds)
{
    GString *net = g_string_new("PLACE spare;");
    for (int i = 0; i < count; i++)
        g_string_append_printf(net, " idle%d, busy%d, done%d; INPUT a%d; OUTPUT x%d; INTERNAL", i,
                               i, i, i, i);
    g_string_append(net, " last; INPUT again; INITIALMARKING spare");
    for (int i = 0; i < count; i++)
        g_string_append_printf(net, ", idle%d", i);
    g_string_append(net, "; FINALMARKING spare");
    for (int i = 0; i < count; i++)
        g_string_append_printf(net, ", done%d", i);
    g_string_append(net, ";");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(net, "TRANSITION t%d CONSUME idle%d, a%d; PRODUCE busy%d;", i, i, i,
                               i);
        for (int way = 0; way < 2; way++)
            g_string_append_printf(net, "TRANSITION w%d_%d CONSUME busy%d; PRODUCE done%d, x%d;", i,
                                   way, i, i, i);
    }
    if (rounds)
        g_string_append(net, "TRANSITION round CONSUME spare, again; PRODUCE spare;");
    return g_string_free(net, FALSE);
}

/* Each channel of this partner has 3^6 transitions, which makes it crowded. */
START_TEST(a_large_state_machine_is_checked)
{
    g_autofree char *service = desks(7, false);
    g_autofree char *best = partner_text(service, LIVELOCK_FREE, SYNTHESIS_FULL, AS_OWFN);
    assert_said(say_together(service, best, LIVELOCK_FREE), "yes");
    g_autofree char *early =
        g_strconcat(best, "TRANSITION early CONSUME q1; PRODUCE q1, a0;", nullptr);
    ck_assert(
        g_str_has_prefix(say_together(service, early, LIVELOCK_FREE).text, "buffer-overflow"));
    *g_strrstr(best, "TRANSITION") = '\0';
    ck_assert(g_str_has_prefix(say_together(service, best, LIVELOCK_FREE).text, "deadlock"));
}
END_TEST

static GString *guideline_text(const OpenNet *open, uint32_t spare_situations, bool *forgot)
{
    Budget budget = budget_start((Limits){});
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Automaton) automaton =
        automaton_new(open, own_letters(open), CRITERION_LIVELOCK_FREE, &budget, findings);
    g_autoptr(Knowledge) knowledge =
        knowledge_new(automaton, alphabet_of(open), LIVELOCK_FREE, BREADTH_FULL, &budget);
    knowledge->spare_situations = spare_situations;
    ck_assert_int_eq(knowledge_decide(knowledge, situation_initial(knowledge->situations)),
                     ANSWER_YES);
    uint64_t closures_size = 0;
    for (uint32_t node = 0; node < knowledge->guideline->nodes->len; node++)
        closures_size += knowledge_closure(knowledge, node)->count;
    *forgot = knowledge->closures_size < closures_size;
    guideline_trim(knowledge->guideline);
    GString *text = g_string_new(nullptr);
    guideline_write_json(text, &(Depiction){knowledge->guideline, open, LIVELOCK_FREE, true});
    return text;
}

START_TEST(forgetting_situations_changes_no_guideline)
{
    g_autofree char *service = desks(7, _i == 1);
    g_autoptr(OpenNet) open = service_of(service);
    bool forgot = false;
    g_autoptr(GString) whole = guideline_text(open, UINT32_MAX, &forgot);
    ck_assert(!forgot);
    g_autoptr(GString) frugal = guideline_text(open, 0, &forgot);
    ck_assert(forgot);
    ck_assert(g_string_equal(whole, frugal));
}
END_TEST

void add_partner_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "partner");
    tcase_add_loop_test(tests, controllability_and_its_cause, 0, G_N_ELEMENTS(SERVICES));
    tcase_add_loop_test(tests, a_partner_is_checked_both_ways, 0, G_N_ELEMENTS(COUPLES));
    tcase_add_test(tests, a_new_version_may_accept_more_and_do_less);
    tcase_add_test(tests, a_long_service_needs_no_guideline);
    tcase_add_test(tests, a_late_secret_is_found);
    tcase_add_test(tests, a_partner_in_bpel_fits);
    tcase_add_test(tests, a_large_state_machine_is_checked);
    tcase_add_loop_test(tests, forgetting_situations_changes_no_guideline, 0, 2);
}
