/* Value specifications, as the text that a diagram shows. */
#include "frontend/graph/uml/activity.h"

/* XMI leaves out a value that is its type's default. */
static const struct {
    const char *type, *text;
} DEFAULTS[] = {
    {"LiteralBoolean", "false"},
    {"LiteralInteger", "0"},
    {"LiteralReal", "0"},
    {"LiteralUnlimitedNatural", "0"},
};

static const char *stated(const XmlElement *element, const char *feature)
{
    const XmlElement *child = xml_child(element, feature);
    return child != nullptr ? child->text : xml_attribute(element, feature);
}

static const char *text_of(const UmlFile *file, const XmlElement *value)
{
    static const char *const features[] = {"body", "value", "symbol"};
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        const char *text = element_name(file->arena, stated(value, features[i]));
        if (text != nullptr)
            return text;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(DEFAULTS); i++) {
        if (strcmp(xmi_type(value), DEFAULTS[i].type) == 0)
            return DEFAULTS[i].text;
    }
    const XmlElement *instance = xmi_one(file->xmi, value, "instance");
    return instance != nullptr ? element_name(file->arena, xml_attribute(instance, "name"))
                               : nullptr;
}

const char *uml_value(const UmlFile *file, const XmlElement *element, const char *feature)
{
    const XmlElement *value = xml_child(element, feature);
    return value != nullptr ? text_of(file, value) : nullptr;
}

void uml_assume(const UmlFile *file, const Element *element, const char *rest)
{
    findings_assume(file->findings, "%s %s", element_describe(file->arena, element), rest);
}
