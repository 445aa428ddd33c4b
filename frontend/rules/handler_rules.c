/* Rules on scopes, their handlers, and the activities that belong in those. */
#include "frontend/rules/checker.h"

#include <string.h>

static const char *or_empty(const char *text)
{
    return text != nullptr ? text : "";
}

static void check_catch(Checker *c, const Activity *catch)
{
    const XmlElement *element = catch->element;
    const Fault *fault = catch->fault;
    if (catch->exit_on_standard_fault && fault_is_standard(fault->name) &&
        strcmp(fault->name.local, "joinFailure") != 0)
        REPORT(c, RULE_SA00003, catch, "%s ends the process here, so this catch never runs",
               fault->name.local);

    int types = has_attribute(element, "faultMessageType") + has_attribute(element, "faultElement");
    if (types != has_attribute(element, "faultVariable"))
        REPORT(c, RULE_SA00081, catch, "the catch has %s",
               types == 0                                ? "a fault variable without a type"
               : has_attribute(element, "faultVariable") ? "two types for its fault variable"
                                                         : "a type, but no fault variable");

    if (catch == catch->parent->first_child && catch->next == catch->parent->body)
        return;
    QName message = fault->has_data ? fault->message_type
                                    : xml_qname_attribute(c->arena, element, "faultMessageType");
    QName data =
        fault->has_data ? fault->element : xml_qname_attribute(c->arena, element, "faultElement");
    const XmlElement *first =
        seen_before(c, element, "catch %u %d {%s}%s {%s}%s {%s}%s", catch->parent->index,
                    fault->has_data, fault->name.space, or_empty(fault->name.local), message.space,
                    or_empty(message.local), data.space, or_empty(data.local));
    if (first != nullptr)
        REPORT(c, RULE_SA00093, catch, "the catch at line %u is for the same fault", first->line);
}

/* A subprocess may be called from any handler. */
static bool is_in_subprocess(const Activity *activity)
{
    while (activity != nullptr && activity->kind != ACTIVITY_SUBPROCESS)
        activity = activity->parent;
    return activity != nullptr;
}

static void check_rethrow(Checker *c, const Activity *rethrow)
{
    const Activity *handler = rethrow->handler;
    while (handler != nullptr && !activity_is_fault_handler(handler))
        handler = handler->handler;
    if (handler == nullptr && !is_in_subprocess(rethrow))
        REPORT(c, RULE_SA00006, rethrow, "outside a fault handler there is no fault to rethrow");
}

static bool holds_handler(const Process *process, const Activity *scope)
{
    for (uint32_t i = scope->index; i < scope->end; i++)
        if (activity_is_handler(process->activities[i]))
            return true;
    return false;
}

static void check_lost_target(Checker *c, const Activity *compensate, GHashTable *named)
{
    const char *name = compensate->target_name;
    const Activity *namesake = g_hash_table_lookup(named, name);
    if (namesake != nullptr && namesake->scope == compensate->handler->parent &&
        !activity_is_in_own_handler(namesake)) {
        REPORT(c, RULE_SA00078, compensate, "%s at line %u has no handler", describe(c, namesake),
               namesake->line);
        return;
    }
    REPORT(c, RULE_SA00077, compensate, "the scope of this handler has no child scope '%s'", name);
    if (namesake == nullptr && name[0] != '\0')
        REPORT(c, RULE_SA00078, compensate, "no scope or invoke is named '%s'", name);
}

static void check_compensate(Checker *c, const Activity *compensate, GHashTable *named)
{
    const Activity *target = compensate->target;
    if (compensate->handler == nullptr) {
        if (!is_in_subprocess(compensate))
            REPORT(c, xml_is(compensate->element, "compensateScope") ? RULE_SA00007 : RULE_SA00008,
                   compensate, "%s stands in no fault, compensation or termination handler",
                   compensate->tag);
    } else if (target != nullptr && !holds_handler(c->process, target)) {
        REPORT(c, RULE_SA00078, compensate, "%s at line %u has no handler, nor has any scope in it",
               describe(c, target), target->line);
    } else if (target == nullptr && compensate->target_name != nullptr &&
               compensate->target_name[0] != '#') {
        check_lost_target(c, compensate, named);
    }
}

static void check_lists(Checker *c, const XmlElement *scope)
{
    FOR_ELEMENTS (list, scope) {
        bool of_faults = xml_is(list, "faultHandlers");
        bool is_empty = of_faults || xml_is(list, "eventHandlers");
        for (const XmlElement *child = list->first_child; is_empty && child != nullptr;
             child = child->next)
            is_empty = tag_of(c->process->root->element, child).role != ROLE_PART;
        if (is_empty)
            REPORT(c, of_faults ? RULE_SA00080 : RULE_SA00083, list, "<%s> holds no handler",
                   list->name.local);
    }
}

static void check_scope(Checker *c, const Activity *scope)
{
    if (scope_as_written(scope)->implicit)
        return;
    check_lists(c, scope->element);
    const Activity *outer = scope->isolated ? scope->scope : nullptr;
    while (outer != nullptr && !outer->isolated)
        outer = outer->scope;
    if (outer != nullptr)
        REPORT(c, RULE_SA00091, scope, "this isolated scope is inside that at line %u",
               outer->line);

    const XmlElement *first =
        scope->name && scope->scope
            ? seen_before(c, scope->element, "scope %u %s", scope->scope->index, scope->name)
            : nullptr;
    if (first != nullptr)
        REPORT(c, RULE_SA00092, scope, "the scope at line %u is also named '%s'", first->line,
               scope->name);
}

/* The first of each name. */
static GHashTable *scopes_and_invokes_by_name(const Process *process)
{
    GHashTable *named = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = process->activity_count; i-- > 0;) {
        const Activity *activity = process->activities[i];
        if (activity->name != nullptr &&
            (activity->kind == ACTIVITY_SCOPE || activity->kind == ACTIVITY_INVOKE))
            g_hash_table_insert(named, (void *)activity->name, (void *)activity);
    }
    return named;
}

void check_handlers(Checker *c)
{
    g_autoptr(GHashTable) named = scopes_and_invokes_by_name(c->process);
    FOR_ACTIVITIES (activity, c->process) {
        if (activity->kind == ACTIVITY_SCOPE)
            check_scope(c, activity);
        else if (activity->kind == ACTIVITY_CATCH)
            check_catch(c, activity);
        else if (activity->kind == ACTIVITY_RETHROW)
            check_rethrow(c, activity);
        else if (activity->kind == ACTIVITY_COMPENSATE)
            check_compensate(c, activity, named);
        else if (activity->kind == ACTIVITY_COMPENSATION_HANDLER &&
                 activity_is_in_own_handler(activity->parent))
            REPORT(c, RULE_SA00079, activity,
                   "nothing can compensate the outermost scope of the %s at line %u",
                   activity->parent->handler->tag, activity->parent->handler->line);
    }
}
