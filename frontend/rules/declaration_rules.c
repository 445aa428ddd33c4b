/* Rules on variables, partner links and correlation sets. */
#include "frontend/rules/checker.h"

#include <string.h>

static void check_unique(Checker *c, const Declaration *declaration)
{
    static const struct {
        Rule rule;
        const char *noun;
    } kinds[] = {
        [DECLARED_VARIABLE] = {RULE_SA00023, "variable"},
        [DECLARED_PARTNER_LINK] = {RULE_SA00018, "partner link"},
        [DECLARED_CORRELATION_SET] = {RULE_SA00044, "correlation set"},
    };
    const Declaration *first =
        declaration_in(declaration->owner, declaration->kind, declaration->name);
    if (first != declaration && declaration->kind != DECLARED_MESSAGE_EXCHANGE)
        REPORT(c, kinds[declaration->kind].rule, declaration->element,
               "%s '%s' is already declared at line %u", kinds[declaration->kind].noun,
               declaration->name, first->element->line);
}

static void check_variable(Checker *c, const Declaration *variable)
{
    const XmlElement *element = variable->element;
    const Activity *owner = variable->owner;
    if (strchr(variable->name, '.') != nullptr)
        REPORT(c, RULE_SA00024, element, "the name of variable '%s' has a dot", variable->name);
    require_definition(c, element, DEFINED_MESSAGE, variable->message_type);
    require_definition(c, element, DEFINED_ELEMENT, variable->element_type);
    require_definition(c, element, DEFINED_TYPE, variable->type);

    int types = variable_type_count(variable);
    bool is_inline = xml_child(element, "message") != nullptr; /* 1.0 */
    if (!variable->implicit && types != 1 && !is_inline && !variable_is_json(variable))
        REPORT(c, RULE_SA00025, element, "variable '%s' has %s", variable->name,
               types == 0 ? "no type" : "more than one type");

    bool hides_for_body = (owner->kind == ACTIVITY_FOR_EACH && owner->counter->first != nullptr) ||
                          owner->kind == ACTIVITY_ON_MESSAGE;
    const Declaration *again =
        hides_for_body ? declaration_in(owner->body, DECLARED_VARIABLE, variable->name) : nullptr;
    if (again != nullptr && !again->implicit)
        REPORT(c, owner->kind == ACTIVITY_FOR_EACH ? RULE_SA00076 : RULE_SA00086, again->element,
               "variable '%s' is already declared by the %s at line %u", variable->name, owner->tag,
               owner->line);
}

static void check_role(Checker *c, const XmlElement *element, const Definition *type,
                       const char *role)
{
    if (type == nullptr || role == nullptr)
        return;
    QName name = role_port_type(c->arena, type, role);
    if (name.local == nullptr)
        REPORT(c, RULE_UNDECLARED_NAME, element,
               "partner link type '%s' has no role '%s' with a port type", type->name.local, role);
    const Definition *port_type = require_definition(c, element, DEFINED_PORT_TYPE, name);
    if (port_type != nullptr)
        check_port_type(c, port_type, (Position){c->process->file, element->line}, true);
}

static void check_partner_link(Checker *c, const Declaration *partner)
{
    const XmlElement *element = partner->element;
    const char *mine = xml_attribute(element, "myRole");
    const char *theirs = xml_attribute(element, "partnerRole");
    if (mine == nullptr && theirs == nullptr && !partner_is_rest(partner))
        REPORT(c, RULE_SA00016, element, "partner link '%s' has no role", partner->name);
    if (theirs == nullptr && has_attribute(element, "initializePartnerRole"))
        REPORT(c, RULE_SA00017, element,
               "partner link '%s' has initializePartnerRole, but no partnerRole", partner->name);
    const Definition *type = require_definition(c, element, DEFINED_PARTNER_LINK_TYPE,
                                                partner_link_type(c->arena, partner));
    check_role(c, element, type, mine);
    check_role(c, element, type, theirs);
}

const QName *set_properties(Checker *c, const Declaration *set)
{
    const char *list = xml_attribute(set->element, "properties");
    g_auto(GStrv) names = g_strsplit_set(list != nullptr ? list : "", " \t\r\n", -1);
    QName *properties = ARENA_NEW(c->arena, QName, g_strv_length(names) + 1);
    QName *next = properties;
    for (char **name = names; *name != nullptr; name++)
        if (**name != '\0')
            *next++ = xml_qname(c->arena, set->element, *name);
    return properties;
}

static bool has_complex_type(const Imports *imports, const Definition *property)
{
    const Definition *element = imports_find(imports, DEFINED_ELEMENT, property->element_type);
    const Definition *type =
        imports_find(imports, DEFINED_TYPE, element ? element->type : property->type);
    return (element != nullptr && xml_child(element->element, "complexType") != nullptr) ||
           (type != nullptr && xml_is(type->element, "complexType"));
}

static void check_correlation_set(Checker *c, const Declaration *set)
{
    for (const QName *name = set_properties(c, set); name->local != nullptr; name++) {
        const Definition *property = require_definition(c, set->element, DEFINED_PROPERTY, *name);
        if (property != nullptr && has_complex_type(&c->process->imports, property))
            REPORT(c, RULE_SA00045, set->element,
                   "property '%s' of correlation set '%s' has a complex type", name->local,
                   set->name);
    }
}

static void check_undeclared(Checker *c)
{
    g_autoptr(GHashTable) of_events = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (variable, c->process->declarations)
        if (variable->owner->kind == ACTIVITY_ON_MESSAGE)
            g_hash_table_insert(of_events, (void *)variable->name, (void *)variable->owner);
    FOR_EACH (use, c->process->undeclared) {
        const Activity *event = g_hash_table_lookup(of_events, use->name);
        if (!g_hash_table_add(reported, (void *)use->name))
            continue;
        if (event != nullptr && rule_applies(c, RULE_SA00095))
            REPORT(c, RULE_SA00095, use, "variable '%s' exists only inside the onEvent at line %u",
                   use->name, event->line);
        else
            REPORT(c, RULE_UNDECLARED_NAME, use, "variable '%s' is not declared here", use->name);
    }
}

static void check_parts(Checker *c, Accesses accesses)
{
    for (uint32_t i = 0; i < accesses.count; i++) {
        const Access *access = &accesses.items[i];
        const Definition *message = access->variable->message;
        if (access->part != nullptr && message != nullptr &&
            message_part(message, access->part) == nullptr &&
            seen_before(c, message->element, "part %u %s", access->variable->index, access->part) ==
                nullptr)
            REPORT(c, RULE_UNDECLARED_NAME, access,
                   "message '%s' of variable '%s' has no part '%s'", message->name.local,
                   access->variable->name, access->part);
    }
}

void check_declarations(Checker *c)
{
    FOR_EACH (declaration, c->process->declarations) {
        check_unique(c, declaration);
        if (declaration->kind == DECLARED_VARIABLE)
            check_variable(c, declaration);
        else if (declaration->kind == DECLARED_PARTNER_LINK)
            check_partner_link(c, declaration);
        else if (declaration->kind == DECLARED_CORRELATION_SET)
            check_correlation_set(c, declaration);
    }
    check_undeclared(c);
    FOR_ACTIVITIES (activity, c->process)
        check_parts(c, activity->accesses);
    FOR_EACH (expression, c->process->expressions)
        check_parts(c, expression->reads);
}
