/* What the patterns approximate, in words. */
#include "patterns/graph/loom.h"

static const char *for_handler(const Graph *graph, NodeId id)
{
    const Node *handler = graph_node(graph, id);
    if (handler->interrupts || !handler->repeats)
        return nullptr;
    if (handler->kind == NODE_START || side_path_is_closed(graph, id))
        return "comes again only when its last run has ended";
    return "comes at most once each time its activity runs";
}

static const char *for_marker(const Graph *graph, const Node *node, bool has_messages)
{
    if (!net_repeats(graph, node, has_messages))
        return "has one round or instance";
    return node->overlaps ? "runs its instances one after the other" : nullptr;
}

static void assume(const Graph *graph, const Node *node, const char *what, Findings *findings)
{
    if (what != nullptr)
        findings_assume(findings, "%s %s", element_describe(graph->arena, &node->element), what);
}

void graph_name_assumptions(const Graph *graph, Findings *findings)
{
    const bool has_messages = graph_has_messages(graph);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        const bool throws = node->kind == NODE_END || node->kind == NODE_THROW;
        if (node_is_left_out(node)) {
            assume(graph, node,
                   node->kind == NODE_BOUNDARY ? nullptr
                   : node->compensates         ? "compensates, and is not checked"
                                               : "is not drawn out, and is not checked",
                   findings);
            continue;
        }
        if (node_is_handler(graph, node))
            assume(graph, node, for_handler(graph, n), findings);
        if (node->repeats && (node->kind == NODE_TASK || node->kind == NODE_SUBPROCESS))
            assume(graph, node, for_marker(graph, node, has_messages), findings);
        if (node->trigger == TRIGGER_SIGNAL && !throws)
            assume(graph, node, "can get its signal at any time", findings);
        if (node->trigger == TRIGGER_COMPENSATE && throws)
            assume(graph, node, "is a plain step: the compensation completes", findings);
        if (node_receives(graph, node) && sends_first(graph, node))
            assume(graph, node, "sends before it receives", findings);
        if (join_is_wide(node))
            assume(graph, node, "waits for each token that has a path to only some of its flows",
                   findings);
    }
}
