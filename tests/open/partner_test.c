/* Small nets whose answers can be seen by eye. The first transition stands on line 2. */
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

void add_partner_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "partner");
    tcase_add_loop_test(tests, controllability_and_its_cause, 0, G_N_ELEMENTS(SERVICES));
    tcase_add_loop_test(tests, a_partner_is_checked_both_ways, 0, G_N_ELEMENTS(COUPLES));
    tcase_add_test(tests, a_new_version_may_accept_more_and_do_less);
    tcase_add_test(tests, a_long_service_needs_no_guideline);
    tcase_add_test(tests, a_partner_in_bpel_fits);
}
