#include "analyze/graph/escapes.h"

#include "frontend/graph/roles.h"
#include "petri/builder.h"

/* For each node: does every path from it end its scope, with no join on the way? */
static bool *find_doomed(const Graph *graph)
{
    bool *is_doomed = g_new0(bool, graph->nodes.count);
    g_autofree uint32_t *doomed_flows = g_new0(uint32_t, graph->nodes.count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(NodeId));
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (node_ends_scope(graph_node(graph, n)) && graph_node(graph, n)->out.count == 0)
            g_array_append_val(queue, n);
    }
    for (uint32_t i = 0; i < queue->len; i++) {
        const NodeId id = g_array_index(queue, NodeId, i);
        is_doomed[id] = true;
        FOR_EACH (flow, graph_node(graph, id)->in) {
            const NodeId source = graph_edge(graph, flow)->source;
            const Node *node = graph_node(graph, source);
            if (++doomed_flows[source] == node->out.count && node_join(node) == LOGIC_ONE)
                g_array_append_val(queue, source);
        }
    }
    return is_doomed;
}

static bool takes_escape(const Graph *graph, const bool *is_doomed, Sense sense)
{
    if (sense.kind != SENSE_STEP)
        return false;
    if (sense.edge == NO_ELEMENT)
        return graph_node(graph, sense.node)->kind == NODE_BOUNDARY && is_doomed[sense.node];
    return !is_doomed[sense.node] && is_doomed[graph_edge(graph, sense.edge)->target];
}

/* The net with the same transitions, of which the escapes cannot fire; nullptr if it has none. */
static Net *with_escapes_barred(const Graph *graph, const GraphNet *compiled)
{
    g_autofree bool *is_doomed = find_doomed(graph);
    NetBuilder *builder = nullptr;
    Place never = NO_NODE;
    for (Transition t = 0; t < compiled->net->transition_count; t++) {
        if (!takes_escape(graph, is_doomed, sense_at(compiled->transitions, t)))
            continue;
        if (builder == nullptr) {
            builder = builder_copy(compiled->net);
            never = builder_add_place(builder, (PlaceInfo){.role = "never"});
        }
        builder_add_input(builder, t, never, 1);
    }
    return builder == nullptr ? nullptr : builder_finish(builder);
}

Flaw deadlock_past_escapes(const Graph *graph, const GraphNet *compiled,
                           const CheckOptions *options, Budget *budget, Methods *used)
{
    g_autoptr(Net) barred = with_escapes_barred(graph, compiled);
    if (barred == nullptr)
        return (Flaw){};
    g_auto(Completion) completion = decide_completion(barred, options, budget, used);
    if (completion.flaw.kind == FLAW_NONE)
        return (Flaw){};
    g_autofree uint32_t *end = run_replay(compiled->net, completion.flaw.run);
    if (!marking_is_dead(compiled->net, end) || marking_is_final(compiled->net, end))
        return (Flaw){};
    return (Flaw){FLAW_DEADLOCK, .run = g_steal_pointer(&completion.flaw.run)};
}
