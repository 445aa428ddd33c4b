#include "frontend/graph/rules.h"

#include "frontend/graph/roles.h"

const char *node_describe(const Graph *graph, NodeId node)
{
    return element_describe(graph->arena, &graph_node(graph, node)->element);
}

Finding *report_node(const Graph *graph, NodeId node, Rule rule, Severity severity,
                     Findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vprintf(graph->arena, format, arguments);
    va_end(arguments);
    return findings_add(findings, rule, severity,
                        (Position){graph->file, graph_node(graph, node)->element.line}, "%s %s",
                        node_describe(graph, node), text);
}

static const char *lacks_before(const Node *node)
{
    if (node->kind == NODE_BOUNDARY)
        return node->attached == NO_ELEMENT ? "is attached to no activity" : nullptr;
    if (node->in.count > 0 || node->on_event || node_is_initial(node))
        return nullptr;
    return node->trigger == TRIGGER_LINK && node->kind == NODE_CATCH
               ? "catches a link that nothing throws"
               : "has no incoming edge";
}

static const char *lacks_after(const Node *node)
{
    if (node->out.count > 0 || node->may_end || node->kind == NODE_END)
        return nullptr;
    return node->trigger == TRIGGER_LINK ? "throws a link that nothing catches"
                                         : "has no outgoing edge";
}

static bool is_implicit_end(const Node *node)
{
    return node->out.count == 0 && node->may_end && node->kind != NODE_END && !node->on_event &&
           !node_throws(node);
}

static bool report_lack(const Graph *graph, NodeId node, const char *lack, Findings *findings)
{
    if (lack != nullptr)
        report_node(graph, node, RULE_NOT_A_WORKFLOW_NET, SEVERITY_ERROR, findings, "%s", lack)
            ->hint = "every node must lie on a path from a start to an end";
    return lack == nullptr;
}

bool scope_lacks_start(const Graph *graph, const Node *node)
{
    FOR_EACH (child, node->children) {
        if (node_is_initial(graph_node(graph, child)))
            return false;
    }
    return node_is_scope(node);
}

static bool check_scope(const Graph *graph, NodeId id, Findings *findings)
{
    const Node *scope = graph_node(graph, id);
    bool has_end = false, is_whole = true;
    FOR_EACH (child, scope->children)
        has_end |= graph_node(graph, child)->kind == NODE_END;
    FOR_EACH (child, scope->children) {
        const Node *node = graph_node(graph, child);
        if (node_is_left_out(node))
            continue;
        is_whole &= report_lack(graph, child, lacks_before(node), findings);
        is_whole &= report_lack(graph, child, lacks_after(node), findings);
        if (has_end && graph->notation == NOTATION_BPMN && is_implicit_end(node))
            report_node(graph, child, RULE_IMPLICIT_END, SEVERITY_WARNING, findings,
                        "has no outgoing edge, so its path ends there")
                ->hint = "lead it to an end event";
    }
    const char *lack = scope_lacks_start(graph, scope) ? "has no node at which it starts" : nullptr;
    return report_lack(graph, id, lack, findings) && is_whole;
}

bool graph_check_edges(const Graph *graph, Findings *findings)
{
    bool is_whole = true;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (node_is_scope(graph_node(graph, n)))
            is_whole &= check_scope(graph, n, findings);
    }
    return is_whole;
}

typedef struct {
    bool *has;
    NodeId *queue;
    uint32_t count;
} Flood;

static Flood flood_new(const Graph *graph)
{
    return (Flood){g_new0(bool, graph->nodes.count), g_new(NodeId, graph->nodes.count), 0};
}

static void flood_add(Flood *flood, NodeId id)
{
    if (!flood->has[id])
        flood->queue[flood->count++] = id;
    flood->has[id] = true;
}

bool *graph_cut_off(const Graph *graph)
{
    Flood flood = flood_new(graph);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        if (scope_lacks_start(graph, node) ||
            (node->parent != NO_ELEMENT && !node_is_left_out(node) &&
             lacks_before(node) != nullptr))
            flood_add(&flood, n);
    }
    for (uint32_t i = 0; i < flood.count; i++) {
        const Node *node = graph_node(graph, flood.queue[i]);
        FOR_EACH (flow, node->out)
            flood_add(&flood, graph_edge(graph, flow)->target);
        FOR_EACH (child, node->children)
            flood_add(&flood, child);
        FOR_EACH (handler, node->handlers)
            flood_add(&flood, handler);
    }
    g_free(flood.queue);
    return flood.has;
}

bool *graph_can_end(const Graph *graph)
{
    Flood flood = flood_new(graph);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (graph_node(graph, n)->out.count == 0)
            flood_add(&flood, n);
    }
    for (uint32_t i = 0; i < flood.count; i++) {
        const Node *node = graph_node(graph, flood.queue[i]);
        FOR_EACH (flow, node->in)
            flood_add(&flood, graph_edge(graph, flow)->source);
        if (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT)
            flood_add(&flood, node->attached);
    }
    g_free(flood.queue);
    return flood.has;
}
