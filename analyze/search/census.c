/* No marking is ever unpacked. Each chunk of about a byte selects a row of a table, and the AND of
 * these rows is the set of enabled transitions. Firing is an addition of words, since every field
 * is linear in the tokens. Successors are looked up in batches, so their cache misses overlap. */
#include "analyze/search/census.h"

#include "analyze/search/store.h"

enum {
    CHUNK_BITS = 8,
    WIDEST_FIELD = 12,
    MOST_TABLE_BYTES = 4 << 20,
    BATCH = 192,
};

/* Sixty-four transitions, as far as one chunk decides. */
typedef struct {
    uint64_t enabled;
    uint64_t fitting; /* the successor fits the layout */
} Cell;

typedef struct {
    uint32_t word, shift, mask;
    uint32_t first_row;
} Chunk;

typedef struct {
    const Net *net;
    Effects effects;
    Store store;
    uint32_t row_length; /* in cells */
    /* These follow from the layout. */
    Arena *tables;
    Chunk *chunks;
    uint32_t chunk_count;
    Cell *cells;
    uint64_t *deltas; /* for each transition, what it adds to each word */
    uint64_t *batch, *hashes;
    uint32_t *doubtful; /* the part of the batch that may be new */
    const Cell **rows;

    State next; /* the first that is not expanded */
    uint64_t edges;
    uint64_t *fired;   /* a bit for each transition */
    uint64_t deadline; /* in the budget's work */
} Census;

static Cell *row_of(const Census *census, const Chunk *chunk, uint32_t value)
{
    return census->cells + (size_t)(chunk->first_row + value) * census->row_length;
}

/* Returns the number of rows, or UINT64_MAX if a field is too wide. */
static uint64_t cut_chunks(Census *census, uint32_t *chunk_of)
{
    const Layout *layout = census->store.layout;
    census->chunks = ARENA_NEW(census->tables, Chunk, layout->place_count);
    census->chunk_count = 0;
    Chunk *chunk = nullptr;
    for (uint32_t i = 0; i < layout->place_count; i++) {
        const Slot *slot = &layout->slots[layout->members[i]];
        if (slot->mask >> WIDEST_FIELD != 0)
            return UINT64_MAX;
        const bool joins =
            chunk != nullptr && chunk->word == slot->word &&
            (slot->shift == chunk->shift ||
             (uint64_t)slot->mask << (slot->shift - chunk->shift) >> CHUNK_BITS == 0);
        if (!joins) {
            const uint32_t first_row = chunk == nullptr ? 0 : chunk->first_row + chunk->mask + 1;
            if (first_row > MOST_TABLE_BYTES)
                return UINT64_MAX;
            chunk = &census->chunks[census->chunk_count++];
            *chunk = (Chunk){slot->word, slot->shift, 0, first_row};
        }
        chunk->mask |= slot->mask << (slot->shift - chunk->shift);
        chunk_of[layout->members[i]] = census->chunk_count - 1;
    }
    return chunk == nullptr ? 0 : chunk->first_row + chunk->mask + 1;
}

/* Fires the transition on the places of one chunk, or on all if `chunk_of` is nullptr. */
typedef struct {
    bool enabled, fits;
    Holding refused;
} Trial;

static Trial try_firing(const Census *census, uint64_t *words, Transition transition,
                        const uint32_t *chunk_of, uint32_t chunk)
{
    const Layout *layout = census->store.layout;
    FOR_ARCS (arc, net_inputs(census->net, transition)) {
        if ((chunk_of == nullptr || chunk_of[arc->node] == chunk) &&
            layout_get(layout, words, arc->node) < arc->weight)
            return (Trial){};
    }
    FOR_ARCS (arc, adjacent(&census->effects.losses, transition)) {
        if (chunk_of == nullptr || chunk_of[arc->node] == chunk)
            layout_put(layout, words,
                       (Holding){arc->node, layout_get(layout, words, arc->node) - arc->weight});
    }
    FOR_ARCS (arc, adjacent(&census->effects.gains, transition)) {
        const uint64_t tokens = (uint64_t)layout_get(layout, words, arc->node) + arc->weight;
        const Holding holding = {arc->node, (uint32_t)MIN(tokens, UINT32_MAX)};
        if ((chunk_of == nullptr || chunk_of[arc->node] == chunk) &&
            !layout_put(layout, words, holding))
            return (Trial){.enabled = true, .refused = holding};
    }
    return (Trial){.enabled = true, .fits = true};
}

static void tabulate(Census *census, Transition transition, const uint32_t *chunk_of,
                     uint32_t index)
{
    const Chunk *chunk = &census->chunks[index];
    const uint64_t bit = UINT64_C(1) << (transition % WORD_BITS);
    for (uint32_t value = 0; value <= chunk->mask; value++) {
        census->batch[chunk->word] = (uint64_t)value << chunk->shift;
        const Trial trial = try_firing(census, census->batch, transition, chunk_of, index);
        Cell *cell = &row_of(census, chunk, value)[transition / WORD_BITS];
        cell->enabled &= trial.enabled ? UINT64_MAX : ~bit;
        cell->fitting &= trial.fits ? UINT64_MAX : ~bit;
    }
}

static void compile_transitions(Census *census, const uint32_t *chunk_of)
{
    const Net *net = census->net;
    g_autofree uint32_t *done_until = g_new0(uint32_t, census->chunk_count + 1);
    for (Transition t = 0; t < net->transition_count; t++) {
        const Arcs sides[] = {net_inputs(net, t), net_outputs(net, t)};
        uint64_t *delta = census->deltas + (size_t)t * census->store.width;
        for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
            FOR_ARCS (arc, sides[side]) {
                const Slot *slot = &census->store.layout->slots[arc->node];
                const uint64_t amount = (uint64_t)arc->weight * MAX(slot->code, 1) << slot->shift;
                delta[slot->word] += side == 0 ? -amount : amount;
                if (done_until[chunk_of[arc->node]] <= t)
                    tabulate(census, t, chunk_of, chunk_of[arc->node]);
                done_until[chunk_of[arc->node]] = t + 1;
            }
        }
    }
}

static uint64_t table_work(const Net *net)
{
    return net_extent(net) << CHUNK_BITS;
}

static bool build_tables(Census *census)
{
    arena_free(census->tables);
    Arena *arena = census->tables = arena_new();
    const size_t transitions = census->net->transition_count;
    const size_t width = census->store.width;
    uint32_t *chunk_of = ARENA_NEW(arena, uint32_t, census->net->place_count);
    const uint64_t rows = cut_chunks(census, chunk_of);
    if (rows > MOST_TABLE_BYTES / sizeof(Cell) / census->row_length)
        return false;
    const size_t cell_bytes = rows * census->row_length * sizeof(Cell);
    census->cells = memset(arena_alloc(arena, cell_bytes), UINT8_MAX, cell_bytes);
    census->deltas = ARENA_NEW(arena, uint64_t, transitions *width);
    census->batch = ARENA_NEW(arena, uint64_t, (BATCH + transitions) * width);
    census->hashes = ARENA_NEW(arena, uint64_t, BATCH + transitions);
    census->doubtful = ARENA_NEW(arena, uint32_t, BATCH + transitions);
    census->rows = (const Cell **)arena_alloc(arena, census->chunk_count * sizeof(Cell *));
    compile_transitions(census, chunk_of);
    census->store.other_bytes = cell_bytes;
    budget_spend(census->store.budget, table_work(census->net));
    return true;
}

static inline void select_rows(Census *census, const uint64_t *words)
{
    for (uint32_t c = 0; c < census->chunk_count; c++) {
        const Chunk *chunk = &census->chunks[c];
        const uint32_t value = (uint32_t)(words[chunk->word] >> chunk->shift) & chunk->mask;
        census->rows[c] = row_of(census, chunk, value);
    }
}

static inline Cell combine_rows(const Census *census, uint32_t column)
{
    const uint32_t left = census->net->transition_count - column * WORD_BITS;
    Cell cell = {left >= WORD_BITS ? UINT64_MAX : (UINT64_C(1) << left) - 1, UINT64_MAX};
    for (uint32_t c = 0; c < census->chunk_count; c++) {
        cell.enabled &= census->rows[c][column].enabled;
        cell.fitting &= census->rows[c][column].fitting;
    }
    return cell;
}

/* Expands whole states into the batch and returns its size. It stops before a state with a
 * successor that does not fit, and sets `misfit` to the transition. */
G_ALWAYS_INLINE static inline uint32_t fill_batch(Census *census, Transition *misfit,
                                                  uint32_t width)
{
    const Store store = census->store;
    const uint64_t *deltas = census->deltas;
    uint64_t *batch = census->batch;
    uint64_t *hashes = census->hashes;
    size_t size = 0;
    for (; size < BATCH && census->next < store.count; census->next++) {
        const uint64_t *words = store_words(&store, census->next);
        const size_t before = size;
        select_rows(census, words);
        for (uint32_t column = 0; column < census->row_length; column++) {
            const Cell cell = combine_rows(census, column);
            const Transition first = column * WORD_BITS;
            census->fired[column] |= cell.enabled;
            if ((cell.enabled & ~cell.fitting) != 0) {
                *misfit = first + (uint32_t)__builtin_ctzll(cell.enabled & ~cell.fitting);
                return (uint32_t)before;
            }
            for (uint64_t bits = cell.enabled; bits != 0; bits &= bits - 1, size++) {
                const size_t transition = first + (size_t)__builtin_ctzll(bits);
                for (uint32_t w = 0; w < width; w++)
                    batch[size * width + w] = words[w] + deltas[transition * width + w];
                const uint64_t hash = hashes[size] = hash_words(batch + size * width, width);
                __builtin_prefetch(&store.table[hash & store.mask]);
            }
        }
    }
    return (uint32_t)size;
}

/* False at a limit. */
G_ALWAYS_INLINE static inline bool run_batch(Census *census, Transition *misfit, uint32_t width)
{
    const State first = census->next;
    const uint32_t size = fill_batch(census, misfit, width);
    const uint64_t cells = (uint64_t)census->chunk_count * census->row_length;
    const uint64_t work = (census->next - first) * cells / 2 + (uint64_t)size * (2 + width);
    if (!store_reserve(&census->store, size) || !budget_spend(census->store.budget, work) ||
        census->store.budget->work > census->deadline)
        return false;
    /* A copy, which the compiler can keep in registers. */
    Store store = census->store;
    const uint64_t *batch = census->batch;
    const uint64_t *hashes = census->hashes;
    uint32_t *doubtful = census->doubtful;
    size_t doubts = 0;
    for (uint32_t i = 0; i < size; i++) {
        doubtful[doubts] = i;
        doubts += !store_has_at_once(&store, batch + (size_t)i * width, hashes[i], width);
    }
    for (size_t d = 0; d < doubts; d++) {
        const size_t i = doubtful[d];
        uint32_t *entry = store_probe(&store, batch + i * width, hashes[i], width);
        if (*entry == 0)
            store_add(&store, entry, batch + i * width, hashes[i], width);
    }
    census->store.count = store.count;
    census->edges += size;
    return true;
}

/* No parents are stored: a step is undone by subtraction. Moves `state` to an earlier one. */
static Transition step_back(Census *census, State *state)
{
    const Store *store = &census->store;
    const uint64_t *words = store_words(store, *state);
    uint64_t *before = census->batch;
    Transition step = NO_NODE;
    for (Transition t = 0; t < census->net->transition_count; t++) {
        for (uint32_t w = 0; w < store->width; w++)
            before[w] = words[w] - census->deltas[(size_t)t * store->width + w];
        const uint64_t hash = hash_words(before, store->width);
        const State source = store_state(store, *store_probe(store, before, hash, store->width));
        if (source >= *state)
            continue;
        select_rows(census, before);
        if (combine_rows(census, t / WORD_BITS).fitting >> (t % WORD_BITS) & 1) {
            *state = source;
            step = t;
        }
    }
    return step;
}

/* Does the next state cover one on a path to it? */
static Flaw seek_pump(Census *census)
{
    const Store *store = &census->store;
    g_autoptr(Run) backwards = run_new();
    uint32_t pumped = 0;
    for (State state = census->next; state != 0;) {
        if (!budget_spend(store->budget, (uint64_t)census->net->transition_count * store->width))
            return (Flaw){};
        const Transition step = step_back(census, &state);
        g_array_append_val(backwards, step);
        if (pumped == 0 && layout_covers(store->layout, store_words(store, census->next),
                                         store_words(store, state)))
            pumped = backwards->len;
    }
    if (pumped == 0)
        return (Flaw){};
    const Flaw flaw = {FLAW_UNBOUNDED, run_new(), backwards->len - pumped};
    for (uint32_t i = backwards->len; i-- > 0;)
        g_array_append_val(flaw.run, g_array_index(backwards, Transition, i));
    return flaw;
}

static bool make_room(Census *census, Transition misfit)
{
    Store *store = &census->store;
    memcpy(census->batch, store_words(store, census->next), store->width * sizeof(uint64_t));
    return store_widen(store, try_firing(census, census->batch, misfit, nullptr, 0).refused);
}

/* Explores until all is done, a limit is reached, or `misfit` is set. False at a limit. */
static bool run_batches(Census *census, Transition *misfit)
{
    const uint32_t width = census->store.width;
    while (*misfit == NO_NODE && census->next < census->store.count) {
        if (!(width == 1 ? run_batch(census, misfit, 1) : run_batch(census, misfit, width)))
            return false;
    }
    return store_reserve(&census->store, 0);
}

static bool count_states(Census *census, StateCount *count)
{
    while (build_tables(census)) {
        Transition misfit = NO_NODE;
        if (!run_batches(census, &misfit))
            return true;
        if (misfit != NO_NODE)
            count->flaw = seek_pump(census);
        if (misfit == NO_NODE || count->flaw.kind != FLAW_NONE) {
            count->finite = answer_of(misfit == NO_NODE);
            return true;
        }
        if (!make_room(census, misfit))
            return true;
    }
    return false;
}

static Census census_start(const Net *net, uint64_t deadline, Arena *arena, Budget *budget)
{
    Census census = {
        .net = net,
        .effects = effects_of(net, arena),
        .row_length = net->transition_count / WORD_BITS + 1,
        .deadline = deadline,
    };
    census.fired = ARENA_NEW(arena, uint64_t, census.row_length);
    census.store = store_start(net, &census.effects, budget);
    return census;
}

static void census_clear(Census *census)
{
    store_clear(&census->store);
    arena_free(census->tables);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Census, census_clear)

bool census_take(const Net *net, StateCount *count, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(Census) census = census_start(net, UINT64_MAX, arena, budget);
    *count = (StateCount){};
    const bool applies = count_states(&census, count);
    count->states = census.store.count;
    count->edges = census.edges;
    return applies;
}

Answer census_firable(const Net *net, Answer *answers, uint64_t work, Budget *budget)
{
    if (work < 2 * table_work(net))
        return ANSWER_UNKNOWN;
    g_autoptr(Arena) arena = arena_new();
    g_auto(Census) census = census_start(net, budget->work + work, arena, budget);
    StateCount count = {};
    count_states(&census, &count);
    flaw_clear(&count.flaw);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN && (census.fired[t / WORD_BITS] >> (t % WORD_BITS) & 1))
            answers[t] = ANSWER_YES;
    }
    if (count.finite != ANSWER_UNKNOWN)
        return count.finite;
    return budget->work > census.deadline ? ANSWER_UNKNOWN : ANSWER_NO;
}
