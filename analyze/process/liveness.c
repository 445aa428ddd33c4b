#include "analyze/process/liveness.h"

#include "analyze/process/fragments.h"

/* What the last search may cost once the verdict stands: a few seconds. */
enum { DETAIL_WORK = 500'000'000 };

static bool is_visible(const Activity *activity)
{
    const ActivityKind kind = activity->kind;
    const bool basic =
        kind < ACTIVITY_SEQUENCE && kind != ACTIVITY_COMPENSATE && kind != ACTIVITY_CALL;
    return !activity->implicit &&
           (basic || kind == ACTIVITY_ON_MESSAGE || kind == ACTIVITY_ON_ALARM);
}

static bool is_handler(const Activity *activity)
{
    const Activity *scope = activity->parent;
    return scope != nullptr && scope->kind == ACTIVITY_SCOPE && scope->body != activity;
}

/* The step that has run if the transition fires, or nullptr. */
static const Step *witnessed(const Subject *subject, Transition t)
{
    const Meaning meaning = subject->meanings[t];
    const bool starts_handler = meaning.event == EVENT_HANDLE && !meaning.step->implicit;
    return starts_handler || subject->net->transitions[t].label != nullptr ? meaning.step : nullptr;
}

static void note_steps(const Subject *subject, Life *lives, const Answer *step_runs)
{
    const Steps steps = subject->plan->steps;
    g_autofree Answer *expected = g_new(Answer, steps.count);
    FOR_EACH (step, steps) {
        const Answer around = step->parent == nullptr ? ANSWER_YES : expected[step->parent->index];
        const bool handler =
            !step->implicit && (step_is_handler(step) || step_is_event_handler(step));
        expected[step->index] = handler ? answer_and(around, step_runs[step->index]) : around;
        Life *life = &lives[step->activity->index];
        life->runs = answer_or(life->runs, step_runs[step->index]);
        life->visible |= step->kind == ACTIVITY_EXTENSION;
        if (!step->implicit)
            life->expected = answer_or(life->expected, around);
        if (step->activity->kind == ACTIVITY_CALL && step->activity->target != nullptr)
            lives[step->activity->target->index].runs = ANSWER_YES;
    }
}

Life *lives_of(const Subject *subject)
{
    const Process *process = subject->process;
    Life *lives = g_new(Life, process->activity_count);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        lives[i] = (Life){ANSWER_NO, is_visible(activity), is_handler(activity),
                          answer_of(activity->kind == ACTIVITY_SUBPROCESS)};
    }
    g_autofree Answer *step_runs = g_new(Answer, subject->plan->steps.count);
    for (uint32_t i = 0; i < subject->plan->steps.count; i++)
        step_runs[i] = ANSWER_NO;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Step *step = witnessed(subject, t);
        if (step != nullptr)
            step_runs[step->index] = answer_or(step_runs[step->index], subject->firable[t]);
    }
    note_steps(subject, lives, step_runs);
    return lives;
}

/* One transition of an activity is enough. Those on which it fails are harder to reach, and get
 * their turn only with `failing`. nullptr if there is nothing to ask. */
static bool *open_questions(const Subject *subject, bool failing)
{
    g_autofree Life *lives = lives_of(subject);
    g_autofree bool *wanted = g_new0(bool, subject->net->transition_count);
    bool any = false;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Step *step = witnessed(subject, t);
        wanted[t] = step != nullptr && subject->firable[t] == ANSWER_UNKNOWN &&
                    lives[step->activity->index].runs == ANSWER_UNKNOWN &&
                    (failing || subject->meanings[t].event != EVENT_FAIL);
        any |= wanted[t];
    }
    return any ? g_steal_pointer(&wanted) : nullptr;
}

static bool has_dead_activity(const Subject *subject)
{
    g_autofree Life *lives = lives_of(subject);
    for (uint32_t i = 0; i < subject->process->activity_count; i++) {
        if (life_is_a_defect(lives[i]))
            return true;
    }
    return false;
}

Life *decide_lives(Subject *subject, const CheckOptions *options, bool unsound, Budget *budget,
                   Methods *used)
{
    const bool plain = options->method == METHOD_SEARCH;
    g_autofree bool *likely = plain ? nullptr : open_questions(subject, false);
    if (likely != nullptr) {
        search_walks(subject->net, likely, subject->firable, nullptr, budget);
        *used |= METHOD_RANDOM_RUNS;
    }
    g_autofree bool *unreached = plain ? nullptr : open_questions(subject, true);
    if (unreached != nullptr) {
        refute_in_fragments(subject, unreached, budget);
        *used |= METHOD_SEARCH;
    }
    g_autofree bool *rest = open_questions(subject, true);
    if (rest != nullptr) {
        Budget brief = budget_share(budget, DETAIL_WORK);
        const bool stands = !plain && (unsound || has_dead_activity(subject));
        search_firable(subject->net, rest, subject->firable, plain ? SEARCH_FULL : SEARCH_STUBBORN,
                       stands ? &brief : budget);
        *used |= METHOD_SEARCH;
    }
    return lives_of(subject);
}
