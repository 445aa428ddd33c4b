/* The soundness of a process: it can always complete, properly, and has no dead activity. */
#include "analyze/folding/folding.h"
#include "analyze/process/hazards/hazards.h"
#include "analyze/process/liveness.h"
#include "analyze/process/process_check.h"
#include "analyze/process/stuck.h"
#include "frontend/rules/rules.h"

/* Behind a trap, the whole net is searched only briefly, for a shorter run and for `proper`. */
static Completion seek_flaw(const Net *net, const CheckOptions *options, Budget *budget,
                            Methods *used)
{
    enum { BRIEF_WORK = 2'000'000 };
    g_auto(Flaw) trap = options->method == 0 ? search_trap(net, budget) : (Flaw){};
    if (trap.kind == FLAW_NONE)
        return decide_completion(net, options, budget, used);
    Budget brief = budget_share(budget, BRIEF_WORK);
    Completion completion = decide_completion(net, options, &brief, used);
    budget->work = brief.work;
    if (completion.flaw.kind == FLAW_NONE) {
        completion = (Completion){ANSWER_NO, .flaw = {trap.kind, g_steal_pointer(&trap.run)}};
        *used |= METHOD_RANDOM_RUNS | METHOD_SEARCH;
    }
    return completion;
}

static void check_completion(const Subject *subject, const CheckOptions *options, Budget *budget,
                             Outcome *outcome)
{
    if (options->method == 0 &&
        folding_proves_completion(subject->net, subject->firable, budget, &outcome->methods)) {
        outcome->completes = outcome->proper = ANSWER_YES;
        return;
    }
    g_auto(Completion) completion = seek_flaw(subject->net, options, budget, &outcome->methods);
    outcome->completes = completion.completes;
    outcome->proper = completion.proper;
    if (completion.flaw.kind != FLAW_NONE)
        report_flaw(subject, &completion.flaw, options->relaxed ? SEVERITY_WARNING : SEVERITY_ERROR,
                    outcome->findings);
}

static const char *why_handler_is_dead(const Activity *handler)
{
    switch (handler->kind) {
    case ACTIVITY_CATCH:
    case ACTIVITY_CATCH_ALL:
        return "no fault that it would catch gets here";
    case ACTIVITY_TERMINATION_HANDLER:
        return "nothing stops its scope while that is running";
    case ACTIVITY_COMPENSATION_HANDLER:
        return "nothing compensates its scope once that has completed";
    case ACTIVITY_SUBPROCESS:
        return "nothing calls it";
    default:
        return "its scope never waits for it";
    }
}

/* Gives whether no activity is dead. */
static Answer report_dead(const Subject *subject, const Life *lives, const char *complaint,
                          Outcome *outcome)
{
    Findings *findings = outcome->findings;
    g_autoptr(GPtrArray) dead = g_ptr_array_new();
    bool all_known = true, any_dead = false;
    for (uint32_t i = 0; i < subject->process->activity_count; i++) {
        const Activity *activity = subject->process->activities[i];
        const Life life = lives[i];
        all_known &= life.runs != ANSWER_UNKNOWN;
        if (life.runs != ANSWER_NO)
            continue;
        if (life.visible)
            g_ptr_array_add(dead,
                            outcome_note_dead(outcome, activity_label(subject->arena, activity),
                                              activity->line));
        const Position position = subject_position(subject, activity);
        if (life.expected == ANSWER_YES && life.handler) {
            findings_add(findings, RULE_DEAD_HANDLER, SEVERITY_WARNING, position,
                         "%s can never run: %s", subject_describe(subject, activity),
                         why_handler_is_dead(activity));
        } else if (life_is_a_defect(life)) {
            findings_add(findings, RULE_DEAD_ACTIVITY, SEVERITY_ERROR, position, "%s %s",
                         subject_describe(subject, activity), complaint);
            any_dead = true;
        }
    }
    if (all_known)
        outcome->dead = g_steal_pointer(&dead);
    return any_dead ? ANSWER_NO : all_known ? ANSWER_YES : ANSWER_UNKNOWN;
}

static Verdict verdict_of(const Outcome *outcome, Answer all_live)
{
    return verdict_from(answer_and(answer_and(outcome->completes, outcome->proper), all_live));
}

/* Relaxed soundness of a process that may get stuck: each activity is on some run that ends. */
static Verdict check_relaxed(const Subject *subject, Budget *budget, Outcome *outcome)
{
    Subject useful = *subject;
    useful.firable = ARENA_NEW(subject->arena, Answer, subject->net->transition_count);
    search_relaxed(subject->net, useful.firable, SEARCH_STUBBORN, budget);
    outcome->methods |= METHOD_SEARCH;
    g_autofree Life *lives = lives_of(&useful);
    const Answer all_useful = report_dead(subject, lives, "is on no run that completes", outcome);
    const Answer can_complete = useful.firable[0];
    return verdict_from(answer_and(all_useful, can_complete));
}

void process_check(const Process *process, Semantics semantics, const CheckOptions *options,
                   Budget *budget, Outcome *outcome)
{
    process_check_rules(process, outcome->findings);
    g_autoptr(Subject) subject = subject_new(process, semantics, outcome->findings);
    if (subject == nullptr) {
        outcome->verdict = VERDICT_INVALID;
        return;
    }
    check_completion(subject, options, budget, outcome);
    subject_drop_spares(subject);
    if (options->relaxed && outcome->completes != ANSWER_YES) {
        outcome->verdict = check_relaxed(subject, budget, outcome);
    } else {
        g_autofree Life *lives = decide_lives(subject, options, outcome->completes == ANSWER_NO,
                                              budget, &outcome->methods);
        outcome->verdict =
            verdict_of(outcome, report_dead(subject, lives, "can never run", outcome));
    }
    report_hazards(subject, budget, outcome->findings);
}
