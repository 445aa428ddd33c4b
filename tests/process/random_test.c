/* Two routes to each answer, on random processes. */
#include "analyze/folding/folding.h"
#include "analyze/process/fragments.h"
#include "analyze/search/effects.h"
#include "analyze/search/symbolic/symbolic.h"
#include "petri/builder.h"
#include "petri/workflow.h"
#include "tests/common/random_process.h"
#include "tests/process/tests.h"

enum { PROCESSES = 120, MOST_STATES = 20'000 };

static Semantics semantics_for(uint32_t seed)
{
    return (Semantics){seed / 2 % 2, seed / 4 % 2, seed % 3, seed % 11 == 0,
                       .instances = 1 + seed % 5 / 3};
}

static Subject *random_subject(Arena *arena, uint32_t seed)
{
    g_autofree char *document = random_process(seed);
    g_autoptr(Findings) findings = findings_new();
    return subject_new(read_document(arena, document, findings), semantics_for(seed), findings);
}

START_TEST(the_default_methods_agree_with_plain_search)
{
    uint32_t decided = 0, folded = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_autofree char *document = random_process(seed);
        g_autoptr(Outcome) fast = check_document(document, semantics_for(seed), 0);
        g_autoptr(Outcome) plain = check_document(document, semantics_for(seed), METHOD_SEARCH);
        folded += (fast->methods & METHOD_FOLDING) != 0;
        if (plain->dead == nullptr || plain->completes == ANSWER_UNKNOWN)
            continue;
        ck_assert_msg(fast->verdict == plain->verdict && fast->dead != nullptr &&
                          fast->dead->len == plain->dead->len,
                      "seed %u", seed);
        for (guint i = 0; i < plain->dead->len; i++)
            ck_assert_str_eq(fast->dead->pdata[i], plain->dead->pdata[i]);
        decided++;
    }
    ck_assert_uint_gt(decided, PROCESSES * test_scale() * 3 / 4);
    ck_assert_uint_gt(folded, PROCESSES * test_scale() * 9 / 10);
}
END_TEST

START_TEST(the_compiled_net_gets_the_verdict_of_the_process)
{
    uint32_t decided = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_autofree char *document = random_process(seed);
        g_autoptr(Outcome) of_process = check_document(document, semantics_for(seed), 0);
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Findings) findings = findings_new();
        const Process *process = read_document(arena, document, findings);
        const guint before = findings->items->len;
        g_autoptr(Net) net = process_compile(process, semantics_for(seed), findings);
        ck_assert_msg(net_is_workflow(net) && net_is_ordinary(net) && net_ends_in_sinks(net),
                      "seed %u", seed);
        g_autoptr(Outcome) of_net = outcome_new("test.pnml");
        Budget budget = budget_start((Limits){.states = MOST_STATES});
        net_check(net, &(CheckOptions){}, &budget, of_net);
        if (findings->items->len > before || of_net->verdict == VERDICT_UNDECIDED ||
            of_process->verdict == VERDICT_UNDECIDED)
            continue;
        ck_assert_msg(of_net->verdict == of_process->verdict, "seed %u", seed);
        decided++;
    }
    ck_assert_uint_gt(decided, PROCESSES * test_scale() * 3 / 4);
}
END_TEST

START_TEST(what_is_dead_in_a_fragment_is_dead)
{
    uint32_t refuted = 0;
    for (uint32_t seed = 0; seed < 2 * PROCESSES * test_scale(); seed++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Subject) subject = random_subject(arena, seed);
        const uint32_t count = subject->net->transition_count;
        subject_drop_spares(subject);
        g_autofree Answer *truth = g_memdup2(subject->firable, count * sizeof(Answer));
        Budget unlimited = budget_start((Limits){}),
               budget = budget_start((Limits){.states = MOST_STATES / 10});
        refute_in_fragments(subject, nullptr, &unlimited);
        for (Transition t = 0; t < count; t++)
            refuted += subject->firable[t] != truth[t];
        search_firable(subject->net, nullptr, truth, SEARCH_STUBBORN, &budget);
        for (Transition t = 0; t < count; t++)
            ck_assert_msg(subject->firable[t] != ANSWER_NO || truth[t] != ANSWER_YES, "seed %u",
                          seed);
    }
    ck_assert_uint_gt(refuted, PROCESSES * test_scale() / 4);
}
END_TEST

/* A transition is taken away, or one of its outputs is led to another place. */
static void damage(Subject *subject, GRand *random)
{
    Net *net = subject->translation.net;
    const Transition t = (Transition)g_rand_int_range(random, 0, (int32_t)net->transition_count);
    NetBuilder *builder = builder_derive(net);
    for (Place p = 0; p < net->place_count; p++)
        builder_add_place(builder, net->places[p]);
    const bool removes = g_rand_boolean(random);
    const Arc *moved = net_outputs(net, t).begin +
                       g_rand_int_range(random, 0, (int32_t)arcs_count(net_outputs(net, t)));
    const Place elsewhere = (Place)g_rand_int_range(random, 1, (int32_t)net->place_count);
    for (Transition each = 0; each < net->transition_count; each++) {
        if (removes && each == t)
            continue;
        const Transition copy = builder_add_transition(builder, net->transitions[each]);
        FOR_ARCS (arc, net_inputs(net, each))
            builder_add_input(builder, copy, arc->node, 1);
        FOR_ARCS (arc, net_outputs(net, each))
            builder_add_output(builder, copy, arc == moved ? elsewhere : arc->node, 1);
    }
    net_free(net);
    subject->net = subject->translation.net = builder_finish(builder);
}

START_TEST(folding_proves_nothing_false_of_a_damaged_net)
{
    uint32_t proven = 0, broken = 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < 5 * PROCESSES * test_scale(); seed++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Subject) subject = random_subject(arena, seed);
        damage(subject, random);
        g_autofree Answer *firable = g_new0(Answer, subject->net->transition_count);
        search_unmarkable(subject->net, firable);
        Budget budget = budget_start((Limits){.states = MOST_STATES / 10});
        Methods used = 0;
        const bool folds = folding_proves_completion(subject->net, firable, &budget, &used);
        g_auto(Completion) truth = search_completion(subject->net, SEARCH_STUBBORN, &budget);
        ck_assert_msg(!folds || truth.flaw.kind == FLAW_NONE, "seed %u", seed);
        proven += folds;
        broken += truth.flaw.kind != FLAW_NONE;
    }
    ck_assert_uint_gt(MIN(proven, broken), PROCESSES * test_scale());
}
END_TEST

START_TEST(diagrams_agree_with_a_full_search_of_a_damaged_net)
{
    enum { WORK = 1'000'000 };
    uint32_t agreed[FLAW_UNBOUNDED] = {};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t seed = 0; seed < 3 * PROCESSES * test_scale(); seed++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(Subject) subject = random_subject(arena, seed);
        damage(subject, random);
        Budget budget = budget_start((Limits){});
        g_auto(Completion) found = {};
        if (!net_ends_for_good(subject->net) ||
            symbolic_completion(subject->net, &found, WORK, &budget) != ANSWER_YES)
            continue;
        budget = budget_start((Limits){.work = WORK});
        g_auto(Completion) truth = search_completion(subject->net, SEARCH_FULL, &budget);
        ck_assert_msg(truth.completes == ANSWER_UNKNOWN || truth.completes == found.completes,
                      "seed %u", seed);
        ck_assert_msg(truth.proper == ANSWER_UNKNOWN || truth.proper == found.proper, "seed %u",
                      seed);
        agreed[found.flaw.kind] += truth.completes != ANSWER_UNKNOWN;
    }
    ck_assert_uint_gt(MIN(agreed[FLAW_NONE], agreed[FLAW_DEADLOCK]), PROCESSES * test_scale() / 4);
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, the_default_methods_agree_with_plain_search);
    tcase_add_test(tests, the_compiled_net_gets_the_verdict_of_the_process);
    tcase_add_test(tests, what_is_dead_in_a_fragment_is_dead);
    tcase_add_test(tests, folding_proves_nothing_false_of_a_damaged_net);
    tcase_add_test(tests, diagrams_agree_with_a_full_search_of_a_damaged_net);
}
