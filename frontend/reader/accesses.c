/* The variables and parts that each activity and expression reads and writes. */
#include "frontend/conditions.h"
#include "frontend/reader/reader.h"

#include <string.h>

/* Where an access stands. */
typedef struct {
    Reader *reader;
    Activity *activity;
    const Activity *viewpoint; /* from where names are looked up */
} Site;

static const Declaration *find_variable(const Site *site, const XmlElement *element,
                                        const char *name)
{
    const Declaration *variable = declaration_find(site->viewpoint, DECLARED_VARIABLE, name);
    if (variable == nullptr && name != nullptr) {
        Undeclared use = {name, element->line};
        g_ptr_array_add(site->reader->undeclared,
                        arena_copy(site->reader->arena, &use, sizeof use));
    }
    return variable;
}

static void add_access(const Site *site, AccessKind kind, const XmlElement *element,
                       const Declaration *variable, const char *part)
{
    if (variable == nullptr)
        return;
    bool has_parts = variable->message_type.local != nullptr && part != nullptr && part[0] != '\0';
    Access access = {kind, element->line, variable, has_parts ? part : nullptr};
    g_array_append_val(site->reader->accesses, access);
}

static void access_named(const Site *site, AccessKind kind, const XmlElement *element,
                         const char *name, const char *part)
{
    add_access(site, kind, element, find_variable(site, element, name), part);
}

/* Without its alias the part is not known: then no read is claimed, and a write covers all. */
static void access_property(const Site *site, AccessKind kind, const XmlElement *element,
                            const Declaration *variable, QName property)
{
    const Definition *alias =
        variable ? variable_alias(site->reader->process, variable, property) : nullptr;
    if (alias == nullptr || alias_is_broken(&site->reader->process->imports, alias)) {
        if (kind != ACCESS_READ)
            add_access(site, ACCESS_WRITE, element, variable, nullptr);
        return;
    }
    add_access(site, kind == ACCESS_WRITE && alias_has_query(alias) ? ACCESS_UPDATE : kind, element,
               variable, xml_attribute(alias->element, "part"));
}

/* $variable or $variable.part */
static void access_reference(const Site *site, AccessKind kind, const XmlElement *element,
                             const char *reference)
{
    const char *dot = strchr(reference, '.');
    if (strchr(reference, ':') != nullptr) /* one of the engine's own */
        return;
    if (dot == nullptr ||
        declaration_find(site->viewpoint, DECLARED_VARIABLE, reference) != nullptr)
        access_named(site, kind, element, reference, nullptr);
    else
        access_named(site, kind, element,
                     arena_strndup(site->reader->arena, reference, (size_t)(dot - reference)),
                     dot + 1);
}

/* False if the node does not name a variable. */
static bool access_node(const Site *site, AccessKind kind, const XmlElement *element,
                        const XPath *node)
{
    if (node->kind == XPATH_VARIABLE) {
        access_reference(site, kind, element, node->text);
        return true;
    }
    const char *name = node->kind == XPATH_CALL ? xpath_string_argument(node, 0) : nullptr;
    if (name == nullptr)
        return false;
    const char *second = xpath_string_argument(node, 1);
    if (xpath_calls(node, "getVariableProperty") || xpath_calls(node, "getContainerProperty"))
        access_property(site, kind, element, find_variable(site, element, name),
                        xml_qname(site->reader->arena, element, second));
    else if (xpath_calls(node, "getVariableData") || xpath_calls(node, "getContainerData"))
        access_named(site, kind == ACCESS_WRITE && node->count > 2 ? ACCESS_UPDATE : kind, element,
                     name, second);
    else
        return false;
    return true;
}

static void add_reads(const Site *site, const XmlElement *element, const XPath *node,
                      const XPath *except)
{
    if (node != except)
        access_node(site, ACCESS_READ, element, node);
    FOR_OPERANDS (operand, node)
        add_reads(site, element, operand, except);
}

static void read_value(const Site *site, const Expression *expression)
{
    if (expression != nullptr && expression->tree != nullptr)
        add_reads(site, expression->element, expression->tree, nullptr);
}

static void write_target(const Site *site, AccessKind kind, const Expression *target)
{
    const XPath *head = target->tree != nullptr ? xpath_head(target->tree) : nullptr;
    if (head != nullptr)
        add_reads(site, target->element, target->tree, head);
    if (head == nullptr ||
        !access_node(site, head == target->tree ? kind : ACCESS_UPDATE, target->element, head))
        site->activity->writes_unknown = true;
}

static CopyEnd read_copy_end(const Site *site, const XmlElement *element, AccessKind kind)
{
    CopyEnd end = {.element = element};
    if (element == nullptr)
        return end;
    Reader *r = site->reader;
    const char *name = variable_attribute(element, VARIABLE_PLAIN);
    ExpressionUse use = kind == ACCESS_READ ? EXPRESSION_VALUE : EXPRESSION_TARGET;
    end.variable = find_variable(site, element, name);
    end.part = xml_attribute(element, "part");
    end.property = xml_qname_attribute(r->arena, element, "property");
    if (name != nullptr)
        end.query = read_expression(r, site->activity, element, "query", EXPRESSION_QUERY);
    else if (element->text[0] == '\0' || element->first_child != nullptr)
        end.expression = read_expression(r, site->activity, element, "expression", use);
    /* Before 2.0, the text of a <from> is a literal. */
    bool is_literal = kind == ACCESS_READ && r->process->dialect == DIALECT_1_1;
    if (name == nullptr && end.expression == nullptr && element->text[0] != '\0' && !is_literal)
        end.expression = new_expression(r, site->activity, element, element->text, use);

    read_value(site, end.query);
    if (end.expression != nullptr && kind != ACCESS_READ)
        write_target(site, kind, end.expression);
    else
        read_value(site, end.expression);
    if (end.property.local != nullptr)
        access_property(site, kind, element, end.variable, end.property);
    else if (xml_attribute(element, "header") == nullptr) /* Apache ODE: beside the parts */
        add_access(site, kind == ACCESS_WRITE && end.query ? ACCESS_UPDATE : kind, element,
                   end.variable, end.part);
    if (kind != ACCESS_READ && (is_yes(element, "opaque") ||
                                g_strcmp0(xml_attribute(element, "variable"), "##opaque") == 0))
        site->activity->writes_unknown = true;
    return end;
}

/* Those that have been collected from this index on. */
static Accesses accesses_from(const Reader *r, uint32_t first)
{
    const uint32_t count = r->accesses->len - first;
    if (count == 0)
        return (Accesses){};
    return (Accesses){
        arena_copy(r->arena, &g_array_index(r->accesses, Access, first), count * sizeof(Access)),
        count};
}

/* In BPEL 1.1, Oracle writes the switches of a copy in its own namespace. */
static bool has_switch(const XmlElement *copy, const char *name)
{
    return is_yes(copy, name) || g_strcmp0(xml_qualified_attribute(copy, name), "yes") == 0;
}

/* `initialized` is the variable whose declaration the element is, or nullptr for a <copy>. */
static void read_copy(const Site *site, const XmlElement *element, const Declaration *initialized)
{
    GArray *accesses = site->reader->accesses;
    const uint32_t first = accesses->len;
    Copy *copy = ARENA_NEW(site->reader->arena, Copy, 1);
    copy->element = element;
    copy->activity = site->activity;
    copy->from = read_copy_end(site, xml_child(element, "from"), ACCESS_READ);
    /* With these switches, engines put up with a source or a target that has no value. */
    if (has_switch(element, "ignoreUninitializedFromVariable") ||
        has_switch(element, "ignoreMissingFromData"))
        g_array_set_size(accesses, first);
    copy->to = read_copy_end(site, xml_child(element, "to"), ACCESS_WRITE);
    for (uint32_t i = first; i < accesses->len; i++) {
        Access *access = &g_array_index(accesses, Access, i);
        if (access->kind == ACCESS_UPDATE && has_switch(element, "insertMissingToData"))
            access->kind = ACCESS_WRITE;
    }
    if (initialized != nullptr)
        copy->to.variable = initialized;
    add_access(site, ACCESS_WRITE, element, initialized, nullptr);
    copy->accesses = accesses_from(site->reader, first);
    g_ptr_array_add(site->reader->copies, copy);
}

static void read_operations(const Site *site, const XmlElement *assign)
{
    static const char *const oracle_operations[] = {
        "append", "insertBefore", "insertAfter", "copyList", "remove", "rename", nullptr};
    FOR_ELEMENTS (operation, assign) {
        Role role = reader_tag(site->reader, operation).role;
        if (role == ROLE_DETAIL && xml_is(operation, "copy")) {
            read_copy(site, operation, nullptr);
        } else if (xml_is(operation, "extensionAssignOperation")) {
            read_operations(site, operation);
        } else if (strcmp(operation->name.space, ORACLE_SPACE) == 0 &&
                   g_strv_contains(oracle_operations, operation->name.local)) {
            read_copy_end(site, xml_child(operation, "from"), ACCESS_READ);
            read_copy_end(site, xml_child(operation, "to"), ACCESS_UPDATE);
            read_copy_end(site, xml_child(operation, "target"), ACCESS_UPDATE);
        } else if (role == ROLE_FOREIGN || role == ROLE_UNKNOWN) {
            site->activity->writes_unknown = true;
        }
    }
}

static void access_list(const Site *site, AccessKind kind, const char *names)
{
    g_auto(GStrv) list = g_strsplit_set(names != nullptr ? names : "", " \t\r\n", -1);
    for (char **name = list; *name != nullptr; name++)
        if (**name != '\0')
            access_named(site, kind, site->activity->element,
                         arena_strdup(site->reader->arena, *name), nullptr);
}

/* Oracle's headers and properties, and IBM's parameters, arrive in variables of their own. */
static void write_vendor_variables(const Site *site, const XmlElement *element)
{
    FOR_ELEMENTS (child, element) {
        bool is_inbound = xml_is(child, "fromProperties") || xml_is(child, "outputProperty") ||
                          xml_is(child, "output") ||
                          (xml_is(child, "property") && site->activity->kind != ACTIVITY_INVOKE);
        if (!is_inbound)
            continue;
        access_named(site, ACCESS_WRITE, child, variable_attribute(child, VARIABLE_PLAIN),
                     xml_attribute(child, "part"));
        FOR_ELEMENTS (item, child) {
            access_named(site, ACCESS_WRITE, item, variable_attribute(item, VARIABLE_PLAIN),
                         xml_attribute(item, "part"));
            site->activity->writes_unknown |= item->text[0] != '\0';
        }
    }
    const char *headers = xml_qualified_attribute(element, site->activity->kind == ACTIVITY_INVOKE
                                                               ? "outputHeaderVariable"
                                                               : "headerVariable");
    if (headers != nullptr)
        access_list(site, ACCESS_WRITE, headers);
}

static void access_message(const Site *site, AccessKind kind, VariableAttribute which)
{
    const XmlElement *element = site->activity->element;
    const char *name = variable_attribute(element, which);
    access_named(site, kind, element, name, nullptr);
    const XmlElement *parts = xml_child(element, kind == ACCESS_READ ? "toParts" : "fromParts");
    FOR_ELEMENTS (part, parts != nullptr ? parts : element)
        if (xml_is(part, kind == ACCESS_READ ? "toPart" : "fromPart"))
            access_named(site, kind, part,
                         xml_attribute(part, kind == ACCESS_READ ? "fromVariable" : "toVariable"),
                         nullptr);
    if (kind == ACCESS_READ)
        return;
    write_vendor_variables(site, element);
    if (name == nullptr && site->reader->process->abstract)
        site->activity->writes_unknown |= site->activity->kind != ACTIVITY_INVOKE ||
                                          site->activity->message->two_way != ANSWER_NO;
}

static const Expression *read_time(const Site *site, const char *name)
{
    const Expression *time = read_expression(site->reader, site->activity, site->activity->element,
                                             name, EXPRESSION_VALUE);
    read_value(site, time);
    return time;
}

static void read_times(const Site *site)
{
    const Expression *first = read_time(site, "for");
    const Expression *until = read_time(site, "until");
    const Expression *every = read_time(site, "repeatEvery");
    Activity *timer = site->activity;
    if (until != nullptr || (first == nullptr && every == nullptr) || timer->times_out)
        return;
    timer->period = expression_milliseconds(every != nullptr ? every : first);
    timer->delay =
        timer->period == 0 ? 0 : expression_milliseconds(first != nullptr ? first : every);
}

static int compare_indices(const void *left, const void *right)
{
    return (int)(*(const Declaration *const *)left)->index -
           (int)(*(const Declaration *const *)right)->index;
}

static void read_initializers(const Site *site)
{
    g_autoptr(GPtrArray) variables = g_ptr_array_new();
    FOR_EACH (variable, site->activity->declarations)
        if (variable->kind == DECLARED_VARIABLE && xml_child(variable->element, "from") != nullptr)
            g_ptr_array_add(variables, (void *)variable);
    g_ptr_array_sort(variables, compare_indices);
    for (guint i = 0; i < variables->len; i++) {
        const Declaration *variable = variables->pdata[i];
        read_copy(site, variable->element, variable);
    }
}

static void read_step(const Site *site)
{
    Activity *activity = site->activity;
    const XmlElement *element = activity->element;
    switch (activity->kind) {
    case ACTIVITY_RECEIVE:
    case ACTIVITY_ON_MESSAGE:
        if (activity->times_out)
            read_times(site);
        access_message(site, ACCESS_WRITE, VARIABLE_PLAIN);
        break;
    case ACTIVITY_REPLY:
        access_message(site, ACCESS_READ, VARIABLE_PLAIN);
        break;
    case ACTIVITY_INVOKE:
        access_message(site, ACCESS_READ, VARIABLE_INPUT);
        access_message(site, ACCESS_WRITE, VARIABLE_OUTPUT);
        break;
    case ACTIVITY_ASSIGN:
        read_operations(site, element);
        break;
    case ACTIVITY_VALIDATE:
        access_list(site, ACCESS_READ, xml_attribute(element, "variables"));
        break;
    case ACTIVITY_WAIT:
    case ACTIVITY_ON_ALARM:
        read_times(site);
        break;
    case ACTIVITY_THROW:
    case ACTIVITY_CATCH:
        access_named(site, activity->kind == ACTIVITY_THROW ? ACCESS_READ : ACCESS_WRITE, element,
                     variable_attribute(element, VARIABLE_FAULT), nullptr);
        break;
    case ACTIVITY_FOR_EACH:
        FOR_EACH (counter, activity->declarations)
            add_access(site, ACCESS_WRITE, element, counter, nullptr);
        break;
    case ACTIVITY_SCOPE:
        if (activity->initializes)
            read_initializers(site);
        break;
    case ACTIVITY_CALL:
        activity->writes_unknown = xml_child(element, "param") != nullptr;
        break;
    default:
        activity->writes_unknown =
            activity->kind == ACTIVITY_EXTENSION || activity->kind == ACTIVITY_OPAQUE;
    }
}

static Accesses take_accesses(Reader *r)
{
    Accesses accesses = accesses_from(r, 0);
    g_array_set_size(r->accesses, 0);
    return accesses;
}

/* An activity's own declarations are not yet there for its skip condition or counter, and no
 * longer for its transition conditions. */
void resolve_accesses(Reader *r)
{
    for (guint i = 0; i < r->expressions->len; i++) {
        Expression *expression = r->expressions->pdata[i];
        if (expression->use == EXPRESSION_JOIN)
            continue;
        read_value(&(Site){r, nullptr, expression->activity->parent}, expression);
        expression->reads = take_accesses(r);
    }
    for (uint32_t i = 0; i < r->activities->len; i++) {
        Activity *activity = reader_activity(r, i);
        read_step(&(Site){r, activity, activity});
        activity->accesses = take_accesses(r);
    }
}
