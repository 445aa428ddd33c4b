#include "frontend/wsdl.h"

#include "support/file.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    GArray *definitions;
    GPtrArray *references;
} Collector;

static const struct {
    const char *tag;
    DefinitionKind kind;
} DEFINING_TAGS[] = {
    {"message", DEFINED_MESSAGE},
    {"portType", DEFINED_PORT_TYPE},
    {"partnerLinkType", DEFINED_PARTNER_LINK_TYPE},
    {"serviceLinkType", DEFINED_PARTNER_LINK_TYPE},
    {"property", DEFINED_PROPERTY},
    {"propertyAlias", DEFINED_ALIAS},
    {"element", DEFINED_ELEMENT},
    {"simpleType", DEFINED_TYPE},
    {"complexType", DEFINED_TYPE},
    {"group", DEFINED_GROUP},
    {"attribute", DEFINED_ATTRIBUTE},
    {"attributeGroup", DEFINED_ATTRIBUTE_GROUP},
};

static const char *target_space(const XmlElement *element)
{
    const char *space = xml_attribute(element, "targetNamespace");
    return space != nullptr ? space : "";
}

QName wsdl_reference(Arena *arena, const XmlElement *element, const char *attribute)
{
    QName name = xml_qname_attribute(arena, element, attribute);
    if (strcmp(name.space, WSDL_SPACE) != 0)
        return name;
    while (element->parent != nullptr)
        element = element->parent;
    return (QName){target_space(element), name.local};
}

static bool is_named(const XmlElement *element, const char *tag)
{
    return xml_is(element, tag) && xml_attribute(element, "name") != nullptr;
}

static uint32_t count_named(const XmlElement *parent, const char *tag)
{
    uint32_t count = 0;
    FOR_ELEMENTS (child, parent)
        count += is_named(child, tag);
    return count;
}

static void collect_parts(Arena *arena, Definition *message)
{
    Part *parts = ARENA_NEW(arena, Part, count_named(message->element, "part"));
    FOR_ELEMENTS (part, message->element)
        if (is_named(part, "part"))
            parts[message->part_count++] =
                (Part){xml_attribute(part, "name"), wsdl_reference(arena, part, "element"),
                       wsdl_reference(arena, part, "type")};
    message->parts = parts;
}

static int compare_to_operation(const void *name, const void *operation)
{
    return strcmp(name, xml_attribute(*(const XmlElement *const *)operation, "name"));
}

static int compare_operations(const void *left, const void *right)
{
    const XmlElement *a = *(const XmlElement *const *)left;
    int order = compare_to_operation(xml_attribute(a, "name"), right);
    return order != 0 ? order : (int)a->line - (int)(*(const XmlElement *const *)right)->line;
}

static void collect_operations(Arena *arena, Definition *port_type)
{
    const XmlElement **operations =
        ARENA_NEW(arena, const XmlElement *, count_named(port_type->element, "operation"));
    FOR_ELEMENTS (operation, port_type->element)
        if (is_named(operation, "operation"))
            operations[port_type->operation_count++] = operation;
    qsort(operations, port_type->operation_count, sizeof *operations, compare_operations);
    port_type->operations = operations;
}

static void define(Collector *c, DefinitionKind kind, const XmlElement *element, const char *space)
{
    char *name = arena_strdup(c->arena, xml_attribute(element, "name"));
    Definition definition = {
        .kind = kind,
        .name = kind == DEFINED_ALIAS
                    ? wsdl_reference(c->arena, element, "propertyName")
                    : (QName){space, name != nullptr ? g_strstrip(name) : nullptr},
        .element = element,
        .message_type = wsdl_reference(c->arena, element, "messageType"),
        .element_type = wsdl_reference(c->arena, element, "element"),
        .type = wsdl_reference(c->arena, element, "type"),
    };
    if (kind == DEFINED_MESSAGE)
        collect_parts(c->arena, &definition);
    if (kind == DEFINED_PORT_TYPE)
        collect_operations(c->arena, &definition);
    if (definition.name.local != nullptr)
        g_array_append_val(c->definitions, definition);
}

static void collect(Collector *c, const XmlElement *parent, const char *space)
{
    FOR_ELEMENTS (child, parent) {
        if (xml_is(child, "import") || xml_is(child, "include") || xml_is(child, "redefine"))
            g_ptr_array_add(c->references, (void *)child);
        if (xml_is(child, "types") || xml_is(child, "redefine"))
            collect(c, child, space);
        if (xml_is(child, "schema"))
            collect(c, child, target_space(child));
        for (size_t i = 0; i < G_N_ELEMENTS(DEFINING_TAGS); i++)
            if (xml_is(child, DEFINING_TAGS[i].tag))
                define(c, DEFINING_TAGS[i].kind, child, space);
    }
}

const Document *document_read(Arena *arena, const char *path)
{
    Document *document = ARENA_NEW(arena, Document, 1);
    g_autoptr(Findings) errors = findings_new();
    g_autoptr(GBytes) content = file_read(path, errors);
    const XmlElement *root = content != nullptr ? xml_parse(arena, path, content, errors) : nullptr;
    if (root == nullptr) {
        const Finding *error = g_ptr_array_index(errors->items, 0);
        document->error =
            error->position.line == 0
                ? arena_strdup(arena, error->message)
                : arena_printf(arena, "line %u: %s", error->position.line, error->message);
        return document;
    }
    document->space = target_space(root);
    document->kind = xml_is(root, "definitions") ? DOCUMENT_WSDL
                     : xml_is(root, "schema")    ? DOCUMENT_SCHEMA
                                                 : DOCUMENT_OTHER;

    g_autoptr(GArray) definitions = g_array_new(false, false, sizeof(Definition));
    g_autoptr(GPtrArray) references = g_ptr_array_new();
    if (document->kind != DOCUMENT_OTHER)
        collect(&(Collector){arena, definitions, references}, root, document->space);
    document->definitions =
        arena_copy(arena, definitions->data, definitions->len * sizeof(Definition));
    document->definition_count = definitions->len;
    document->references = arena_copy(arena, references->pdata, references->len * sizeof(void *));
    document->reference_count = references->len;
    return document;
}

static const XmlElement *skip_documentation(const XmlElement *element)
{
    while (element != nullptr &&
           (xml_is(element, "documentation") || xml_is(element, "annotation")))
        element = element->next;
    return element;
}

static bool elements_agree(const XmlElement *a, const XmlElement *b)
{
    if (!xml_is(a, b->name.local) || a->attribute_count != b->attribute_count)
        return false;
    for (uint32_t i = 0; i < a->attribute_count; i++) {
        const XmlAttribute *attribute = &a->attributes[i];
        const char *other = xml_attribute(b, attribute->name.local);
        if (attribute->name.space[0] == '\0' &&
            (other == nullptr ||
             strcmp(without_prefix(attribute->value), without_prefix(other)) != 0))
            return false;
    }
    a = skip_documentation(a->first_child);
    b = skip_documentation(b->first_child);
    while (a != nullptr && b != nullptr && elements_agree(a, b)) {
        a = skip_documentation(a->next);
        b = skip_documentation(b->next);
    }
    return a == nullptr && b == nullptr;
}

bool definitions_agree(const Definition *a, const Definition *b)
{
    return elements_agree(a->element, b->element);
}

QName role_port_type(Arena *arena, const Definition *link_type, const char *role)
{
    FOR_ELEMENTS (child, link_type->element) {
        if (!xml_is(child, "role") || g_strcmp0(xml_attribute(child, "name"), role) != 0)
            continue;
        const XmlElement *nested = xml_child(child, "portType"); /* as 1.1 writes it */
        return nested != nullptr ? wsdl_reference(arena, nested, "name")
                                 : wsdl_reference(arena, child, "portType");
    }
    return (QName){"", nullptr};
}

const XmlElement *port_type_operation(const Definition *port_type, const char *name)
{
    const XmlElement *const *found =
        bsearch(name, port_type->operations, port_type->operation_count, sizeof *found,
                compare_to_operation);
    return found != nullptr ? *found : nullptr;
}

const Part *message_part(const Definition *message, const char *name)
{
    for (uint32_t i = 0; i < message->part_count; i++)
        if (g_strcmp0(message->parts[i].name, name) == 0)
            return &message->parts[i];
    return nullptr;
}

QName message_element(const Definition *message)
{
    return message != nullptr && message->part_count == 1 ? message->parts[0].element
                                                          : (QName){"", nullptr};
}
