#include "analyze/graph/condense.h"

#include "analyze/graph/outline.h"
#include "frontend/graph/roles.h"

/* Of a node, a fragment or a run of them. */
typedef struct {
    bool is_tied;    /* to the rest of the model, or not known to be sound */
    bool terminates; /* harmless if the whole scope is sound without it */
    bool has_task;
} Traits;

/* From a flow into a run, to the flow that leaves it. */
typedef struct {
    bool exists, has_task;
    EdgeId exit;
} Shortcut;

typedef struct {
    const Graph *graph;
    Traits *bodies;         /* by node: of all that a scope holds */
    bool *is_dropped;       /* by node */
    bool *is_settled;       /* by node: a scope of which only the errors that it throws are left */
    Shortcut *shortcuts;    /* by edge */
    Hidden hidden;          /* the escapes */
    uint32_t *escapes_into; /* by node */
    uint32_t *scratch;
} Condenser;

static void add_traits(Traits *sum, Traits more)
{
    sum->is_tied |= more.is_tied;
    sum->terminates |= more.terminates;
    sum->has_task |= more.has_task;
}

static bool exchanges_messages(const Graph *graph, const Node *node)
{
    return node_sends(graph, node) || node_receives(graph, node);
}

static Traits traits_of(const Condenser *condenser, NodeId id)
{
    const Graph *graph = condenser->graph;
    const Node *node = graph_node(graph, id);
    Traits traits = {
        .is_tied = condenser->bodies[id].is_tied || exchanges_messages(graph, node) ||
                   node_throws(node) || (node_terminates(node) && node->out.count > 0) ||
                   (node->kind == NODE_START && node->in.count > 0),
        .terminates = node_terminates(node),
        .has_task = condenser->bodies[id].has_task || node_is_visible(node),
    };
    if (node_is_handler(graph, node))
        traits.is_tied |=
            !node->interrupts || node_is_scope(graph_node(graph, handler_scope(graph, node)));
    return traits;
}

static bool is_plain_step(const Condenser *condenser, NodeId id)
{
    const Node *node = graph_node(condenser->graph, id);
    return node->in.count == 1 && node->out.count == 1 && node->handlers.count == 0 &&
           !traits_of(condenser, id).is_tied;
}

static Traits *traits_of_fragments(const Condenser *condenser, const Outline *outline)
{
    const StructureTree *tree = outline->tree;
    Traits *traits = g_new0(Traits, tree->fragment_count);
    for (uint32_t gate = 0; gate < outline->gates.node_count; gate++) {
        const uint32_t fragment = tree->fragment_of[gate];
        if (outline->sources[gate].part != PART_FRAME && fragment != NO_INDEX)
            add_traits(&traits[fragment], traits_of(condenser, outline->sources[gate].node));
    }
    for (uint32_t f = tree->fragment_count; f-- > 0;) {
        traits[f].is_tied |= !category_is_sound(tree->fragments[f].category);
        if (f > 0)
            add_traits(&traits[tree->fragments[f].parent], traits[f]);
    }
    return traits;
}

static void drop_fragments(const Condenser *condenser, const Outline *outline, const Traits *traits)
{
    const StructureTree *tree = outline->tree;
    g_autofree bool *is_dropped = g_new0(bool, tree->fragment_count);
    for (uint32_t f = 1; f < tree->fragment_count; f++) {
        const EdgeId entry = outline->flows[tree->fragments[f].entry];
        const EdgeId exit = outline->flows[tree->fragments[f].exit];
        is_dropped[f] = is_dropped[tree->fragments[f].parent];
        if (is_dropped[f] || traits[f].is_tied || traits[f].terminates || entry == NO_ELEMENT ||
            exit == NO_ELEMENT)
            continue;
        is_dropped[f] = true;
        condenser->shortcuts[entry] = (Shortcut){true, traits[f].has_task, exit};
    }
    for (uint32_t gate = 0; gate < outline->gates.node_count; gate++) {
        const NodeId id = outline->sources[gate].node;
        const Node *node = graph_node(condenser->graph, id);
        if (outline->sources[gate].part != PART_WHOLE)
            continue;
        condenser->is_dropped[id] = is_dropped[tree->fragment_of[gate]];
        if (condenser->is_dropped[id] || !is_plain_step(condenser, id))
            continue;
        condenser->is_dropped[id] = true;
        condenser->shortcuts[node->in.items[0]] =
            (Shortcut){true, traits_of(condenser, id).has_task, node->out.items[0]};
    }
}

/* Follows a flow through plain steps. True if it comes to an end that takes the scope along, or
 * if it runs beside the others and has its end to itself. */
static bool leads_to_escape(const Condenser *condenser, EdgeId flow)
{
    const Graph *graph = condenser->graph;
    const Node *source = graph_node(graph, graph_edge(graph, flow)->source);
    NodeId id = graph_edge(graph, flow)->target;
    while (is_plain_step(condenser, id))
        id = graph_edge(graph, graph_node(graph, id)->out.items[0])->target;
    const Node *end = graph_node(graph, id);
    if (node_join(end) != LOGIC_ONE || end->out.count + end->handlers.count > 0 ||
        exchanges_messages(graph, end))
        return false;
    const bool runs_beside = source->kind == NODE_BOUNDARY && !source->interrupts;
    return node_ends_scope(end) ||
           (runs_beside && end->kind == NODE_END && end->in.count == 1 && !node_throws(end));
}

/* Hides the path, and its end if no other path is left to that. */
static void hide_escape(const Condenser *condenser, EdgeId flow, Traits *escapes)
{
    const Graph *graph = condenser->graph;
    NodeId id = graph_edge(graph, flow)->target;
    for (; is_plain_step(condenser, id); id = graph_edge(graph, flow)->target) {
        condenser->hidden.nodes[id] = condenser->hidden.flows[flow] = true;
        add_traits(escapes, traits_of(condenser, id));
        flow = graph_node(graph, id)->out.items[0];
    }
    condenser->hidden.flows[flow] = true;
    condenser->hidden.nodes[id] = ++condenser->escapes_into[id] == graph_node(graph, id)->in.count;
    escapes->terminates = true;
}

/* An escape is a plain path that a decision or an event on a task is free to take. If the scope is
 * sound without its escapes, it is with them, unless an inclusive join notices that a token has
 * left. */
static Traits hide_escapes(const Condenser *condenser, const Node *scope)
{
    const Graph *graph = condenser->graph;
    Traits escapes = {0};
    FOR_EACH (id, scope->children) {
        const Node *node = graph_node(graph, id);
        escapes.is_tied |= node_join(node) == LOGIC_SOME;
        const bool is_free_event = node_is_handler(graph, node) &&
                                   !exchanges_messages(graph, node) &&
                                   !node_is_scope(graph_node(graph, handler_scope(graph, node)));
        if (node_split(graph, node) != LOGIC_ONE ||
            (node->kind == NODE_BOUNDARY ? !is_free_event || node->out.count != 1
                                         : node->out.count < 2))
            continue;
        uint32_t count = 0;
        FOR_EACH (flow, node->out)
            count += leads_to_escape(condenser, flow);
        if (count == node->out.count && !is_free_event)
            continue;
        condenser->hidden.nodes[id] = count == node->out.count;
        FOR_EACH (flow, node->out) {
            if (leads_to_escape(condenser, flow))
                hide_escape(condenser, flow, &escapes);
        }
    }
    return escapes;
}

static Traits traits_without_escapes(const Condenser *condenser, NodeId id)
{
    Traits traits = hide_escapes(condenser, graph_node(condenser->graph, id));
    if (traits.is_tied || !traits.terminates)
        return (Traits){.is_tied = true};
    g_auto(Outline) outline =
        outline_of(condenser->graph, id, &condenser->hidden, condenser->scratch);
    if (outline.tree == NULL)
        return (Traits){.is_tied = true};
    g_autofree Traits *fragments = traits_of_fragments(condenser, &outline);
    add_traits(&traits, fragments[0]);
    return traits;
}

static void condense_scope(const Condenser *condenser, NodeId id)
{
    const Node *scope = graph_node(condenser->graph, id);
    g_auto(Outline) outline = outline_of(condenser->graph, id, NULL, condenser->scratch);
    Traits *body = &condenser->bodies[id];
    body->is_tied = true;
    if (outline.tree == NULL)
        return;
    g_autofree Traits *traits = traits_of_fragments(condenser, &outline);
    if (scope->event_subprocesses.count == 0)
        *body = traits[0].is_tied ? traits_without_escapes(condenser, id) : traits[0];
    if (body->is_tied) {
        drop_fragments(condenser, &outline, traits);
        return;
    }
    condenser->is_settled[id] = true;
    FOR_EACH (child, scope->children) {
        condenser->is_dropped[child] = !node_throws(graph_node(condenser->graph, child));
        body->is_tied |= !condenser->is_dropped[child];
    }
}

static NodeId add_stand_in(Graph *small, Element element, bool has_task, NodeId parent)
{
    return graph_add_node(small, (Node){.element = element,
                                        .kind = has_task ? NODE_TASK : NODE_OBJECT,
                                        .parent = parent,
                                        .may_start = true,
                                        .may_end = true});
}

/* A settled scope takes one step, and then ends or throws one of its errors. */
static void add_summary(const Condenser *condenser, Graph *small, NodeId id, const NodeId *copies)
{
    const Node *scope = graph_node(condenser->graph, id);
    const NodeId step =
        add_stand_in(small, scope->element, condenser->bodies[id].has_task, copies[id]);
    FOR_EACH (child, scope->children) {
        if (copies[child] != NO_ELEMENT)
            graph_add_edge(small, (Edge){scope->element, .source = step, .target = copies[child]});
    }
    if (condenser->bodies[id].is_tied)
        graph_add_edge(small,
                       (Edge){scope->element, .source = step,
                              .target = add_stand_in(small, scope->element, false, copies[id])});
}

/* Gives the copy of each node, or NO_ELEMENT. */
static NodeId *copy_nodes(const Condenser *condenser, Graph *small)
{
    const Graph *graph = condenser->graph;
    NodeId *copies = g_new(NodeId, graph->nodes.count);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        const NodeId parent = node->parent == NO_ELEMENT ? NO_ELEMENT : copies[node->parent];
        const bool is_gone =
            condenser->is_dropped[n] || (node->parent != NO_ELEMENT && parent == NO_ELEMENT);
        copies[n] = is_gone ? NO_ELEMENT : graph_add_node(small, node_unlinked(node, parent));
    }
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (copies[n] != NO_ELEMENT && condenser->is_settled[n])
            add_summary(condenser, small, n, copies);
    }
    for (NodeId n = 0; n < small->nodes.count; n++) {
        Node *copy = graph_node(small, n);
        if (copy->kind == NODE_BOUNDARY && copy->attached != NO_ELEMENT)
            copy->attached = copies[copy->attached];
    }
    return copies;
}

static void copy_flow(const Condenser *condenser, Graph *small, const NodeId *copies, EdgeId id)
{
    const Graph *graph = condenser->graph;
    Edge flow = *graph_edge(graph, id);
    const Element first = graph_node(graph, flow.target)->element;
    EdgeId last = id;
    bool has_task = false;
    for (; condenser->shortcuts[last].exists; last = condenser->shortcuts[last].exit)
        has_task |= condenser->shortcuts[last].has_task;
    flow.source = copies[flow.source];
    flow.target = copies[graph_edge(graph, last)->target];
    if (last != id) {
        const NodeId stand_in =
            add_stand_in(small, first, has_task, graph_node(small, flow.source)->parent);
        graph_add_edge(small, (Edge){graph_edge(graph, last)->element, .source = stand_in,
                                     .target = flow.target});
        flow.target = stand_in;
    }
    graph_add_edge(small, flow);
}

static void copy_edges(const Condenser *condenser, Graph *small, const NodeId *copies)
{
    for (EdgeId e = 0; e < condenser->graph->edges.count; e++) {
        Edge edge = *graph_edge(condenser->graph, e);
        edge.source = edge.source == NO_ELEMENT ? NO_ELEMENT : copies[edge.source];
        edge.target = edge.target == NO_ELEMENT ? NO_ELEMENT : copies[edge.target];
        if (edge.kind == EDGE_MESSAGE)
            graph_add_edge(small, edge);
        else if (edge.source != NO_ELEMENT)
            copy_flow(condenser, small, copies, e);
    }
}

Graph *graph_condense(const Graph *graph)
{
    g_autoptr(Arena) arena = arena_new();
    const uint32_t nodes = graph->nodes.count, edges = graph->edges.count;
    const Condenser condenser = {
        .graph = graph,
        .bodies = ARENA_NEW(arena, Traits, nodes),
        .is_dropped = ARENA_NEW(arena, bool, nodes),
        .is_settled = ARENA_NEW(arena, bool, nodes),
        .shortcuts = ARENA_NEW(arena, Shortcut, edges),
        .hidden = {ARENA_NEW(arena, bool, nodes), ARENA_NEW(arena, bool, edges)},
        .escapes_into = ARENA_NEW(arena, uint32_t, nodes),
        .scratch = ARENA_NEW(arena, uint32_t, nodes),
    };
    for (NodeId n = graph->nodes.count; n-- > 0;) {
        if (node_is_scope(graph_node(graph, n)))
            condense_scope(&condenser, n);
    }
    Graph *small = graph_begin(graph->arena, graph->notation, graph->file, graph->element);
    g_autofree NodeId *copies = copy_nodes(&condenser, small);
    copy_edges(&condenser, small, copies);
    graph_finish(small);
    return small->nodes.count < graph->nodes.count ? small : NULL;
}
