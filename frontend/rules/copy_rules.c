/* Rules on the copies of an assign, and on initializers. */
#include "frontend/rules/checker.h"

#include <string.h>

/* What a <from> or <to> can have. */
enum {
    HAS_VARIABLE = 1 << 0,
    HAS_PART = 1 << 1,
    HAS_PROPERTY = 1 << 2,
    HAS_PARTNER_LINK = 1 << 3,
    HAS_ENDPOINT = 1 << 4,
    HAS_LANGUAGE = 1 << 5,
    HAS_QUERY = 1 << 6,
    HAS_LITERAL = 1 << 7,
    HAS_TEXT = 1 << 8,
    HAS_OTHER = 1 << 9,
};

static unsigned attribute_feature(const char *name)
{
    static const struct {
        const char *name;
        unsigned feature;
    } features[] = {
        {"variable", HAS_VARIABLE},
        {"part", HAS_PART},
        {"property", HAS_PROPERTY},
        {"partnerLink", HAS_PARTNER_LINK},
        {"endpointReference", HAS_ENDPOINT},
        {"expressionLanguage", HAS_LANGUAGE},
        {"header", HAS_PART}, /* Apache ODE's */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++)
        if (strcmp(name, features[i].name) == 0)
            return features[i].feature;
    return HAS_OTHER;
}

static unsigned features_of(const Checker *c, const XmlElement *element)
{
    unsigned features = element->text[0] != '\0' ? HAS_TEXT : 0;
    for (uint32_t i = 0; i < element->attribute_count; i++)
        if (element->attributes[i].name.space[0] == '\0')
            features |= attribute_feature(element->attributes[i].name.local);
    FOR_ELEMENTS (child, element)
        if (is_bpel_element(c->process->root->element, child) && !xml_is(child, "documentation"))
            features |= xml_is(child, "query")     ? HAS_QUERY
                        : xml_is(child, "literal") ? HAS_LITERAL
                                                   : HAS_OTHER;
    return features;
}

static bool has_standard_form(unsigned features, bool is_from)
{
    return features == 0 || (features & ~(unsigned)(HAS_PART | HAS_QUERY)) == HAS_VARIABLE ||
           features == (HAS_VARIABLE | HAS_PROPERTY) ||
           (features & ~(unsigned)HAS_LANGUAGE) == HAS_TEXT ||
           features == (is_from ? HAS_PARTNER_LINK | HAS_ENDPOINT : HAS_PARTNER_LINK) ||
           (is_from && features == HAS_LITERAL);
}

static void check_partner_link(Checker *c, const Copy *copy, const XmlElement *element,
                               bool is_from)
{
    const char *name = xml_attribute(element, "partnerLink");
    const char *role = is_from ? xml_attribute(element, "endpointReference") : "partnerRole";
    const Declaration *partner = declaration_find(copy->activity, DECLARED_PARTNER_LINK, name);
    if (name != nullptr && partner == nullptr)
        REPORT(c, RULE_UNDECLARED_NAME, element, "partner link '%s' is not declared here", name);
    bool is_mine = g_strcmp0(role, "myRole") == 0;
    if (partner != nullptr && (is_mine || g_strcmp0(role, "partnerRole") == 0) &&
        !has_attribute(partner->element, role))
        REPORT(c,
               !is_from  ? RULE_SA00037
               : is_mine ? RULE_SA00035
                         : RULE_SA00036,
               element, "partner link '%s' has no %s", name, role);
}

static void check_end(Checker *c, const Copy *copy, const CopyEnd *end, bool is_from)
{
    const XmlElement *element = end->element;
    if (element == nullptr)
        return;
    if (!has_standard_form(features_of(c, element), is_from))
        REPORT(c, RULE_SA00032, element,
               "the attributes and content of this <%s> make none of its forms",
               element->name.local);
    const Declaration *variable = end->variable;
    if (variable != nullptr && end->part != nullptr && end->part[0] != '\0' &&
        variable->message_type.local == nullptr &&
        (variable->element_type.local != nullptr || variable->type.local != nullptr))
        REPORT(c, RULE_SA00034, element, "variable '%s' is no message, so it has no part '%s'",
               variable->name, end->part);
    require_alias(c, element, variable, end->property);
    check_partner_link(c, copy, element, is_from);

    const XmlElement *literal = xml_child(element, "literal");
    if (literal != nullptr && literal->first_child != nullptr &&
        (literal->first_child->next != nullptr || literal->text[0] != '\0'))
        REPORT(c, RULE_SA00038, literal, "the literal has %s",
               literal->first_child->next ? "several elements" : "both text and an element");
}

static bool is_whole(const CopyEnd *end)
{
    return end->variable != nullptr && end->part == nullptr && end->query == nullptr &&
           end->property.local == nullptr &&
           (end->element == nullptr || !has_attribute(end->element, "header"));
}

static bool is_whole_message(const CopyEnd *end)
{
    return is_whole(end) && end->variable->message_type.local != nullptr;
}

static void check_message_copy(Checker *c, const Copy *copy)
{
    const CopyEnd *from = &copy->from;
    const CopyEnd *to = &copy->to;
    if (from->variable == nullptr || to->variable == nullptr)
        return;
    if (is_whole_message(from) != is_whole_message(to))
        REPORT(c, RULE_SA00043, copy->element,
               "'%s' is copied as a whole message, but the other side is none",
               (is_whole_message(from) ? from : to)->variable->name);
    else if (is_whole_message(from) &&
             !qname_equal(from->variable->message_type, to->variable->message_type))
        REPORT(c, RULE_SA00043, copy->element, "'%s' and '%s' have different message types",
               from->variable->name, to->variable->name);
}

static bool is_surely_no_element(const CopyEnd *end)
{
    const XmlElement *literal =
        end->element != nullptr ? xml_child(end->element, "literal") : nullptr;
    const XPath *tree = end->expression != nullptr ? end->expression->tree : nullptr;
    if (literal != nullptr)
        return literal->first_child == nullptr;
    if (tree != nullptr)
        return tree->kind == XPATH_LITERAL || tree->kind == XPATH_NUMERAL || xpath_is_boolean(tree);
    return is_whole_message(end) || (is_whole(end) && end->variable->type.local != nullptr &&
                                     strcmp(end->variable->type.space, XSD_SPACE) == 0 &&
                                     strcmp(end->variable->type.local, "anyType") != 0);
}

static void check_kept_name(Checker *c, const Copy *copy)
{
    if (is_surely_no_element(&copy->from) || is_surely_no_element(&copy->to)) {
        REPORT(c, RULE_SA00042, copy->element,
               "keepSrcElementName is set, but the %s is no element",
               is_surely_no_element(&copy->from) ? "source" : "target");
        return;
    }
    if (!is_whole(&copy->from) || !is_whole(&copy->to))
        return;
    QName source = copy->from.variable->element_type;
    QName target = copy->to.variable->element_type;
    uint32_t distance = 0;
    if (target.local != nullptr && imports_may_substitute(c->arena, &c->process->imports, source,
                                                          target, &distance) == ANSWER_NO)
        REPORT(c, RULE_SA00094, copy->element, "element '%s' cannot stand for '%s'", source.local,
               target.local);
}

void check_copies(Checker *c)
{
    FOR_EACH (copy, c->process->copies) {
        check_end(c, copy, &copy->from, true);
        check_end(c, copy, &copy->to, false);
        check_message_copy(c, copy);
        if (is_yes(copy->element, "keepSrcElementName"))
            check_kept_name(c, copy);
    }
}
