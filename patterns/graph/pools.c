/* The whole net: all pools start together, and it ends when each has ended or was never called. */
#include "patterns/graph/loom.h"

static bool is_built(const Loom *loom, NodeId node)
{
    return !loom->ports[node].is_left_out && graph_node(loom->graph, node)->parent != NO_ELEMENT;
}

static void add_origins(Loom *loom)
{
    Arena *text = builder_arena(loom->net);
    for (NodeId n = 0; n < loom->graph->nodes.count; n++) {
        const Node *node = graph_node(loom->graph, n);
        const Element *element = &node->element;
        const OriginId origin = builder_add_origin(
            loom->net,
            (Origin){arena_strdup(text, element->tag),
                     arena_strdup(text, element->name != nullptr ? element->name : element->id),
                     element->line,
                     node->parent == NO_ELEMENT ? NO_NODE : loom->first_origin + node->parent});
        loom->first_origin = origin - n;
    }
}

static void add_edge_places(Loom *loom, EdgeId id)
{
    const Edge *edge = graph_edge(loom->graph, id);
    if (edge->kind == EDGE_MESSAGE) {
        if (edge_is_inside(edge))
            counter_places(loom, id);
        return;
    }
    if (!is_built(loom, edge->target))
        return;
    Ports *source = &loom->ports[edge->source];
    const bool is_raced = flow_is_raced(loom->graph, id);
    if (is_raced && source->leaving == NO_NODE)
        source->leaving = node_place(loom, edge->source, "waiting");
    const Place place = is_raced ? source->leaving : flow_place(loom, id);
    ARENA_PUSH(loom->arena, loom->on_edge[id], place);
}

static void add_places(Loom *loom)
{
    const Graph *graph = loom->graph;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        Ports *ports = &loom->ports[n];
        if (node->parent == NO_ELEMENT && !ports->ends_apart)
            ports->done = control_place(loom, n, "idle");
        if (ports->is_watched && !ports->is_left_out &&
            (node_is_scope(node) || has_handler_that_spawns(graph, node)))
            region_places(loom, n);
    }
    for (EdgeId e = 0; e < graph->edges.count; e++)
        add_edge_places(loom, e);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (is_built(loom, n))
            node_places(loom, n);
        if (is_built(loom, n) && node_is_handler(graph, graph_node(graph, n)))
            handler_places(loom, n);
    }
}

static void add_patterns(Loom *loom)
{
    const Graph *graph = loom->graph;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (is_built(loom, n))
            node_pattern(loom, n);
    }
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (is_built(loom, n) && node_is_handler(graph, graph_node(graph, n)))
            handler_pattern(loom, n);
    }
    NodeList joins = {};
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (is_built(loom, n) && node_join(graph_node(graph, n)) == LOGIC_SOME)
            ARENA_PUSH(loom->arena, joins, n);
    }
    inclusive_join_patterns(loom, joins);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (loom->ports[n].region != nullptr)
            region_pattern(loom, n);
    }
}

/* Adds the places that show a message for the node. False if it can also go on without one. */
static bool add_calls(const Loom *loom, const Node *node, Places *calls)
{
    const Graph *graph = loom->graph;
    FOR_EACH (message, node->received) {
        if (edge_is_inside(graph_edge(graph, message)))
            ARENA_PUSH(loom->arena, *calls, loom->on_edge[message].items[0]);
    }
    return node_waits(graph, node);
}

/* The same for the messages that start a pool at this initial node. */
static bool needs_call(const Loom *loom, const Node *initial, Places *calls)
{
    if (initial->kind != NODE_START && !initial->instantiates)
        return false;
    if (initial->kind != NODE_GATEWAY)
        return add_calls(loom, initial, calls);
    bool needed = initial->out.count > 0;
    FOR_EACH (flow, initial->out)
        needed &=
            add_calls(loom, graph_node(loom->graph, graph_edge(loom->graph, flow)->target), calls);
    return needed;
}

/* A pool starts once by itself if it can, and for each message that calls it while it is idle.
 * Gives the place on which it begins, and adds the places that call it. */
static Place pool_pattern(Loom *loom, NodeId id, Places *all_calls)
{
    const Node *pool = graph_node(loom->graph, id);
    const Sense silent = sense_of(SENSE_PLUMBING, id);
    const Place idle = loom->ports[id].done;
    if (!node_is_scope(pool))
        return idle;
    const Place unstarted = node_place(loom, id, "unstarted");
    if (scope_starts_together(loom->graph, pool)) {
        add_move(loom, (Move){"start", silent, .take = PLACES(unstarted),
                              scope_opening(loom, id, NO_ELEMENT)});
        return unstarted;
    }
    bool starts_alone = false, is_called = false;
    FOR_EACH (child, pool->children) {
        if (!node_is_initial(graph_node(loom->graph, child)))
            continue;
        const Places opening = scope_opening(loom, id, child);
        Places calls = {};
        if (!needs_call(loom, graph_node(loom->graph, child), &calls)) {
            starts_alone = true;
            add_move(loom, (Move){"start", silent, .take = PLACES(unstarted), opening});
        }
        FOR_EACH (call, calls) {
            is_called = true;
            ARENA_PUSH(loom->arena, *all_calls, call);
            add_move(loom,
                     (Move){"call", silent, .take = PLACES(unstarted), opening, PLACES(call)});
            add_move(loom, (Move){"call", silent, .take = PLACES(idle), opening, PLACES(call)});
        }
    }
    return is_called && !starts_alone ? idle : unstarted;
}

static void close_model(Loom *loom, Places idle, Places calls, Place sink)
{
    const Sense silent = sense_of(SENSE_PLUMBING, 0);
    if (loom->has_messages) {
        const Place closing = control_place(loom, 0, "closing");
        add_move(loom, (Move){"close", silent, .take = idle, PLACES(closing), .empty = calls});
        for (EdgeId e = 0; e < loom->graph->edges.count; e++) {
            if (graph_edge(loom->graph, e)->kind == EDGE_MESSAGE)
                drop_leftovers(loom, e, closing);
        }
        idle = places_plus(loom, PLACES(closing), (Places){});
    }
    add_move(loom, (Move){"close", silent, .take = places_plus(loom, idle, loom->complements),
                          PLACES(sink)});
}

/* The source and the sink, which the models share, are made with the first. */
static void model_pattern(Loom *loom, Place *source, Place *sink)
{
    if (*source == NO_NODE) {
        *source = control_place(loom, 0, "source");
        builder_place(loom->net, *source)->tokens = 1;
    }
    add_places(loom);
    add_patterns(loom);
    Places beginnings = {}, idle = {}, calls = {};
    for (NodeId n = 0; n < loom->graph->nodes.count; n++) {
        if (graph_node(loom->graph, n)->parent != NO_ELEMENT)
            continue;
        const Place beginning = pool_pattern(loom, n, &calls);
        ARENA_PUSH(loom->arena, beginnings, beginning);
        ARENA_PUSH(loom->arena, idle, loom->ports[n].done);
    }
    add_move(loom, (Move){"open", sense_of(SENSE_PLUMBING, 0), .take = PLACES(*source),
                          places_plus(loom, beginnings, loom->complements)});
    if (loom->ports[0].ends_apart) {
        builder_set_final_rule(loom->net, FINAL_SINKS);
        return;
    }
    if (*sink == NO_NODE) {
        *sink = control_place(loom, 0, "sink");
        builder_place(loom->net, *sink)->final_tokens = 1;
    }
    close_model(loom, idle, calls, *sink);
}

static void begin_model(Loom *loom, const Graph *graph, Sinks sinks)
{
    loom->graph = graph;
    loom->has_messages = graph_has_messages(graph);
    loom->complements = (Places){};
    loom->on_edge = ARENA_NEW(loom->arena, Places, graph->edges.count);
    loom->ports = ARENA_NEW(loom->arena, Ports, graph->nodes.count);
    for (Ports *ports = loom->ports; ports < loom->ports + graph->nodes.count; ports++)
        ports->ready = ports->done = ports->leaving = ports->busy = ports->failed = ports->armed =
            ports->raised = ports->to_stop = NO_NODE;
    add_origins(loom);
    assess_needs(loom, sinks);
}

GraphNet graph_net(const Graph *const *models, uint32_t count, Semantics semantics, Sinks sinks)
{
    GraphNet compiled = {.places = g_array_new(FALSE, FALSE, sizeof(Sense)),
                         .transitions = g_array_new(FALSE, FALSE, sizeof(Sense)),
                         .is_plain = true};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) watches = loom_watches_new();
    const Graph *first = models[0];
    Loom loom = {.out = &compiled,
                 .net = builder_new(first->file, element_label(arena, &first->element)),
                 .arena = arena,
                 .semantics = semantics,
                 .watches = watches,
                 .clashed = NO_NODE};
    Place source = NO_NODE, sink = NO_NODE;
    for (uint32_t i = 0; i < count; i++) {
        begin_model(&loom, models[i], count == 1 ? sinks : SINKS_ONE);
        model_pattern(&loom, &source, &sink);
    }
    compiled.net = builder_finish(loom.net);
    return compiled;
}

void graph_net_clear(GraphNet *compiled)
{
    net_free(compiled->net);
    g_array_unref(compiled->places);
    g_array_unref(compiled->transitions);
}
