/* Links, their ends and join conditions. */
#include "frontend/reader/reader.h"
#include "frontend/xpath/constant.h"

#include <string.h>

/* A link of a flow that is being read. */
typedef struct VisibleLink {
    LinkDeclaration declaration;
    struct VisibleLink *hidden; /* that of an outer flow with the same name */
} VisibleLink;

static void declare_link(Reader *r, const Activity *flow, const XmlElement *element,
                         GPtrArray *opened)
{
    const char *name = required_attribute(r, element, "name");
    VisibleLink *link = ARENA_NEW(r->arena, VisibleLink, 1);
    link->declaration.link = (Link){.name = name, .line = element->line, .flow = flow};
    link->hidden = g_hash_table_lookup(r->visible_links, name);
    link->declaration.repeated =
        link->hidden != nullptr && link->hidden->declaration.link.flow == flow;
    g_ptr_array_add(r->link_declarations, &link->declaration);
    if (link->declaration.repeated)
        return;
    g_hash_table_insert(r->visible_links, (void *)name, link);
    g_ptr_array_add(opened, link);
}

GPtrArray *open_links(Reader *r, const Activity *flow)
{
    GPtrArray *opened = g_ptr_array_new();
    FOR_ELEMENTS (list, flow->element) {
        if (!xml_is(list, "links"))
            continue;
        FOR_ELEMENTS (element, list)
            if (xml_is(element, "link"))
                declare_link(r, flow, element, opened);
    }
    return opened;
}

void close_links(Reader *r, GPtrArray *opened)
{
    for (guint i = 0; i < opened->len; i++) {
        const VisibleLink *link = opened->pdata[i];
        g_hash_table_insert(r->visible_links, (void *)link->declaration.link.name, link->hidden);
    }
    g_ptr_array_unref(opened);
}

static void read_link_end(Reader *r, const Activity *activity, const XmlElement *element)
{
    bool is_source = xml_is(element, "source");
    if ((!is_source && !xml_is(element, "target")) || reader_tag(r, element).role != ROLE_DETAIL)
        return;
    LinkEnd *end = ARENA_NEW(r->arena, LinkEnd, 1);
    *end = (LinkEnd){element, required_attribute(r, element, "linkName"), activity,
                     .is_source = is_source};
    g_ptr_array_add(r->link_ends, end);
    VisibleLink *visible = g_hash_table_lookup(r->visible_links, end->name);
    if (visible == nullptr)
        return;

    end->declaration = &visible->declaration;
    Link *link = &end->declaration->link;
    const Activity **holder = is_source ? &link->source : &link->target;
    end->repeated = *holder == activity;
    if (end->repeated)
        return;
    *holder = activity;
    ++*(is_source ? &end->declaration->source_count : &end->declaration->target_count);
    if (is_source)
        link->condition =
            read_expression(r, activity, element, "transitionCondition", EXPRESSION_VALUE);
}

static void read_join(Reader *r, const Activity *activity, const XmlElement *element)
{
    Expression *join = read_expression(r, activity, element, "joinCondition", EXPRESSION_JOIN);
    if (join != nullptr && (join->text[0] != '\0' || is_yes(join->element, "opaque")))
        g_ptr_array_add(r->joins, join);
}

void read_link_ends(Reader *r, const Activity *activity, const XmlElement *element)
{
    read_join(r, activity, element);
    FOR_ELEMENTS (child, element) {
        if (xml_is(child, "targets"))
            read_join(r, activity, child);
        if (xml_is(child, "targets") || xml_is(child, "sources"))
            FOR_ELEMENTS (end, child)
                read_link_end(r, activity, end);
        else
            read_link_end(r, activity, child);
    }
}

static const Join JOIN_CONSTANTS[] = {
    [ANSWER_UNKNOWN] = {.kind = JOIN_UNKNOWN},
    [ANSWER_NO] = {.kind = JOIN_FALSE},
    [ANSWER_YES] = {.kind = JOIN_TRUE},
};

typedef struct {
    Arena *arena;
    GHashTable *positions; /* of the activity's targets, from 1, by name */
    bool exact;
} JoinReader;

static const Join *new_join(Arena *arena, JoinKind kind, const Join *const *operands,
                            uint32_t count)
{
    Join join = {kind, 0, count, operands};
    return arena_copy(arena, &join, sizeof join);
}

static const Join *link_join(Arena *arena, uint32_t position)
{
    Join join = {.kind = JOIN_LINK, .link = position};
    return arena_copy(arena, &join, sizeof join);
}

static const Join *translate_join(JoinReader *j, const XPath *node);

static const Join *combine(JoinReader *j, JoinKind kind, const XPath *node)
{
    const Join **operands = ARENA_NEW(j->arena, const Join *, node->count);
    uint32_t count = 0;
    FOR_OPERANDS (operand, node)
        operands[count++] = translate_join(j, operand);
    return new_join(j->arena, kind, operands, count);
}

static bool is_boolean_in_join(const XPath *node)
{
    return xpath_is_boolean(node) || joined_link_name(node) != nullptr;
}

static const Join *translate_join(JoinReader *j, const XPath *node)
{
    const char *name = joined_link_name(node);
    uint32_t position =
        name != nullptr ? GPOINTER_TO_UINT(g_hash_table_lookup(j->positions, name)) : 0;
    if (position > 0)
        return link_join(j->arena, position - 1);
    if (node->kind == XPATH_OR || node->kind == XPATH_AND)
        return combine(j, node->kind == XPATH_OR ? JOIN_OR : JOIN_AND, node);
    if (node->count == 1 && xpath_calls_core(node, "not"))
        return combine(j, JOIN_NOT, node);
    if (node->count == 1 && xpath_calls_core(node, "boolean"))
        return translate_join(j, node->first);
    if ((node->kind == XPATH_EQUAL || node->kind == XPATH_NOT_EQUAL) &&
        (is_boolean_in_join(node->first) || is_boolean_in_join(node->last))) {
        const Join *differs = combine(j, JOIN_XOR, node);
        return node->kind == XPATH_NOT_EQUAL
                   ? differs
                   : new_join(j->arena, JOIN_NOT, arena_copy(j->arena, &differs, sizeof(Join *)),
                              1);
    }
    Answer value = xpath_truth(node);
    j->exact &= value != ANSWER_UNKNOWN;
    return &JOIN_CONSTANTS[value];
}

static const Join *stated_join(Reader *r, const Expression *condition)
{
    const Links *targets = &condition->activity->targets;
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < targets->count; i++)
        g_hash_table_insert(positions, (void *)targets->items[i]->name, GUINT_TO_POINTER(i + 1));
    JoinReader j = {r->arena, positions, condition->tree != nullptr};
    const Join *join =
        j.exact ? translate_join(&j, condition->tree) : &JOIN_CONSTANTS[ANSWER_UNKNOWN];
    if (!j.exact)
        findings_assume(r->findings,
                        "the join condition at line %u is no function of its links alone; the rest "
                        "is a free choice",
                        condition->element->line);
    return join;
}

/* A link that was left out may have had either value. */
static const Join *default_join(Arena *arena, uint32_t link_count, bool has_broken_link)
{
    uint32_t count = link_count + has_broken_link;
    if (count == 1)
        return link_join(arena, 0);
    const Join **operands = ARENA_NEW(arena, const Join *, count);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = i < link_count ? link_join(arena, i) : &JOIN_CONSTANTS[ANSWER_UNKNOWN];
    return new_join(arena, JOIN_OR, operands, count);
}

static void keep_whole_links(Reader *r, Activity *flow, LinkDeclaration **declarations,
                             uint32_t count, const Link **all)
{
    Links *links = &r->process->links;
    flow->links.items = all + links->count;
    for (uint32_t i = 0; i < count; i++) {
        Link *link = &declarations[i]->link;
        if (link_is_whole(declarations[i])) {
            link->index = links->count;
            all[links->count++] = link;
            flow->links.count++;
        } else if (declarations[i]->source_count + declarations[i]->target_count > 0) {
            findings_assume(
                r->findings,
                "link '%s' at line %u is left out: it has not exactly one source and one target",
                link->name, link->line);
        }
    }
}

static Links gather_links(Reader *r, LinkEnd **ends, uint32_t count, bool sources)
{
    const Link **items = ARENA_NEW(r->arena, const Link *, count);
    Links links = {items, 0};
    for (uint32_t i = 0; i < count; i++)
        if (ends[i]->is_source == sources && !ends[i]->repeated &&
            link_is_whole(ends[i]->declaration))
            items[links.count++] = &ends[i]->declaration->link;
    return links;
}

static void attach_links(Reader *r, Activity *activity, LinkEnd **ends, uint32_t count)
{
    bool has_broken_target = false;
    for (uint32_t i = 0; i < count; i++) {
        has_broken_target |= !ends[i]->is_source && !link_is_whole(ends[i]->declaration);
        if (ends[i]->declaration == nullptr)
            findings_assume(r->findings,
                            "link '%s' at line %u is left out: no flow around it declares it",
                            ends[i]->name, ends[i]->element->line);
    }
    activity->sources = gather_links(r, ends, count, true);
    activity->targets = gather_links(r, ends, count, false);
    if (activity->targets.count > 0)
        activity->join = default_join(r->arena, activity->targets.count, has_broken_target);
}

/* The links of one flow were read in a row, and so were the ends at one activity. */
void connect_links(Reader *r)
{
    LinkDeclaration **declarations = (LinkDeclaration **)r->link_declarations->pdata;
    const Link **all = ARENA_NEW(r->arena, const Link *, r->link_declarations->len);
    r->process->links.items = all;
    for (uint32_t first = 0, next = 0; first < r->link_declarations->len; first = next) {
        const Activity *flow = declarations[first]->link.flow;
        while (next < r->link_declarations->len && declarations[next]->link.flow == flow)
            next++;
        keep_whole_links(r, reader_activity(r, flow->index), declarations + first, next - first,
                         all);
    }

    LinkEnd **ends = (LinkEnd **)r->link_ends->pdata;
    for (uint32_t first = 0, next = 0; first < r->link_ends->len; first = next) {
        const Activity *activity = ends[first]->activity;
        while (next < r->link_ends->len && ends[next]->activity == activity)
            next++;
        attach_links(r, reader_activity(r, activity->index), ends + first, next - first);
    }

    for (guint i = 0; i < r->joins->len; i++) {
        const Expression *condition = r->joins->pdata[i];
        if (condition->activity->targets.count > 0)
            reader_activity(r, condition->activity->index)->join = stated_join(r, condition);
    }
}
