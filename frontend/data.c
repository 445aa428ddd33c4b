#include "frontend/data.h"

#include <string.h>

const char *activity_describe(Arena *arena, const Activity *activity)
{
    return activity->name != nullptr ? arena_printf(arena, "%s '%s'", activity->tag, activity->name)
                                     : arena_printf(arena, "the %s", activity->tag);
}

static int compare_names(const Declaration *declaration, DeclarationKind kind, const char *name)
{
    return declaration->kind != kind ? (int)declaration->kind - (int)kind
                                     : strcmp(declaration->name, name);
}

int declaration_compare(const void *left, const void *right)
{
    const Declaration *a = *(const Declaration *const *)left;
    const Declaration *b = *(const Declaration *const *)right;
    int order = compare_names(a, b->kind, b->name);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

const Declaration *declaration_in(const Activity *owner, DeclarationKind kind, const char *name)
{
    const Declaration *found = nullptr;
    for (uint32_t low = 0, high = owner->declarations.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = compare_names(owner->declarations.items[middle], kind, name);
        if (order == 0)
            found = owner->declarations.items[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}

const Declaration *declaration_find(const Activity *from, DeclarationKind kind, const char *name)
{
    for (; from != nullptr && name != nullptr; from = from->parent) {
        const Declaration *found = declaration_in(from, kind, name);
        if (found != nullptr)
            return found;
    }
    return nullptr;
}

const char *joined_link_name(const XPath *node)
{
    if (node->kind == XPATH_VARIABLE)
        return node->text;
    return xpath_calls(node, "getLinkStatus") ? xpath_string_argument(node, 0) : nullptr;
}

const Definition *variable_alias(const Process *process, const Declaration *variable,
                                 QName property)
{
    Definition types = {.message_type = variable->message_type,
                        .element_type = variable->element_type,
                        .type = variable->type};
    return imports_find_alias(&process->imports, property, &types);
}

QName partner_link_type(Arena *arena, const Declaration *partner)
{
    return xml_qname_attribute(arena, partner->element,
                               xml_is(partner->element, "partner") ? "serviceLinkType"
                                                                   : "partnerLinkType");
}

const char *role_attribute(const Activity *activity)
{
    return activity->kind == ACTIVITY_INVOKE ? "partnerRole" : "myRole";
}

QName partner_port_type(Arena *arena, const Imports *imports, const Declaration *partner,
                        const Activity *activity)
{
    const char *role =
        partner != nullptr ? xml_attribute(partner->element, role_attribute(activity)) : nullptr;
    const Definition *type = role != nullptr ? imports_find(imports, DEFINED_PARTNER_LINK_TYPE,
                                                            partner_link_type(arena, partner))
                                             : nullptr;
    return type != nullptr ? role_port_type(arena, type, role) : (QName){"", nullptr};
}

guint message_operation_hash(const void *message)
{
    const Message *m = message;
    return 31 * g_str_hash(m->partner_link) + g_str_hash(m->operation);
}

gboolean message_operation_equal(const void *left, const void *right)
{
    const Message *a = left;
    const Message *b = right;
    return strcmp(a->partner_link, b->partner_link) == 0 && strcmp(a->operation, b->operation) == 0;
}

bool calls_bpel_function(const XPath *node)
{
    return xpath_calls(node, "getVariableProperty") || xpath_calls(node, "getVariableData") ||
           xpath_calls(node, "doXslTransform");
}
