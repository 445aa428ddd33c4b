#include "analyze/process/hazards/steering.h"

#include "frontend/data.h"

struct Steering {
    bool *steered;   /* for each `if` and loop */
    Indices choices; /* the transitions on which one of those decides */
};

static bool is_preset(const Copy *copy, const bool *preset)
{
    const CopyEnd *from = &copy->from;
    if (from->element != nullptr && from->variable == nullptr &&
        condition_value(from->expression) != ANSWER_UNKNOWN)
        return true;
    bool reads = false;
    FOR_EACH (access, copy->accesses) {
        if (access.kind == ACCESS_READ && !preset[access.variable->index])
            return false;
        reads |= access.kind == ACCESS_READ;
    }
    return reads;
}

/* For each declaration: does a copy give it a constant, or a value computed from such variables? */
static bool *find_preset_variables(const Inquiry *inquiry)
{
    const Process *process = inquiry->subject->process;
    bool *preset = ARENA_NEW(inquiry->arena, bool, process->declarations.count);
    FOR_EACH (copy, process->copies) {
        if (!is_preset(copy, preset))
            continue;
        FOR_EACH (access, copy->accesses) {
            if (access.kind != ACCESS_READ)
                preset[access.variable->index] = true;
        }
    }
    return preset;
}

static bool reads_any(const Expression *expression, const bool *variables)
{
    const Accesses reads = expression == nullptr ? (Accesses){} : expression->reads;
    FOR_EACH (read, reads) {
        if (variables[read.variable->index] || read.variable->owner->kind == ACTIVITY_FOR_EACH)
            return true;
    }
    return false;
}

static const Activity *decider(const Activity *activity)
{
    return activity->kind == ACTIVITY_BRANCH ? activity->parent : activity;
}

/* Conditions in different places that hang together. */
static void mark_related(const Inquiry *inquiry, bool *steered)
{
    const Process *process = inquiry->subject->process;
    const Expression **conditions =
        ARENA_NEW(inquiry->arena, const Expression *, process->activity_count);
    const Activity **deciders =
        ARENA_NEW(inquiry->arena, const Activity *, process->activity_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < process->activity_count; i++) {
        conditions[count] = process->activities[i]->condition;
        deciders[count] = decider(process->activities[i]);
        count += conditions[count] != nullptr;
    }
    const ConditionGroups groups = conditions_relate(inquiry->arena, conditions, count);
    FOR_EACH (group, groups) {
        for (uint32_t m = 1; m < group.member_count; m++) {
            const Activity *first = deciders[group.members[0]], *other = deciders[group.members[m]];
            if (first != other)
                steered[first->index] = steered[other->index] = true;
        }
    }
}

/* The `if` that takes a branch here, or the loop that may not run at all; else nullptr. */
static const Step *chooser(const Meaning *meaning)
{
    const Step *step = meaning->step;
    if (meaning->event == EVENT_BRANCH)
        return step->parent;
    const bool may_not_run = (meaning->event == EVENT_LEAVE && step->kind == ACTIVITY_WHILE) ||
                             (meaning->event == EVENT_REPEAT && step->kind == ACTIVITY_FOR_EACH);
    return may_not_run ? step : nullptr;
}

static const Steering *steering_of(Inquiry *inquiry)
{
    if (inquiry->steering != nullptr)
        return inquiry->steering;
    const Subject *subject = inquiry->subject;
    const bool *preset = find_preset_variables(inquiry);
    Steering *steering = ARENA_NEW(inquiry->arena, Steering, 1);
    steering->steered = ARENA_NEW(inquiry->arena, bool, subject->process->activity_count);
    for (uint32_t i = 0; i < subject->process->activity_count; i++) {
        const Activity *activity = subject->process->activities[i];
        steering->steered[decider(activity)->index] |=
            reads_any(activity->condition, preset) ||
            (activity->counter != nullptr && reads_any(activity->counter->last, preset));
    }
    mark_related(inquiry, steering->steered);
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Step *step = chooser(&subject->meanings[t]);
        if (step != nullptr && steering->steered[step->activity->index])
            ARENA_PUSH(inquiry->arena, steering->choices, t);
    }
    return inquiry->steering = steering;
}

void obscure_ways_around(Inquiry *inquiry, Fact *fact)
{
    const Subject *subject = inquiry->subject;
    if (fact->needed.count == 0 || fact->sets.count == 0)
        return;
    const Indices choices = steering_of(inquiry)->choices;
    if (choices.count == 0 || !budget_spend(&inquiry->budget, choices.count))
        return;
    g_autofree bool *holds_setter = g_new0(bool, subject->plan->steps.count);
    FOR_EACH (t, fact->sets) {
        for (const Step *at = inquiry_step(inquiry, t); at != nullptr && !holds_setter[at->index];
             at = at->parent)
            holds_setter[at->index] = true;
    }
    FOR_EACH (t, choices) {
        const Meaning *meaning = &subject->meanings[t];
        const bool leads_there =
            meaning->event == EVENT_BRANCH && holds_setter[meaning->step->index];
        if (holds_setter[chooser(meaning)->index] && !leads_there)
            ARENA_PUSH(inquiry->arena, fact->obscures, t);
    }
}

static bool is_steered_into(Inquiry *inquiry, const Step *step)
{
    for (; step->parent != nullptr; step = step->parent) {
        if (step->kind == ACTIVITY_BRANCH &&
            steering_of(inquiry)->steered[step->parent->activity->index])
            return true;
    }
    return false;
}

void trust_steered_guards(Inquiry *inquiry, Fact *fact)
{
    uint32_t kept = 0;
    FOR_EACH (question, fact->needed) {
        const Step *step = inquiry_step(inquiry, question.transition);
        if (fact->sets.count == 0 ||
            !is_steered_into(inquiry, step->parent != nullptr ? step->parent : step))
            fact->needed.items[kept++] = question;
    }
    fact->needed.count = kept;
}
