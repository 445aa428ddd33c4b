#include "analyze/structure/diagnosis.h"

#include "analyze/structure/checker.h"
#include "petri/workflow.h"
#include "reduce/reduce.h"

/* What the remaining answers about an unsound net may cost, in the budget's steps. */
enum { DETAIL_WORK = 20'000, DETAIL_WORK_PER_NODE = 200 };

static void assert_replays(const Net *net, const Flaw *flaw)
{
    if (flaw->kind == FLAW_NONE)
        return;
    g_autofree uint32_t *end = run_replay(net, flaw->run);
    g_assert(end != nullptr && (flaw->kind == FLAW_UNBOUNDED || flaw->kind == FLAW_IMPROPER ||
                                !marking_is_final(net, end)));
}

/* A caller that wants `defects` passes the net unreduced, since reduction blurs the borders of
 * fragments; any other has reduced it. */
static Completion check_fragments_first(Checker *checker, const Net *net, GArray *defects)
{
    Completion result = {};
    bool gave_up = false;
    if (checker_allows(checker, METHOD_DECOMPOSITION))
        result = check_fragments(checker, net, defects, &gave_up);
    if (is_decided(&result) || gave_up)
        return result;
    return checker->forced == 0 && defects != nullptr
               ? check_reduced(checker, net, check_directly, nullptr)
               : check_directly(checker, net);
}

static Completion check_for_one_flaw(Checker *checker, const Net *net)
{
    return check_fragments_first(checker, net, nullptr);
}

Completion decide_completion(const Net *net, const CheckOptions *options, Budget *budget,
                             Methods *used)
{
    Checker checker = {.forced = options->method, .budget = budget};
    const Completion result = checker_allows(&checker, METHOD_REDUCTION)
                                  ? check_reduced(&checker, net, check_for_one_flaw, nullptr)
                                  : check_for_one_flaw(&checker, net);
    assert_replays(net, &result.flaw);
    *used |= checker.used;
    return result;
}

/* Yes if all are yes, no if one is no. */
static Answer all_of(const Answer *answers, uint32_t count)
{
    Answer all = ANSWER_YES;
    for (uint32_t i = 0; i < count && all != ANSWER_NO; i++) {
        if (answers[i] != ANSWER_YES)
            all = answers[i];
    }
    return all;
}

static void note_all_firable(const Net *net, Diagnosis *diagnosis)
{
    for (Transition t = 0; t < net->transition_count; t++)
        diagnosis->firable[t] = ANSWER_YES;
}

static bool none_is_dead(const Net *net, Budget *budget)
{
    g_autofree Answer *firable = g_new0(Answer, net->transition_count + 1);
    search_firable(net, nullptr, firable, SEARCH_STUBBORN, budget);
    return all_of(firable, net->transition_count) == ANSWER_YES;
}

/* For a net without flaws. `small` is nullptr, or has a dead transition if and only if the net has.
 */
static void find_dead(Checker *checker, const Net *net, const Net *small, Diagnosis *diagnosis)
{
    /* Under free choice, the first dead transition on a path would leave a token stuck. */
    const Net *judged = small != nullptr && !net_is_free_choice(net) ? small : net;
    if (diagnosis->completes == ANSWER_YES && net_is_free_choice(judged) &&
        net_ends_in_sinks(judged)) {
        note_all_firable(net, diagnosis);
    } else if (checker_allows(checker, METHOD_SEARCH)) {
        checker->used |= METHOD_SEARCH;
        if (small != nullptr && none_is_dead(small, checker->budget))
            note_all_firable(net, diagnosis);
        else
            search_firable(net, nullptr, diagnosis->firable, SEARCH_STUBBORN, checker->budget);
    }
}

static Budget detail_budget(const Net *net, const Budget *budget)
{
    Limits limits = budget->limits;
    limits.work = DETAIL_WORK + DETAIL_WORK_PER_NODE * (uint64_t)net_node_count(net);
    return budget_start(limits);
}

/* The verdict stands, so these answers are had cheaply or not at all. */
static void add_details(const Net *net, const Net *small, const Budget *budget,
                        Diagnosis *diagnosis)
{
    Budget for_dead = detail_budget(net, budget);
    if (small != nullptr && none_is_dead(small, &for_dead))
        note_all_firable(net, diagnosis);
    else
        search_firable(net, nullptr, diagnosis->firable, SEARCH_STUBBORN, &for_dead);
    if (diagnosis->proper == ANSWER_UNKNOWN && small != nullptr) {
        Budget for_proper = detail_budget(small, budget);
        g_auto(Completion) again = search_completion(small, SEARCH_STUBBORN, &for_proper);
        diagnosis->proper = again.proper;
    }
}

static void find_defects(Checker *checker, const Net *net, Diagnosis *diagnosis)
{
    Completion completion = check_fragments_first(checker, net, diagnosis->defects);
    assert_replays(net, &completion.flaw);
    diagnosis->completes = completion.completes;
    diagnosis->proper = completion.proper;
    if (completion.flaw.kind != FLAW_NONE && diagnosis->defects->len == 0) {
        Defect defect = defect_locate(net, &completion.flaw);
        defect.flaw = completion.flaw;
        g_array_append_val(diagnosis->defects, defect);
    } else {
        completion_clear(&completion);
    }
}

static void diagnose_strictly(Checker *checker, const Net *net, Diagnosis *diagnosis)
{
    g_autoptr(Net) small = checker_allows(checker, METHOD_REDUCTION)
                               ? net_reduce(net, GOAL_SOUNDNESS, checker->budget)
                               : nullptr;
    if (small != nullptr && is_fully_reduced(small)) {
        checker->used |= METHOD_REDUCTION;
        diagnosis->completes = diagnosis->proper = ANSWER_YES;
        diagnosis->verdict = VERDICT_SOUND;
        note_all_firable(net, diagnosis);
        return;
    }
    find_defects(checker, net, diagnosis);
    if (diagnosis->defects->len > 0) {
        diagnosis->verdict = VERDICT_UNSOUND;
        add_details(net, small, checker->budget, diagnosis);
        return;
    }
    find_dead(checker, net, small, diagnosis);
    const Answer parts[] = {diagnosis->completes, diagnosis->proper,
                            all_of(diagnosis->firable, net->transition_count)};
    diagnosis->verdict = verdict_from(all_of(parts, G_N_ELEMENTS(parts)));
}

/* A sound net is relaxed sound, and a net with a dead transition is not. */
static void relax(Checker *checker, const Net *net, Diagnosis *diagnosis)
{
    if (diagnosis->verdict == VERDICT_SOUND)
        return;
    if (diagnosis->completes != ANSWER_YES && checker_allows(checker, METHOD_SEARCH)) {
        checker->used |= METHOD_SEARCH;
        diagnosis->useful = g_new0(Answer, net->transition_count + 1);
        search_relaxed(net, diagnosis->useful, SEARCH_STUBBORN, checker->budget);
    }
    const Answer firable = all_of(diagnosis->firable, net->transition_count);
    if (firable == ANSWER_NO || diagnosis->completes == ANSWER_YES)
        diagnosis->verdict = verdict_from(firable);
    else if (diagnosis->useful != nullptr)
        diagnosis->verdict = verdict_from(all_of(diagnosis->useful, net->transition_count));
    else
        diagnosis->verdict = VERDICT_UNDECIDED;
}

Diagnosis diagnose(const Net *workflow_net, const CheckOptions *options, Budget *budget)
{
    Checker checker = {.forced = options->method, .budget = budget};
    Diagnosis diagnosis = {
        .defects = defects_new(),
        .firable = g_new0(Answer, workflow_net->transition_count + 1),
    };
    diagnose_strictly(&checker, workflow_net, &diagnosis);
    if (options->relaxed)
        relax(&checker, workflow_net, &diagnosis);
    diagnosis.methods = checker.used;
    return diagnosis;
}

void diagnosis_clear(Diagnosis *diagnosis)
{
    g_array_unref(diagnosis->defects);
    g_free(diagnosis->firable);
    g_free(diagnosis->useful);
}
