#include "analyze/graph/condense.h"

#include "analyze/graph/settled.h"

typedef struct {
    const Graph *graph;
    Settlement settlement;
    Graph *small;
    /* Each by node, or NO_ELEMENT. */
    NodeId *copies;
    NodeId *summary; /* the outermost settled scope around it */
    NodeId *steps;   /* of such a scope: the one step that it takes */
} Condenser;

static NodeId add_stand_in(Graph *small, Element element, bool has_task, NodeId parent)
{
    return graph_add_node(small, (Node){.element = element,
                                        .kind = has_task ? NODE_TASK : NODE_OBJECT,
                                        .parent = parent,
                                        .may_start = true,
                                        .may_end = true});
}

/* Does the node throw an error that is not dealt with inside the scope? */
static bool throws_out_of(const Condenser *condenser, NodeId id, NodeId scope)
{
    const Standing *thrower = &condenser->settlement.nodes[id];
    return thrower->stops < scope ||
           (thrower->stops == scope && thrower->catcher != NO_ELEMENT &&
            graph_node(condenser->graph, thrower->catcher)->kind == NODE_BOUNDARY);
}

/* A settled scope takes one step, and then ends or throws one of the errors that leave it. */
static void add_outcome(const Condenser *condenser, NodeId scope, NodeId thrower)
{
    Graph *small = condenser->small;
    const Element element = graph_node(condenser->graph, scope)->element;
    const NodeId step = condenser->steps[scope], parent = condenser->copies[scope];
    if (graph_node(small, step)->may_end) {
        graph_node(small, step)->may_end = false;
        graph_add_edge(small, (Edge){element, .source = step,
                                     .target = add_stand_in(small, element, false, parent)});
    }
    const Node end = node_unlinked(graph_node(condenser->graph, thrower), parent);
    graph_add_edge(small, (Edge){element, .source = step, .target = graph_add_node(small, end)});
}

static void copy_node(const Condenser *condenser, NodeId id)
{
    const Node *node = graph_node(condenser->graph, id);
    const Standing *standings = condenser->settlement.nodes;
    NodeId parent = NO_ELEMENT, summary = NO_ELEMENT;
    if (node->parent != NO_ELEMENT) {
        parent = condenser->copies[node->parent];
        summary = parent != NO_ELEMENT && standings[node->parent].is_settled
                      ? node->parent
                      : condenser->summary[node->parent];
    }
    condenser->copies[id] = NO_ELEMENT;
    condenser->summary[id] = summary;
    if (summary != NO_ELEMENT && throws_out_of(condenser, id, summary))
        add_outcome(condenser, summary, id);
    if (summary != NO_ELEMENT || standings[id].is_bypassed ||
        (node->parent != NO_ELEMENT && parent == NO_ELEMENT))
        return;
    condenser->copies[id] = graph_add_node(condenser->small, node_unlinked(node, parent));
    if (standings[id].is_settled)
        condenser->steps[id] = add_stand_in(condenser->small, node->element, standings[id].has_task,
                                            condenser->copies[id]);
}

static NodeId copy_of(const Condenser *condenser, NodeId id)
{
    return id == NO_ELEMENT ? NO_ELEMENT : condenser->copies[id];
}

/* The one step for all the shortcuts that follow one another from this flow on. */
static NodeId add_shortcut(const Condenser *condenser, EdgeId flow)
{
    const Graph *graph = condenser->graph;
    const Shortcut *shortcuts = condenser->settlement.shortcuts;
    Graph *small = condenser->small;
    const Node *first = graph_node(graph, graph_edge(graph, flow)->target);
    const NodeId step =
        add_stand_in(small, first->element, false, copy_of(condenser, first->parent));
    for (; shortcuts[flow].exists; flow = shortcuts[flow].exit) {
        if (shortcuts[flow].has_task)
            graph_node(small, step)->kind = NODE_TASK;
        FOR_EACH (end, shortcuts[flow].escapes)
            graph_add_edge(small, (Edge){.source = step, .target = copy_of(condenser, end)});
    }
    const Edge *last = graph_edge(graph, flow);
    graph_add_edge(
        small, (Edge){last->element, .source = step, .target = copy_of(condenser, last->target)});
    return step;
}

static void copy_flow(const Condenser *condenser, EdgeId id)
{
    Edge flow = *graph_edge(condenser->graph, id);
    flow.source = copy_of(condenser, flow.source);
    flow.target = condenser->settlement.shortcuts[id].exists ? add_shortcut(condenser, id)
                                                             : copy_of(condenser, flow.target);
    graph_add_edge(condenser->small, flow);
}

static void copy_edge(const Condenser *condenser, EdgeId id)
{
    Edge edge = *graph_edge(condenser->graph, id);
    edge.source = copy_of(condenser, edge.source);
    edge.target = copy_of(condenser, edge.target);
    if (edge.kind == EDGE_FLOW && edge.source != NO_ELEMENT)
        copy_flow(condenser, id);
    else if (edge.kind == EDGE_MESSAGE)
        graph_add_edge(condenser->small, edge);
}

const Graph *graph_condense(const Graph *graph)
{
    g_autoptr(Arena) arena = arena_new();
    Graph *small = graph_begin(graph->arena, graph->notation, graph->file, graph->element);
    const Condenser condenser = {
        graph,
        graph_settle(arena, graph),
        small,
        .copies = ARENA_NEW(arena, NodeId, graph->nodes.count),
        .summary = ARENA_NEW(arena, NodeId, graph->nodes.count),
        .steps = ARENA_NEW(arena, NodeId, graph->nodes.count),
    };
    for (NodeId n = 0; n < graph->nodes.count; n++)
        copy_node(&condenser, n);
    for (NodeId n = 0; n < small->nodes.count; n++) {
        Node *copy = graph_node(small, n);
        if (copy->kind == NODE_BOUNDARY)
            copy->attached = copy_of(&condenser, copy->attached);
    }
    for (EdgeId e = 0; e < graph->edges.count; e++)
        copy_edge(&condenser, e);
    graph_finish(small);
    return small->nodes.count < graph->nodes.count ? small : graph;
}
