/* Scopes are judged from the inside out. One that is sound in itself counts as a task in its
 * parent, with the boundary events that it has. */
#include "analyze/graph/settled.h"

#include "analyze/graph/outline.h"
#include "frontend/graph/roles.h"

/* Of a node, a fragment or all that a scope holds. */
typedef struct {
    bool is_tied; /* to the rest of the model, or not known to be sound */
    bool leaves;  /* it can stop its scope: harmless only if the whole scope is sound */
    bool fails;   /* it has an error end that may be unavoidable */
    bool has_task;
    bool joins_in_loop; /* it has an inclusive join that may lie on a cycle */
} Traits;

typedef struct {
    Arena *arena;
    const Graph *graph;
    Settlement found;
    Traits *bodies;         /* by scope */
    NodeId *outermost;      /* by node: the outermost scope that an error from it stops */
    bool *is_thrown_at;     /* by handler */
    Hidden hidden;          /* the escapes */
    uint32_t *escapes_into; /* by node */
    uint32_t *scratch;
} Settler;

static void add_traits(Traits *sum, Traits more)
{
    sum->is_tied |= more.is_tied;
    sum->leaves |= more.leaves;
    sum->fails |= more.fails;
    sum->has_task |= more.has_task;
    sum->joins_in_loop |= more.joins_in_loop;
}

static bool exchanges_messages(const Graph *graph, const Node *node)
{
    return node_sends(graph, node) || node_receives(graph, node);
}

/* In a scope that is sound, and has such a task or not. */
static bool is_triggered(const Settler *settler, NodeId id, bool has_task)
{
    const Node *handler = graph_node(settler->graph, id);
    return !handler->interrupts || !trigger_is_thrown(handler->trigger) ||
           settler->is_thrown_at[id] || has_task;
}

static Traits traits_of(const Settler *settler, NodeId id)
{
    const Graph *graph = settler->graph;
    const Node *node = graph_node(graph, id);
    const Traits body = settler->bodies[id];
    Traits traits = {
        .is_tied = body.is_tied || exchanges_messages(graph, node) ||
                   (node_ends_scope(node) ? node->out.count > 0 : node_throws(node)) ||
                   (node->kind == NODE_START && node->in.count > 0),
        .leaves = node_terminates(node) || settler->outermost[id] < id,
        .fails = node_throws(node),
        .has_task = body.has_task || node_is_visible(node),
    };
    if (node->kind == NODE_BOUNDARY && node->attached != NO_ELEMENT &&
        node_is_scope(graph_node(graph, node->attached)))
        traits.is_tied |= !is_triggered(settler, id, settler->bodies[node->attached].has_task);
    return traits;
}

static bool is_plain_step(const Settler *settler, NodeId id)
{
    const Node *node = graph_node(settler->graph, id);
    return node->in.count == 1 && node->out.count == 1 && node->handlers.count == 0 &&
           !traits_of(settler, id).is_tied;
}

static NodeId step_after(const Graph *graph, NodeId id)
{
    return graph_edge(graph, graph_node(graph, id)->out.items[0])->target;
}

/* The gates of a fragment at which paths meet. */
typedef struct {
    uint32_t inclusive, others;
    bool is_in_loop; /* the fragment or one around it has a cycle */
} Meetings;

static Meetings *meetings_of(const Outline *outline)
{
    const StructureTree *tree = outline->tree;
    const GateGraph *gates = &outline->gates;
    Meetings *meetings = g_new0(Meetings, tree->fragment_count);
    g_autofree uint32_t *entering = g_new0(uint32_t, gates->node_count);
    for (uint32_t e = 0; e < gates->edge_count; e++) {
        const uint32_t gate = gates->edges[e].to;
        if (++entering[gate] != 2 || gates->gates[gate] == GATE_ENDS)
            continue;
        meetings[tree->fragment_of[gate]].inclusive += gates->gates[gate] == GATE_INCLUSIVE;
        meetings[tree->fragment_of[gate]].others += gates->gates[gate] != GATE_INCLUSIVE;
    }
    for (uint32_t f = 1; f < tree->fragment_count; f++)
        meetings[f].is_in_loop =
            tree->fragments[f].has_cycle || meetings[tree->fragments[f].parent].is_in_loop;
    return meetings;
}

/* Without a cycle, an inclusive join fires at most once, and waits for nothing that cannot come.
 * So any splits are sound where all paths meet in such joins. In a loop, a token with a path
 * around one of them also has one to all its flows, and is not waited for. */
static bool is_sound(const Fragment *fragment, Meetings meetings)
{
    return category_is_sound(fragment->category) ||
           (!fragment->has_cycle && meetings.others == 0 &&
            (!meetings.is_in_loop || meetings.inclusive == 1));
}

static Traits *traits_of_fragments(const Settler *settler, const Outline *outline)
{
    const StructureTree *tree = outline->tree;
    Traits *traits = g_new0(Traits, tree->fragment_count);
    for (uint32_t gate = 0; gate < outline->gates.node_count; gate++) {
        const uint32_t fragment = tree->fragment_of[gate];
        if (outline->sources[gate].part != PART_FRAME && fragment != NO_INDEX)
            add_traits(&traits[fragment], traits_of(settler, outline->sources[gate].node));
    }
    g_autofree Meetings *meetings = meetings_of(outline);
    for (uint32_t f = tree->fragment_count; f-- > 0;) {
        traits[f].is_tied |= !is_sound(&tree->fragments[f], meetings[f]);
        traits[f].joins_in_loop |= meetings[f].inclusive > 0 && meetings[f].is_in_loop;
        if (f > 0)
            add_traits(&traits[tree->fragments[f].parent], traits[f]);
    }
    return traits;
}

/* A scope's control flow, with or without its escapes. */
typedef struct {
    Outline outline;
    Traits *traits; /* by fragment; nullptr if there is no tree */
    bool hides_escapes;
} View;

static View view_of(const Settler *settler, NodeId scope, const Hidden *hidden)
{
    View view = {.outline = outline_of(settler->graph, scope, hidden, settler->scratch),
                 .hides_escapes = hidden != nullptr};
    if (view.outline.tree != nullptr)
        view.traits = traits_of_fragments(settler, &view.outline);
    return view;
}

static void view_clear(View *view)
{
    outline_clear(&view->outline);
    g_free(view->traits);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

/* The shortcut takes over the escapes from the node and from its boundary events. */
static void bypass_escapes(const Settler *settler, NodeId source, Shortcut *shortcut)
{
    const Graph *graph = settler->graph;
    FOR_EACH (flow, graph_node(graph, source)->out) {
        if (!settler->hidden.flows[flow])
            continue;
        NodeId id = graph_edge(graph, flow)->target;
        for (; is_plain_step(settler, id); id = step_after(graph, id)) {
            settler->found.nodes[id].is_bypassed = true;
            shortcut->has_task |= traits_of(settler, id).has_task;
        }
        ARENA_PUSH(settler->arena, shortcut->escapes, id);
    }
    FOR_EACH (handler, graph_node(graph, source)->handlers) {
        if (settler->hidden.nodes[handler]) {
            settler->found.nodes[handler].is_bypassed = true;
            bypass_escapes(settler, handler, shortcut);
        }
    }
}

static Shortcut *add_shortcut(const Settler *settler, EdgeId entry, EdgeId exit, Traits traits)
{
    Shortcut *shortcut = &settler->found.shortcuts[entry];
    *shortcut = (Shortcut){true, traits.has_task, .exit = exit};
    return shortcut;
}

static void bypass_fragments(const Settler *settler, const View *view)
{
    const Outline *outline = &view->outline;
    const StructureTree *tree = outline->tree;
    g_autofree Shortcut **around = g_new0(Shortcut *, tree->fragment_count);
    for (uint32_t f = 1; f < tree->fragment_count; f++) {
        const EdgeId entry = outline->flows[tree->fragments[f].entry];
        const EdgeId exit = outline->flows[tree->fragments[f].exit];
        const Traits traits = view->traits[f];
        around[f] = around[tree->fragments[f].parent];
        if (around[f] == nullptr && !traits.is_tied && !traits.leaves && entry != NO_ELEMENT &&
            exit != NO_ELEMENT)
            around[f] = add_shortcut(settler, entry, exit, traits);
    }
    for (uint32_t gate = 0; gate < outline->gates.node_count; gate++) {
        if (outline->sources[gate].part != PART_WHOLE)
            continue;
        const NodeId id = outline->sources[gate].node;
        const Node *node = graph_node(settler->graph, id);
        Shortcut *shortcut = around[tree->fragment_of[gate]];
        if (shortcut == nullptr && is_plain_step(settler, id) && !traits_of(settler, id).leaves)
            shortcut = add_shortcut(settler, node->in.items[0], node->out.items[0],
                                    traits_of(settler, id));
        settler->found.nodes[id].is_bypassed = shortcut != nullptr;
        if (shortcut != nullptr && view->hides_escapes)
            bypass_escapes(settler, id, shortcut);
    }
}

/* Follows a flow through plain steps. True if it comes to an end that takes the scope along, or
 * if it runs beside the others and has its end to itself. */
static bool leads_to_escape(const Settler *settler, EdgeId flow)
{
    const Graph *graph = settler->graph;
    const Node *source = graph_node(graph, graph_edge(graph, flow)->source);
    NodeId id = graph_edge(graph, flow)->target;
    while (is_plain_step(settler, id))
        id = step_after(graph, id);
    const Node *end = graph_node(graph, id);
    if (node_join(end) != LOGIC_ONE || end->out.count + end->handlers.count > 0 ||
        exchanges_messages(graph, end))
        return false;
    const bool runs_beside = source->kind == NODE_BOUNDARY && !source->interrupts;
    return node_ends_scope(end) ||
           (runs_beside && end->kind == NODE_END && end->in.count == 1 && !node_throws(end));
}

typedef struct {
    uint32_t count;
    Traits steps;     /* of those on their paths */
    bool runs_beside; /* one of them begins at an event that does not interrupt */
} Escapes;

/* Hides the path, and its end if no other path is left to that. */
static void hide_escape(const Settler *settler, EdgeId flow, Escapes *escapes)
{
    const Graph *graph = settler->graph;
    NodeId id = graph_edge(graph, flow)->target;
    for (; is_plain_step(settler, id); id = graph_edge(graph, flow)->target) {
        settler->hidden.nodes[id] = settler->hidden.flows[flow] = true;
        add_traits(&escapes->steps, traits_of(settler, id));
        flow = graph_node(graph, id)->out.items[0];
    }
    settler->hidden.flows[flow] = true;
    settler->hidden.nodes[id] = ++settler->escapes_into[id] == graph_node(graph, id)->in.count;
    escapes->count++;
}

/* An escape is a plain path that a decision or a boundary event is free to take or not. */
static Escapes hide_escapes(const Settler *settler, const Node *scope)
{
    const Graph *graph = settler->graph;
    Escapes escapes = {};
    FOR_EACH (id, scope->children) {
        const Node *node = graph_node(graph, id);
        const bool is_event = node->kind == NODE_BOUNDARY;
        const bool is_free = is_event ? node_is_handler(graph, node) && node->out.count == 1 &&
                                            !traits_of(settler, id).is_tied
                                      : node->out.count > 1 && node_split(graph, node) == LOGIC_ONE;
        if (!is_free)
            continue;
        uint32_t count = 0;
        FOR_EACH (flow, node->out)
            count += leads_to_escape(settler, flow);
        if (count == node->out.count && !is_event)
            continue;
        settler->hidden.nodes[id] = count == node->out.count;
        escapes.runs_beside |= is_event && count > 0 && !node->interrupts;
        FOR_EACH (flow, node->out) {
            if (leads_to_escape(settler, flow))
                hide_escape(settler, flow, &escapes);
        }
    }
    return escapes;
}

/* A scope that is sound without its escapes is so with them, unless an inclusive join lets its
 * loop go on without the token that has left, and a second one takes the same escape. */
static Traits traits_with_escapes(const View *bare, Escapes escapes)
{
    Traits traits = bare->traits[0];
    add_traits(&traits, escapes.steps);
    traits.leaves = true;
    traits.is_tied |= traits.joins_in_loop;
    return traits;
}

/* Then a fragment that is sound without its escapes either ends or takes one, but never both, and
 * nothing around it can tell where its tokens are meanwhile. */
static bool escapes_are_choices(const Graph *graph, const Node *scope, Escapes escapes)
{
    bool joins_inclusively = false;
    FOR_EACH (child, scope->children)
        joins_inclusively |= node_join(graph_node(graph, child)) == LOGIC_SOME;
    return !joins_inclusively && !escapes.runs_beside && !escapes.steps.leaves;
}

/* One that is sound does no harm to a scope that is, whether it interrupts or not. */
static Traits traits_of_event_subprocess(const Settler *settler, NodeId id, Traits main_flow)
{
    const Graph *graph = settler->graph;
    Traits traits = traits_of(settler, id);
    FOR_EACH (child, graph_node(graph, id)->children) {
        const Node *node = graph_node(graph, child);
        if (node_is_initial(node))
            traits.is_tied |=
                node->kind != NODE_START || !is_triggered(settler, child, main_flow.has_task);
    }
    return traits;
}

/* What follows a subprocess needs it to end without an error. */
static bool may_be_unsound(const Node *scope, Traits main_flow)
{
    return main_flow.is_tied ||
           (main_flow.fails && scope->kind != NODE_PROCESS && !scope->on_event);
}

static Traits traits_of_body(const Settler *settler, const Node *scope, Traits main_flow)
{
    Traits body = main_flow;
    body.is_tied = may_be_unsound(scope, main_flow);
    FOR_EACH (child, scope->event_subprocesses) {
        if (!node_is_left_out(graph_node(settler->graph, child)))
            add_traits(&body, traits_of_event_subprocess(settler, child, main_flow));
    }
    return body;
}

static void settle_scope(const Settler *settler, NodeId id)
{
    const Node *scope = graph_node(settler->graph, id);
    Traits *body = &settler->bodies[id];
    body->is_tied = true;
    g_auto(View) whole = view_of(settler, id, nullptr);
    if (whole.traits == nullptr)
        return;
    *body = traits_of_body(settler, scope, whole.traits[0]);
    const Escapes escapes = body->is_tied ? hide_escapes(settler, scope) : (Escapes){};
    g_auto(View) bare = escapes.count > 0 ? view_of(settler, id, &settler->hidden) : (View){};
    if (bare.traits != nullptr && may_be_unsound(scope, whole.traits[0]))
        *body = traits_of_body(settler, scope, traits_with_escapes(&bare, escapes));
    if (!body->is_tied && !scope->on_event) {
        settler->found.nodes[id].is_settled = true;
        settler->found.nodes[id].has_task = body->has_task;
    } else if (bare.traits != nullptr && escapes_are_choices(settler->graph, scope, escapes)) {
        bypass_fragments(settler, &bare);
    } else {
        bypass_fragments(settler, &whole);
    }
}

static void follow_throws(const Settler *settler)
{
    const Graph *graph = settler->graph;
    g_autofree bool *is_left_out = graph_left_out(graph);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        Standing *standing = &settler->found.nodes[n];
        standing->catcher = standing->stops = NO_ELEMENT;
        if (node_throws(graph_node(graph, n)) && !is_left_out[n]) {
            const NodeId catcher = standing->catcher = node_catcher(graph, n);
            standing->stops = catcher == NO_ELEMENT
                                  ? node_process(graph, n)
                                  : handler_scope(graph, graph_node(graph, catcher));
            if (catcher != NO_ELEMENT)
                settler->is_thrown_at[catcher] = true;
        }
        settler->outermost[n] = standing->stops;
    }
}

Settlement graph_settle(Arena *arena, const Graph *graph)
{
    const uint32_t nodes = graph->nodes.count, edges = graph->edges.count;
    const Settler settler = {
        .arena = arena,
        .graph = graph,
        .found = {ARENA_NEW(arena, Standing, nodes), ARENA_NEW(arena, Shortcut, edges)},
        .bodies = ARENA_NEW(arena, Traits, nodes),
        .outermost = ARENA_NEW(arena, NodeId, nodes),
        .is_thrown_at = ARENA_NEW(arena, bool, nodes),
        .hidden = {ARENA_NEW(arena, bool, nodes), ARENA_NEW(arena, bool, edges)},
        .escapes_into = ARENA_NEW(arena, uint32_t, nodes),
        .scratch = ARENA_NEW(arena, uint32_t, nodes),
    };
    follow_throws(&settler);
    for (NodeId n = nodes; n-- > 0;) {
        const Node *node = graph_node(graph, n);
        if (node_is_scope(node))
            settle_scope(&settler, n);
        if (node->parent != NO_ELEMENT)
            settler.outermost[node->parent] =
                MIN(settler.outermost[node->parent], settler.outermost[n]);
    }
    return settler.found;
}
