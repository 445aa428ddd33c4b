/* The behavioural anti-patterns of UP-ColBPIP, read in a graph. Their Termination is an end that
 * terminates or whose error nothing catches. Their And and Or are a split that no join has closed
 * on the way to that end, and their Cancel is an interrupting boundary event on that way. */
#include "frontend/graph/roles.h"
#include "frontend/graph/rules.h"

/* The innermost block around a node, in its own scope. */
typedef struct {
    NodeId split;    /* or NO_ELEMENT: none, or the graph has no block structure here */
    NodeId boundary; /* the last interruption since that split, or NO_ELEMENT */
} Block;

static const Block NO_BLOCK = {NO_ELEMENT, NO_ELEMENT};

typedef struct {
    const Graph *graph;
    Block *around;      /* by node */
    uint32_t *arrivals; /* by node: the flows that have been followed into it */
    GArray *queue;
} Walk;

/* A join closes a block if all its flows, and all those of the split, belong to that block. */
static void arrive(Walk *walk, NodeId id, Block block)
{
    const Node *node = graph_node(walk->graph, id);
    const uint32_t arrivals = ++walk->arrivals[id];
    if (arrivals == 1)
        walk->around[id] = block;
    if (node_join(node) == LOGIC_ONE) {
        if (arrivals == 1)
            g_array_append_val(walk->queue, id);
        return;
    }
    if (walk->around[id].split != block.split)
        walk->around[id] = NO_BLOCK;
    if (arrivals != node->in.count)
        return;
    const NodeId split = walk->around[id].split;
    const bool closes =
        split != NO_ELEMENT && graph_node(walk->graph, split)->out.count == arrivals;
    walk->around[id] = closes ? walk->around[split] : NO_BLOCK;
    g_array_append_val(walk->queue, id);
}

static void find_blocks(Walk *walk)
{
    const Graph *graph = walk->graph;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        walk->around[n] = NO_BLOCK;
        if (node_is_initial(graph_node(graph, n)) && graph_node(graph, n)->in.count == 0)
            arrive(walk, n, NO_BLOCK);
    }
    for (uint32_t i = 0; i < walk->queue->len; i++) {
        const NodeId id = g_array_index(walk->queue, NodeId, i);
        const Node *node = graph_node(graph, id);
        const Logic split = node_split(graph, node);
        const bool opens = split == LOGIC_ALL || split == LOGIC_SOME;
        FOR_EACH (flow, node->out)
            arrive(walk, graph_edge(graph, flow)->target,
                   opens ? (Block){id, NO_ELEMENT} : walk->around[id]);
        FOR_EACH (handler, node->handlers) {
            const bool interrupts = graph_node(graph, handler)->interrupts;
            arrive(walk, handler,
                   (Block){walk->around[id].split, interrupts ? handler : NO_ELEMENT});
        }
    }
}

static void report_cut_branches(const Graph *graph, NodeId end, Block block, Findings *findings)
{
    const bool is_sure = node_split(graph, graph_node(graph, block.split)) == LOGIC_ALL;
    const bool cancels = block.boundary != NO_ELEMENT;
    const Rule rule = cancels ? (is_sure ? RULE_AP6 : RULE_AP7) : (is_sure ? RULE_AP4 : RULE_AP5);
    Finding *finding = report_node(
        graph, end, rule, SEVERITY_WARNING, findings, "%s off the other branches of %s%s%s",
        is_sure ? "cuts" : "can cut", node_describe(graph, block.split), cancels ? ", after " : "",
        cancels ? node_describe(graph, block.boundary) : "");
    finding->hint = cancels ? "put the event on a subprocess that holds all the branches"
                            : "join the branches before this end, unless they are meant to race";
}

static bool follows_boundary(const Graph *graph, const Walk *walk, NodeId node)
{
    return walk->around[node].boundary != NO_ELEMENT ||
           graph_node(graph, graph_node(graph, node)->parent)->on_event;
}

static bool is_only_end(const Graph *graph, NodeId end)
{
    FOR_EACH (sibling, graph_node(graph, graph_node(graph, end)->parent)->children) {
        const Node *node = graph_node(graph, sibling);
        if (sibling != end && node->out.count == 0 && !node_is_left_out(node))
            return false;
    }
    return true;
}

/* An error that nothing catches ends each subprocess around it, and then the process. */
static void check_surroundings(const Walk *walk, NodeId end, Findings *findings)
{
    const Graph *graph = walk->graph;
    const NodeId parent = graph_node(graph, end)->parent;
    const bool cancels = follows_boundary(graph, walk, end);
    for (NodeId id = parent; id != NO_ELEMENT; id = graph_node(graph, id)->parent) {
        const Node *scope = graph_node(graph, id);
        if (scope->overlaps) {
            report_node(graph, end, cancels ? RULE_AP10 : RULE_AP9, SEVERITY_WARNING, findings,
                        "cuts off the other instances of %s", node_describe(graph, id));
            return;
        }
        if (walk->around[id].split != NO_ELEMENT) {
            report_cut_branches(graph, end, walk->around[id], findings);
            return;
        }
        if (scope->repeats && id == parent && is_only_end(graph, end)) {
            report_node(graph, end, RULE_AP3, SEVERITY_WARNING, findings,
                        "ends %s in its first round", node_describe(graph, id));
            return;
        }
    }
}

void graph_check_anti_patterns(const Graph *graph, Findings *findings)
{
    g_autofree Block *around = g_new0(Block, graph->nodes.count);
    g_autofree uint32_t *arrivals = g_new0(uint32_t, graph->nodes.count);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(NodeId));
    Walk walk = {graph, around, arrivals, queue};
    find_blocks(&walk);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        if (!node_ends_scope(node) || (node_throws(node) && node_catcher(graph, n) != NO_ELEMENT))
            continue;
        if (node->out.count > 0)
            report_node(graph, n, RULE_AP1, SEVERITY_WARNING, findings,
                        "ends the process before %s",
                        node_describe(graph, graph_edge(graph, node->out.items[0])->target));
        if (around[n].split != NO_ELEMENT)
            report_cut_branches(graph, n, around[n], findings);
        else if (node_throws(node))
            check_surroundings(&walk, n, findings);
    }
}
