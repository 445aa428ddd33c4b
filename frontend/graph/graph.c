#include "frontend/graph/graph.h"

#include "support/xml.h"

#include <string.h>

Graph *graph_begin(Arena *arena, Notation notation, const char *file, Element element)
{
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    *graph = (Graph){.arena = arena, .notation = notation, .file = file, .element = element};
    return graph;
}

NodeId graph_add_node(Graph *graph, Node node)
{
    g_assert(node.kind == NODE_PROCESS || node.parent < graph->nodes.count);
    if (node.kind == NODE_PROCESS)
        node.parent = NO_ELEMENT;
    ARENA_PUSH(graph->arena, graph->nodes, node);
    return graph->nodes.count - 1;
}

EdgeId graph_add_edge(Graph *graph, Edge edge)
{
    ARENA_PUSH(graph->arena, graph->edges, edge);
    return graph->edges.count - 1;
}

void graph_finish(Graph *graph)
{
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        if (node->parent != NO_ELEMENT)
            ARENA_PUSH(graph->arena, graph_node(graph, node->parent)->children, n);
        if (node->on_event)
            ARENA_PUSH(graph->arena, graph_node(graph, node->parent)->event_subprocesses, n);
        if (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT)
            ARENA_PUSH(graph->arena, graph_node(graph, node->attached)->handlers, n);
    }
    for (EdgeId e = 0; e < graph->edges.count; e++) {
        const Edge *edge = graph_edge(graph, e);
        if (edge->kind == EDGE_FLOW) {
            Node *source = graph_node(graph, edge->source);
            Node *target = graph_node(graph, edge->target);
            g_assert(source->parent == target->parent && source->parent != NO_ELEMENT);
            ARENA_PUSH(graph->arena, source->out, e);
            ARENA_PUSH(graph->arena, target->in, e);
            continue;
        }
        if (edge->source != NO_ELEMENT)
            ARENA_PUSH(graph->arena, graph_node(graph, edge->source)->sent, e);
        if (edge->target != NO_ELEMENT)
            ARENA_PUSH(graph->arena, graph_node(graph, edge->target)->received, e);
    }
}

Node node_unlinked(const Node *node, NodeId parent)
{
    Node copy = *node;
    copy.parent = parent;
    copy.in = copy.out = copy.received = copy.sent = (EdgeList){};
    copy.children = copy.handlers = copy.event_subprocesses = (NodeList){};
    return copy;
}

const char *element_name(Arena *arena, const char *text)
{
    const char *name = text == nullptr ? "" : xml_normalize_space(arena, text);
    return name[0] != '\0' ? name : nullptr;
}

const char *element_label(Arena *arena, const Element *element)
{
    if (element->name != nullptr)
        return element->name;
    if (element->id != nullptr)
        return element->id;
    return arena_printf(arena, "%s@%u", element->tag, element->line);
}

const char *element_describe(Arena *arena, const Element *element)
{
    const char *name = element->name == nullptr ? "" : arena_printf(arena, " '%s'", element->name);
    const char *id = element->id == nullptr ? "" : arena_printf(arena, "id %s, ", element->id);
    return arena_printf(arena, "%s%s (%sline %u)", element->tag, name, id, element->line);
}
