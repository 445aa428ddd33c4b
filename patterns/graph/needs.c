/* Which processes must be watched. */
#include "patterns/graph/loom.h"

/* What a scope holds: the first three directly, the rest at any depth. */
typedef struct {
    uint32_t starts, ends;
    bool forks_itself;
    bool forks;
    bool tests_for_zero; /* even with one token */
    bool cancels;        /* ends a scope, which is a mere jump where there is only one token */
    bool ends_apart;     /* a subprocess forks and has several ends */
} Contents;

static bool spawns(const Graph *graph, const Node *node)
{
    return node_is_handler(graph, node) && !node->interrupts;
}

bool has_handler_that_spawns(const Graph *graph, const Node *activity)
{
    FOR_EACH (h, activity->handlers) {
        if (spawns(graph, graph_node(graph, h)) && !node_is_left_out(graph_node(graph, h)))
            return true;
    }
    return false;
}

static void note_node(const Loom *loom, NodeId id, Contents *scope)
{
    const Graph *graph = loom->graph;
    const Node *node = graph_node(graph, id);
    const bool guards_scope = node_is_handler(graph, node) &&
                              node_is_scope(graph_node(graph, handler_scope(graph, node)));
    scope->starts += node_is_initial(node);
    if (node->out.count == 0)
        scope->ends +=
            node->kind == NODE_END && graph->notation == NOTATION_UML ? node->in.count : 1;
    const Logic split = node_split(graph, node);
    scope->forks_itself |= split == LOGIC_ALL || split == LOGIC_SOME || spawns(graph, node);
    scope->tests_for_zero |= node->on_event || spawns(graph, node) ||
                             node_join(node) == LOGIC_SOME ||
                             (guards_scope && !trigger_is_thrown(node->trigger));
    scope->cancels |= guards_scope || node_terminates(node) || node_throws(node);
}

static void close_scope(const Node *node, Contents *own)
{
    own->forks_itself |= node->starts_all && own->starts > 1;
    own->forks |= own->forks_itself;
}

static Contents *survey(const Loom *loom)
{
    const Graph *graph = loom->graph;
    Contents *contents = ARENA_NEW(loom->arena, Contents, graph->nodes.count);
    for (NodeId n = graph->nodes.count; n-- > 0;) {
        const Node *node = graph_node(graph, n);
        Contents *own = &contents[n];
        close_scope(node, own);
        if (node->parent == NO_ELEMENT || loom->ports[n].is_left_out)
            continue;
        Contents *scope = &contents[node->parent];
        note_node(loom, n, scope);
        scope->forks |= own->forks;
        scope->tests_for_zero |= own->tests_for_zero;
        scope->cancels |= own->cancels;
        scope->ends_apart |= own->ends_apart || (own->forks_itself && own->ends > 1);
    }
    return contents;
}

static void assess_process(const Loom *loom, const Contents *contents, bool may_end_apart,
                           Ports *ports)
{
    const bool ends_apart = contents->forks_itself && contents->ends > 1;
    const bool must_count = loom->has_messages || contents->cancels || contents->ends_apart ||
                            (ends_apart && !may_end_apart);
    ports->is_watched = loom->semantics.patterns == PATTERNS_GENERIC || contents->tests_for_zero ||
                        (contents->forks && must_count);
    ports->can_clash = contents->forks;
    ports->ends_apart = ends_apart && !ports->is_watched;
}

void assess_needs(Loom *loom, Sinks sinks)
{
    const Graph *graph = loom->graph;
    g_autofree bool *is_left_out = graph_left_out(graph);
    uint32_t processes = 0;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        Ports *ports = &loom->ports[n];
        processes += node->parent == NO_ELEMENT;
        ports->is_left_out = is_left_out[n];
        ports->catcher =
            node_throws(node) && !ports->is_left_out ? node_catcher(graph, n) : NO_ELEMENT;
        if (ports->catcher != NO_ELEMENT)
            loom->ports[ports->catcher].is_thrown_at = true;
    }
    const Contents *contents = survey(loom);
    loom->out->is_plain &= processes == 1 && !loom->has_messages;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const NodeId parent = graph_node(graph, n)->parent;
        Ports *ports = &loom->ports[n];
        if (parent == NO_ELEMENT) {
            assess_process(loom, &contents[n], sinks == SINKS_PER_END && processes == 1, ports);
            loom->out->is_plain &= !ports->is_watched;
        } else {
            ports->is_watched = loom->ports[parent].is_watched;
            ports->can_clash = loom->ports[parent].can_clash;
        }
    }
}
