#include "analyze/process/compare/comparison.h"
#include "analyze/process/compare/fragments.h"
#include "analyze/process/compare/observer.h"
#include "analyze/process/compare/slice_view.h"
#include "analyze/process/compare/slices.h"
#include "tests/common/random_process.h"
#include "tests/common/random_shapes.h"
#include "tests/common/runs.h"
#include "tests/common/shorthand.h"
#include "tests/common/suite.h"

#include <string.h>

enum { PROCESSES = 120, MOST_STATES = 4000, WIDTH = 40 };

#define FIG_5                                                                \
    "<flow>{=AtoB BtoC}{A >AtoB}<if>{?}{B <AtoB >BtoC}<else>{E}</else></if>" \
    "<sequence>{C <BtoC}{D}</sequence>"
#define CATCH "<faultHandlers><catchAll>{h}</catchAll></faultHandlers>"

static Comparison *compare_process(const Process *process, Semantics semantics)
{
    Comparison *comparison = comparison_new("test");
    Budget budget = budget_start((Limits){.work = 2'000'000'000});
    compare_behaviour(process, semantics, &budget, comparison);
    return comparison;
}

static Comparison *compare_content(const char *content, FaultModel faults)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content);
    Semantics semantics = QUT;
    semantics.faults = faults;
    return compare_process(read_document(arena, document, findings), semantics);
}

static void expect_run(const Difference *run, const char *expected, Cause cause,
                       const char *culprit)
{
    g_autoptr(GString) names = g_string_new(nullptr);
    for (uint32_t i = 0; i < run->step_count; i++)
        g_string_append_printf(names, i == 0 ? "%s" : " %s", run->steps[i].name);
    ck_assert_str_eq(names->str, expected);
    ck_assert_uint_eq(run->causes, cause);
    ck_assert_str_eq(run->culprit.name, culprit);
}

START_TEST(a_dead_path_lets_a_step_overtake)
{
    g_autoptr(Comparison) result = compare_content(FIG_5 "</flow>", FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_NO && result->shortest);
    ck_assert(result->only[SIDE_QUT].runs_known && result->only[SIDE_QUT].runs.count == 0);
    ck_assert_uint_eq(result->only[SIDE_HUB].runs.count, 1);
    const Difference *run = &result->only[SIDE_HUB].runs.items[0];
    expect_run(run, "D A", CAUSE_DPE, "BtoC");
    ck_assert_uint_eq(run->shared, 0);
    ck_assert_ptr_nonnull(strstr(run->message, "on such an engine, D can run before A"));
}
END_TEST

START_TEST(a_late_stop_lets_a_branch_go_on)
{
    g_autoptr(Comparison) result =
        compare_content("<scope name='s'>" CATCH "<flow>{!f}{b}</flow></scope>", FAULTS_EXPLICIT);
    ck_assert_uint_eq(result->only[SIDE_HUB].runs.count, 1);
    expect_run(&result->only[SIDE_HUB].runs.items[0], "!f b", CAUSE_STOP, "s");
    ck_assert(result->only[SIDE_QUT].runs_known && result->only[SIDE_QUT].runs.count == 0);
}
END_TEST

START_TEST(a_late_stop_lets_another_fault_win)
{
    g_autoptr(Comparison) result = compare_content(
        "<scope name='s'><faultHandlers><catch faultName='t:f'>{h}</catch></faultHandlers>"
        "<flow suppressJoinFailure='no'>{=l}<if>{?}{a >l}<else>{!f}</else></if>{b "
        "<l}</flow></scope>",
        FAULTS_EXPLICIT);
    const Difference *run = &result->only[SIDE_HUB].runs.items[0];
    expect_run(run, "!f", CAUSE_STOP, "s");
    ck_assert_ptr_nonnull(strstr(run->message, "the join of b can still fail"));
}
END_TEST

START_TEST(equal_nets_need_no_search)
{
    g_autofree char *content =
        shorthand_repeat("<flow>", "<sequence>{a#}{b#}</sequence>", WIDTH, "</flow>");
    g_autoptr(Comparison) result = compare_content(content, FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_YES && result->proof == PROOF_EQUAL_NETS);
}
END_TEST

START_TEST(parallel_fragments_are_compared_alone)
{
    g_autofree char *content = shorthand_repeat(
        "<flow>", "<flow>{=l#}<if>{?}{a# >l#}</if>{b# <l#}</flow>", WIDTH, "</flow>");
    g_autoptr(Comparison) result = compare_content(content, FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_YES && result->proof == PROOF_FRAGMENTS);
}
END_TEST

START_TEST(branches_that_no_link_joins_are_compared_alone)
{
    g_autofree char *same = shorthand_repeat("<flow>{=l}<if>{?}{a >l}</if>{b <l}",
                                             "<sequence>{c#}{d#}</sequence>", WIDTH, "</flow>");
    g_autoptr(Comparison) result = compare_content(same, FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_YES && result->proof == PROOF_FRAGMENTS);

    g_autofree char *different =
        shorthand_repeat(FIG_5, "<sequence>{c#}{d#}</sequence>", WIDTH, "</flow>");
    g_autoptr(Comparison) other = compare_content(different, FAULTS_EXPLICIT);
    expect_run(&other->only[SIDE_HUB].runs.items[0], "D A", CAUSE_DPE, "BtoC");
}
END_TEST

START_TEST(a_wide_flow_is_searched_a_few_branches_at_a_time)
{
    g_autofree char *content =
        shorthand_repeat("<scope name='s'>" CATCH "<flow>",
                         "<sequence><scope>{a#}</scope>{b#}{c#}<if>{?}{!f#}</if></sequence>", WIDTH,
                         "</flow></scope>");
    g_autoptr(Comparison) result = compare_content(content, FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_NO && !result->shortest);
    ck_assert(!result->only[SIDE_QUT].runs_known);
    expect_run(&result->only[SIDE_HUB].runs.items[0], "a0 b0 c0 !f0 a1", CAUSE_STOP, "s");
}
END_TEST

static const char *const ALIKE[] = {
    "<invoke name='a#' partnerLink='p' operation='o'/>",
    "<scope><sequence>{a#}<if>{?}{!f#}</if></sequence></scope>",
};

START_TEST(branches_that_stop_each_other_need_no_search)
{
    g_autofree char *content =
        shorthand_repeat("<scope>" CATCH "<flow>", ALIKE[_i], WIDTH, "</flow></scope>");
    g_autoptr(Comparison) result = compare_content(content, FAULTS_HANDLED);
    ck_assert(result->same == ANSWER_YES && result->proof == PROOF_FRAGMENTS);
}
END_TEST

START_TEST(a_deadlock_that_only_qut_has)
{
    g_autoptr(Comparison) result = compare_content(
        "<flow>{=l m}<if><condition>false()</condition>{a <l >m}</if>{b <m >l}</flow>",
        FAULTS_EXPLICIT);
    ck_assert(result->same == ANSWER_NO && result->findings_known);
    const Findings *findings = result->only[SIDE_QUT].findings;
    ck_assert_uint_gt(findings->items->len, 0);
    ck_assert_int_eq(((const Finding *)findings->items->pdata[0])->rule, RULE_DEADLOCK);
    const Difference *run = &result->only[SIDE_HUB].runs.items[0];
    ck_assert_uint_eq(run->shared, run->step_count);
}
END_TEST

/* A random process under both semantics, with the naive automaton of each. */
typedef struct {
    Arena *arena;
    const Process *process;
    Semantics semantics;
    Subject *subjects[SIDE_COUNT];
    Runs *runs[SIDE_COUNT];
} Sample;

static void sample_clear(Sample *sample)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        g_clear_pointer(&sample->runs[side], runs_free);
        subject_free(sample->subjects[side]);
    }
    arena_free(sample->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

/* The naive automaton goes by labels, so each activity gets its own. */
static Sample sample_of(const char *document, uint32_t seed)
{
    g_autoptr(Findings) findings = findings_new();
    Sample sample = {.arena = arena_new(), .semantics = QUT};
    sample.semantics.faults = seed % 3;
    sample.semantics.instances = 1 + seed % 5 / 3;
    sample.process = read_document(sample.arena, document, findings);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Semantics semantics =
            side == SIDE_QUT ? sample.semantics
                             : semantics_with(sample.semantics, DPE_IMMEDIATE, STOP_ASYNC);
        sample.subjects[side] = subject_new(sample.process, semantics, findings);
        const Net *net = sample.subjects[side]->net;
        for (Transition t = 0; t < net->transition_count; t++) {
            if (net->transitions[t].label != nullptr)
                net->transitions[t].label =
                    arena_printf(sample.arena, "%u", net->transitions[t].origin);
        }
    }
    return sample;
}

/* False if a net has too many states for that. */
static bool add_runs(Sample *sample)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        sample->runs[side] = runs_new(sample->subjects[side]->net, MOST_STATES);
    return sample->runs[SIDE_QUT] != nullptr && sample->runs[SIDE_HUB] != nullptr;
}

static Sample sample_for(uint32_t seed)
{
    g_autofree char *document = random_process(seed);
    return sample_of(document, seed);
}

/* The steps of a shortest run that only this side has, or -1. */
static int naive_length(const Sample *sample, Side side)
{
    g_autofree char *extra = runs_extra(sample->runs[side], sample->runs[!side]);
    if (extra == nullptr)
        return -1;
    g_auto(GStrv) steps = g_strsplit(extra, " ", -1);
    return (int)g_strv_length(steps) - g_str_has_suffix(extra, "(end)");
}

START_TEST(the_answer_is_that_of_the_naive_automata)
{
    uint32_t proofs[PROOF_SEARCH + 1] = {};
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_auto(Sample) sample = sample_for(seed);
        if (!add_runs(&sample))
            continue;
        g_autoptr(Comparison) result = compare_process(sample.process, sample.semantics);
        proofs[result->proof]++;
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const OneSided *only = &result->only[side];
            const int length = naive_length(&sample, side);
            ck_assert_msg(result->same != ANSWER_UNKNOWN, "seed %u is undecided", seed);
            ck_assert_msg((only->runs.count > 0) == (length >= 0), "seed %u: wrong answer", seed);
            FOR_EACH (run, only->runs) {
                const int shared = (int)run.shared;
                ck_assert_msg(!result->shortest || (length - 1 <= shared && shared <= length),
                              "seed %u: not shortest", seed);
                ck_assert_msg(side == SIDE_QUT || strstr(run.message, "such an engine") != nullptr,
                              "seed %u: nothing is blamed in %s", seed, random_process(seed));
            }
        }
    }
    for (Proof proof = PROOF_NONE; proof <= PROOF_SEARCH; proof++)
        ck_assert_uint_gt(proofs[proof], 0);
}
END_TEST

#define CALL "<invoke partnerLink='p' operation='o'/>"
#define ON_FAULT(handlers) "<scope><faultHandlers>" handlers "</faultHandlers>"

/* Activities that may or may not stop quietly. */
static const char *const LEAVES[] = {
    CALL,
    CALL,
    CALL,
    CALL,
    CALL,
    CALL,
    "<assign/>",
    "<receive partnerLink='p' operation='r'/>",
    "<receive partnerLink='p' operation='r'><bpelx:for>$x</bpelx:for></receive>",
    "<invoke partnerLink='p' operation='o' bpelx:skipCondition='$x/skip'/>",
    "<empty/>",
    "<throw faultName='t:f'/>",
    "<scope><throw faultName='t:g'/></scope>",
    "<scope><throw faultName='bpel:selectionFailure'/></scope>",
    nullptr,
};

static const char *const BRANCHES[] = {
    "<sequence>@@</sequence>",
    "<flow>@@</flow>",
    "<if>{?}@</if>",
    "<while>{?}@</while>",
    "<repeatUntil>@{?}</repeatUntil>",
    "<pick><onMessage {on e}>@</onMessage><onAlarm><for>$x</for>@</onAlarm></pick>",
    "<pick><onMessage {on e}>@</onMessage></pick>",
    "<scope>@</scope>",
    "<scope exitOnStandardFault='no'>@</scope>",
    "<scope exitOnStandardFault='yes'>@</scope>",
    "<scope><variables><variable name='z' element='t:z'><from>$x/z</from></variable></variables>"
    "@</scope>",
    ON_FAULT("<catchAll>@</catchAll>") "@</scope>",
    ON_FAULT("<catch faultName='t:f'>@</catch>") "@</scope>",
    ON_FAULT("<catch faultName='t:g'><exit/></catch>") "@</scope>",
    ON_FAULT("<catchAll><rethrow/></catchAll>") "@</scope>",
    ON_FAULT("<catchAll><flow>@<scope><rethrow/></scope></flow></catchAll>") "@</scope>",
    "<scope><terminationHandler>@</terminationHandler>@</scope>",
    "<scope><compensationHandler>@</compensationHandler>@</scope>",
    nullptr,
};

static const char *const FRAMES[] = {
    ON_FAULT("<catchAll>{h}</catchAll>") "<flow>@@</flow></scope>",
    ON_FAULT("<catch faultName='t:f'>{h}</catch>") "<flow>@@@</flow></scope>",
    ON_FAULT(
        "<catch faultName='t:f'>{h}</catch><catchAll>{k}</catchAll>") "<flow>@@</flow></scope>",
    "<while>{?}" ON_FAULT("<catch faultName='t:g'>{h}</catch>") "<flow>@@</flow></scope></while>",
    "<flow>{=l m}<if>{?}<sequence>@{a >l}</sequence><else>{b >m?}</else></if>"
    "<sequence>{<l <m}@</sequence></flow>",
};

static char *random_flow(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const char *frame = FRAMES[g_rand_int_range(random, 0, G_N_ELEMENTS(FRAMES))];
    g_autofree char *content = random_shapes(random, frame, (Shapes){LEAVES, BRANCHES}, 3);
    return shorthand_document(seed % 7 == 0 ? DIALECT_1_1 : DIALECT_2_0,
                              seed % 11 == 0 ? "exitOnStandardFault='yes'" : "", content);
}

/* A budget that is spent leaves the plans alone to judge the fragments. */
static bool differ_only_in_indifferent_fragments(const Sample *sample)
{
    const Subject *const *subjects = (const Subject *const *)sample->subjects;
    Budget spent = budget_start((Limits){.work = 1});
    budget_spend(&spent, 2);
    return !nets_are_equal(subjects) && fragments_agree(subjects, &spent);
}

START_TEST(what_is_indifferent_has_the_same_runs)
{
    uint32_t confirmed = 0;
    for (uint32_t seed = 0; seed < 2 * PROCESSES * test_scale(); seed++) {
        g_autofree char *document = _i == 0 ? random_flow(seed) : random_process(seed);
        g_auto(Sample) sample = sample_of(document, seed);
        if (!differ_only_in_indifferent_fragments(&sample) || !add_runs(&sample))
            continue;
        ck_assert_msg(naive_length(&sample, SIDE_QUT) < 0 && naive_length(&sample, SIDE_HUB) < 0,
                      "seed %u: %s", seed, document);
        confirmed++;
    }
    ck_assert_uint_gt(confirmed, 0);
}
END_TEST

static uint32_t confirm_slice(const Sample *sample, const bool *frozen, uint32_t seed)
{
    const Subject *qut = sample->subjects[SIDE_QUT], *hub = sample->subjects[SIDE_HUB];
    g_auto(Excerpt) more = slice_at_least(sample->arena, qut, frozen);
    g_auto(Excerpt) fewer = slice_at_most(sample->arena, hub, frozen);
    const View views[] = {more.view, fewer.view};
    Budget budget = budget_start((Limits){.work = 1'000'000});
    const Contrast found = seed % 2 == 0 ? contrast_search(sample->arena, views, WANT_HUB, &budget)
                                         : contrast_walks(sample->arena, views, &budget);
    FOR_EACH (word, found.only[SIDE_HUB]) {
        Budget unlimited = budget_start((Limits){});
        ck_assert_msg(
            view_has(view_of(sample->arena, hub), word, nullptr, &unlimited) == ANSWER_YES &&
                view_has(view_of(sample->arena, qut), word, nullptr, &unlimited) == ANSWER_NO,
            "seed %u: the whole nets do not differ on a slice's word", seed);
    }
    return found.only[SIDE_HUB].count;
}

START_TEST(what_differs_in_a_slice_differs_in_the_whole)
{
    uint32_t confirmed = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_auto(Sample) sample = sample_for(seed);
        if (!add_runs(&sample))
            continue;
        const Leads leads = find_leads(sample.arena, sample.subjects[SIDE_HUB]->plan);
        FOR_EACH (lead, leads) {
            const bool *frozen = freeze_beside(sample.arena, sample.process, lead);
            confirmed += frozen == nullptr ? 0 : confirm_slice(&sample, frozen, seed);
        }
    }
    ck_assert_uint_gt(confirmed, 0);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("compare");
    TCase *cases = add_case(suite, "examples");
    tcase_add_test(cases, a_dead_path_lets_a_step_overtake);
    tcase_add_test(cases, a_late_stop_lets_a_branch_go_on);
    tcase_add_test(cases, a_late_stop_lets_another_fault_win);
    tcase_add_test(cases, equal_nets_need_no_search);
    tcase_add_test(cases, parallel_fragments_are_compared_alone);
    tcase_add_test(cases, branches_that_no_link_joins_are_compared_alone);
    tcase_add_test(cases, a_wide_flow_is_searched_a_few_branches_at_a_time);
    tcase_add_loop_test(cases, branches_that_stop_each_other_need_no_search, 0,
                        G_N_ELEMENTS(ALIKE));
    tcase_add_test(cases, a_deadlock_that_only_qut_has);
    TCase *random = add_case(suite, "random");
    tcase_add_test(random, the_answer_is_that_of_the_naive_automata);
    tcase_add_loop_test(random, what_is_indifferent_has_the_same_runs, 0, 2);
    tcase_add_test(random, what_differs_in_a_slice_differs_in_the_whole);
    return suite;
}
