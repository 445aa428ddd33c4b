#include "petri/workflow.h"
#include "reduce/reduce.h"
#include "tests/common/reference.h"
#include "tests/common/sketch.h"
#include "tests/reduce/tests.h"

static uint32_t transitions_left(const char *sketch, ReduceGoal goal)
{
    g_autoptr(Net) net = net_sketch(sketch);
    g_autoptr(Net) small = net_reduce(net, goal, nullptr);
    return small->transition_count;
}

/* One step is left, and it stands for a whole run. */
static void assert_collapses(const char *sketch)
{
    g_autoptr(Net) net = net_sketch(sketch);
    g_autoptr(Reduction) reduction = reduction_new(net, GOAL_COMPLETION, nullptr);
    const uint32_t left = reduction_net(reduction)->transition_count;
    ck_assert_msg(left == 1, "%u transitions left of %.200s", left, sketch);
    g_autoptr(Run) run = run_new();
    const Transition only = 0;
    g_array_append_val(run, only);
    g_autoptr(Run) lifted = reduction_lift(reduction, run, nullptr);
    g_autofree uint32_t *end = run_replay(net, lifted);
    ck_assert(marking_is_final(net, end));
}

static const char *const COLLAPSING[] = {
    "i -> a; a -> b; b -> o",
    "i -> a; i -> b; a -> o; b -> o",
    "i -> a b; a -> c; b -> d; c d -> o",
    "i -> a; a -> b; b -> a; b -> o",
    /* Dead nodes. */
    "i -> a; a -> o; a never -> b; b -> a o",
    /* Two tokens that travel together. */
    "i -> a; a -> x y; a -> b; b -> x y; b -> o; x y -> o",
    /* Alternatives that emit a link at different points. */
    "i -> a w; a -> b l; b -> m; a -> c; c -> m l; w l -> v; m v -> o",
    /* A subroutine. */
    "i -> in r1; in -> out; out r1 -> a; a -> in r2; out r2 -> b; b -> in r3; out r3 -> o",
    /* Its two outcomes, which the callers treat alike. */
    "i -> s r1; s -> a; s -> b; a r1 -> s r2; b r1 -> s r2; a r2 -> o; b r2 -> o",
    /* Branches that each choose their own end. */
    "i -> a b; a -> o1; a -> o2; a -> o3; b -> o4; b -> o5",
    /* A lock. */
    "i -> a c lock; a lock -> x; x -> b lock; c lock -> y; y -> d lock; b d lock -> o",
    /* A link that a dropped target ignores. */
    "i -> s r; s -> l z; r l -> run done; r -> skip e; skip l -> done; run -> e; z e done -> o",
};

START_TEST(patterns_collapse)
{
    assert_collapses(COLLAPSING[_i]);
}
END_TEST

START_TEST(a_step_and_its_bypass_are_fused)
{
    const char *sketch = "i -> a go; a -> b; a go -> b stop; b go -> c go; b stop -> c stop;"
                         "c go -> o; c stop -> o x";
    ck_assert_uint_eq(transitions_left(sketch, GOAL_COMPLETION), 5);
    ck_assert_uint_eq(transitions_left(sketch, GOAL_SOUNDNESS), 7);
}
END_TEST

START_TEST(a_bypass_needs_a_true_complement)
{
    /* Neither flag is marked after the second choice, so the net can get stuck at b. */
    g_autoptr(Net) net = net_sketch("i -> a go; a -> b; a go -> b stop; a go -> b lost;"
                                    "b go -> c go; b stop -> c stop; c go -> o; c stop -> o;"
                                    "c lost -> o");
    g_autoptr(Net) small = net_reduce(net, GOAL_COMPLETION, nullptr);
    g_auto(Reference) reference = reference_explore(small);
    ck_assert_int_eq(reference.completes, ANSWER_NO);
}
END_TEST

START_TEST(goals_keep_their_steps)
{
    const char *sketch = "i -> a; ask: a -> b; b -> c; note: c -> d; d -> o";
    ck_assert_uint_eq(transitions_left(sketch, GOAL_VISIBLE), 2);
    ck_assert_uint_eq(transitions_left(sketch, GOAL_SOUNDNESS), 1);

    g_autoptr(Net) net = net_sketch(sketch);
    g_array_index(net->source->origins, Origin, net->transitions[1].origin).kind = "invoke";
    g_autoptr(Net) small = net_reduce(net, GOAL_COMMUNICATION, nullptr);
    ck_assert_uint_eq(small->transition_count, 1);
    ck_assert_str_eq(small->transitions[0].label, "ask");
}
END_TEST

/* Two tokens complete only by taking different ends. */
START_TEST(a_complete_run_keeps_its_ends)
{
    const char *sketch = "i -> a a; a -> o1; a -> o2";
    ck_assert_uint_eq(transitions_left(sketch, GOAL_VISIBLE), 3);
    ck_assert_uint_eq(transitions_left(sketch, GOAL_SOUNDNESS), 2);
}
END_TEST

/* The only path from b to the sink leads over a test of l, which never fails. */
START_TEST(a_trap_does_not_become_a_sink)
{
    g_autoptr(Net) net = net_sketch("i -> a l; a -> c; a l -> b l; b l -> b l; c l -> o");
    g_autoptr(Net) small = net_reduce(net, GOAL_VISIBLE, nullptr);
    ck_assert(net_is_workflow(small) && net_ends_in_sinks(small));
}
END_TEST

enum { LARGE = 3000, WINDOW = 20 };

/* A fork into activities that wait for each other's links, with no block structure. */
static void write_mesh(GString *text)
{
    g_string_append(text, "i ->");
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, " r%u", n);
    for (uint32_t n = 0; n < LARGE; n++) {
        g_string_append_printf(text, "; r%u", n);
        if (n >= WINDOW)
            g_string_append_printf(text, " k%u", n - WINDOW);
        if (n >= 3)
            g_string_append_printf(text, " l%u", n - 3);
        g_string_append_printf(text, " -> a%u; a%u -> b%u; a%u -> c%u; c%u -> b%u; b%u -> d%u", n,
                               n, n, n, n, n, n, n, n);
        if (n + WINDOW < LARGE)
            g_string_append_printf(text, " k%u", n);
        if (n + 3 < LARGE)
            g_string_append_printf(text, " l%u", n);
    }
    g_string_append(text, ";");
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, " d%u", n);
    g_string_append(text, " -> o");
}

/* Each step can fail, and undo those before it. */
static void write_saga(GString *text)
{
    g_string_append(text, "i -> s0; u0 -> o");
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, "; s%u -> s%u; s%u -> u%u; u%u -> u%u", n, n + 1, n, n, n + 1,
                               n);
    g_string_append_printf(text, "; s%u -> o; s%u -> u%u", LARGE, LARGE, LARGE);
}

static void write_lanes(GString *text)
{
    g_string_append(text, "i -> lock");
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, " a%u", n);
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, "; a%u lock -> b%u; b%u -> c%u lock; c%u -> a%u; c%u -> d%u",
                               n, n, n, n, n, n, n, n);
    g_string_append(text, "; lock");
    for (uint32_t n = 0; n < LARGE; n++)
        g_string_append_printf(text, " d%u", n);
    g_string_append(text, " -> o");
}

START_TEST(large_skeletons_collapse)
{
    void (*const writers[])(GString *) = {write_mesh, write_saga, write_lanes};
    g_autoptr(GString) text = g_string_new("");
    writers[_i](text);
    assert_collapses(text->str);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("reduce");
    TCase *tests = add_case(suite, "rules");
    tcase_add_loop_test(tests, patterns_collapse, 0, G_N_ELEMENTS(COLLAPSING));
    tcase_add_test(tests, a_step_and_its_bypass_are_fused);
    tcase_add_test(tests, a_bypass_needs_a_true_complement);
    tcase_add_test(tests, a_trap_does_not_become_a_sink);
    tcase_add_test(tests, a_complete_run_keeps_its_ends);
    tcase_add_test(tests, goals_keep_their_steps);
    tcase_add_loop_test(tests, large_skeletons_collapse, 0, 3);
    add_random_tests(suite);
    return suite;
}
