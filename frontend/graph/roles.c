#include "frontend/graph/roles.h"

Logic node_join(const Node *node)
{
    return node->in.count > 1 ? node->join : LOGIC_ONE;
}

bool edge_is_conditional(const Edge *edge)
{
    return !edge->is_default && (edge->guard != nullptr || edge->is_optional);
}

Logic node_split(const Graph *graph, const Node *node)
{
    if (node->out.count < 2)
        return LOGIC_ONE;
    if (node->split != LOGIC_SOME)
        return node->split;
    uint32_t conditional = 0, defaults = 0;
    FOR_EACH (e, node->out) {
        conditional += edge_is_conditional(graph_edge(graph, e));
        defaults += graph_edge(graph, e)->is_default;
    }
    if (conditional == 0)
        return LOGIC_ALL;
    return conditional == 1 && defaults == 1 && node->out.count == 2 ? LOGIC_ONE : LOGIC_SOME;
}

bool node_is_initial(const Node *node)
{
    return node->kind == NODE_START || (node->in.count == 0 && node->may_start && !node->on_event &&
                                        !node_is_left_out(node) && node->kind != NODE_BOUNDARY);
}

bool scope_starts_together(const Graph *graph, const Node *scope)
{
    bool any = scope->kind != NODE_PROCESS;
    FOR_EACH (child, scope->children)
        any |= node_is_initial(graph_node(graph, child)) && !graph_node(graph, child)->instantiates;
    return any && scope->starts_all;
}

bool node_is_visible(const Node *node)
{
    return node->kind == NODE_TASK || (node->kind == NODE_SUBPROCESS && !node_is_scope(node));
}

bool node_is_left_out(const Node *node)
{
    return node->in.count + node->out.count == 0 &&
           (node->compensates || (node->on_event && !node_is_scope(node)));
}

bool *graph_left_out(const Graph *graph)
{
    bool *is_left_out = g_new0(bool, graph->nodes.count);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        if (node->parent == NO_ELEMENT)
            continue;
        is_left_out[n] = node_is_left_out(node) || is_left_out[node->parent] ||
                         (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT &&
                          node_is_left_out(graph_node(graph, node->attached)));
    }
    return is_left_out;
}

bool trigger_is_thrown(Trigger trigger)
{
    return trigger == TRIGGER_ERROR || trigger == TRIGGER_ESCALATION || trigger == TRIGGER_CANCEL;
}

bool node_throws(const Node *node)
{
    return (node->kind == NODE_END || node->kind == NODE_THROW) && trigger_is_thrown(node->trigger);
}

bool node_ends_scope(const Node *node)
{
    return node_terminates(node) || (node_throws(node) && node->trigger != TRIGGER_ESCALATION);
}

bool node_terminates(const Node *node)
{
    return node->kind == NODE_END && node->trigger == TRIGGER_TERMINATE;
}

bool node_is_handler(const Graph *graph, const Node *node)
{
    return node->kind == NODE_BOUNDARY
               ? node->attached != NO_ELEMENT
               : node->kind == NODE_START && graph_node(graph, node->parent)->on_event;
}

NodeId handler_scope(const Graph *graph, const Node *handler)
{
    return handler->kind == NODE_BOUNDARY ? handler->attached
                                          : graph_node(graph, handler->parent)->parent;
}

/* A handler that names the code goes before one that takes any. */
static NodeId best_match(const Graph *graph, const Node *thrower, NodeList nodes, NodeKind kind,
                         NodeId best)
{
    FOR_EACH (h, nodes) {
        const Node *handler = graph_node(graph, h);
        if (handler->trigger != thrower->trigger || handler->kind != kind)
            continue;
        if (g_strcmp0(handler->code, thrower->code) == 0)
            return h;
        if (best == NO_ELEMENT && (handler->code == nullptr || thrower->code == nullptr))
            best = h;
    }
    return best;
}

NodeId node_catcher(const Graph *graph, NodeId thrower)
{
    const Node *thrown = graph_node(graph, thrower);
    NodeId catcher = NO_ELEMENT;
    for (const Node *inner = thrown; inner->parent != NO_ELEMENT && catcher == NO_ELEMENT;) {
        const Node *scope = graph_node(graph, inner->parent);
        /* What an event subprocess throws passes its siblings by. */
        const NodeList siblings = inner->on_event ? (NodeList){} : scope->event_subprocesses;
        FOR_EACH (sibling, siblings)
            catcher = best_match(graph, thrown, graph_node(graph, sibling)->children, NODE_START,
                                 catcher);
        if (catcher == NO_ELEMENT)
            catcher = best_match(graph, thrown, scope->handlers, NODE_BOUNDARY, NO_ELEMENT);
        inner = scope;
    }
    return catcher;
}

static uint32_t count_inside(const Graph *graph, EdgeList messages)
{
    uint32_t count = 0;
    FOR_EACH (e, messages)
        count += edge_is_inside(graph_edge(graph, e));
    return count;
}

bool node_sends(const Graph *graph, const Node *node)
{
    return count_inside(graph, node->sent) > 0;
}

bool node_receives(const Graph *graph, const Node *node)
{
    return count_inside(graph, node->received) > 0;
}

bool node_waits(const Graph *graph, const Node *node)
{
    return node->received.count > 0 && node->trigger != TRIGGER_OUTSIDE &&
           count_inside(graph, node->received) == node->received.count;
}

bool graph_has_messages(const Graph *graph)
{
    for (EdgeId e = 0; e < graph->edges.count; e++) {
        if (graph_edge(graph, e)->kind == EDGE_MESSAGE && edge_is_inside(graph_edge(graph, e)))
            return true;
    }
    return false;
}

NodeId node_process(const Graph *graph, NodeId node)
{
    while (graph_node(graph, node)->parent != NO_ELEMENT)
        node = graph_node(graph, node)->parent;
    return node;
}
