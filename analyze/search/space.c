#include "analyze/search/space.h"

enum {
    STATE_WORK = 8,
    EDGE_WORK = 10,
    /* Comparisons with ancestors: so many to begin with, and so many more for each state. */
    FIRST_PUMP_CREDIT = 1 << 16,
    PUMP_CREDIT = 4,
};

static void tally_final(Space *space, Place place, uint32_t sign)
{
    const uint32_t wanted = space->net->places[place].final_tokens;
    const uint32_t tokens = space->tokens[place];
    space->short_places += sign * (tokens < wanted);
    space->surplus_places += sign * (tokens > wanted);
    space->surplus_sinks += sign * (tokens > wanted && wanted > 0);
}

static void flip_enabled(Space *space, Transition transition)
{
    space->enabled_bits[transition / WORD_BITS] ^= UINT64_C(1) << (transition % WORD_BITS);
}

static bool is_counted(const Space *space, Place place)
{
    return space->kind != SPACE_CROWDED || arcs_count(net_consumers(space->net, place)) <= CROWD;
}

/* Returns the work done. */
static uint32_t set_tokens(Space *space, Holding holding)
{
    const uint32_t old = space->tokens[holding.place];
    tally_final(space, holding.place, UINT32_MAX);
    space->tokens[holding.place] = holding.tokens;
    tally_final(space, holding.place, 1);
    const Arcs consumers =
        is_counted(space, holding.place) ? net_consumers(space->net, holding.place) : (Arcs){};
    FOR_ARCS (arc, consumers) {
        const bool had = old >= arc->weight;
        if (had == (holding.tokens >= arc->weight))
            continue;
        if (had ? space->lacking[arc->node]++ == 0 : --space->lacking[arc->node] == 0)
            flip_enabled(space, arc->node);
    }
    return 2 + arcs_count(consumers);
}

static void stop_at_token_limit(Space *space)
{
    space->budget->reached = LIMIT_STATES;
    space->stopped = true;
}

static void unpack_initial(Space *space)
{
    const Net *net = space->net;
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, net_inputs(net, t))
            space->lacking[t] += is_counted(space, arc->node);
        if (space->lacking[t] == 0)
            flip_enabled(space, t);
    }
    for (Place p = 0; p < net->place_count; p++) {
        tally_final(space, p, 1);
        if (net->places[p].tokens > 0)
            set_tokens(space, (Holding){p, net->places[p].tokens});
        if (net->places[p].tokens == OMEGA)
            stop_at_token_limit(space);
    }
}

Space *space_new(const Net *net, SpaceKind kind, Budget *budget)
{
    Arena *arena = arena_new();
    Space *space = ARENA_NEW(arena, Space, 1);
    *space = (Space){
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
    space->store = store_start(net, &space->effects, budget);
    const Node root = {.parent = NO_NODE, .via = NO_NODE};
    g_array_append_val(space->nodes, root);
    unpack_initial(space);
    space->stopped |= !budget_spend(budget, 2 * net_extent(net));
    return space;
}

void space_free(Space *space)
{
    store_clear(&space->store);
    g_array_unref(space->nodes);
    g_array_unref(space->edges);
    flaw_clear(&space->pump);
    arena_free(space->arena);
}

/* Keeps those of the listed transitions that have all their tokens. Returns how many. */
static uint32_t sift_enabled(Space *space, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool enabled = true;
        FOR_ARCS (arc, net_inputs(space->net, space->enabled_list[i]))
            enabled &= space->tokens[arc->node] >= arc->weight;
        if (enabled)
            space->enabled_list[kept++] = space->enabled_list[i];
    }
    return kept;
}

static uint32_t list_enabled(Space *space)
{
    const uint32_t words = space->net->transition_count / WORD_BITS + 1;
    uint32_t count = 0;
    for (uint32_t w = 0; w < words; w++) {
        for (uint64_t bits = space->enabled_bits[w]; bits != 0; bits &= bits - 1)
            space->enabled_list[count++] = w * WORD_BITS + (uint32_t)__builtin_ctzll(bits);
    }
    space->enabled = (Transitions){space->enabled_list, count};
    if (space->kind == SPACE_CROWDED)
        space->enabled.count = sift_enabled(space, count);
    return words / 4 + count;
}

/* Counts what the graph holds against the budget, with what space_reaching will need. */
static bool reserve(Space *space, uint32_t more)
{
    space->store.other_bytes = (uint64_t)space->nodes->len * sizeof(Node);
    if (space->kind != SPACE_PLAIN) {
        space->store.other_bytes += (uint64_t)space->nodes->len * 2 * sizeof(State) +
                                    (uint64_t)space->edges->len * (sizeof(Edge) + sizeof(State));
    }
    if (space->edges->len > INT32_MAX) {
        space->budget->reached = LIMIT_MEMORY;
        space->stopped = true;
    }
    space->stopped = space->stopped || !store_reserve(&space->store, more);
    return !space->stopped;
}

bool space_next(Space *space)
{
    const Store *store = &space->store;
    const State next = space->current + 1;
    if (!reserve(space, 0) || next == store->count)
        return false;
    const uint64_t *words = store_words(store, next);
    const uint64_t *before = store_words(store, next == 0 ? 0 : next - 1);
    const uint32_t count = layout_changes(store->layout, before, words, space->changes);
    uint64_t work = STATE_WORK + store->width;
    for (uint32_t i = 0; i < count; i++)
        work += set_tokens(space, space->changes[i]);
    work += list_enabled(space);
    space->current = next;
    space->hash = hash_words(words, store->width);
    space_node(space, next)->edges_end = space->edges->len;
    space->stopped = !budget_spend(space->budget, work);
    return !space->stopped;
}

/* Lists in `changes` what the step does to the state in hand. `crowds` tells whether it adds to a
 * place that then holds several tokens. */
static uint32_t list_changes(Space *space, Transition step, bool *crowds)
{
    uint32_t count = 0;
    FOR_ARCS (arc, adjacent(&space->effects.losses, step)) {
        if (space->tokens[arc->node] != OMEGA)
            space->changes[count++] = (Holding){arc->node, space->tokens[arc->node] - arc->weight};
    }
    FOR_ARCS (arc, adjacent(&space->effects.gains, step)) {
        const uint32_t tokens = space->tokens[arc->node];
        if (tokens == OMEGA)
            continue;
        if (arc->weight >= OMEGA - tokens)
            stop_at_token_limit(space);
        space->changes[count++] = (Holding){arc->node, tokens + arc->weight};
        *crowds |= tokens + arc->weight > 1;
    }
    return count;
}

/* Packs the state in hand with its changes in `successor`. Returns the change that did not fit. */
static const Holding *try_to_pack(Space *space, uint32_t count, uint64_t *hash)
{
    const Store *store = &space->store;
    uint64_t *words = space->successor;
    memcpy(words, store_words(store, space->current), store->width * sizeof *words);
    *hash = space->hash;
    for (const Holding *change = space->changes; change < space->changes + count; change++) {
        const uint32_t w = store->layout->slots[change->place].word;
        *hash -= hash_word(w, words[w]);
        if (!layout_put(store->layout, words, *change))
            return change;
        *hash += hash_word(w, words[w]);
    }
    return nullptr;
}

/* The successor's entry in the store, or nullptr at a limit. */
static uint32_t *locate_successor(Space *space, uint32_t count, uint64_t *hash)
{
    Store *store = &space->store;
    space->stopped |= !budget_spend(space->budget, EDGE_WORK + 2 * count + store->width / 2);
    while (!space->stopped) {
        const Holding *refused = try_to_pack(space, count, hash);
        if (refused == nullptr)
            return reserve(space, 1) ? store_probe(store, space->successor, *hash, store->width)
                                     : nullptr;
        space->stopped = !store_widen(store, *refused);
        space->hash = hash_words(store_words(store, space->current), store->width);
    }
    return nullptr;
}

/* The nearest ancestor that the new successor covers, or NO_NODE. Looking costs the depth, so it is
 * rationed; but it is always done at depths that are powers of two. By Dickson's lemma that finds a
 * pair on every infinite path. */
static State covered_ancestor(Space *space, bool crowds)
{
    const Store *store = &space->store;
    const uint32_t depth = space_node(space, space->current)->depth;
    space->pump_credit += PUMP_CREDIT;
    const bool due = store->layout->widenings > 0 && (depth & (depth - 1)) == 0;
    if (!due && !(crowds && space->pump_credit > 0))
        return NO_NODE;
    State ancestor = space->current;
    uint32_t looked = 1;
    while (ancestor != NO_NODE &&
           !layout_covers(store->layout, space->successor, store_words(store, ancestor))) {
        ancestor = space_node(space, ancestor)->parent;
        looked++;
    }
    space->pump_credit -= looked;
    budget_spend(space->budget, (uint64_t)looked * (2 + store->width / 4));
    return ancestor;
}

/* Adds OMEGA to the changes, wherever the successor exceeds the ancestor. Returns how often. */
static uint32_t accelerate(Space *space, State ancestor, Holding *changes)
{
    const Store *store = &space->store;
    const uint32_t count = layout_changes(store->layout, store_words(store, ancestor),
                                          space->successor, space->growth);
    for (uint32_t i = 0; i < count; i++)
        changes[i] = (Holding){space->growth[i].place, OMEGA};
    return count;
}

static void note_pump(Space *space, State ancestor, Transition step)
{
    if (space->pump.kind != FLAW_NONE)
        return;
    space->pump = (Flaw){FLAW_UNBOUNDED, space_run_to(space, space->current),
                         space_node(space, ancestor)->depth};
    g_array_append_val(space->pump.run, step);
}

/* NO_NODE at a limit. */
static State add_successor(Space *space, Transition step)
{
    Store *store = &space->store;
    bool crowds = false;
    uint32_t count = list_changes(space, step, &crowds);
    uint64_t hash = 0;
    uint32_t *entry = locate_successor(space, count, &hash);
    const bool is_new = entry != nullptr && *entry == 0;
    const bool seeks_pump = space->kind == SPACE_COVERING || space->pump.kind == FLAW_NONE;
    const State ancestor = is_new && seeks_pump ? covered_ancestor(space, crowds) : NO_NODE;
    if (ancestor != NO_NODE)
        note_pump(space, ancestor, step);
    if (ancestor != NO_NODE && space->kind == SPACE_COVERING) {
        count += accelerate(space, ancestor, space->changes + count);
        entry = locate_successor(space, count, &hash);
    }
    if (entry == nullptr)
        return NO_NODE;
    if (*entry == 0) {
        store_add(store, entry, space->successor, hash, store->width);
        const Node node = {space->current, step, space_node(space, space->current)->depth + 1, 0,
                           0};
        g_array_append_val(space->nodes, node);
    }
    return store_state(store, *entry);
}

void space_expand(Space *space, Transitions steps)
{
    for (uint32_t i = 0; i < steps.count; i++) {
        const Edge edge = {steps.items[i], add_successor(space, steps.items[i])};
        if (edge.target == NO_NODE)
            break;
        space->edge_count++;
        if (space->kind != SPACE_PLAIN)
            g_array_append_val(space->edges, edge);
    }
    space_node(space, space->current)->edges_end = space->edges->len;
}

bool space_at_final(const Space *space)
{
    return space->surplus_places == 0 &&
           (space->short_places == 0 || space->net->final_rule == FINAL_SINKS);
}

bool space_at_improper(const Space *space)
{
    if (space->net->final_rule == FINAL_SINKS)
        return space->surplus_sinks > 0;
    return space->short_places == 0 && space->surplus_places > 0;
}

Run *space_run_to(const Space *space, State state)
{
    const Node *node = space_node(space, state);
    Run *run = g_array_set_size(run_new(), node->depth);
    for (; node->depth > 0; node = space_node(space, node->parent))
        g_array_index(run, Transition, node->depth - 1) = node->via;
    return run;
}

EdgeRange space_edges_of(const Space *space, State state)
{
    return (EdgeRange){state == 0 ? 0 : space_node(space, state - 1)->edges_end,
                       space_node(space, state)->edges_end};
}

/* Fills `sources` with the edges' sources, sorted by target. Returns where each target's begin. */
static uint32_t *reverse_edges(const Space *space, State *sources)
{
    const Edge *edges = (const Edge *)space->edges->data;
    uint32_t *start = g_new0(uint32_t, (size_t)space->store.count + 2);
    for (uint32_t e = 0; e < space->edges->len; e++)
        start[edges[e].target + 2]++;
    for (State s = 0; s < space->store.count; s++)
        start[s + 2] += start[s + 1];
    for (State s = 0; s != space->current + 1; s++) {
        const EdgeRange range = space_edges_of(space, s);
        for (uint32_t e = range.begin; e < range.end; e++)
            sources[start[edges[e].target + 1]++] = s;
    }
    return start;
}

bool *space_reaching(const Space *space, const GArray *targets)
{
    g_autofree State *sources = g_new0(State, (size_t)space->edges->len + 1);
    g_autofree uint32_t *start = reverse_edges(space, sources);
    g_autofree State *pending = g_new(State, space->store.count);
    bool *reaching = g_new0(bool, space->store.count);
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
    budget_spend(space->budget, 2 * (uint64_t)space->edges->len);
    return reaching;
}
