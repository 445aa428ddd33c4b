/* Rules on links and join conditions. */
#include "frontend/rules/checker.h"
#include "support/digraph.h"

static void check_ends(Checker *c)
{
    FOR_EACH (end, c->process->link_ends) {
        if (end->declaration == nullptr)
            REPORT(c, RULE_SA00065, end->element, "no flow around this activity declares link '%s'",
                   end->name);
        else if (end->repeated)
            REPORT(c, end->is_source ? RULE_SA00068 : RULE_SA00069, end->element,
                   "the activity is already a %s of link '%s'", end->element->name.local,
                   end->name);
    }
}

/* The first activity above `end` and below the link's flow that passes the test; or nullptr. */
static const Activity *crossed(const Link *link, const Activity *end,
                               bool (*test)(const Activity *))
{
    for (const Activity *border = end->parent; border != link->flow; border = border->parent)
        if (test(border))
            return border;
    return nullptr;
}

static void check_borders(Checker *c, const Link *link)
{
    const Activity *border = crossed(link, link->source, activity_keeps_links_inside);
    if (border == nullptr)
        border = crossed(link, link->target, activity_keeps_links_inside);
    if (border != nullptr) {
        REPORT(c, RULE_SA00070, link, "link '%s' crosses the border of the %s at line %u",
               link->name, border->tag, border->line);
        return;
    }
    border = crossed(link, link->target, activity_is_handler);
    if (border != nullptr && !activity_contains(border, link->source)) {
        REPORT(c, RULE_SA00071, link, "link '%s' enters the %s at line %u", link->name, border->tag,
               border->line);
        return;
    }
    for (border = link->source->handler;
         border != nullptr && !activity_contains(border, link->target); border = border->handler)
        if (activity_contains(border->parent, link->target))
            REPORT(c, RULE_SA00071, link,
                   "link '%s' leads from the %s at line %u into its own scope", link->name,
                   border->tag, border->line);
}

static void check_declaration(Checker *c, const LinkDeclaration *declaration)
{
    const Link *link = &declaration->link;
    if (declaration->repeated)
        REPORT(c, RULE_SA00064, link, "the flow already declares a link '%s'", link->name);
    else if (declaration->source_count != 1 || declaration->target_count != 1)
        REPORT(c, RULE_SA00066, link, "link '%s' has %u source%s and %u target%s", link->name,
               declaration->source_count, declaration->source_count == 1 ? "" : "s",
               declaration->target_count, declaration->target_count == 1 ? "" : "s");
    else
        check_borders(c, link);
}

static void check_parallel_links(Checker *c)
{
    const Link **latest =
        ARENA_NEW(c->arena, const Link *, c->process->activity_count); /* by target */
    FOR_ACTIVITIES (source, c->process) {
        FOR_EACH (link, source->sources) {
            const Link *other = latest[link->target->index];
            if (other != nullptr && other->source == source)
                REPORT(c, RULE_SA00067, link, "links '%s' and '%s' join the same two activities",
                       other->name, link->name);
            latest[link->target->index] = link;
        }
    }
}

static void check_cycles(Checker *c)
{
    bool *reported = ARENA_NEW(c->arena, bool, c->graph.node_count);
    FOR_EACH (link, c->process->links) {
        uint32_t cycle = c->graph.component[flow_end(link->source)];
        if (!flow_link_on_cycle(&c->graph, link) || reported[cycle])
            continue;
        reported[cycle] = true;
        REPORT(c, RULE_SA00072, link,
               "link '%s' closes a cycle: its source at line %u cannot end before its target at "
               "line %u has started",
               link->name, link->source->line, link->target->line);
    }
}

/* The node as the scope around both activities sees it: a scope below that is a single node. */
static uint32_t seen_from_outside(const Process *process, uint32_t node, const Activity *other)
{
    const Activity *activity = flow_activity(process, node);
    for (const Activity *scope = activity->kind == ACTIVITY_SCOPE ? activity : activity->scope;
         scope != nullptr && !activity_contains(scope, other); scope = scope->scope)
        node = flow_start(scope);
    return node;
}

static void check_peer_scopes(Checker *c)
{
    const Process *process = c->process;
    const FlowGraph *graph = &c->graph;
    uint32_t count = 0;
    DirectedEdge *edges = ARENA_NEW(c->arena, DirectedEdge, graph->first_edge[graph->node_count]);
    for (uint32_t i = 0; i < graph->first_edge[graph->node_count]; i++) {
        FlowEdge edge = graph->edges[i];
        const Activity *from = flow_activity(process, edge.from);
        const Activity *to = flow_activity(process, edge.to);
        if ((from->kind != ACTIVITY_SCOPE || to->parent != from) &&
            (to->kind != ACTIVITY_SCOPE || from->parent != to))
            edges[count++] = (DirectedEdge){seen_from_outside(process, edge.from, to),
                                            seen_from_outside(process, edge.to, from)};
    }
    const uint32_t *component = strong_components(c->arena, graph->node_count, edges, count);
    const Activity **first = ARENA_NEW(c->arena, const Activity *, graph->node_count);
    FOR_ACTIVITIES (scope, process) {
        const Activity **peer = &first[component[flow_start(scope)]];
        if (scope->kind != ACTIVITY_SCOPE || *peer == process->root)
            continue;
        if (*peer != nullptr)
            REPORT(c, RULE_SA00082, scope,
                   "%s and the scope at line %u each wait for something in the other",
                   describe(c, scope), (*peer)->line);
        *peer = *peer != nullptr ? process->root : scope; /* the root marks a circle as reported */
    }
}

static bool has_unknown(const Join *join)
{
    for (uint32_t i = 0; i < join->operand_count; i++)
        if (has_unknown(join->operands[i]))
            return true;
    return join->kind == JOIN_UNKNOWN;
}

static bool names_link(const XPath *node)
{
    return joined_link_name(node) != nullptr;
}

static void check_joins(Checker *c)
{
    bool *lacks_link = ARENA_NEW(c->arena, bool, c->process->activity_count);
    FOR_EACH (end, c->process->link_ends)
        lacks_link[end->activity->index] |= !end->is_source && !link_is_whole(end->declaration);
    FOR_EACH (condition, c->process->expressions) {
        const Activity *activity = condition->activity;
        if (condition->use != EXPRESSION_JOIN || !condition->xpath_1 ||
            condition->text[0] == '\0' || condition->text[0] == '#' || lacks_link[activity->index])
            continue;
        const XPath *call =
            condition->tree ? xpath_find(condition->tree, calls_bpel_function) : nullptr;
        if (call != nullptr && rule_applies(c, RULE_SA00028))
            REPORT(c, RULE_SA00028, condition->element, "the join condition calls %s()",
                   call->text);
        else if (activity->join ? has_unknown(activity->join)
                                : condition->tree && xpath_find(condition->tree, names_link))
            REPORT(c, RULE_SA00073, condition->element,
                   "'%s' is not made of this activity's incoming links alone", condition->text);
    }
}

void check_links(Checker *c)
{
    check_ends(c);
    bool crosses_scope = false;
    FOR_EACH (declaration, c->process->link_declarations)
        check_declaration(c, declaration);
    FOR_EACH (link, c->process->links)
        crosses_scope |= link->source->scope != link->target->scope;
    check_parallel_links(c);
    check_joins(c);
    if (c->graph.has_cycle)
        check_cycles(c);
    else if (crosses_scope)
        check_peer_scopes(c);
}
