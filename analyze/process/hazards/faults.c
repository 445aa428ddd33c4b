/* Faults that the process does not reckon with: a failed join, and any that no handler catches. */
#include "analyze/process/hazards/inquiry.h"
#include "analyze/process/trace.h"
#include "frontend/vocabulary.h"

static bool escapes_from(const Step *step, const Signal *signal);

/* A default handler compensates and rethrows, which is no handling. */
static bool escapes_region(const Step *region, const Step *from, const Signal *signal)
{
    FOR_EACH (route, region->routes) {
        const bool passes = route.handler == nullptr || route.handler->implicit;
        if (route.signal == signal && passes && route.as->kind == SIGNAL_FAULT &&
            escapes_from(from, route.as))
            return true;
    }
    return false;
}

/* Can a fault that the step raises leave the process? The process's own handlers end it abnormally
 * anyway, and a fault there is meant for whoever started it. */
static bool escapes_from(const Step *step, const Signal *signal)
{
    for (; step->parent != nullptr; step = step->parent) {
        const Step *around = step->parent;
        if (step_is_handler(around))
            return step_is_fault_handler(around) && around->parent->parent != nullptr &&
                   escapes_region(around, around->parent, signal);
        if (around->scope != nullptr)
            return escapes_region(around, around, signal);
    }
    return true;
}

static bool is_named(const Signal *signal)
{
    return signal->kind == SIGNAL_FAULT && signal->faults.items[0]->name.local != nullptr;
}

static Witness reach(Inquiry *inquiry, Rule rule, Transition t)
{
    Question question = {t, NO_NODE, nullptr};
    return find_witness(inquiry, rule, nullptr, (Questions){&question, 1}, RELY_ON_LIKELY);
}

/* Oracle undoes the transaction when this fault leaves the process. */
static bool is_rollback(const Activity *activity)
{
    return activity->kind == ACTIVITY_THROW &&
           qname_equal(activity->fault->name, (QName){ORACLE_SPACE, "rollback"});
}

static bool may_go_uncaught(const Meaning *meaning)
{
    if (meaning->signal == nullptr || meaning->signal->kind != SIGNAL_FAULT ||
        meaning->step->implicit || is_rollback(meaning->step->activity))
        return false;
    const bool declared = meaning->event == EVENT_FAIL && meaning->step->kind == ACTIVITY_INVOKE &&
                          meaning->step->activity->message->fault_count > 0;
    return (meaning->event == EVENT_RAISE || declared) &&
           escapes_from(meaning->step, meaning->signal);
}

static bool report_uncaught(Inquiry *inquiry, Transition t)
{
    g_auto(Witness) witness = reach(inquiry, RULE_UNCAUGHT_FAULT, t);
    if (witness.run == nullptr)
        return false;
    const Activity *activity = inquiry_step(inquiry, t)->activity;
    const Hazard hazard = {RULE_UNCAUGHT_FAULT, SEVERITY_WARNING, activity,
                           "add a catch or a catchAll to a scope around it", nullptr};
    const char *name = fault_raised(inquiry->subject, witness.run, witness.run->len,
                                    &inquiry->subject->meanings[t]);
    report_witness(inquiry, &witness, hazard, "%s can raise %s, which no handler catches",
                   describe(inquiry, activity),
                   name == nullptr ? "a fault"
                                   : arena_printf(inquiry->arena, "the fault '%s'", name));
    return true;
}

/* A catch that names joinFailure shows that the failure is meant. */
static bool is_unexpected_join_failure(const Meaning *meaning)
{
    if (meaning->event != EVENT_JOIN_FALSE || meaning->signal == nullptr)
        return false;
    return !is_named(meaning->signal) || escapes_from(meaning->step, meaning->signal);
}

static bool report_join_failure(Inquiry *inquiry, Transition t)
{
    g_auto(Witness) witness = reach(inquiry, RULE_JOIN_FAILURE, t);
    if (witness.run == nullptr)
        return false;
    const Activity *activity = inquiry_step(inquiry, t)->activity;
    const Hazard hazard = {RULE_JOIN_FAILURE, SEVERITY_WARNING, activity,
                           "set suppressJoinFailure=\"yes\" if the activity is meant to be skipped",
                           nullptr};
    report_witness(inquiry, &witness, hazard,
                   "the join condition of %s can be false, which raises joinFailure",
                   describe(inquiry, activity));
    return true;
}

void find_fault_hazards(Inquiry *inquiry)
{
    const Subject *subject = inquiry->subject;
    bool *uncaught = ARENA_NEW(inquiry->arena, bool, subject->process->activity_count);
    bool *failing = ARENA_NEW(inquiry->arena, bool, subject->process->activity_count);
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Meaning *meaning = &subject->meanings[t];
        if (!inquiry_may_fire(inquiry, t) || meaning->step == nullptr)
            continue;
        const uint32_t at = meaning->step->activity->index;
        if (is_unexpected_join_failure(meaning))
            failing[at] = failing[at] || report_join_failure(inquiry, t);
        else if (may_go_uncaught(meaning))
            uncaught[at] = uncaught[at] || report_uncaught(inquiry, t);
    }
}
