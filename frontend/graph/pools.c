#include "frontend/graph/pools.h"

#include "support/leaders.h"

/* Leads each node to the first pool of its group. */
static NodeId *group_nodes(const Graph *whole)
{
    NodeId *leaders = g_new(NodeId, whole->nodes.count);
    for (NodeId n = 0; n < whole->nodes.count; n++) {
        const NodeId parent = graph_node(whole, n)->parent;
        leaders[n] = parent == NO_ELEMENT ? n : parent;
    }
    FOR_EACH (edge, whole->edges) {
        if (edge.kind != EDGE_FLOW && edge_is_inside(&edge))
            leaders_unite(leaders, edge.source, edge.target);
    }
    return leaders;
}

static NodeId renamed(const NodeId *copies, NodeId node)
{
    return node == NO_ELEMENT ? NO_ELEMENT : copies[node];
}

static Graphs distribute(const Graph *whole, NodeId *leaders)
{
    Graphs models = {};
    g_autofree Graph **model_of = g_new0(Graph *, whole->nodes.count);
    g_autofree NodeId *copies = g_new0(NodeId, whole->nodes.count);
    for (NodeId n = 0; n < whole->nodes.count; n++) {
        Node node = *graph_node(whole, n);
        if (leaders[n] == n) {
            model_of[n] = graph_begin(whole->arena, whole->notation, whole->file, node.element);
            ARENA_PUSH(whole->arena, models, model_of[n]);
        }
        model_of[n] = model_of[leader_of(leaders, n)];
        node.parent = renamed(copies, node.parent);
        if (node.kind == NODE_BOUNDARY)
            node.attached = renamed(copies, node.attached);
        copies[n] = graph_add_node(model_of[n], node);
    }
    FOR_EACH (edge, whole->edges) {
        Graph *model = model_of[MIN(edge.source, edge.target)];
        edge.source = renamed(copies, edge.source);
        edge.target = renamed(copies, edge.target);
        graph_add_edge(model, edge);
    }
    return models;
}

Graphs graph_split_by_messages(Graph *whole)
{
    g_autofree NodeId *leaders = group_nodes(whole);
    uint32_t groups = 0;
    for (NodeId n = 0; n < whole->nodes.count; n++)
        groups += leaders[n] == n;
    Graphs models = {};
    if (groups == 1) {
        whole->element = graph_node(whole, 0)->element;
        ARENA_PUSH(whole->arena, models, whole);
    } else {
        models = distribute(whole, leaders);
    }
    FOR_EACH (model, models)
        graph_finish(model);
    return models;
}
