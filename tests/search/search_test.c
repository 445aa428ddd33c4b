/* Nets whose answers can be worked out on paper. */
#include "analyze/search/effects.h"
#include "petri/builder.h"
#include "tests/common/reference.h"
#include "tests/common/sketch.h"
#include "tests/search/tests.h"

#include <stdlib.h>

static Place place_named(NetBuilder *builder, GHashTable *places, const char *name)
{
    const Place *known = g_hash_table_lookup(places, name);
    if (known != nullptr)
        return *known;
    const PlaceInfo info = {.tokens = g_str_equal(name, "i"),
                            .final_tokens = g_str_equal(name, "o")};
    const Place place = builder_add_place(builder, info);
    g_hash_table_insert(places, g_strdup(name), g_memdup2(&place, sizeof place));
    return place;
}

/* Transitions like "a 2*b > c ;", with a blank between any two words, from source i to sink o. */
static Net *net_of(const char *text)
{
    NetBuilder *builder = builder_new("test", "test");
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) words = g_strsplit_set(text, " ", -1);
    Transition transition = builder_add_transition(builder, (TransitionInfo){});
    void (*add_arc)(NetBuilder *, Transition, Place, uint32_t) = builder_add_input;
    for (char **word = words; *word != nullptr; word++) {
        const char *star = strchr(*word, '*');
        if (**word == '>') {
            add_arc = builder_add_output;
        } else if (**word == ';') {
            transition = builder_add_transition(builder, (TransitionInfo){});
            add_arc = builder_add_input;
        } else {
            add_arc(builder, transition, place_named(builder, places, star ? star + 1 : *word),
                    star ? (uint32_t)strtoul(*word, nullptr, 10) : 1);
        }
    }
    return builder_finish(builder);
}

/* Adds the pattern for each n below the count, with n for '#' and n + 1 for '+'. */
static void repeat(GString *text, const char *pattern, uint32_t count)
{
    for (uint32_t n = 0; n < count; n++) {
        for (const char *c = pattern; *c != '\0'; c++) {
            if (*c == '#' || *c == '+')
                g_string_append_printf(text, "%u", n + (*c == '+'));
            else
                g_string_append_c(text, *c);
        }
    }
}

/* A fork into branches from a# to z#, and their join. All share the place `flag`. */
static Net *branches(const char *branch, const char *rest, uint32_t count)
{
    g_autoptr(GString) text = g_string_new("i >");
    repeat(text, " a#", count);
    g_string_append(text, " flag ;");
    repeat(text, branch, count);
    repeat(text, " z#", count);
    g_string_append(text, rest);
    return net_of(text->str);
}

static const struct {
    const char *net;
    Answer completes, proper;
    FlawKind flaw;
    uint32_t steps;
} COMPLETIONS[] = {
    {"i > a b ; a > c ; c b > o", ANSWER_YES, ANSWER_YES, FLAW_NONE, 0},
    {"i > 3*a ; a > b ; 3*b > o", ANSWER_YES, ANSWER_YES, FLAW_NONE, 0},
    {"i > a ; i > b ; a b > o", ANSWER_NO, ANSWER_YES, FLAW_DEADLOCK, 1},
    {"i > a b ; a > o ; b > o", ANSWER_NO, ANSWER_NO, FLAW_IMPROPER, 2},
    {"i > o ; i > a ; a > b ; b > a ; a b > o", ANSWER_NO, ANSWER_YES, FLAW_LIVELOCK, 1},
    /* The deadlock is met long before the token that is left over. */
    {"i > x ; i > a ; a > b ; b > c x ; c > o", ANSWER_NO, ANSWER_NO, FLAW_DEADLOCK, 1},
    {"i > a ; a > a b ; a b > o", ANSWER_NO, ANSWER_NO, FLAW_UNBOUNDED, 3},
    {"i > o ; i > a ; a > a b ; 2*a b > o", ANSWER_NO, ANSWER_YES, FLAW_UNBOUNDED, 3},
    /* No workflow nets: the surplus can vanish, so these do always complete. */
    {"i > o a ; a >", ANSWER_YES, ANSWER_NO, FLAW_IMPROPER, 1},
    {"i > a ; a > a b ; b > ; a > o", ANSWER_UNKNOWN, ANSWER_NO, FLAW_UNBOUNDED, 3},
};

START_TEST(completion_names_the_flaw_with_a_short_run)
{
    g_autoptr(Net) net = net_of(COMPLETIONS[_i].net);
    Budget budget = budget_start((Limits){});
    g_auto(Completion) found = search_completion(net, SEARCH_STUBBORN, &budget);
    ck_assert_int_eq(found.completes, COMPLETIONS[_i].completes);
    ck_assert_int_eq(found.proper, COMPLETIONS[_i].proper);
    ck_assert_int_eq(found.flaw.kind, COMPLETIONS[_i].flaw);
    if (found.flaw.kind != FLAW_NONE) {
        ck_assert(reference_confirms(net, &found.flaw));
        ck_assert_uint_le(found.flaw.run->len, COMPLETIONS[_i].steps);
    }
}
END_TEST

static StateCount count_states(const Net *net, SearchMode mode)
{
    Budget budget = budget_start((Limits){});
    const StateCount count = search_states(net, mode, &budget);
    ck_assert_int_eq(count.finite, ANSWER_YES);
    return count;
}

START_TEST(readers_of_a_flag_do_not_conflict)
{
    g_autoptr(Net) net = branches(" a# flag > z# flag ;", " flag > o", 12);
    ck_assert_uint_eq(count_states(net, SEARCH_FULL).states, (1 << 12) + 2);
    ck_assert_uint_eq(count_states(net, SEARCH_STUBBORN).states, 12 + 3);
}
END_TEST

START_TEST(parallel_choices_are_taken_one_at_a_time)
{
    g_autoptr(Net) net = branches(" a# > b# ; a# > c# ; b# > z# ; c# > z# ;", " flag > o", 200);
    ck_assert_uint_eq(count_states(net, SEARCH_STUBBORN).states, 3 * 200 + 3);
}
END_TEST

START_TEST(loops_and_uneven_choices_do_not_spoil_aimed_sets)
{
    g_autoptr(Net) net = branches(" a# > b# ; a# > c# ; b# > d# ; d# > c# ; c# > a# ; c# > z# ;",
                                  " flag > x ; x > y ; x > o", 100);
    Budget budget = budget_start((Limits){.states = 1000});
    g_auto(Completion) found = search_completion(net, SEARCH_STUBBORN, &budget);
    ck_assert(found.completes == ANSWER_NO && found.proper == ANSWER_YES);
}
END_TEST

START_TEST(markings_of_several_words_are_counted)
{
    g_autoptr(GString) text = g_string_new("i > a0 b0");
    repeat(text, " ; a# > a+ c# ; b# > b+", 150);
    g_autoptr(Net) net = net_of(text->str);
    const StateCount count = count_states(net, SEARCH_FULL);
    ck_assert_uint_eq(count.states, 151 * 151 + 1);
    ck_assert_uint_eq(count.edges, 2 * 150 * 151 + 1);
}
END_TEST

START_TEST(counters_widen_as_tokens_pile_up)
{
    g_autoptr(Net) net =
        net_of("i > 300*a ; a > 100*b ; 30000*b > 4000000000*c ; 4000000000*c > o");
    ck_assert_uint_eq(count_states(net, SEARCH_FULL).states, 304);
    ck_assert_uint_eq(count_states(net, SEARCH_STUBBORN).states, 304);
}
END_TEST

START_TEST(token_counts_beyond_32_bits_are_a_limit)
{
    g_autoptr(Net) net = net_of("i > 2*a ; a > 2147483648*b ; b > o");
    Budget budget = budget_start((Limits){});
    ck_assert_int_eq(search_states(net, SEARCH_FULL, &budget).finite, ANSWER_UNKNOWN);
    ck_assert_int_eq(budget.reached, LIMIT_STATES);
}
END_TEST

static const struct {
    Limits limits;
    LimitKind reached;
} LIMITS[] = {
    {{.states = 1000}, LIMIT_STATES},
    {{.bytes = 100'000}, LIMIT_MEMORY},
    {{.work = 100'000}, LIMIT_WORK},
};

START_TEST(a_limit_leaves_the_answer_unknown)
{
    g_autoptr(Net) net = branches(" a# > z# ;", " flag > o", 40);
    Budget budget = budget_start(LIMITS[_i].limits);
    g_auto(Completion) found = search_completion(net, SEARCH_FULL, &budget);
    ck_assert(found.completes == ANSWER_UNKNOWN && found.proper == ANSWER_UNKNOWN);
    ck_assert_int_eq(budget.reached, LIMITS[_i].reached);
    budget = budget_start(LIMITS[_i].limits);
    ck_assert_int_eq(search_states(net, SEARCH_FULL, &budget).finite, ANSWER_UNKNOWN);
    ck_assert_int_eq(budget.reached, LIMITS[_i].reached);
}
END_TEST

static void assert_answers(const Answer *answers, const char *expected)
{
    for (size_t t = 0; expected[t] != '\0'; t++)
        ck_assert_int_eq("?ny"[answers[t]], expected[t]);
}

START_TEST(search_decides_what_the_fixpoint_and_the_walks_leave)
{
    g_autoptr(Net) net = net_of("i > a ; i > b ; a b > o ; x > o ; a > a c ; 100000*c > o");
    Answer answers[6] = {};
    search_unmarkable(net, answers);
    assert_answers(answers, "???n??");
    Budget budget = budget_start((Limits){});
    ck_assert(search_firable(net, nullptr, answers, SEARCH_STUBBORN, &budget));
    assert_answers(answers, "yynnyy");
}
END_TEST

START_TEST(places_that_exclude_each_other_enable_nothing)
{
    g_autoptr(Net) net = net_sketch("i -> a c; i -> b c; a c -> o; a b -> o");
    Answer answers[4] = {};
    search_exclusive(net, nullptr, answers, &(Budget){});
    ck_assert(answers[2] == ANSWER_UNKNOWN && answers[3] == ANSWER_NO);
}
END_TEST

START_TEST(only_wanted_transitions_are_pursued)
{
    g_autoptr(Net) net = net_of("i > a ; a > b ; b > o");
    const bool wanted[3] = {false, true, false};
    Answer answers[3] = {};
    Budget budget = budget_start((Limits){});
    ck_assert(search_firable(net, wanted, answers, SEARCH_STUBBORN, &budget));
    assert_answers(answers, "yy?");
}
END_TEST

/* Any branch may flip the flag, and each step has a twin that reads the flipped flag. */
static Net *stoppable_flow(uint32_t size)
{
    return branches(" a# flag > b# flag ; a# stop > z# stop ; b# flag > z# stop ;"
                    " b# flag > c# flag ; b# stop > z# stop ; c# flag > z# flag ;"
                    " c# stop > z# stop ;",
                    " > end ; end flag > o ; end stop > o", size);
}

/* Each step may fail, and then the steps before it are undone. */
static Net *saga(uint32_t size)
{
    g_autoptr(GString) text = g_string_new("i > a0");
    repeat(text, " absent#", size);
    repeat(text, " ; a# > u0 ; a# absent# > a+ done# ; u# absent# > u+ ; u# done# > v# ; v# > u+",
           size);
    g_string_append_printf(text, " ; a%u > u0 ; u%u > o", size, size);
    return net_of(text->str);
}

static uint32_t proved_by_walks(const Net *net)
{
    g_autofree Answer *answers = g_new0(Answer, net->transition_count);
    Budget budget = budget_start((Limits){.work = 60 * net_extent(net)});
    search_walks(net, nullptr, answers, nullptr, &budget);
    uint32_t proved = 0;
    for (Transition t = 0; t < net->transition_count; t++)
        proved += answers[t] == ANSWER_YES;
    return proved;
}

START_TEST(walks_cover_large_nets_with_linear_work)
{
    g_autoptr(Net) net = _i == 0 ? stoppable_flow(3000) : saga(3000);
    ck_assert_uint_eq(proved_by_walks(net), net->transition_count);
}
END_TEST

/* Flows in sequence. The first alternative of every branch ends the whole run. */
START_TEST(walks_find_the_one_run_without_a_fault)
{
    enum { FLOWS = 30, BRANCHES = 40 };
    g_autoptr(GString) pattern = g_string_new(" ; s# flag > flag");
    for (int b = 0; b < BRANCHES; b++)
        g_string_append_printf(pattern, " a#_%d", b);
    for (int b = 0; b < BRANCHES; b++)
        g_string_append_printf(pattern, " ; a#_%d > t#_%d ; t#_%d flag > o ; a#_%d > z#_%d", b, b,
                               b, b, b);
    g_string_append(pattern, " ;");
    for (int b = 0; b < BRANCHES; b++)
        g_string_append_printf(pattern, " z#_%d", b);
    g_string_append(pattern, " > s+");
    g_autoptr(GString) text = g_string_new("i > s0 flag");
    repeat(text, pattern->str, FLOWS);
    g_autoptr(Net) net = net_of(text->str);
    ck_assert_uint_eq(proved_by_walks(net), net->transition_count);
}
END_TEST

START_TEST(walks_report_a_deadlock)
{
    g_autoptr(Net) net = net_of("i > o ; i > a ; i > b ; a b > o");
    Answer answers[4] = {};
    Budget budget = budget_start((Limits){});
    g_auto(Flaw) deadlock = {};
    search_walks(net, nullptr, answers, &deadlock, &budget);
    ck_assert(deadlock.kind == FLAW_DEADLOCK && reference_confirms(net, &deadlock));
}
END_TEST

START_TEST(a_witness_leaves_out_unrelated_steps)
{
    enum { BRANCHES = 2000, STEPS = 7 };
    g_autoptr(Net) net = stoppable_flow(BRANCHES);
    const Transition last_twin = BRANCHES * STEPS;
    Budget budget = budget_start((Limits){});
    g_autoptr(Run) run = nullptr;
    ck_assert_int_eq(search_witness(net, last_twin, &run, &budget), ANSWER_YES);
    g_autofree uint32_t *end = run_replay(net, run);
    ck_assert_ptr_nonnull(end);
    /* The fork, two steps of its own branch, two of one that flips the flag, and the twin. */
    ck_assert_uint_eq(run->len, 6);
}
END_TEST

START_TEST(relaxed_soundness_needs_only_one_good_run)
{
    g_autoptr(Net) net = net_of("i > a b ; a > c ; a > d ; b > e ; b > f ; c e > o ; d f > o x");
    Answer answers[7];
    Budget budget = budget_start((Limits){});
    search_relaxed(net, answers, SEARCH_STUBBORN, &budget);
    assert_answers(answers, "yynynyn");
}
END_TEST

START_TEST(an_unbounded_net_can_be_relaxed_sound)
{
    g_autoptr(Net) net = net_of("i > a ; a > a b ; a b > o");
    Answer answers[3];
    Budget budget = budget_start((Limits){});
    search_relaxed(net, answers, SEARCH_STUBBORN, &budget);
    assert_answers(answers, "yyy");
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("search");
    TCase *tests = add_case(suite, "search");
    tcase_add_loop_test(tests, completion_names_the_flaw_with_a_short_run, 0,
                        G_N_ELEMENTS(COMPLETIONS));
    tcase_add_test(tests, readers_of_a_flag_do_not_conflict);
    tcase_add_test(tests, parallel_choices_are_taken_one_at_a_time);
    tcase_add_test(tests, loops_and_uneven_choices_do_not_spoil_aimed_sets);
    tcase_add_test(tests, markings_of_several_words_are_counted);
    tcase_add_test(tests, counters_widen_as_tokens_pile_up);
    tcase_add_test(tests, token_counts_beyond_32_bits_are_a_limit);
    tcase_add_loop_test(tests, a_limit_leaves_the_answer_unknown, 0, G_N_ELEMENTS(LIMITS));
    tcase_add_test(tests, search_decides_what_the_fixpoint_and_the_walks_leave);
    tcase_add_test(tests, places_that_exclude_each_other_enable_nothing);
    tcase_add_test(tests, only_wanted_transitions_are_pursued);
    tcase_add_loop_test(tests, walks_cover_large_nets_with_linear_work, 0, 2);
    tcase_add_test(tests, walks_find_the_one_run_without_a_fault);
    tcase_add_test(tests, walks_report_a_deadlock);
    tcase_add_test(tests, a_witness_leaves_out_unrelated_steps);
    tcase_add_test(tests, relaxed_soundness_needs_only_one_good_run);
    tcase_add_test(tests, an_unbounded_net_can_be_relaxed_sound);
    add_random_tests(suite);
    return suite;
}
