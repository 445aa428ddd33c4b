#include "analyze/graph/fragment.h"

#include "frontend/graph/roles.h"

enum { PROCESS_NODE = 0 };

typedef struct {
    const Graph *graph;
    const Outline *outline;
    uint32_t fragment;
    Graph *part;
    NodeId *copies; /* by gate; zero until it is copied */
} Cutter;

NodeId *fragment_scratch_new(const Outline *outline)
{
    return g_new0(NodeId, outline->gates.node_count);
}

static Node blank(const Cutter *cutter, NodeKind kind)
{
    return (Node){
        .element = cutter->graph->element, .kind = kind, .parent = PROCESS_NODE, .may_end = true};
}

static Node node_for(const Cutter *cutter, uint32_t gate)
{
    const GateSource source = cutter->outline->sources[gate];
    const Node *original = graph_node(cutter->graph, source.node);
    Node node = blank(cutter, source.part == PART_HANDLERS ? NODE_TASK : NODE_OBJECT);
    if (source.part == PART_FRAME) {
        node.split = scope_starts_together(cutter->graph, original) ? LOGIC_ALL : LOGIC_ONE;
        return node;
    }
    node.join = original->join;
    node.split = original->split == LOGIC_EVENT ? LOGIC_ONE : original->split;
    if (original->kind == NODE_END && original->out.count == 0) {
        node.kind = NODE_END;
        node.trigger = node_ends_scope(original) ? TRIGGER_TERMINATE : TRIGGER_NONE;
    }
    return node;
}

static NodeId copy_of(const Cutter *cutter, uint32_t gate)
{
    if (cutter->copies[gate] == 0)
        cutter->copies[gate] = graph_add_node(cutter->part, node_for(cutter, gate));
    return cutter->copies[gate];
}

/* An edge to a boundary event starts at such an event of its own. */
static void copy_edge(const Cutter *cutter, uint32_t edge, NodeId target)
{
    const Outline *outline = cutter->outline;
    const GateEdge ends = outline->gates.edges[edge];
    const Node *entered = graph_node(cutter->graph, outline->sources[ends.to].node);
    Edge copy = outline->flows[edge] != NO_ELEMENT
                    ? *graph_edge(cutter->graph, outline->flows[edge])
                    : (Edge){.element = cutter->graph->element};
    copy.source = copy_of(cutter, ends.from);
    copy.target = target;
    if (entered->kind == NODE_BOUNDARY &&
        outline->tree->fragment_of[ends.from] == cutter->fragment) {
        Node event = blank(cutter, NODE_BOUNDARY);
        event.attached = copy.source;
        event.interrupts = entered->interrupts;
        copy.source = graph_add_node(cutter->part, event);
    }
    graph_add_edge(cutter->part, copy);
}

/* A child that ends by terminating is such an end. */
static void contract_child(const Cutter *cutter, const Fragment *child)
{
    const uint32_t head = cutter->outline->gates.edges[child->entry].to;
    const uint32_t tail = cutter->outline->gates.edges[child->exit].from;
    Node node = node_for(cutter, tail);
    if (node.trigger != TRIGGER_TERMINATE)
        node = blank(cutter, NODE_TASK);
    cutter->copies[head] = cutter->copies[tail] = graph_add_node(cutter->part, node);
}

Graph *fragment_graph(const Graph *graph, const Outline *outline, uint32_t fragment,
                      NodeId *scratch)
{
    const StructureTree *tree = outline->tree;
    const Fragment *self = &tree->fragments[fragment];
    const GateEdge *edges = outline->gates.edges;
    Cutter cutter = {graph, outline, fragment,
                     graph_begin(graph->arena, graph->notation, graph->file, graph->element),
                     nullptr};
    cutter.copies = scratch;
    graph_add_node(cutter.part, blank(&cutter, NODE_PROCESS));
    for (uint32_t c = self->first_child; c != NO_INDEX; c = tree->fragments[c].next_sibling)
        contract_child(&cutter, &tree->fragments[c]);
    const NodeId start = graph_add_node(cutter.part, blank(&cutter, NODE_START));
    graph_add_edge(cutter.part, (Edge){graph->element, .source = start,
                                       .target = copy_of(&cutter, edges[self->entry].to)});
    for (uint32_t e = self->first_edge; e != NO_INDEX; e = tree->next_edge[e]) {
        if (outline->gates.gates[edges[e].to] != GATE_ENDS)
            copy_edge(&cutter, e, copy_of(&cutter, edges[e].to));
    }
    const uint32_t last = edges[self->exit].from;
    if (outline->gates.gates[last] != GATE_ENDS &&
        graph_node(cutter.part, copy_of(&cutter, last))->kind != NODE_END)
        copy_edge(&cutter, self->exit, graph_add_node(cutter.part, blank(&cutter, NODE_END)));
    for (uint32_t e = self->first_edge; e != NO_INDEX; e = tree->next_edge[e])
        scratch[edges[e].from] = scratch[edges[e].to] = 0;
    graph_finish(cutter.part);
    return cutter.part;
}
