#include "analyze/process/hazards/steering.h"

#include "frontend/data.h"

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

/* For each `if` and loop. */
static const bool *steered_activities(Inquiry *inquiry)
{
    if (inquiry->steered != nullptr)
        return inquiry->steered;
    const Process *process = inquiry->subject->process;
    const bool *preset = find_preset_variables(inquiry);
    bool *steered = ARENA_NEW(inquiry->arena, bool, process->activity_count);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        steered[decider(activity)->index] |=
            reads_any(activity->condition, preset) ||
            (activity->counter != nullptr && reads_any(activity->counter->last, preset));
    }
    mark_related(inquiry, steered);
    return inquiry->steered = steered;
}

static bool avoids(Meaning meaning, const bool *steered, const bool *holds_setter)
{
    const Step *step = meaning.step;
    if (meaning.event == EVENT_BRANCH)
        return steered[step->parent->activity->index] && holds_setter[step->parent->index] &&
               !holds_setter[step->index];
    const bool may_not_run = (meaning.event == EVENT_LEAVE && step->kind == ACTIVITY_WHILE) ||
                             (meaning.event == EVENT_REPEAT && step->kind == ACTIVITY_FOR_EACH);
    return may_not_run && steered[step->activity->index] && holds_setter[step->index];
}

void obscure_ways_around(Inquiry *inquiry, Fact *fact)
{
    const Subject *subject = inquiry->subject;
    if (fact->needed.count == 0 || fact->sets.count == 0 || inquiry_is_spent(inquiry))
        return;
    const bool *steered = steered_activities(inquiry);
    g_autofree bool *holds_setter = g_new0(bool, subject->plan->steps.count);
    FOR_EACH (t, fact->sets) {
        for (const Step *at = inquiry_step(inquiry, t); at != nullptr && !holds_setter[at->index];
             at = at->parent)
            holds_setter[at->index] = true;
    }
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        if (avoids(subject->meanings[t], steered, holds_setter))
            ARENA_PUSH(inquiry->arena, fact->obscures, t);
    }
}

static bool is_steered_into(Inquiry *inquiry, const Step *step)
{
    for (; step->parent != nullptr; step = step->parent) {
        if (step->kind == ACTIVITY_BRANCH &&
            steered_activities(inquiry)[step->parent->activity->index])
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
