/* Rules on imports and on what the imported files define. */
#include "frontend/rules/checker.h"

#include <string.h>

static const char *const KIND_NAMES[] = {
    [DEFINED_MESSAGE] = "message",
    [DEFINED_PORT_TYPE] = "port type",
    [DEFINED_PARTNER_LINK_TYPE] = "partner link type",
    [DEFINED_PROPERTY] = "property",
    [DEFINED_ALIAS] = "property alias",
    [DEFINED_ELEMENT] = "element",
    [DEFINED_TYPE] = "type",
    [DEFINED_GROUP] = "group",
    [DEFINED_ATTRIBUTE] = "attribute",
    [DEFINED_ATTRIBUTE_GROUP] = "attribute group",
};

static bool defines_in_space(Checker *c, const char *space)
{
    const Imports *imports = &c->process->imports;
    if (c->spaces == nullptr) {
        c->spaces = g_hash_table_new(g_str_hash, g_str_equal);
        for (const Import *import = imports->items; import < imports->items + imports->count;
             import++)
            for (uint32_t i = 0; i < import->document->definition_count; i++)
                g_hash_table_add(c->spaces, (void *)import->document->definitions[i].name.space);
    }
    return g_hash_table_contains(c->spaces, space);
}

/* Engines bring the messages of their own faults. */
static bool is_built_in(DefinitionKind kind, QName name)
{
    return (kind == DEFINED_TYPE && g_str_has_suffix(name.space, "/XMLSchema")) ||
           strcmp(name.space, ORACLE_SPACE) == 0 || strstr(name.space, "/SUNExtension/") != nullptr;
}

const Definition *require_definition(Checker *c, const XmlElement *user, DefinitionKind kind,
                                     QName name)
{
    const Imports *imports = &c->process->imports;
    const Definition *definition = imports_find(imports, kind, name);

    if (definition != nullptr || name.local == nullptr || is_built_in(kind, name) ||
        !(kind >= DEFINED_ELEMENT ? imports->has_all_schemas : imports->has_all_wsdl))
        return definition;

    if (seen_before(c, user, "undefined %d %s %s", kind, name.local, name.space) != nullptr)
        return nullptr;
    if (defines_in_space(c, name.space)) {
        REPORT(c, RULE_SA00010, user, "no import defines the %s '%s' in '%s'", KIND_NAMES[kind],
               name.local, name.space);
    } else if (seen_before(c, user, "unimported %s", name.space) == nullptr) {
        /* Some engines find such files through their deployment descriptor. */
        REPORT(c, RULE_SA00010, user,
               "the namespace '%s' of the %s '%s' is not imported, so its uses are not checked",
               name.space, KIND_NAMES[kind], name.local)
            ->severity = SEVERITY_NOTE;
    }
    return nullptr;
}

void require_alias(Checker *c, const XmlElement *user, const Declaration *variable, QName property)
{
    if (require_definition(c, user, DEFINED_PROPERTY, property) == nullptr || variable == nullptr ||
        !c->process->imports.has_all_wsdl)
        return;
    bool is_typed = variable->message || variable->element_type.local || variable->type.local;
    const Definition *alias = variable_alias(c->process, variable, property);
    if (is_typed && (alias == nullptr || alias_is_broken(&c->process->imports, alias)))
        REPORT(c, RULE_SA00021, user,
               "property '%s' has no usable alias for the type of variable '%s'", property.local,
               variable->name);
}

static void check_import(Checker *c, const Import *import)
{
    const Document *document = import->document;
    const char *space = xml_attribute(import->origin, "namespace");
    const char *type = xml_attribute(import->origin, "importType");
    const char *expected = document->kind == DOCUMENT_WSDL ? WSDL_SPACE : XSD_SPACE;
    if (document->kind == DOCUMENT_OTHER) {
        if (g_strcmp0(type, WSDL_SPACE) == 0 || g_strcmp0(type, XSD_SPACE) == 0)
            REPORT(c, RULE_SA00013, import->origin, "the file is neither WSDL 1.1 nor a schema");
        return;
    }
    if (space != nullptr && strcmp(space, document->space) != 0)
        REPORT(c, RULE_SA00011, import->origin,
               "the import states the namespace '%s', but the file has '%s'", space,
               document->space);
    if (space == nullptr && document->space[0] != '\0')
        REPORT(c, RULE_SA00012, import->origin,
               "the import states no namespace, but the file has '%s'", document->space);
    if (g_strcmp0(type, expected) != 0)
        REPORT(c, RULE_SA00013, import->origin, "the importType of this file is '%s', not '%s'",
               expected, type != nullptr ? type : "");
}

static bool needs_process(const XPath *node)
{
    return node->kind == XPATH_VARIABLE || calls_bpel_function(node);
}

/* The built-in type that a part's simple type restricts; local is nullptr if that is not known. */
static QName built_in_type(Checker *c, const Part *part)
{
    const Imports *imports = &c->process->imports;
    const Definition *element = imports_find(imports, DEFINED_ELEMENT, part->element);
    QName name = element != nullptr ? element->type : part->type;
    for (int step = 0; step < LONGEST_DERIVATION && !is_built_in(DEFINED_TYPE, name); step++) {
        const Definition *type = imports_find(imports, DEFINED_TYPE, name);
        const XmlElement *restriction =
            type != nullptr ? xml_child(type->element, "restriction") : nullptr;
        if (restriction == nullptr)
            break;
        name = xml_qname_attribute(c->arena, restriction, "base");
    }
    return is_built_in(DEFINED_TYPE, name) ? name : (QName){"", nullptr};
}

/* Any value can be read as a string. */
static void check_alias_type(Checker *c, const Definition *alias, Position position)
{
    const Imports *imports = &c->process->imports;
    const Definition *property = imports_find(imports, DEFINED_PROPERTY, alias->name);
    const Definition *message = imports_find(imports, DEFINED_MESSAGE, alias->message_type);
    const Part *part =
        message ? message_part(message, xml_attribute(alias->element, "part")) : nullptr;
    if (property == nullptr || part == nullptr || alias_has_query(alias) ||
        !is_built_in(DEFINED_TYPE, property->type) || strcmp(property->type.local, "string") == 0 ||
        g_str_has_prefix(property->type.local, "any"))
        return;
    QName type = built_in_type(c, part);
    if (type.local == nullptr || strcmp(type.local, property->type.local) == 0)
        return;
    Finding *note =
        report_at(c, RULE_SA00021, position,
                  "property '%s' has the type %s, but this alias selects a value of type %s",
                  alias->name.local, property->type.local, type.local);
    note->severity = SEVERITY_NOTE;
    note->hint = "give the property and the part one type";
}

static void check_alias(Checker *c, const Definition *alias, Position position)
{
    bool has_message = alias->message_type.local != nullptr;
    bool has_part =
        has_attribute(alias->element, "part") || has_attribute(alias->element, "header");
    if (has_message + (alias->type.local != nullptr) + (alias->element_type.local != nullptr) !=
            1 ||
        has_message != has_part)
        report_at(c, RULE_SA00020, position,
                  "the alias of '%s' does not name exactly one message part, type or element",
                  alias->name.local);

    const Definition *first = imports_find_alias(&c->process->imports, alias->name, alias);
    if (first != nullptr && first != alias) {
        Finding *finding =
            report_at(c, RULE_SA00022, position, "property '%s' has a second alias for this type",
                      alias->name.local);
        if (definitions_agree(first, alias))
            finding->severity = SEVERITY_NOTE;
    }

    check_alias_type(c, alias, position);
    const XmlElement *query = xml_child(alias->element, "query");
    const XPath *tree =
        query != nullptr && language_is_xpath_1(xml_attribute(query, "queryLanguage"))
            ? xpath_parse(c->arena, query->text)
            : nullptr;
    const XPath *use = tree != nullptr ? xpath_find(tree, needs_process) : nullptr;
    if (use != nullptr)
        report_at(c, RULE_SA00029, position, "the query of this alias uses '%s'", use->text);
}

/* One finding for each file, on a conflict if it has one. Exact copies do no harm. */
static void check_repetitions(Checker *c, const Import *import)
{
    Source earlier = {};
    const Definition *repeated = nullptr;
    bool agrees = true;
    for (uint32_t i = 0; i < import->document->definition_count && agrees; i++) {
        const Definition *definition = &import->document->definitions[i];
        if (definition->kind == DEFINED_ALIAS)
            continue;
        const Source first = imports_first_namesake(&c->process->imports, definition);
        if (first.definition != definition) {
            earlier = first;
            repeated = definition;
            agrees = definitions_agree(first.definition, repeated);
        }
    }
    if (repeated == nullptr)
        return;
    g_autofree char *other = g_path_get_basename(earlier.import->path);
    Finding *finding =
        report_at(c, RULE_SA00014, (Position){import->path, repeated->element->line},
                  "the %s '%s' is also defined, %s, at %s:%u", KIND_NAMES[repeated->kind],
                  repeated->name.local, agrees ? "in the same way" : "differently", other,
                  earlier.definition->element->line);
    if (agrees)
        finding->severity = SEVERITY_NOTE;
}

void check_port_type(Checker *c, const Definition *port_type, Position position, bool is_used)
{
    if (seen_before(c, port_type->element, "port type %p", (const void *)port_type) != nullptr)
        return;
    const char *previous = "";
    for (uint32_t i = 0; i < port_type->operation_count; i++) {
        const char *name = xml_attribute(port_type->operations[i], "name");
        const XmlElement *first = port_type->operations[i]->first_child;
        while (first != nullptr && !xml_is(first, "input") && !xml_is(first, "output"))
            first = first->next;
        Finding *finding = nullptr;
        if (first != nullptr && xml_is(first, "output"))
            finding = report_at(c, RULE_SA00001, position,
                                "operation '%s' of port type '%s' starts with an output", name,
                                port_type->name.local);
        else if (strcmp(name, previous) == 0)
            finding =
                report_at(c, RULE_SA00002, position, "port type '%s' has several operations '%s'",
                          port_type->name.local, name);
        if (finding != nullptr && !is_used)
            finding->severity = SEVERITY_NOTE;
        previous = name;
    }
}

static void check_definitions(Checker *c, const Import *import)
{
    for (uint32_t i = 0; i < import->document->definition_count; i++) {
        const Definition *definition = &import->document->definitions[i];
        Position position = {import->path, definition->element->line};
        if (definition->kind == DEFINED_ALIAS)
            check_alias(c, definition, position);
        if (definition->kind == DEFINED_PORT_TYPE)
            check_port_type(c, definition, position, false);
        if (definition->kind == DEFINED_PROPERTY &&
            (definition->type.local != nullptr) == (definition->element_type.local != nullptr))
            report_at(c, RULE_SA00019, position,
                      "property '%s' has not exactly one of type and element",
                      definition->name.local);
    }
}

static void check_extensions(Checker *c)
{
    FOR_ELEMENTS (list, c->process->root->element) {
        if (!xml_is(list, "extensions"))
            continue;
        FOR_ELEMENTS (extension, list)
            if (is_yes(extension, "mustUnderstand") && has_attribute(extension, "namespace"))
                REPORT(c, RULE_SA00009, extension,
                       "an engine without the extension '%s' rejects this process",
                       xml_attribute(extension, "namespace"));
    }
}

void check_imports(Checker *c)
{
    const Imports *imports = &c->process->imports;
    if (!rule_applies(c, RULE_SA00014))
        return;
    check_extensions(c);
    for (uint32_t i = 0; i < imports->direct_count; i++)
        check_import(c, &imports->direct[i]);
    for (uint32_t i = 0; i < imports->count; i++) {
        check_definitions(c, &imports->items[i]);
        check_repetitions(c, &imports->items[i]);
    }
}
