#include "analyze/graph/outline.h"

#include "frontend/graph/roles.h"

typedef struct {
    const Graph *graph;
    const Hidden *hidden;
    Outline outline;
    uint32_t *gate_of;     /* by node: its first gate, which the others follow */
    GArray *starts, *ends; /* gates */
} Sketch;

static bool is_outlined(const Sketch *sketch, NodeId id)
{
    const Node *node = graph_node(sketch->graph, id);
    return !node->on_event && !node_is_left_out(node) &&
           (sketch->hidden == nullptr || !sketch->hidden->nodes[id]);
}

static Gate gate_for(Logic logic)
{
    if (logic == LOGIC_SOME)
        return GATE_INCLUSIVE;
    return logic == LOGIC_ALL ? GATE_PARALLEL : GATE_EXCLUSIVE;
}

static uint32_t add_gate(Sketch *sketch, Gate gate, NodeId node, GatePart part)
{
    GateGraph *gates = &sketch->outline.gates;
    gates->gates[gates->node_count] = gate;
    sketch->outline.sources[gates->node_count] = (GateSource){node, part};
    return gates->node_count++;
}

static void add_edge(Sketch *sketch, uint32_t from, uint32_t to, EdgeId flow)
{
    GateGraph *gates = &sketch->outline.gates;
    sketch->outline.flows[gates->edge_count] = flow;
    gates->edges[gates->edge_count++] = (GateEdge){from, to};
}

static uint32_t append_gate(Sketch *sketch, Gate gate, NodeId node, GatePart part)
{
    const uint32_t added = add_gate(sketch, gate, node, part);
    add_edge(sketch, added - 1, added, NO_ELEMENT);
    return added;
}

static void add_gates(Sketch *sketch, NodeId id)
{
    const Graph *graph = sketch->graph;
    const Node *node = graph_node(graph, id);
    bool has_handlers = false, spawns = false;
    FOR_EACH (h, node->handlers) {
        has_handlers |= is_outlined(sketch, h);
        spawns |= is_outlined(sketch, h) && !graph_node(graph, h)->interrupts;
    }
    const bool joins = node->in.count + node_is_initial(node) > 1;
    const bool splits_apart = node->out.count > 1 && (joins || has_handlers);
    const Gate split = gate_for(node_split(graph, node));
    const Gate first = node->out.count > 1 && !splits_apart ? split : gate_for(node_join(node));
    uint32_t last = sketch->gate_of[id] = add_gate(sketch, first, id, PART_WHOLE);
    if (node_is_initial(node))
        g_array_append_val(sketch->starts, last);
    if (has_handlers)
        last = append_gate(sketch, spawns ? GATE_INCLUSIVE : GATE_EXCLUSIVE, id, PART_HANDLERS);
    if (splits_apart || (has_handlers && node->out.count == 0))
        last = append_gate(sketch, split, id, PART_SPLIT);
    if (node->out.count == 0)
        g_array_append_val(sketch->ends, last);
}

static void add_edges(Sketch *sketch, NodeId id)
{
    const Outline *outline = &sketch->outline;
    const Node *node = graph_node(sketch->graph, id);
    uint32_t last = sketch->gate_of[id];
    while (last + 1 < outline->gates.node_count && outline->sources[last + 1].node == id)
        last++;
    FOR_EACH (flow, node->out) {
        if (sketch->hidden == nullptr || !sketch->hidden->flows[flow])
            add_edge(sketch, last, sketch->gate_of[graph_edge(sketch->graph, flow)->target], flow);
    }
    if (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT &&
        is_outlined(sketch, node->attached))
        add_edge(sketch, sketch->gate_of[node->attached] + 1, sketch->gate_of[id], NO_ELEMENT);
}

/* The only start or end event, if it has one edge, is the start or the stop itself. */
static uint32_t add_frame(Sketch *sketch, NodeId scope, const GArray *gates, Gate gather)
{
    const bool is_start = gather != GATE_ENDS;
    const uint32_t only = gates->len == 1 ? g_array_index(gates, uint32_t, 0) : NO_INDEX;
    const Node *node =
        only == NO_INDEX ? nullptr : graph_node(sketch->graph, sketch->outline.sources[only].node);
    if (node != nullptr && node->kind == (is_start ? NODE_START : NODE_END) &&
        node->in.count + node->out.count == 1 && node->out.count == is_start)
        return only;
    const uint32_t outer = add_gate(sketch, GATE_EXCLUSIVE, scope, PART_FRAME);
    const uint32_t inner = only != NO_INDEX ? outer : add_gate(sketch, gather, scope, PART_FRAME);
    if (inner != outer)
        add_edge(sketch, is_start ? outer : inner, is_start ? inner : outer, NO_ELEMENT);
    for (uint32_t i = 0; i < gates->len; i++) {
        const uint32_t gate = g_array_index(gates, uint32_t, i);
        add_edge(sketch, is_start ? inner : gate, is_start ? gate : inner, NO_ELEMENT);
    }
    return outer;
}

/* The first gate that no path from `root` reaches, along the edges or against them. */
static uint32_t first_unreached(const GateGraph *gates, uint32_t root, bool backwards)
{
    g_autofree uint32_t *first = g_new0(uint32_t, gates->node_count);
    g_autofree uint32_t *next = g_new(uint32_t, gates->edge_count + 1);
    for (uint32_t e = 0; e < gates->edge_count; e++) {
        uint32_t *head = &first[backwards ? gates->edges[e].to : gates->edges[e].from];
        next[e] = *head;
        *head = e + 1;
    }
    g_autofree bool *reached = g_new0(bool, gates->node_count);
    g_autofree uint32_t *stack = g_new(uint32_t, gates->node_count);
    uint32_t depth = 0;
    reached[stack[depth++] = root] = true;
    while (depth > 0) {
        for (uint32_t e = first[stack[--depth]]; e != 0; e = next[e - 1]) {
            const uint32_t other = backwards ? gates->edges[e - 1].from : gates->edges[e - 1].to;
            if (!reached[other])
                reached[stack[depth++] = other] = true;
        }
    }
    for (uint32_t gate = 0; gate < gates->node_count; gate++) {
        if (!reached[gate])
            return gate;
    }
    return NO_INDEX;
}

static Outline empty_outline(const Graph *graph, const Node *scope)
{
    const uint32_t most_gates = 3 * scope->children.count + 4;
    uint32_t most_edges = 5 * scope->children.count + 2;
    FOR_EACH (child, scope->children)
        most_edges += graph_node(graph, child)->out.count;
    return (Outline){
        .gates = {.gates = g_new(Gate, most_gates), .edges = g_new(GateEdge, most_edges)},
        .sources = g_new0(GateSource, most_gates),
        .flows = g_new(EdgeId, most_edges),
        .stray = NO_ELEMENT};
}

Outline outline_of(const Graph *graph, NodeId id, const Hidden *hidden, uint32_t *scratch)
{
    const Node *scope = graph_node(graph, id);
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Sketch sketch = {graph, hidden, empty_outline(graph, scope), .starts = starts, .ends = ends};
    sketch.gate_of = scratch;
    FOR_EACH (child, scope->children) {
        if (is_outlined(&sketch, child))
            add_gates(&sketch, child);
    }
    FOR_EACH (child, scope->children) {
        if (is_outlined(&sketch, child))
            add_edges(&sketch, child);
    }
    GateGraph *gates = &sketch.outline.gates;
    const Gate opening = scope_starts_together(graph, scope) ? GATE_PARALLEL : GATE_EXCLUSIVE;
    gates->start = add_frame(&sketch, id, starts, opening);
    gates->stop = add_frame(&sketch, id, ends, GATE_ENDS);
    const uint32_t stray =
        MIN(first_unreached(gates, gates->start, false), first_unreached(gates, gates->stop, true));
    if (stray == NO_INDEX)
        sketch.outline.tree = structure_tree_new(gates);
    else
        sketch.outline.stray = sketch.outline.sources[stray].node;
    return sketch.outline;
}

void outline_clear(Outline *outline)
{
    g_free(outline->gates.gates);
    g_free(outline->gates.edges);
    g_free(outline->sources);
    g_free(outline->flows);
    g_clear_pointer(&outline->tree, structure_tree_free);
}
