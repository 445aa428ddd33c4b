/* Rules on one receive, reply, invoke or message event. */
#include "frontend/rules/checker.h"

#include <string.h>

/* How an activity holds one of its messages. */
typedef struct {
    const char *tag;
    bool inbound;
    VariableAttribute attribute;
    Rule both, misfit;
} Carrier;

static const Carrier CARRIERS[] = {
    {"invoke", false, VARIABLE_INPUT, RULE_SA00051, RULE_SA00048},
    {"invoke", true, VARIABLE_OUTPUT, RULE_SA00052, RULE_SA00048},
    {"receive", true, VARIABLE_PLAIN, RULE_SA00055, RULE_SA00058},
    {"reply", false, VARIABLE_PLAIN, RULE_SA00059, RULE_SA00058},
    {"onMessage", true, VARIABLE_PLAIN, RULE_SA00063, RULE_SA00058},
    {"onEvent", true, VARIABLE_PLAIN, RULE_SA00085, RULE_SA00087},
};

static bool is_on_event(const Activity *activity)
{
    return xml_is(activity->element, "onEvent");
}

static bool is_declared_for(const Activity *event, const Declaration *declaration)
{
    return is_on_event(event) && declaration != nullptr && declaration->owner == event->body;
}

static void check_partner(Checker *c, const Activity *activity)
{
    const Message *message = activity->message;
    const XmlElement *element = activity->element;
    Rule undefined = rule_applies(c, RULE_SA00010) ? RULE_SA00010 : RULE_UNDECLARED_NAME;
    bool by_event_rule = is_on_event(activity) && rule_applies(c, RULE_SA00084);
    if (message->partner == nullptr) {
        Rule rule = by_event_rule ? RULE_SA00084 : undefined;
        if (message->partner_link[0] != '\0' &&
            seen_before(c, element, "partner %d %s", rule, message->partner_link) == nullptr)
            REPORT(c, rule, activity, "partner link '%s' is not declared here",
                   message->partner_link)
                ->hint = "declare it, or correct the name";
        return;
    }
    if (partner_is_rest(message->partner))
        return;
    const char *role = role_attribute(activity);
    if (!has_attribute(message->partner->element, role) &&
        seen_before(c, element, "%s %u", role, message->partner->index) == nullptr)
        REPORT(c, by_event_rule ? RULE_SA00084 : RULE_UNDECLARED_NAME, activity,
               "partner link '%s' has no %s", message->partner_link, role);
    if (c->process->imports.count == 0)
        return;

    QName implied = partner_port_type(c->arena, &c->process->imports, message->partner, activity);
    QName stated = xml_qname_attribute(c->arena, element, "portType");
    if (implied.local != nullptr && stated.local != nullptr && stated.local[0] != '#' &&
        !qname_equal(implied, stated))
        REPORT(c, RULE_SA00005, activity, "the portType is {%s}%s, but the %s of '%s' has {%s}%s",
               stated.space, stated.local, role, message->partner_link, implied.space,
               implied.local);
    else if (message->port_type != nullptr && message->definition == nullptr &&
             message->operation[0] != '\0')
        REPORT(c, is_declared_for(activity, message->partner) ? RULE_SA00084 : undefined, activity,
               "port type '%s' has no operation '%s'", message->port_type->name.local,
               message->operation);
}

static void check_fit(Checker *c, const Activity *activity, const Carrier *carrier,
                      const Declaration *variable, const Definition *message)
{
    if (variable_type_count(variable) == 0 || qname_equal(variable->message_type, message->name) ||
        qname_equal(variable->element_type, message_element(message)))
        return;
    REPORT(c, carrier->misfit, activity,
           "variable '%s' does not have the type of the message, {%s}%s", variable->name,
           message->name.space, message->name.local);
}

static void check_part_list(Checker *c, const XmlElement *list, bool inbound,
                            const Definition *message)
{
    g_autofree bool *given = g_new0(bool, message->part_count + 1);
    bool has_stray = false;
    FOR_ELEMENTS (item, list) {
        const char *name = xml_attribute(item, "part");
        const Part *part = message_part(message, name);
        if (part != nullptr) {
            given[part - message->parts] = true;
        } else if (name != nullptr && name[0] != '#') {
            REPORT(c, inbound ? RULE_SA00053 : RULE_SA00054, item, "message '%s' has no part '%s'",
                   message->name.local, name);
            has_stray = true;
        }
    }
    for (uint32_t i = 0; i < message->part_count && !inbound && !has_stray; i++)
        if (!given[i])
            REPORT(c, RULE_SA00050, list, "part '%s' of message '%s' gets no value",
                   message->parts[i].name, message->name.local);
}

/* IBM's engine takes the variables from <input> and <output>. */
static bool has_vendor_variables(const XmlElement *element)
{
    return xml_child(element, "input") != nullptr || xml_child(element, "output") != nullptr;
}

static void check_carrier(Checker *c, const Activity *activity, const Carrier *carrier)
{
    const XmlElement *element = activity->element;
    const char *name = variable_attribute(element, carrier->attribute);
    const char *list_name = carrier->inbound ? "fromParts" : "toParts";
    const XmlElement *list = xml_child(element, list_name);
    if (list != nullptr && (name != nullptr || has_attribute(element, "messageType") ||
                            has_attribute(element, "element")))
        REPORT(c, carrier->both, activity, "%s has both %s and a variable%s", describe(c, activity),
               list_name, name != nullptr ? "" : "'s type");
    else if (is_on_event(activity) && name != nullptr &&
             has_attribute(element, "messageType") == has_attribute(element, "element"))
        REPORT(c, RULE_SA00090, activity,
               "variable '%s' has not exactly one of messageType and element", name);
    if (activity->message->definition == nullptr)
        return;

    QName type = carrier->inbound ? activity->message->inbound : activity->message->outbound;
    if (carrier->attribute == VARIABLE_OUTPUT && type.local == nullptr &&
        (name != nullptr || list != nullptr))
        REPORT(c, RULE_SA00047, activity, "operation '%s' is one-way, so nothing comes back",
               activity->message->operation);
    const Definition *message = require_definition(c, element, DEFINED_MESSAGE, type);
    if (message == nullptr)
        return;
    const Declaration *variable = declaration_find(activity, DECLARED_VARIABLE, name);
    if (variable != nullptr)
        check_fit(c, activity, carrier, variable, message);
    if (list != nullptr && message->part_count == 0)
        REPORT(c, RULE_SA00047, list, "message '%s' has no parts for %s", message->name.local,
               list_name);
    else if (list != nullptr)
        check_part_list(c, list, carrier->inbound, message);
    else if (name == nullptr && message->part_count > 0 && !has_vendor_variables(element))
        REPORT(c, RULE_SA00047, activity, "%s has neither a variable nor %s for message '%s'",
               describe(c, activity), list_name, message->name.local);
}

static void check_aliases(Checker *c, const Activity *activity, const Correlation *correlation,
                          QName type)
{
    const Imports *imports = &c->process->imports;
    const Definition *message =
        imports->has_all_wsdl ? imports_find(imports, DEFINED_MESSAGE, type) : nullptr;
    if (message == nullptr)
        return;
    Definition types = {.message_type = type, .element_type = message_element(message)};
    for (const QName *property = set_properties(c, correlation->set); property->local; property++) {
        const Definition *alias = imports_find_alias(imports, *property, &types);
        if ((alias != nullptr && !alias_is_broken(imports, alias)) ||
            imports_find(imports, DEFINED_PROPERTY, *property) == nullptr ||
            seen_before(c, correlation->element, "alias %p %s %s", (const void *)message,
                        property->local, property->space) != nullptr)
            continue;
        REPORT(c, is_declared_for(activity, correlation->set) ? RULE_SA00088 : RULE_SA00021,
               correlation->element,
               "property '%s' of set '%s' has no usable alias for message '%s'", property->local,
               correlation->name, type.local);
    }
}

static void check_correlation(Checker *c, const Activity *activity, const Correlation *correlation)
{
    const Message *message = activity->message;
    const char *pattern = xml_attribute(correlation->element, "pattern");
    bool is_invoke = activity->kind == ACTIVITY_INVOKE;
    if (is_invoke && message->two_way != ANSWER_UNKNOWN &&
        (pattern != nullptr) != (message->two_way == ANSWER_YES))
        REPORT(c, RULE_SA00046, correlation->element, "operation '%s' is %s", message->operation,
               pattern != nullptr ? "one-way, but its correlation has a pattern"
                                  : "request-response, but its correlation has no pattern");
    if (correlation->set == nullptr) {
        REPORT(c,
               is_on_event(activity) && rule_applies(c, RULE_SA00088) ? RULE_SA00088
                                                                      : RULE_UNDECLARED_NAME,
               correlation->element, "correlation set '%s' is not declared here",
               correlation->name);
        return;
    }
    if (!is_invoke || pattern == nullptr || strstr(pattern, "request") != nullptr)
        check_aliases(c, activity, correlation, message->outbound);
    if (!is_invoke || (pattern != nullptr && strstr(pattern, "response") != nullptr))
        check_aliases(c, activity, correlation, message->inbound);
}

static void report_undeclared_exchange(Checker *c, const Activity *activity)
{
    const char *name = activity->message->exchange_name;
    if (seen_before(c, activity->element, "exchange %s", name) == nullptr)
        REPORT(c, RULE_SA00061, activity, "message exchange '%s' is not declared here", name);
    if (is_on_event(activity) &&
        seen_before(c, activity->element, "event's exchange %s", name) == nullptr)
        REPORT(c, RULE_SA00089, activity,
               "neither the onEvent's scope nor one around it declares '%s'", name);
}

void check_messages(Checker *c)
{
    FOR_ACTIVITIES (activity, c->process) {
        const Message *message = activity->message;
        if (message == nullptr)
            continue;
        check_partner(c, activity);
        for (size_t i = 0; i < G_N_ELEMENTS(CARRIERS); i++)
            if (xml_is(activity->element, CARRIERS[i].tag))
                check_carrier(c, activity, &CARRIERS[i]);
        for (uint32_t i = 0; i < message->correlation_count; i++)
            check_correlation(c, activity, &message->correlations[i]);
        if (message->exchange_name != nullptr && message->exchange == nullptr)
            report_undeclared_exchange(c, activity);
    }
}
