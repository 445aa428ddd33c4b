/* Variables, partner links, correlation sets and message exchanges; the data types of faults. */
#include "frontend/reader/reader.h"

#include <stdlib.h>

static const struct {
    const char *list, *item;
    DeclarationKind kind;
} LISTS[] = {
    {"variables", "variable", DECLARED_VARIABLE},
    {"containers", "container", DECLARED_VARIABLE},
    {"partnerLinks", "partnerLink", DECLARED_PARTNER_LINK},
    {"partners", "partner", DECLARED_PARTNER_LINK},
    {"correlationSets", "correlationSet", DECLARED_CORRELATION_SET},
    {"messageExchanges", "messageExchange", DECLARED_MESSAGE_EXCHANGE},
};

static Declaration *declare(Reader *r, const Activity *owner, DeclarationKind kind,
                            const XmlElement *element, const char *name)
{
    Declaration *declaration = ARENA_NEW(r->arena, Declaration, 1);
    *declaration = (Declaration){
        .kind = kind,
        .index = r->declarations->len,
        .name = name,
        .element = element,
        .owner = owner,
        .implicit = owner->kind != ACTIVITY_SCOPE,
    };
    g_ptr_array_add(r->declarations, declaration);
    return declaration;
}

static void read_type(Reader *r, Declaration *variable, const char *message_type,
                      const char *element)
{
    variable->message_type = xml_qname_attribute(r->arena, variable->element, message_type);
    variable->element_type = xml_qname_attribute(r->arena, variable->element, element);
    variable->type = xml_qname_attribute(r->arena, variable->element, "type");
    variable->message = imports_find(&r->process->imports, DEFINED_MESSAGE, variable->message_type);
}

static void declare_list(Reader *r, Activity *scope, const XmlElement *list, const char *item,
                         DeclarationKind kind)
{
    FOR_ELEMENTS (element, list) {
        /* In 1.1 a partner only groups partner links. */
        if (!xml_is(element, item) ||
            (xml_is(element, "partner") && xml_attribute(element, "serviceLinkType") == nullptr))
            continue;
        Declaration *declaration =
            declare(r, scope, kind, element, required_attribute(r, element, "name"));
        if (kind == DECLARED_VARIABLE) {
            read_type(r, declaration, "messageType", "element");
            declaration->external = xml_qualified_attribute(element, "relates-to") != nullptr ||
                                    variable_is_json(declaration);
            scope->initializes |= xml_child(element, "from") != nullptr;
        }
    }
}

static void declare_lists(Reader *r, Activity *scope)
{
    FOR_ELEMENTS (list, scope->element)
        for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++)
            if (xml_is(list, LISTS[i].list))
                declare_list(r, scope, list, LISTS[i].item, LISTS[i].kind);
}

/* Without a type it names a variable from outside, as in 1.1. */
static void declare_fault_variable(Reader *r, const Activity *catch)
{
    const XmlElement *element = catch->element;
    const char *name = variable_attribute(element, VARIABLE_FAULT);
    bool is_typed =
        xml_attribute(element, "faultMessageType") || xml_attribute(element, "faultElement");
    if (name != nullptr &&
        (is_typed || declaration_find(catch, DECLARED_VARIABLE, name) == nullptr))
        read_type(r, declare(r, catch, DECLARED_VARIABLE, element, name), "faultMessageType",
                  "faultElement");
}

static void declare_event_variables(Reader *r, const Activity *event)
{
    const char *name = variable_attribute(event->element, VARIABLE_PLAIN);
    if (name != nullptr)
        read_type(r, declare(r, event, DECLARED_VARIABLE, event->element, name), "messageType",
                  "element");
    const XmlElement *parts = xml_child(event->element, "fromParts");
    FOR_ELEMENTS (part, parts != nullptr ? parts : event->element)
        if (xml_is(part, "fromPart"))
            declare(r, event, DECLARED_VARIABLE, part, required_attribute(r, part, "toVariable"));
}

static void declare_counter(Reader *r, const Activity *loop)
{
    const char *name =
        xml_attribute(loop->element, loop->counter->first ? "counterName" : "indexVariable");
    if (name != nullptr)
        declare(r, loop, DECLARED_VARIABLE, loop->element, name)->type =
            (QName){XSD_SPACE, "unsignedInt"};
}

static void type_fault(Reader *r, Activity *activity)
{
    const char *name = variable_attribute(activity->element, VARIABLE_FAULT);
    if (name == nullptr)
        return;
    Fault fault = *activity->fault;
    fault.has_data = true;
    const Declaration *variable = declaration_find(activity, DECLARED_VARIABLE, name);
    if (variable != nullptr) {
        fault.message_type = variable->message_type;
        bool is_thrown_message = activity->kind == ACTIVITY_THROW && variable->message != nullptr;
        fault.element =
            is_thrown_message ? message_element(variable->message) : variable->element_type;
    }
    activity->fault = arena_copy(r->arena, &fault, sizeof fault);
}

static void declare_all(Reader *r, Activity *activity)
{
    guint first = r->declarations->len;
    if (activity->kind == ACTIVITY_SCOPE && !scope_as_written(activity)->implicit)
        declare_lists(r, activity);
    else if (activity->kind == ACTIVITY_CATCH)
        declare_fault_variable(r, activity);
    else if (activity->kind == ACTIVITY_ON_MESSAGE && xml_is(activity->element, "onEvent"))
        declare_event_variables(r, activity);
    else if (activity->kind == ACTIVITY_FOR_EACH)
        declare_counter(r, activity);

    uint32_t count = r->declarations->len - first;
    if (count == 0)
        return;
    const Declaration **items =
        arena_copy(r->arena, r->declarations->pdata + first, count * sizeof(void *));
    qsort(items, count, sizeof(void *), declaration_compare);
    activity->declarations = (Declarations){items, count};
}

void read_declarations(Reader *r)
{
    for (uint32_t i = 0; i < r->activities->len; i++) {
        Activity *activity = reader_activity(r, i);
        declare_all(r, activity);
        if (activity->kind == ACTIVITY_CATCH || activity->kind == ACTIVITY_THROW)
            type_fault(r, activity);
    }
}
