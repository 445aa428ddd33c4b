#include "analyze/search/graph.h"

enum {
    STATE_WORK = 8,
    EDGE_WORK = 10,
    /* Comparisons with ancestors: so many to begin with, and so many more for each state. */
    FIRST_PUMP_CREDIT = 1 << 16,
    PUMP_CREDIT = 4,
};

static void tally_final(Graph *graph, Place place, uint32_t sign)
{
    const uint32_t wanted = graph->net->places[place].final_tokens;
    const uint32_t tokens = graph->tokens[place];
    graph->short_places += sign * (tokens < wanted);
    graph->surplus_places += sign * (tokens > wanted);
    graph->surplus_sinks += sign * (tokens > wanted && wanted > 0);
}

static void flip_enabled(Graph *graph, Transition transition)
{
    graph->enabled_bits[transition / WORD_BITS] ^= UINT64_C(1) << (transition % WORD_BITS);
}

/* Returns the work done. */
static uint32_t set_tokens(Graph *graph, Holding holding)
{
    const uint32_t old = graph->tokens[holding.place];
    tally_final(graph, holding.place, UINT32_MAX);
    graph->tokens[holding.place] = holding.tokens;
    tally_final(graph, holding.place, 1);
    const Arcs consumers = net_consumers(graph->net, holding.place);
    FOR_ARCS (arc, consumers) {
        const bool had = old >= arc->weight;
        if (had == (holding.tokens >= arc->weight))
            continue;
        if (had ? graph->lacking[arc->node]++ == 0 : --graph->lacking[arc->node] == 0)
            flip_enabled(graph, arc->node);
    }
    return 2 + arcs_count(consumers);
}

static void stop_at_token_limit(Graph *graph)
{
    graph->budget->reached = LIMIT_STATES;
    graph->stopped = true;
}

static void unpack_initial(Graph *graph)
{
    const Net *net = graph->net;
    for (Transition t = 0; t < net->transition_count; t++) {
        graph->lacking[t] = arcs_count(net_inputs(net, t));
        if (graph->lacking[t] == 0)
            flip_enabled(graph, t);
    }
    for (Place p = 0; p < net->place_count; p++) {
        tally_final(graph, p, 1);
        if (net->places[p].tokens > 0)
            set_tokens(graph, (Holding){p, net->places[p].tokens});
        if (net->places[p].tokens == OMEGA)
            stop_at_token_limit(graph);
    }
}

Graph *graph_new(const Net *net, GraphKind kind, Budget *budget)
{
    Arena *arena = arena_new();
    Graph *graph = ARENA_NEW(arena, Graph, 1);
    *graph = (Graph){
        .net = net,
        .budget = budget,
        .kind = kind,
        .arena = arena,
        .effects = effects_of(net, arena),
        .nodes = g_array_new(FALSE, FALSE, sizeof(Node)),
        .edges = g_array_new(FALSE, FALSE, sizeof(Edge)),
        .current = NO_NODE,
        .tokens = ARENA_NEW(arena, uint32_t, net->place_count),
        .lacking = ARENA_NEW(arena, uint32_t, net->transition_count),
        .enabled_bits = ARENA_NEW(arena, uint64_t, net->transition_count / WORD_BITS + 1),
        .enabled_list = ARENA_NEW(arena, Transition, net->transition_count),
        .changes = ARENA_NEW(arena, Holding, 2 * (size_t)net->place_count),
        .growth = ARENA_NEW(arena, Holding, net->place_count),
        .successor = ARENA_NEW(arena, uint64_t, net->place_count / 2 + 1),
        .pump_credit = FIRST_PUMP_CREDIT,
    };
    graph->store = store_start(net, &graph->effects, budget);
    const Node root = {.parent = NO_NODE, .via = NO_NODE};
    g_array_append_val(graph->nodes, root);
    unpack_initial(graph);
    graph->stopped |= !budget_spend(budget, 2 * net_extent(net));
    return graph;
}

void graph_free(Graph *graph)
{
    store_clear(&graph->store);
    g_array_unref(graph->nodes);
    g_array_unref(graph->edges);
    flaw_clear(&graph->pump);
    arena_free(graph->arena);
}

static uint32_t list_enabled(Graph *graph)
{
    const uint32_t words = graph->net->transition_count / WORD_BITS + 1;
    uint32_t count = 0;
    for (uint32_t w = 0; w < words; w++) {
        for (uint64_t bits = graph->enabled_bits[w]; bits != 0; bits &= bits - 1)
            graph->enabled_list[count++] = w * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
    }
    graph->enabled = (Transitions){graph->enabled_list, count};
    return words / 4 + count;
}

/* Counts what the graph holds against the budget, with what graph_reaching will need. */
static bool reserve(Graph *graph, uint32_t more)
{
    graph->store.other_bytes = (uint64_t)graph->nodes->len * sizeof(Node);
    if (graph->kind != GRAPH_PLAIN) {
        graph->store.other_bytes += (uint64_t)graph->nodes->len * 2 * sizeof(State) +
                                    (uint64_t)graph->edges->len * (sizeof(Edge) + sizeof(State));
    }
    if (graph->edges->len > INT32_MAX) {
        graph->budget->reached = LIMIT_MEMORY;
        graph->stopped = true;
    }
    graph->stopped = graph->stopped || !store_reserve(&graph->store, more);
    return !graph->stopped;
}

bool graph_next(Graph *graph)
{
    const Store *store = &graph->store;
    const State next = graph->current + 1;
    if (!reserve(graph, 0) || next == store->count)
        return false;
    const uint64_t *words = store_words(store, next);
    const uint64_t *before = store_words(store, next == 0 ? 0 : next - 1);
    const uint32_t count = layout_changes(store->layout, before, words, graph->changes);
    uint64_t work = STATE_WORK + store->width;
    for (uint32_t i = 0; i < count; i++)
        work += set_tokens(graph, graph->changes[i]);
    work += list_enabled(graph);
    graph->current = next;
    graph->hash = hash_words(words, store->width);
    graph_node(graph, next)->edges_end = graph->edges->len;
    graph->stopped = !budget_spend(graph->budget, work);
    return !graph->stopped;
}

/* Lists in `changes` what the step does to the state in hand. `crowds` tells whether it adds to a
 * place that then holds several tokens. */
static uint32_t list_changes(Graph *graph, Transition step, bool *crowds)
{
    uint32_t count = 0;
    FOR_ARCS (arc, adjacent(&graph->effects.losses, step)) {
        if (graph->tokens[arc->node] != OMEGA)
            graph->changes[count++] = (Holding){arc->node, graph->tokens[arc->node] - arc->weight};
    }
    FOR_ARCS (arc, adjacent(&graph->effects.gains, step)) {
        const uint32_t tokens = graph->tokens[arc->node];
        if (tokens == OMEGA)
            continue;
        if (arc->weight >= OMEGA - tokens)
            stop_at_token_limit(graph);
        graph->changes[count++] = (Holding){arc->node, tokens + arc->weight};
        *crowds |= tokens + arc->weight > 1;
    }
    return count;
}

/* Packs the state in hand with its changes in `successor`. Returns the change that did not fit. */
static const Holding *try_to_pack(Graph *graph, uint32_t count, uint64_t *hash)
{
    const Store *store = &graph->store;
    uint64_t *words = graph->successor;
    memcpy(words, store_words(store, graph->current), store->width * sizeof *words);
    *hash = graph->hash;
    for (const Holding *change = graph->changes; change < graph->changes + count; change++) {
        const uint32_t w = store->layout->slots[change->place].word;
        *hash -= hash_word(w, words[w]);
        if (!layout_put(store->layout, words, *change))
            return change;
        *hash += hash_word(w, words[w]);
    }
    return NULL;
}

/* The successor's entry in the store, or NULL at a limit. */
static uint32_t *locate_successor(Graph *graph, uint32_t count, uint64_t *hash)
{
    Store *store = &graph->store;
    graph->stopped |= !budget_spend(graph->budget, EDGE_WORK + 2 * count + store->width / 2);
    while (!graph->stopped) {
        const Holding *refused = try_to_pack(graph, count, hash);
        if (refused == NULL)
            return reserve(graph, 1) ? store_probe(store, graph->successor, *hash, store->width)
                                     : NULL;
        graph->stopped = !store_widen(store, *refused);
        graph->hash = hash_words(store_words(store, graph->current), store->width);
    }
    return NULL;
}

/* The nearest ancestor that the new successor covers, or NO_NODE. Looking costs the depth, so it is
 * rationed; but it is always done at depths that are powers of two. By Dickson's lemma that finds a
 * pair on every infinite path. */
static State covered_ancestor(Graph *graph, bool crowds)
{
    const Store *store = &graph->store;
    const uint32_t depth = graph_node(graph, graph->current)->depth;
    graph->pump_credit += PUMP_CREDIT;
    const bool due = store->layout->widenings > 0 && (depth & (depth - 1)) == 0;
    if (!due && !(crowds && graph->pump_credit > 0))
        return NO_NODE;
    State ancestor = graph->current;
    uint32_t looked = 1;
    while (ancestor != NO_NODE &&
           !layout_covers(store->layout, graph->successor, store_words(store, ancestor))) {
        ancestor = graph_node(graph, ancestor)->parent;
        looked++;
    }
    graph->pump_credit -= looked;
    budget_spend(graph->budget, (uint64_t)looked * (2 + store->width / 4));
    return ancestor;
}

/* Adds OMEGA to the changes, wherever the successor exceeds the ancestor. Returns how often. */
static uint32_t accelerate(Graph *graph, State ancestor, Holding *changes)
{
    const Store *store = &graph->store;
    const uint32_t count = layout_changes(store->layout, store_words(store, ancestor),
                                          graph->successor, graph->growth);
    for (uint32_t i = 0; i < count; i++)
        changes[i] = (Holding){graph->growth[i].place, OMEGA};
    return count;
}

static void note_pump(Graph *graph, State ancestor, Transition step)
{
    if (graph->pump.kind != FLAW_NONE)
        return;
    graph->pump = (Flaw){FLAW_UNBOUNDED, graph_run_to(graph, graph->current),
                         graph_node(graph, ancestor)->depth};
    g_array_append_val(graph->pump.run, step);
}

/* NO_NODE at a limit. */
static State add_successor(Graph *graph, Transition step)
{
    Store *store = &graph->store;
    bool crowds = false;
    uint32_t count = list_changes(graph, step, &crowds);
    uint64_t hash = 0;
    uint32_t *entry = locate_successor(graph, count, &hash);
    const bool is_new = entry != NULL && *entry == 0;
    const bool seeks_pump = graph->kind == GRAPH_COVERING || graph->pump.kind == FLAW_NONE;
    const State ancestor = is_new && seeks_pump ? covered_ancestor(graph, crowds) : NO_NODE;
    if (ancestor != NO_NODE)
        note_pump(graph, ancestor, step);
    if (ancestor != NO_NODE && graph->kind == GRAPH_COVERING) {
        count += accelerate(graph, ancestor, graph->changes + count);
        entry = locate_successor(graph, count, &hash);
    }
    if (entry == NULL)
        return NO_NODE;
    if (*entry == 0) {
        store_add(store, entry, graph->successor, hash, store->width);
        const Node node = {graph->current, step, graph_node(graph, graph->current)->depth + 1, 0,
                           0};
        g_array_append_val(graph->nodes, node);
    }
    return store_state(store, *entry);
}

void graph_expand(Graph *graph, Transitions steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const Edge edge = {steps.items[i], add_successor(graph, steps.items[i])};
        if (edge.target == NO_NODE)
            break;
        graph->edge_count++;
        if (graph->kind != GRAPH_PLAIN)
            g_array_append_val(graph->edges, edge);
    }
    graph_node(graph, graph->current)->edges_end = graph->edges->len;
}

bool graph_at_final(const Graph *graph)
{
    return graph->surplus_places == 0 &&
           (graph->short_places == 0 || graph->net->final_rule == FINAL_SINKS);
}

bool graph_at_improper(const Graph *graph)
{
    if (graph->net->final_rule == FINAL_SINKS)
        return graph->surplus_sinks > 0;
    return graph->short_places == 0 && graph->surplus_places > 0;
}

Run *graph_run_to(const Graph *graph, State state)
{
    const Node *node = graph_node(graph, state);
    Run *run = g_array_set_size(run_new(), node->depth);
    for (; node->depth > 0; node = graph_node(graph, node->parent))
        g_array_index(run, Transition, node->depth - 1) = node->via;
    return run;
}

EdgeRange graph_edges_of(const Graph *graph, State state)
{
    return (EdgeRange){state == 0 ? 0 : graph_node(graph, state - 1)->edges_end,
                       graph_node(graph, state)->edges_end};
}

/* Fills `sources` with the edges' sources, sorted by target. Returns where each target's begin. */
static uint32_t *reverse_edges(const Graph *graph, State *sources)
{
    const Edge *edges = (const Edge *)graph->edges->data;
    uint32_t *start = g_new0(uint32_t, (size_t)graph->store.count + 2);
    for (uint32_t e = 0; e < graph->edges->len; e++)
        start[edges[e].target + 2]++;
    for (State s = 0; s < graph->store.count; s++)
        start[s + 2] += start[s + 1];
    for (State s = 0; s != graph->current + 1; s++) {
        const EdgeRange range = graph_edges_of(graph, s);
        for (uint32_t e = range.begin; e < range.end; e++)
            sources[start[edges[e].target + 1]++] = s;
    }
    return start;
}

bool *graph_reaching(const Graph *graph, const GArray *targets)
{
    g_autofree State *sources = g_new0(State, (size_t)graph->edges->len + 1);
    g_autofree uint32_t *start = reverse_edges(graph, sources);
    g_autofree State *pending = g_new(State, graph->store.count);
    bool *reaching = g_new0(bool, graph->store.count);
    uint32_t count = 0;
    for (; count < targets->len; count++) {
        pending[count] = g_array_index(targets, State, count);
        reaching[pending[count]] = true;
    }
    while (count > 0) {
        const State state = pending[--count];
        for (uint32_t i = start[state]; i < start[state + 1]; i++) {
            if (!reaching[sources[i]])
                pending[count++] = sources[i];
            reaching[sources[i]] = true;
        }
    }
    budget_spend(graph->budget, 2 * (uint64_t)graph->edges->len);
    return reaching;
}
