/* In UML, a value may lie unused on a pin when its activity ends: it was meant for a branch that
 * was not taken. A workflow graph would call that token stuck. Where an activity final node sweeps
 * it away, all is well. Elsewhere, a node inside a branch does not wait for data that was produced
 * outside the branch, and so is sure to come. */
#include "frontend/graph/uml/activity.h"

/* One outcome of a choice, inside the branch in which the choice was made. */
typedef struct Branch {
    const struct Branch *outer;
    uint32_t depth;
} Branch;

typedef struct {
    EdgeList in, out;
    uint32_t waiting; /* incoming edges whose branch is not known yet */
    bool is_swept;    /* of a scope: it has an activity final node */
} Stop;

typedef struct {
    const UmlFile *file;
    Graph *graph;
    Arena *scratch;
    Stop *stops;             /* by node */
    const Branch **branches; /* by edge */
    Branch everywhere;
} Analysis;

static const Branch *common_branch(const Branch *a, const Branch *b)
{
    while (a != b) {
        g_assert(a != nullptr && b != nullptr); /* all lie inside one outermost branch */
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a;
}

static const Branch *branch_of_node(const Analysis *a, NodeId node)
{
    const bool joins = graph_node(a->graph, node)->join == LOGIC_ALL;
    const Branch *branch = nullptr;
    FOR_EACH (edge, a->stops[node].in) {
        const Branch *other = a->branches[edge];
        if (branch == nullptr || (joins && other->depth > branch->depth))
            branch = other;
        else if (!joins)
            branch = common_branch(branch, other);
    }
    return branch != nullptr ? branch : &a->everywhere;
}

static void release_inputs(Analysis *a, NodeId id, const Branch *branch)
{
    const Node node = *graph_node(a->graph, id);
    if (node.join != LOGIC_ALL || node.parent == NO_ELEMENT || a->stops[node.parent].is_swept)
        return;
    FOR_EACH (in, a->stops[id].in) {
        const Branch *origin = a->branches[in];
        if (origin == branch || common_branch(origin, branch) != origin ||
            strcmp(graph_edge(a->graph, in)->element.tag, "ObjectFlow") != 0)
            continue;
        const NodeId sink = graph_add_node(
            a->graph, (Node){node.element, NODE_OBJECT, .parent = node.parent, .may_end = true});
        graph_edge(a->graph, in)->target = sink;
        ARENA_PUSH(a->file->arena, a->graph->orders, ((Order){sink, id}));
        uml_assume(a->file, &node.element, "does not wait for data from outside its branch");
    }
}

void uml_release_spare_data(const UmlFile *file, Graph *graph)
{
    g_autoptr(Arena) scratch = arena_new();
    Analysis a = {file, graph, scratch, ARENA_NEW(scratch, Stop, graph->nodes.count),
                  .branches = ARENA_NEW(scratch, const Branch *, graph->edges.count)};
    for (EdgeId id = 0; id < graph->edges.count; id++) {
        const Edge *edge = graph_edge(graph, id);
        ARENA_PUSH(scratch, a.stops[edge->source].out, id);
        ARENA_PUSH(scratch, a.stops[edge->target].in, id);
        a.stops[edge->target].waiting++;
    }
    NodeList ready = {};
    for (NodeId id = 0; id < graph->nodes.count; id++) {
        if (graph_node(graph, id)->trigger == TRIGGER_TERMINATE)
            a.stops[graph_node(graph, id)->parent].is_swept = true;
        if (a.stops[id].waiting == 0)
            ARENA_PUSH(scratch, ready, id);
    }

    /* This never gets to a node on or after a cycle, which may need a value more than once. */
    while (ready.count > 0) {
        const NodeId id = ready.items[--ready.count];
        const Branch *branch = branch_of_node(&a, id);
        release_inputs(&a, id, branch);
        const EdgeList out = a.stops[id].out;
        const bool chooses = graph_node(graph, id)->split != LOGIC_ALL && out.count > 1;
        FOR_EACH (edge, out) {
            const Branch inner = {branch, branch->depth + 1};
            a.branches[edge] = chooses ? arena_copy(scratch, &inner, sizeof inner) : branch;
            const NodeId target = graph_edge(graph, edge)->target;
            if (--a.stops[target].waiting == 0)
                ARENA_PUSH(scratch, ready, target);
        }
    }
}
