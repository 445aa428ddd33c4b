/* Every question, with and without stubborn sets, against the naive reference. */
#include "analyze/search/census.h"
#include "analyze/search/effects.h"
#include "analyze/search/stubborn.h"
#include "analyze/search/symbolic/symbolic.h"
#include "analyze/search/walks.h"
#include "tests/common/random_net.h"
#include "tests/common/reference.h"
#include "tests/search/tests.h"

#include <stdio.h>

enum { NETS = 600, AMPLE_WORK = 3'000'000, WANDERING_WORK = 5000 };

typedef struct {
    uint32_t seed;
    const Net *net;
    Reference expected;
    SearchMode mode;
    uint64_t work; /* for each question; 0 where the answer must be exact */
} Trial;

/* Check reports every assertion to its parent process, which is too slow for these loops. */
#define REQUIRE(trial, condition) require(trial, condition, #condition)

static void require(const Trial *trial, bool holds, const char *text)
{
    if (!holds)
        ck_abort_msg("seed %u, mode %d, work %" G_GUINT64_FORMAT ": %s", trial->seed, trial->mode,
                     trial->work, text);
}

static Budget budget_of(const Trial *trial)
{
    return budget_start((Limits){.work = trial->work});
}

static bool agrees(const Trial *trial, Answer found, Answer expected)
{
    return found == expected || expected == ANSWER_UNKNOWN ||
           (found == ANSWER_UNKNOWN && trial->work != 0);
}

static void check_completion(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_auto(Completion) found = search_completion(trial->net, trial->mode, &budget);
    REQUIRE(trial, agrees(trial, found.completes, trial->expected.completes));
    REQUIRE(trial, agrees(trial, found.proper, trial->expected.proper));
    if (found.completes == ANSWER_NO || found.proper == ANSWER_NO || found.flaw.kind != FLAW_NONE)
        REQUIRE(trial, reference_confirms(trial->net, &found.flaw));
    if (trial->expected.bounded == ANSWER_NO && trial->work == AMPLE_WORK) {
        REQUIRE(trial, found.flaw.kind != FLAW_NONE);
        REQUIRE(trial, found.completes == ANSWER_NO || !net_ends_for_good(trial->net));
    }
}

static void check_answers(const Trial *trial, const Answer *found, const Answer *expected)
{
    for (Transition t = 0; t < trial->net->transition_count; t++)
        REQUIRE(trial, agrees(trial, found[t], expected[t]));
}

static void check_firable(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_autofree Answer *found = g_new0(Answer, trial->net->transition_count);
    g_autofree Answer *excluded = g_new0(Answer, trial->net->transition_count);
    search_exclusive(trial->net, nullptr, excluded, &(Budget){});
    for (Transition t = 0; t < trial->net->transition_count; t++)
        REQUIRE(trial, excluded[t] != ANSWER_NO || trial->expected.firable[t] != ANSWER_YES);
    const bool decided = search_firable(trial->net, nullptr, found, trial->mode, &budget);
    REQUIRE(trial, decided || budget.reached == LIMIT_WORK);
    check_answers(trial, found, trial->expected.firable);
}

static void check_relaxed(const Trial *trial)
{
    Budget budget = budget_start((Limits){.work = MIN(trial->work, AMPLE_WORK / 30)});
    g_autofree Answer *found = g_new0(Answer, trial->net->transition_count);
    search_relaxed(trial->net, found, trial->mode, &budget);
    check_answers(trial, found, trial->expected.relaxed);
}

static void check_states(const Trial *trial)
{
    const Reference *expected = &trial->expected;
    Budget budget = budget_of(trial);
    const StateCount found = search_states(trial->net, trial->mode, &budget);
    g_auto(Flaw) flaw = found.flaw;
    if (trial->mode == SEARCH_FULL || expected->bounded == ANSWER_YES)
        REQUIRE(trial, agrees(trial, found.finite, expected->bounded));
    if (found.finite == ANSWER_NO)
        REQUIRE(trial, flaw.kind == FLAW_UNBOUNDED && reference_confirms(trial->net, &flaw));
    if (found.finite != ANSWER_YES || expected->bounded != ANSWER_YES)
        return;
    REQUIRE(trial, found.states <= expected->states && found.edges <= expected->edges);
    if (trial->mode == SEARCH_FULL)
        REQUIRE(trial, found.states == expected->states && found.edges == expected->edges);
}

static void check_space(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_autoptr(Space) space = space_new(trial->net, SPACE_PLAIN, &budget);
    while (space_next(space)) {
        REQUIRE(trial, space_at_final(space) == marking_is_final(trial->net, space->tokens));
        REQUIRE(trial, space_at_improper(space) == marking_is_improper(trial->net, space->tokens));
        space_expand(space, space->enabled);
    }
    REQUIRE(trial, space->store.count == trial->expected.states);
    REQUIRE(trial, space->edge_count == trial->expected.edges);
}

/* In search_firable the walks leave stubborn sets little to find, so here they work alone. */
static void check_aimed_sets(const Trial *trial)
{
    const uint32_t count = trial->net->transition_count;
    Budget budget = budget_of(trial);
    g_autoptr(Space) space = space_new(trial->net, SPACE_COVERING, &budget);
    Stubborn *stubborn = stubborn_new(space, SEARCH_STUBBORN);
    g_autofree bool *seen = g_new0(bool, count);
    g_autofree Transition *goals = g_new(Transition, count);
    while (space_next(space)) {
        uint32_t open = 0;
        for (Transition t = 0; t < count; t++) {
            seen[t] |= space->lacking[t] == 0;
            if (!seen[t])
                goals[open++] = t;
        }
        stubborn_expand_toward(stubborn, (Transitions){goals, open},
                               (Aim)(trial->seed / NET_FAMILY_COUNT % 3));
    }
    for (Transition t = 0; t < count && !space->stopped; t++)
        REQUIRE(trial, agrees(trial, answer_of(seen[t]), trial->expected.firable[t]));
}

static void check_census(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_autofree Answer *found = g_new0(Answer, trial->net->transition_count);
    const Answer finished = census_firable(trial->net, found, AMPLE_WORK, &budget);
    for (Transition t = 0; t < trial->net->transition_count; t++) {
        if (finished == ANSWER_YES && found[t] == ANSWER_UNKNOWN)
            found[t] = ANSWER_NO;
    }
    check_answers(trial, found, trial->expected.firable);
}

/* The search leaves the diagrams no turn on nets this small, so here they work alone. Gives whether
 * they decide. */
static bool check_diagrams(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_autofree Answer *found = g_new0(Answer, trial->net->transition_count);
    const Answer finished = symbolic_firable(trial->net, found, AMPLE_WORK, &budget);
    for (Transition t = 0; t < trial->net->transition_count; t++) {
        const Answer answer = finished == ANSWER_YES ? answer_of(found[t] == ANSWER_YES) : found[t];
        REQUIRE(trial,
                answer == ANSWER_UNKNOWN || agrees(trial, answer, trial->expected.firable[t]));
    }
    REQUIRE(trial, finished != ANSWER_YES || trial->expected.bounded != ANSWER_NO);

    budget = budget_of(trial);
    g_auto(Completion) result = {};
    if (!net_ends_for_good(trial->net) ||
        symbolic_completion(trial->net, &result, AMPLE_WORK, &budget) != ANSWER_YES)
        return false;
    REQUIRE(trial, agrees(trial, result.completes, trial->expected.completes));
    REQUIRE(trial, agrees(trial, result.proper, trial->expected.proper));
    REQUIRE(trial, result.completes == ANSWER_YES || reference_confirms(trial->net, &result.flaw));
    return true;
}

static bool replays(const Net *net, const Run *run)
{
    g_autofree uint32_t *end = run_replay(net, run);
    return end != nullptr;
}

/* This also tests stubborn sets aimed at one goal, with no walks before them. */
static void check_witnesses(const Trial *trial)
{
    for (Transition t = trial->seed % 3; t < trial->net->transition_count; t += 3) {
        Budget budget = budget_of(trial);
        g_autoptr(Run) run = nullptr;
        const Answer found = search_witness(trial->net, t, &run, &budget);
        REQUIRE(trial, agrees(trial, found, trial->expected.firable[t]));
        REQUIRE(trial, (found == ANSWER_YES) == (run != nullptr));
        REQUIRE(trial,
                run == nullptr || (replays(trial->net, run) && run_step(run, run->len - 1) == t));
        g_autoptr(Run) walked = walk_to(trial->net, t, &budget);
        REQUIRE(trial, walked == nullptr || replays(trial->net, g_array_append_val(walked, t)));
    }
}

static void check_walks(const Trial *trial)
{
    Budget budget = budget_of(trial);
    g_autofree Answer *found = g_new0(Answer, trial->net->transition_count);
    g_auto(Flaw) deadlock = {};
    g_autoptr(Walker) walker = walker_new(trial->net, nullptr, found, &deadlock, &budget);
    walker_survey(walker);
    walker_wander(walker, WANDERING_WORK);
    for (Transition t = 0; t < trial->net->transition_count; t++)
        REQUIRE(trial, found[t] == ANSWER_UNKNOWN || trial->expected.firable[t] != ANSWER_NO);
    REQUIRE(trial, deadlock.kind == FLAW_NONE || reference_confirms(trial->net, &deadlock));
}

/* No answer may rest on a hint, so any will do. */
static void check_hinted(const Trial *trial)
{
    const Net *plain = trial->net;
    g_autoptr(GRand) random = g_rand_new_with_seed(trial->seed);
    g_autofree TransitionInfo *infos = g_new0(TransitionInfo, plain->transition_count);
    for (Transition t = 0; t < plain->transition_count; t++)
        infos[t].hint = (Hint)g_rand_int_range(random, HINT_NONE, HINT_REPEATS + 1);
    Net net = *plain;
    net.transitions = infos;
    Budget budget = budget_start((Limits){.work = MIN(trial->work, AMPLE_WORK / 30)});
    g_autofree Answer *found = g_new0(Answer, net.transition_count);
    search_walks(&net, nullptr, found, nullptr, &budget);
    for (Transition t = 0; t < net.transition_count; t++)
        REQUIRE(trial, found[t] == ANSWER_UNKNOWN || trial->expected.firable[t] != ANSWER_NO);
    g_auto(Flaw) trap = search_trap(&net, &budget);
    REQUIRE(trial, trap.kind == FLAW_NONE || reference_confirms(plain, &trap));
}

static void check_all(Trial *trial)
{
    for (trial->mode = SEARCH_STUBBORN; trial->mode <= SEARCH_FULL; trial->mode++) {
        check_completion(trial);
        check_firable(trial);
        check_relaxed(trial);
        check_states(trial);
    }
    check_aimed_sets(trial);
    check_census(trial);
    check_witnesses(trial);
    check_walks(trial);
    check_hinted(trial);
}

START_TEST(all_questions_agree_with_the_reference)
{
    uint32_t unbounded = 0;
    uint32_t completing = 0;
    uint32_t by_diagrams[2] = {}; /* flawed, and not */
    const uint32_t count = NETS * test_scale();
    for (uint32_t seed = 0; seed < count; seed++) {
        g_autoptr(Net) net = random_net(seed);
        g_auto(Reference) expected = reference_explore(net);
        Trial trial = {seed, net, expected,
                       .work = expected.bounded == ANSWER_YES ? 0 : AMPLE_WORK};
        check_all(&trial);
        by_diagrams[expected.completes == ANSWER_YES] += check_diagrams(&trial);
        if (expected.bounded == ANSWER_YES)
            check_space(&trial);
        /* Wherever a limit cuts in, no answer may be wrong. */
        trial.work = 1 + seed * 37 % 4000;
        check_all(&trial);
        check_diagrams(&trial);
        REQUIRE(&trial, seed % NET_FAMILY_COUNT != NET_SOUND || expected.completes != ANSWER_NO);
        unbounded += expected.bounded == ANSWER_NO;
        completing += expected.completes == ANSWER_YES;
    }
    printf("%u nets: %u always complete, %u are unbounded\n", count, completing, unbounded);
    ck_assert(by_diagrams[0] > count / 20 && by_diagrams[1] > count / 10);
    ck_assert(unbounded > count / 20 && completing > count / 5 && completing < count * 4 / 5);
}
END_TEST

void add_random_tests(Suite *suite)
{
    tcase_add_test(add_case(suite, "random"), all_questions_agree_with_the_reference);
}
