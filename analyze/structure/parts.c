#include "analyze/structure/parts.h"

#include "petri/builder.h"
#include "petri/workflow.h"

static void add_edge(GateGraph *graph, uint32_t from, uint32_t to)
{
    graph->edges[graph->edge_count++] = (GateEdge){from, to};
}

static GateGraph graph_of(const Net *net)
{
    g_autoptr(GArray) sinks = net_sinks(net);
    const uint32_t count = net_node_count(net);
    const uint32_t arcs =
        net->inputs.start[net->transition_count] + net->outputs.start[net->transition_count];
    GateGraph graph = {
        .node_count = count + (sinks->len > 1 ? 3 : 2),
        .gates = g_new(Gate, count + 3),
        .edges = g_new(GateEdge, arcs + sinks->len + 2),
        .start = count,
        .stop = count + 1,
    };
    for (uint32_t node = 0; node < count + 2; node++)
        graph.gates[node] = node < net->place_count ? GATE_EXCLUSIVE : GATE_PARALLEL;
    const uint32_t ends = sinks->len > 1 ? count + 2 : graph.stop;
    if (ends != graph.stop) {
        graph.gates[ends] = GATE_ENDS;
        add_edge(&graph, ends, graph.stop);
    }
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            add_edge(&graph, graph.start, p);
        if (net->places[p].final_tokens > 0)
            add_edge(&graph, p, ends);
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, net_inputs(net, t))
            add_edge(&graph, arc->node, net->place_count + t);
        FOR_ARCS (arc, net_outputs(net, t))
            add_edge(&graph, net->place_count + t, arc->node);
    }
    return graph;
}

NetTree *net_tree_new(const Net *net)
{
    if (!net_is_ordinary(net) || !net_ends_in_sinks(net) || !net_is_workflow(net))
        return nullptr;
    NetTree *tree = g_new(NetTree, 1);
    *tree = (NetTree){.net = net, .graph = graph_of(net)};
    tree->tree = structure_tree_new(&tree->graph);
    tree->copy_of = g_new(uint32_t, tree->graph.node_count);
    memset(tree->copy_of, 0xFF, sizeof(uint32_t) * tree->graph.node_count);
    return tree;
}

void net_tree_free(NetTree *tree)
{
    g_free(tree->graph.gates);
    g_free(tree->graph.edges);
    structure_tree_free(tree->tree);
    g_free(tree->copy_of);
    g_free(tree);
}

typedef struct {
    NetTree *tree;
    NetBuilder *builder;
    FragmentNet part;
} Cutter;

static bool is_place(const Cutter *cutter, uint32_t node)
{
    return node < cutter->tree->net->place_count;
}

static Place add_place(Cutter *cutter, Place original)
{
    g_array_append_val(cutter->part.places, original);
    return builder_add_place(cutter->builder,
                             (PlaceInfo){.origin = cutter->tree->net->places[original].origin});
}

static Transition add_transition(Cutter *cutter, Transition original_or_none)
{
    g_array_append_val(cutter->part.transitions, original_or_none);
    return builder_add_transition(cutter->builder, (TransitionInfo){.origin = NO_NODE});
}

static uint32_t copy_node(Cutter *cutter, uint32_t node)
{
    uint32_t *copy = &cutter->tree->copy_of[node];
    if (*copy == NO_NODE)
        *copy = is_place(cutter, node)
                    ? add_place(cutter, node)
                    : add_transition(cutter, node - cutter->tree->net->place_count);
    return *copy;
}

static void copy_edge(Cutter *cutter, GateEdge edge)
{
    const uint32_t from = copy_node(cutter, edge.from);
    if (cutter->tree->graph.gates[edge.to] == GATE_ENDS)
        builder_place(cutter->builder, from)->final_tokens = 1;
    else if (is_place(cutter, edge.from))
        builder_add_input(cutter->builder, copy_node(cutter, edge.to), from, 1);
    else
        builder_add_output(cutter->builder, from, copy_node(cutter, edge.to), 1);
}

/* A token waits at a child's last place, and enters it by its first transition. */
static void contract_child(Cutter *cutter, const Fragment *child)
{
    uint32_t *copy_of = cutter->tree->copy_of;
    const uint32_t head = cutter->tree->graph.edges[child->entry].to;
    const uint32_t tail = cutter->tree->graph.edges[child->exit].from;
    if (is_place(cutter, head) && is_place(cutter, tail)) {
        copy_of[head] = copy_node(cutter, tail);
    } else if (!is_place(cutter, head) && !is_place(cutter, tail)) {
        copy_of[tail] = copy_node(cutter, head);
    } else {
        if (is_place(cutter, head))
            copy_of[tail] = add_transition(cutter, NO_NODE);
        copy_edge(cutter, (GateEdge){head, tail});
    }
}

typedef void AddArc(NetBuilder *builder, Transition transition, Place place, uint32_t weight);

/* A place before the fragment's first node, or behind its last. If that node is a place too, a
 * transition comes between. */
static PlaceInfo *add_border(Cutter *cutter, uint32_t inner, uint32_t outer, AddArc *to_border,
                             AddArc *to_inner)
{
    const bool at_place = is_place(cutter, inner);
    const Place border = add_place(cutter, at_place ? inner : outer);
    const Transition step = at_place ? add_transition(cutter, NO_NODE) : copy_node(cutter, inner);
    to_border(cutter->builder, step, border, 1);
    if (at_place)
        to_inner(cutter->builder, step, copy_node(cutter, inner), 1);
    return builder_place(cutter->builder, border);
}

FragmentNet fragment_net(NetTree *tree, uint32_t fragment)
{
    const Fragment *fragments = tree->tree->fragments, *self = &fragments[fragment];
    const GateEdge *edges = tree->graph.edges;
    Cutter cutter = {
        .tree = tree,
        .builder = builder_derive(tree->net),
        .part.places = g_array_sized_new(FALSE, FALSE, sizeof(Place), 32),
        .part.transitions = g_array_sized_new(FALSE, FALSE, sizeof(Transition), 32),
    };
    const GateEdge entry = edges[self->entry], exit = edges[self->exit];
    add_border(&cutter, entry.to, entry.from, builder_add_input, builder_add_output)->tokens = 1;
    for (uint32_t c = self->first_child; c != NO_INDEX; c = fragments[c].next_sibling)
        contract_child(&cutter, &fragments[c]);
    for (uint32_t e = self->first_edge; e != NO_INDEX; e = tree->tree->next_edge[e])
        copy_edge(&cutter, edges[e]);
    if (tree->graph.gates[exit.from] != GATE_ENDS) {
        add_border(&cutter, exit.from, exit.to, builder_add_output, builder_add_input)
            ->final_tokens = 1;
        builder_set_final_rule(cutter.builder, FINAL_EXACT);
    }
    for (uint32_t e = self->first_edge; e != NO_INDEX; e = tree->tree->next_edge[e])
        tree->copy_of[edges[e].from] = tree->copy_of[edges[e].to] = NO_NODE;
    cutter.part.net = builder_finish(cutter.builder);
    return cutter.part;
}

void fragment_net_clear(FragmentNet *part)
{
    net_free(part->net);
    g_array_unref(part->places);
    g_array_unref(part->transitions);
}
