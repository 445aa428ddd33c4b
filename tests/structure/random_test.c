/* Every method against the naive reference, on random nets. */
#include "analyze/structure/diagnosis.h"
#include "analyze/structure/rank.h"
#include "petri/builder.h"
#include "petri/workflow.h"
#include "tests/common/random_net.h"
#include "tests/common/reference.h"
#include "tests/structure/tests.h"

static const Methods METHODS[] = {
    0,
    METHOD_REDUCTION,
    METHOD_DECOMPOSITION,
    METHOD_RANK_THEOREM,
    METHOD_RANDOM_RUNS,
    METHOD_SEARCH,
};

static void assert_compatible(Answer expected, Answer found, uint32_t seed, Methods method)
{
    ck_assert_msg(expected == found || expected == ANSWER_UNKNOWN || found == ANSWER_UNKNOWN,
                  "seed %u, method %u", seed, method);
}

static Verdict verdict_given(const Net *net, const Answer *of_transitions)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (of_transitions[t] != ANSWER_YES)
            return VERDICT_UNSOUND;
    }
    return VERDICT_SOUND;
}

/* Undecided if the reference has not seen enough. */
static Verdict expected_verdict(const Net *net, const Reference *reference)
{
    if (reference->completes == ANSWER_NO || reference->proper == ANSWER_NO ||
        reference->bounded == ANSWER_NO)
        return VERDICT_UNSOUND;
    return reference->bounded == ANSWER_YES ? verdict_given(net, reference->firable)
                                            : VERDICT_UNDECIDED;
}

static void assert_completion_agrees(const Net *net, uint32_t seed)
{
    g_auto(Reference) reference = reference_explore(net);
    for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++) {
        Budget budget = budget_start((Limits){.states = 20'000});
        Methods used = 0;
        g_auto(Completion) found =
            decide_completion(net, &(CheckOptions){.method = METHODS[i]}, &budget, &used);
        assert_compatible(reference.completes, found.completes, seed, METHODS[i]);
        assert_compatible(reference.proper, found.proper, seed, METHODS[i]);
        ck_assert(METHODS[i] == 0 || (used & ~METHODS[i]) == 0);
        if (found.completes == ANSWER_NO || found.proper == ANSWER_NO)
            ck_assert_msg(reference_confirms(net, &found.flaw), "seed %u, method %u", seed,
                          METHODS[i]);
        if (METHODS[i] == 0 && reference.bounded == ANSWER_YES)
            ck_assert_msg(found.completes != ANSWER_UNKNOWN, "seed %u", seed);
    }
}

START_TEST(completion_agrees_on_any_net)
{
    for (uint32_t seed = 0; seed < 200 * test_scale(); seed++) {
        g_autoptr(Net) net = random_net(seed);
        assert_completion_agrees(net, seed);
    }
}
END_TEST

/* Gives a place a second colour, which producers and consumers handle in copies of their own.
 * Now and then a copy is missing, and the colours are not equivalent. */
static Net *with_colour(const Net *net, GRand *random)
{
    NetBuilder *builder = builder_copy(net);
    const Place place = g_rand_int(random) % net->place_count;
    const Place colour = builder_add_place(builder, (PlaceInfo){.origin = NO_NODE});
    for (Transition t = 0; t < net->transition_count; t++) {
        bool touches = false;
        FOR_ARCS (arc, net_inputs(net, t))
            touches |= arc->node == place;
        FOR_ARCS (arc, net_outputs(net, t))
            touches |= arc->node == place;
        if (!touches || g_rand_int(random) % 16 == 0)
            continue;
        const Transition copy = builder_add_transition(builder, net->transitions[t]);
        FOR_ARCS (arc, net_inputs(net, t))
            builder_add_input(builder, copy, arc->node == place ? colour : arc->node, arc->weight);
        FOR_ARCS (arc, net_outputs(net, t)) {
            const bool recolours = arc->node == place && g_rand_int(random) % 4 != 0;
            builder_add_output(builder, copy, recolours ? colour : arc->node, arc->weight);
        }
    }
    return builder_finish(builder);
}

START_TEST(completion_agrees_on_coloured_nets)
{
    for (uint32_t seed = 0; seed < 100 * test_scale(); seed++) {
        GRand *random = g_rand_new_with_seed(seed);
        g_autoptr(Net) net = random_net(seed);
        for (uint32_t i = 0; i < 4; i++) {
            g_autoptr(Net) before = net;
            net = with_colour(before, random);
        }
        g_rand_free(random);
        assert_completion_agrees(net, seed);
    }
}
END_TEST

static void assert_diagnosis(const Net *net, const Reference *reference, Methods method,
                             uint32_t seed)
{
    Budget budget = budget_start((Limits){.states = 200'000});
    g_auto(Diagnosis) found = diagnose(net, &(CheckOptions){.method = method}, &budget);
    const Verdict expected = expected_verdict(net, reference);
    const bool must_decide = method == 0 || method == METHOD_SEARCH;
    if (expected != VERDICT_UNDECIDED && (must_decide || found.verdict != VERDICT_UNDECIDED))
        ck_assert_msg(found.verdict == expected, "seed %u, method %u", seed, method);
    assert_compatible(reference->completes, found.completes, seed, method);
    assert_compatible(reference->proper, found.proper, seed, method);
    for (Transition t = 0; t < net->transition_count; t++)
        assert_compatible(reference->firable[t], found.firable[t], seed, method);

    uint32_t runs = 0;
    for (uint32_t i = 0; i < found.defects->len; i++) {
        const Defect *defect = &g_array_index(found.defects, Defect, i);
        runs += defect->flaw.run != nullptr;
        ck_assert_uint_gt(defect->places->len, 0);
        ck_assert_msg(defect->flaw.run == nullptr || reference_confirms(net, &defect->flaw),
                      "seed %u, method %u", seed, method);
    }
    ck_assert((runs > 0) == (found.completes == ANSWER_NO));
}

START_TEST(verdicts_agree_on_workflow_nets)
{
    for (uint32_t seed = 0; seed < 200 * test_scale(); seed++) {
        g_autoptr(Net) net = random_workflow_net(seed);
        g_auto(Reference) reference = reference_explore(net);
        for (size_t i = 0; i < G_N_ELEMENTS(METHODS); i++)
            assert_diagnosis(net, &reference, METHODS[i], seed);
        if (reference.bounded != ANSWER_YES)
            continue;
        Budget budget = budget_start((Limits){});
        g_auto(Diagnosis) relaxed = diagnose(net, &(CheckOptions){.relaxed = true}, &budget);
        ck_assert_msg(relaxed.verdict == verdict_given(net, reference.relaxed), "seed %u", seed);
    }
}
END_TEST

/* Too large for the reference, and with several faulty fragments. */
START_TEST(structure_agrees_with_search_on_larger_nets)
{
    for (uint32_t seed = 0; seed < 40 * test_scale(); seed++) {
        g_autoptr(Net) net = random_net_of(seed % NET_ARBITRARY, 40 + seed % 61, seed);
        Budget budget = budget_start((Limits){.states = 20'000});
        g_auto(Diagnosis) found = diagnose(net, &(CheckOptions){}, &budget);
        g_auto(Completion) searched = search_completion(net, SEARCH_STUBBORN, &budget);
        assert_compatible(searched.completes, found.completes, seed, 0);
        assert_compatible(searched.proper, found.proper, seed, 0);
        ck_assert(found.completes != ANSWER_UNKNOWN || searched.completes == ANSWER_UNKNOWN);
    }
}
END_TEST

/* Also where it says no, which elsewhere a run must confirm. */
START_TEST(the_rank_theorem_decides_free_choice_nets)
{
    uint32_t answers[3] = {};
    for (uint32_t seed = 0; seed < 300 * test_scale(); seed++) {
        const NetFamily families[] = {NET_SOUND, NET_FREE_CHOICE, NET_SINKS};
        g_autoptr(Net) net = random_net_of(families[seed % 3], 4 + seed % 17, seed);
        g_auto(Reference) reference = reference_explore(net);
        const Verdict expected = expected_verdict(net, &reference);
        if (!net_is_free_choice(net) || expected == VERDICT_UNDECIDED)
            continue;
        Budget budget = budget_start((Limits){});
        const Answer sound = rank_theorem(net, &budget);
        ck_assert_msg(sound == (expected == VERDICT_SOUND ? ANSWER_YES : ANSWER_NO), "seed %u",
                      seed);
        answers[sound]++;
    }
    ck_assert(answers[ANSWER_YES] > 20 && answers[ANSWER_NO] > 20);
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, completion_agrees_on_any_net);
    tcase_add_test(tests, completion_agrees_on_coloured_nets);
    tcase_add_test(tests, verdicts_agree_on_workflow_nets);
    tcase_add_test(tests, structure_agrees_with_search_on_larger_nets);
    tcase_add_test(tests, the_rank_theorem_decides_free_choice_nets);
}
