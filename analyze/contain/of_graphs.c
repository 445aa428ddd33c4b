/* The check model of BPMN, UML and JWT: all the models of a file, side by side. */
#include "analyze/contain/calls.h"

typedef struct {
    Piece piece;
    /* Of a parent, or NO_ELEMENT if nothing could interrupt it: where an interruption of its
     * flow leads, and where one of its event subprocesses does. */
    uint32_t flow_stopped, all_stopped;
} Placed;

typedef struct {
    CheckModel model;
    Calls calls;
    GHashTable *callees; /* graphs by id */
} Builder;

static bool is_parent(const Node *node)
{
    return node->kind == NODE_PROCESS || node->children.count > 0;
}

static bool is_merge(const Graph *graph, const Node *node)
{
    return node->join == LOGIC_ONE &&
           (node->out.count == 0 ||
            (node->out.count == 1 && graph_edge(graph, node->out.items[0])->guard == nullptr));
}

static CheckNode check_node_of(const Graph *graph, const Node *node)
{
    CheckNode made = {.element = node->element, .type = node->element.tag};
    const bool is_drawn = node->element.id != nullptr || node->element.name != nullptr;
    if (node->kind == NODE_TASK || node->kind == NODE_SUBPROCESS) {
        made.kind = is_parent(node) ? CHECK_LANDMARK : CHECK_ACTIVITY;
        made.type = "activity";
    } else if (node->kind == NODE_GATEWAY && !is_merge(graph, node)) {
        made.kind = CHECK_CONTROL;
        made.detail = node->code;
        made.decides = node->split != LOGIC_ALL;
    } else if (node->kind >= NODE_START && is_drawn) {
        made.kind = CHECK_LANDMARK;
    }
    return made;
}

static uint32_t add_plumbing(Builder *b, uint32_t successor)
{
    const uint32_t node = check_model_add(&b->model, (CheckNode){});
    if (successor != NO_ELEMENT)
        check_model_connect(&b->model, node, successor);
    return node;
}

/* An event that runs beside a subprocess may come before any of its steps, so follows none. */
static bool follows_steps(const Node *event)
{
    return event->interrupts || event->trigger == TRIGGER_ESCALATION ||
           event->trigger == TRIGGER_COMPENSATE;
}

static bool interrupts_parent(const Graph *graph, const Node *node)
{
    bool interrupts = false;
    if (node->on_event) {
        FOR_EACH (child, node->children)
            interrupts |= graph_node(graph, child)->kind == NODE_START &&
                          follows_steps(graph_node(graph, child));
    }
    return interrupts;
}

static Placed place(Builder *b, const Graph *graph, const Node *node, uint32_t stopped)
{
    const uint32_t entry = check_model_add(&b->model, check_node_of(graph, node));
    Placed placed = {{entry, entry}, stopped, stopped};
    const Graph *callee =
        node->calls != nullptr ? g_hash_table_lookup(b->callees, node->calls) : nullptr;
    if (stopped != NO_ELEMENT)
        check_model_connect(&b->model, entry, stopped);
    if (is_parent(node) || callee != nullptr) {
        placed.piece.exit = add_plumbing(b, NO_ELEMENT);
        check_model_connect(&b->model, entry, placed.piece.exit);
        if (node->handlers.count > 0)
            placed.flow_stopped = placed.all_stopped = add_plumbing(b, stopped);
    }
    FOR_EACH (child, node->event_subprocesses) {
        if (placed.flow_stopped == placed.all_stopped &&
            interrupts_parent(graph, graph_node(graph, child)))
            placed.flow_stopped = add_plumbing(b, placed.all_stopped);
    }
    if (callee != nullptr)
        calls_add(&b->calls, (Call){callee, placed.piece, placed.all_stopped});
    if (node->repeats && (node->kind == NODE_TASK || node->kind == NODE_SUBPROCESS))
        check_model_connect(&b->model, placed.piece.exit, entry);
    return placed;
}

static void connect_to_parent(Builder *b, const Graph *graph, const Node *node, Piece piece,
                              const Placed *parent)
{
    const bool starts = node->kind == NODE_START || node->may_start || node->on_event;
    if (node->in.count == 0 && starts && !node->compensates && node->kind != NODE_BOUNDARY)
        check_model_connect(&b->model, parent->piece.entry, piece.entry);
    if (interrupts_parent(graph, node))
        check_model_connect(&b->model, parent->flow_stopped, piece.entry);

    const bool fails = node->trigger == TRIGGER_ERROR || node->trigger == TRIGGER_CANCEL;
    const bool ends = node->kind == NODE_END ? !fails : node->may_end || node->on_event;
    if (node->out.count == 0 && ends && !node->compensates)
        check_model_connect(&b->model, piece.exit, parent->piece.exit);
}

static void connect_handlers(Builder *b, const Graph *graph, NodeId id, const Placed *placed)
{
    const Piece piece = placed[id].piece;
    FOR_EACH (handler, graph_node(graph, id)->handlers) {
        check_model_connect(&b->model, piece.entry, placed[handler].piece.entry);
        if (piece.exit != piece.entry && follows_steps(graph_node(graph, handler)))
            check_model_connect(&b->model, placed[id].all_stopped, placed[handler].piece.entry);
    }
}

static Piece build_graph(void *builder, const void *body, uint32_t on_fault)
{
    Builder *b = builder;
    const Graph *graph = body;
    g_autofree Placed *placed = g_new0(Placed, graph->nodes.count);
    for (NodeId id = 0; id < graph->nodes.count; id++) {
        const Node *node = graph_node(graph, id);
        uint32_t stopped = on_fault;
        if (node->parent != NO_ELEMENT)
            stopped = node->on_event ? placed[node->parent].all_stopped
                                     : placed[node->parent].flow_stopped;
        placed[id] = place(b, graph, node, stopped);
        if (node->parent != NO_ELEMENT)
            connect_to_parent(b, graph, node, placed[id].piece, &placed[node->parent]);
    }
    for (NodeId id = 0; id < graph->nodes.count; id++)
        connect_handlers(b, graph, id, placed);
    FOR_EACH (edge, graph->edges) {
        /* A message is no path: a request and its answer at one task would make a cycle. */
        if (edge.kind == EDGE_FLOW)
            check_model_guard(&b->model, placed[edge.source].piece.exit,
                              placed[edge.target].piece.entry, edge.guard, edge.element.line);
    }
    FOR_EACH (order, graph->orders)
        check_model_connect(&b->model, placed[order.source].piece.exit,
                            placed[order.target].piece.entry);
    return placed[0].piece;
}

static const char *id_of(const Graph *graph)
{
    return graph_node(graph, 0)->element.id;
}

CheckModel check_model_of_graphs(Arena *arena, Graphs graphs, Findings *findings)
{
    static const char *const notations[] = {
        [NOTATION_BPMN] = "BPMN", [NOTATION_UML] = "UML", [NOTATION_JWT] = "JWT"};
    g_autoptr(GHashTable) callees = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (graph, graphs) {
        if (id_of(graph) != nullptr)
            g_hash_table_insert(callees, (void *)id_of(graph), graph);
        FOR_EACH (node, graph->nodes) {
            if (node.calls != nullptr)
                g_hash_table_add(called, (void *)node.calls);
        }
    }
    const Graph *first = graphs.items[0];
    Builder b = {{arena, arena_strdup(arena, first->file), .notation = notations[first->notation]},
                 .callees = callees};
    b.calls = (Calls){&b.model, findings, build_graph, .builder = &b};
    calls_open(&b.calls);
    FOR_EACH (graph, graphs) {
        if (id_of(graph) == nullptr || !g_hash_table_contains(called, id_of(graph)))
            calls_build_root(&b.calls, graph);
    }
    FOR_EACH (graph, graphs)
        calls_build_root(&b.calls, graph);
    calls_close(&b.calls);
    return b.model;
}
