#include "analyze/process/hazards/reliance.h"

#include "frontend/data.h"

#include <string.h>

/* A hazard of its own, which is reported where it can happen and so is not assumed elsewhere. */
static bool has_a_rule(const Fault *fault)
{
    static const char *const names[] = {"uninitializedVariable", "missingReply", nullptr};
    return fault_is_standard(fault->name) && g_strv_contains(names, fault->name.local);
}

static bool is_unnamed(const Fault *fault)
{
    return fault->name.local == nullptr && !fault->has_data;
}

/* XPath's own functions and paths give an empty value where there is nothing to find. */
static bool can_fail_to_evaluate(const XPath *node)
{
    if (node->kind != XPATH_CALL || xpath_calls(node, "getLinkStatus"))
        return false;
    return xpath_calls(node, "getVariableData") ? node->count > 2
                                                : strchr(node->text, ':') != nullptr;
}

static bool can_fail(const Expression *expression)
{
    return expression != nullptr && (expression->tree == nullptr || !expression->xpath_1 ||
                                     xpath_find(expression->tree, can_fail_to_evaluate) != nullptr);
}

/* A copy needs exactly one node. */
static bool can_fail_to_select(const CopyEnd *from)
{
    if (from->expression != nullptr)
        return can_fail(from->expression) || from->expression->tree->kind >= XPATH_FILTER;
    return from->query != nullptr || from->property.local != nullptr;
}

static bool is_fallible(const Activity *activity)
{
    switch (activity->kind) {
    case ACTIVITY_ASSIGN:
        return activity->writes_unknown ||
               g_strcmp0(xml_attribute(activity->element, "validate"), "yes") == 0;
    case ACTIVITY_WAIT:
    case ACTIVITY_ON_ALARM:
        return activity->accesses.count > 0;
    case ACTIVITY_INVOKE:
    case ACTIVITY_EXTENSION:
    case ACTIVITY_OPAQUE:
    case ACTIVITY_VALIDATE:
    case ACTIVITY_FOR_EACH:
        return true;
    default:
        return can_fail(activity->condition);
    }
}

void survey_failures(Inquiry *inquiry)
{
    const Process *process = inquiry->subject->process;
    bool *fallible = ARENA_NEW(inquiry->arena, bool, process->activity_count);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        fallible[activity->kind == ACTIVITY_BRANCH ? activity->parent->index : i] |=
            is_fallible(activity);
        if (activity->kind == ACTIVITY_THROW && activity->fault->name.local != nullptr)
            g_hash_table_add(inquiry->thrown, (char *)activity->fault->name.local);
    }
    FOR_EACH (copy, process->copies)
        fallible[copy->activity->index] |= can_fail_to_select(&copy->from);
    inquiry->fallible = fallible;
    inquiry->doomed = ARENA_NEW(inquiry->arena, bool, inquiry->subject->plan->steps.count);
}

/* Does it come from a throw of the process, and by the WSDL not from this partner? */
static bool is_home_made(const Inquiry *inquiry, const Activity *activity, const Fault *fault)
{
    if (activity->kind != ACTIVITY_INVOKE || activity->message->definition == nullptr ||
        fault->name.local == nullptr)
        return false;
    for (uint32_t i = 0; i < activity->message->fault_count; i++) {
        if (qname_equal(activity->message->faults[i].name, fault->name))
            return false;
    }
    return g_hash_table_contains(inquiry->thrown, fault->name.local);
}

bool may_rely_on(const Inquiry *inquiry, Transition transition, Reliance reliance)
{
    const Meaning meaning = inquiry->subject->meanings[transition];
    if (meaning.event != EVENT_FAIL)
        return meaning.event != EVENT_PERFORM || !inquiry->doomed[meaning.step->index];
    if (reliance == RELY_ON_ALL || inquiry->doomed[meaning.step->index])
        return true;
    if (reliance == RELY_ON_NONE || !inquiry->fallible[meaning.step->activity->index])
        return false;
    const ActivityKind kind = meaning.step->kind;
    const bool any =
        reliance == RELY_ON_ANY || kind == ACTIVITY_INVOKE || kind == ACTIVITY_EXTENSION;
    FOR_EACH (fault, meaning.signal->faults) {
        if (is_unnamed(fault)
                ? any
                : !has_a_rule(fault) && !is_home_made(inquiry, meaning.step->activity, fault))
            return true;
    }
    return any && meaning.signal->kind == SIGNAL_EXIT;
}

void doom_step(Inquiry *inquiry, const Step *step, const char *name)
{
    FOR_EACH (signal, step->action_raises) {
        FOR_EACH (fault, signal->faults)
            inquiry->doomed[step->index] |=
                (is_unnamed(fault) && step->kind == ACTIVITY_ASSIGN) ||
                qname_equal(fault->name, (QName){BPEL_FAULT_SPACE, name});
    }
}
