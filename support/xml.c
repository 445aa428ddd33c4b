/* Looking into the tree. xml_parse.c builds it. */
#include "support/xml.h"

#include <string.h>

const char *xml_attribute(const XmlElement *element, const char *local)
{
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const QName *name = &element->attributes[i].name;
        if (name->local[0] == local[0] && name->space[0] == '\0' && strcmp(name->local, local) == 0)
            return element->attributes[i].value;
    }
    return nullptr;
}

const XmlElement *xml_child(const XmlElement *element, const char *local)
{
    FOR_ELEMENTS (child, element)
        if (xml_is(child, local))
            return child;
    return nullptr;
}

const char *xml_namespace(const XmlElement *element, const char *prefix)
{
    for (const XmlBinding *binding = element->bindings; binding != nullptr;
         binding = binding->outer)
        if (strcmp(binding->prefix, prefix) == 0)
            return binding->space;
    return *prefix == '\0' ? "" : nullptr;
}

QName xml_qname(Arena *arena, const XmlElement *element, const char *text)
{
    if (text == nullptr)
        return (QName){"", nullptr};
    char *prefix = g_strstrip(arena_strdup(arena, text));
    char *colon = strchr(prefix, ':');
    if (colon == nullptr)
        return (QName){xml_namespace(element, ""), prefix};
    *colon = '\0';
    const char *space = xml_namespace(element, prefix);
    return (QName){space != nullptr ? space : prefix, colon + 1};
}

bool qname_equal(QName a, QName b)
{
    return a.local != nullptr && b.local != nullptr && strcmp(a.local, b.local) == 0 &&
           strcmp(a.space, b.space) == 0;
}

QName xml_qname_attribute(Arena *arena, const XmlElement *element, const char *local)
{
    return xml_qname(arena, element, xml_attribute(element, local));
}

const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon != nullptr ? colon + 1 : name;
}

const char *xml_qualified_attribute(const XmlElement *element, const char *local)
{
    for (uint32_t i = 0; i < element->attribute_count; i++) {
        const XmlAttribute *attribute = &element->attributes[i];
        if (attribute->name.space[0] != '\0' && strcmp(attribute->name.local, local) == 0)
            return attribute->value;
    }
    return nullptr;
}

bool xml_sees_namespace(const XmlElement *element, const char *text)
{
    const XmlBinding *binding = element->bindings;
    while (binding != nullptr && strstr(binding->space, text) == nullptr)
        binding = binding->outer;
    return binding != nullptr;
}

const char *xml_normalize_space(Arena *arena, const char *text)
{
    char *line = arena_alloc(arena, strlen(text) + 1);
    size_t length = 0;
    for (; *text != '\0'; text++) {
        if (!g_ascii_isspace(*text))
            line[length++] = *text;
        else if (length > 0 && line[length - 1] != ' ')
            line[length++] = ' ';
    }
    return g_strchomp(line);
}
