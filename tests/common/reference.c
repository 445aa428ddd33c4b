#include "tests/common/reference.h"

enum { MOST_STATES = 20'000, MOST_STATES_IF_UNBOUNDED = 500 };

typedef struct Node {
    GBytes *marking;
    const struct Node *parent;
    bool completes;
    uint64_t marks_ahead;
} Node;

typedef struct {
    Node *from, *to;
    Transition transition;
} Edge;

typedef struct {
    const Net *net;
    GPtrArray *nodes;
    GHashTable *by_marking;
    GArray *edges;
    bool unbounded, deadlocks, complete;
} Reachability;

static const uint32_t *tokens_of(const Node *node)
{
    return g_bytes_get_data(node->marking, nullptr);
}

static bool exceeds(const Net *net, const uint32_t *later, const uint32_t *earlier)
{
    bool more = false;
    for (Place p = 0; p < net->place_count; p++) {
        if (later[p] < earlier[p])
            return false;
        more |= later[p] > earlier[p];
    }
    return more;
}

static Node *node_of(Reachability *graph, const uint32_t *marking, const Node *parent)
{
    g_autoptr(GBytes) key = g_bytes_new(marking, graph->net->place_count * sizeof *marking);
    Node *node = g_hash_table_lookup(graph->by_marking, key);
    if (node != nullptr)
        return node;
    node = g_new(Node, 1);
    *node = (Node){g_bytes_ref(key), parent, marking_is_final(graph->net, marking), 0};
    g_hash_table_insert(graph->by_marking, node->marking, node);
    g_ptr_array_add(graph->nodes, node);
    for (; parent != nullptr && !graph->unbounded; parent = parent->parent)
        graph->unbounded = exceeds(graph->net, marking, tokens_of(parent));
    return node;
}

static void expand(Reachability *graph, Node *node)
{
    const Net *net = graph->net;
    bool stuck = !node->completes;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!marking_enables(net, tokens_of(node), t))
            continue;
        g_autofree uint32_t *next = g_memdup2(tokens_of(node), g_bytes_get_size(node->marking));
        marking_fire(net, next, t);
        const Edge edge = {node, node_of(graph, next, node), t};
        g_array_append_val(graph->edges, edge);
        stuck = false;
    }
    graph->deadlocks |= stuck;
}

static Reachability explore(const Net *net, const uint32_t *start)
{
    Reachability graph = {
        .net = net,
        .nodes = g_ptr_array_new_with_free_func(g_free),
        .by_marking = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                            (GDestroyNotify)g_bytes_unref, nullptr),
        .edges = g_array_new(FALSE, FALSE, sizeof(Edge)),
    };
    node_of(&graph, start, nullptr);
    uint32_t next = 0;
    while (next < graph.nodes->len &&
           next < (graph.unbounded ? MOST_STATES_IF_UNBOUNDED : MOST_STATES))
        expand(&graph, graph.nodes->pdata[next++]);
    graph.complete = next == graph.nodes->len;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = graph.edges->len; i-- > 0;) {
            const Edge *edge = &g_array_index(graph.edges, Edge, i);
            changed |= edge->to->completes && !edge->from->completes;
            edge->from->completes |= edge->to->completes;
        }
    }
    return graph;
}

static void reachability_clear(Reachability *graph)
{
    g_hash_table_unref(graph->by_marking);
    g_ptr_array_unref(graph->nodes);
    g_array_unref(graph->edges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reachability, reachability_clear)

Reference reference_explore(const Net *net)
{
    g_autofree uint32_t *initial = marking_initial(net);
    g_auto(Reachability) graph = explore(net, initial);
    const Answer unless_refuted = graph.complete ? ANSWER_YES : ANSWER_UNKNOWN;
    Reference reference = {
        .bounded = graph.unbounded ? ANSWER_NO : unless_refuted,
        .completes = graph.deadlocks ? ANSWER_NO : unless_refuted,
        .proper = unless_refuted,
        .states = graph.nodes->len,
        .edges = graph.edges->len,
        .firable = g_new0(Answer, net->transition_count + 1),
        .relaxed = g_new0(Answer, net->transition_count + 1),
    };
    for (uint32_t i = 0; i < graph.nodes->len; i++) {
        const Node *node = graph.nodes->pdata[i];
        if (graph.complete && !node->completes)
            reference.completes = ANSWER_NO;
        if (marking_is_improper(net, tokens_of(node)))
            reference.proper = ANSWER_NO;
    }
    for (Transition t = 0; graph.complete && t < net->transition_count; t++)
        reference.firable[t] = reference.relaxed[t] = ANSWER_NO;
    for (uint32_t i = 0; i < graph.edges->len; i++) {
        const Edge *edge = &g_array_index(graph.edges, Edge, i);
        reference.firable[edge->transition] = ANSWER_YES;
        if (edge->to->completes)
            reference.relaxed[edge->transition] = ANSWER_YES;
    }
    return reference;
}

void reference_clear(Reference *reference)
{
    g_free(reference->firable);
    g_free(reference->relaxed);
}

static bool pumps(const Net *net, const Flaw *flaw, const uint32_t *end)
{
    g_autofree uint32_t *before = marking_initial(net);
    for (uint32_t i = 0; i < MIN(flaw->pump, flaw->run->len); i++)
        marking_fire(net, before, run_step(flaw->run, i));
    return exceeds(net, end, before);
}

bool reference_confirms(const Net *net, const Flaw *flaw)
{
    g_autofree uint32_t *end = flaw->run == nullptr ? nullptr : run_replay(net, flaw->run);
    if (end == nullptr)
        return false;
    if (flaw->kind == FLAW_UNBOUNDED)
        return pumps(net, flaw, end);
    if (flaw->kind == FLAW_IMPROPER)
        return marking_is_improper(net, end);
    g_auto(Reachability) rest = explore(net, end);
    const Node *first = rest.nodes->pdata[0];
    return !first->completes &&
           flaw->kind == (rest.edges->len == 0 ? FLAW_DEADLOCK : FLAW_LIVELOCK);
}

uint64_t *reference_marks_after(const Net *net, const uint64_t *marks)
{
    g_autofree uint32_t *initial = marking_initial(net);
    g_auto(Reachability) graph = explore(net, initial);
    if (!graph.complete)
        return nullptr;
    uint64_t *after = g_new0(uint64_t, net->transition_count);
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = graph.edges->len; i-- > 0;) {
            const Edge *edge = &g_array_index(graph.edges, Edge, i);
            const uint64_t ahead = marks[edge->transition] | edge->to->marks_ahead;
            changed |= (ahead & ~edge->from->marks_ahead) != 0;
            edge->from->marks_ahead |= ahead;
            after[edge->transition] |= edge->to->marks_ahead;
        }
    }
    return after;
}
