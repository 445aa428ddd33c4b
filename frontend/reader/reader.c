/* process_read, and the reading of attributes and expressions. */
#include "frontend/reader/reader.h"

#include <string.h>

void warn_schema(Reader *r, const XmlElement *element, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    findings_add(r->findings, RULE_SCHEMA, SEVERITY_WARNING,
                 (Position){r->process->file, element->line}, "%s", message);
}

void warn_missing(Reader *r, const XmlElement *element, const char *what)
{
    if (!r->process->abstract)
        warn_schema(r, element, "<%s> has no %s", element->name.local, what);
}

const char *required_attribute(Reader *r, const XmlElement *element, const char *name)
{
    const char *value = xml_attribute(element, name);
    if (value == nullptr)
        warn_missing(r, element, name);
    return value != nullptr ? value : "";
}

bool read_flag(Reader *r, const XmlElement *element, const char *name, bool otherwise)
{
    const char *value = xml_attribute(element, name);
    if (value == nullptr || strcmp(value, "##opaque") == 0)
        return otherwise;
    if (strcmp(value, "yes") == 0 || strcmp(value, "no") == 0)
        return value[0] == 'y';
    g_autofree char *word = g_strstrip(g_ascii_strdown(value, -1));
    bool flag = strcmp(word, "yes") == 0 || strcmp(word, "true") == 0 ||
                (otherwise && strcmp(word, "no") != 0 && strcmp(word, "false") != 0);
    warn_schema(r, element, "%s is '%s', not 'yes' or 'no'; it is read as '%s'", name, value,
                flag ? "yes" : "no");
    return flag;
}

/* A file with no namespaces leaves the usual prefixes undeclared. */
QName read_fault_name(Reader *r, const XmlElement *element, const char *text)
{
    QName name = xml_qname(r->arena, element, text);
    QName standard = {BPEL_FAULT_SPACE, name.local};
    bool of_bpel = is_bpel_space(name.space) || strcmp(name.space, "bpel") == 0 ||
                   strcmp(name.space, "bpws") == 0 ||
                   strcmp(name.space, r->process->root->element->name.space) == 0;
    return of_bpel && fault_is_standard(standard) ? standard : name;
}

Expression *new_expression(Reader *r, const Activity *activity, const XmlElement *holder,
                           const char *text, ExpressionUse use)
{
    bool is_query = use == EXPRESSION_QUERY;
    const char *language = xml_attribute(holder, is_query ? "queryLanguage" : "expressionLanguage");
    if (language == nullptr)
        language = is_query ? r->query_language : r->language;

    Expression *expression = ARENA_NEW(r->arena, Expression, 1);
    *expression = (Expression){
        .text = xml_normalize_space(r->arena, text),
        .element = holder,
        .activity = activity,
        .use = use,
        .tree = language_is_xpath(language) ? xpath_parse(r->arena, text) : nullptr,
        .xpath_1 = language_is_xpath_1(language),
    };
    g_ptr_array_add(r->expressions, expression);
    return expression;
}

Expression *read_expression(Reader *r, const Activity *activity, const XmlElement *element,
                            const char *name, ExpressionUse use)
{
    const XmlElement *child = xml_child(element, name);
    if (child != nullptr)
        return new_expression(r, activity, child, child->text, use);
    const char *text = xml_attribute(element, name);
    if (text == nullptr)
        text = xml_qualified_attribute(element, name);
    return text != nullptr ? new_expression(r, activity, element, text, use) : nullptr;
}

Expression *require_expression(Reader *r, const Activity *activity, const XmlElement *element,
                               const char *name)
{
    Expression *expression = read_expression(r, activity, element, name, EXPRESSION_VALUE);
    if (expression != nullptr)
        return expression;
    warn_missing(r, element, name);
    return new_expression(r, activity, element, "", EXPRESSION_VALUE);
}

static bool has_syntax_of_1_1(const XmlElement *element)
{
    bool is_link_end = xml_is(element, "source") || xml_is(element, "target");
    if (xml_is(element, "switch") || xml_is(element, "terminate") ||
        (xml_is(element, "while") && xml_attribute(element, "condition") != nullptr) ||
        (is_link_end && !xml_is(element->parent, "sources") && !xml_is(element->parent, "targets")))
        return true;
    FOR_ELEMENTS (child, element)
        if (!xml_is(child, "from") && has_syntax_of_1_1(child))
            return true;
    return false;
}

static void read_dialect(Process *process, const XmlElement *root)
{
    const char *space = root->name.space;
    bool is_1_0 = strstr(space, "/2002/") != nullptr;
    bool is_1_1 = space[0] == '\0' ? has_syntax_of_1_1(root) : strstr(space, "/2003/") != nullptr;
    process->dialect = is_1_0 || is_1_1 ? DIALECT_1_1 : DIALECT_2_0;
    process->draft = is_1_0 || strstr(space, "/2004/") != nullptr;
    process->abstract = g_str_has_suffix(space, "/abstract") || is_yes(root, "abstractProcess") ||
                        xml_attribute(root, "abstractProcessProfile") != nullptr;
}

static bool read_process(Reader *r, const XmlElement *root, const ReadOptions *options)
{
    Process *process = r->process;
    read_dialect(process, root);
    if (!read_tree(r, root))
        return false;
    process->activities =
        arena_copy(r->arena, r->activities->pdata, r->activities->len * sizeof(void *));
    process->activity_count = r->activities->len;
    process->imports = imports_read(r->arena, process->file, root, process->dialect == DIALECT_1_1,
                                    options->import_map, options->cache, r->findings);
    connect_links(r);
    resolve_targets(r);
    read_declarations(r);
    resolve_messages(r);
    resolve_accesses(r);

    FREEZE(r, process->declarations, r->declarations);
    FREEZE(r, process->expressions, r->expressions);
    FREEZE(r, process->copies, r->copies);
    FREEZE(r, process->undeclared, r->undeclared);
    FREEZE(r, process->link_declarations, r->link_declarations);
    FREEZE(r, process->link_ends, r->link_ends);
    return true;
}

const Process *process_read(Arena *arena, const char *file, const XmlElement *root,
                            const ReadOptions *options, Findings *findings)
{
    Position position = {file, root->line};
    if (!xml_is(root, "process") ||
        (root->name.space[0] != '\0' && !is_bpel_space(root->name.space))) {
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, position,
                     "not a BPEL process: the root element is <%s> in the namespace '%s'",
                     root->name.local, root->name.space);
        return nullptr;
    }
    Reader r = {
        .arena = arena,
        .process = ARENA_NEW(arena, Process, 1),
        .findings = findings,
        .language = xml_attribute(root, "expressionLanguage"),
        .query_language = xml_attribute(root, "queryLanguage"),
        .visible_links = g_hash_table_new(g_str_hash, g_str_equal),
        .accesses = g_array_new(false, false, sizeof(Access)),
    };
    GPtrArray **lists[] = {&r.activities, &r.declarations,      &r.expressions, &r.copies,
                           &r.undeclared, &r.link_declarations, &r.link_ends,   &r.joins};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = g_ptr_array_new();
    r.process->arena = arena;
    r.process->file = arena_strdup(arena, file);

    bool has_activity = read_process(&r, root, options != nullptr ? options : &(ReadOptions){});
    if (!has_activity)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, position,
                     "the process has no activity");

    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(*lists[i]);
    g_hash_table_unref(r.visible_links);
    g_array_unref(r.accesses);
    return has_activity ? r.process : nullptr;
}
