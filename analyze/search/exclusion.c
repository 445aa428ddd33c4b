/* Which two places can be marked at once? Kovalyov's concurrency relation, the least one that is
 * closed under firing, holds every such pair, and perhaps more. So a transition is dead if two of
 * its inputs are unrelated. A place is related to itself if it may hold two tokens. The cost is
 * quadratic in the places, however many markings there are. */
#include "analyze/search/effects.h"
#include "analyze/search/search.h"

#include <string.h>

enum { BITS = 64, WORDS_PER_WORK = 4, BLOCK_WORK = 128 };

typedef struct {
    const Net *net;
    Budget *budget;
    Adjacency gains;
    uint32_t *index;   /* of a place in the matrix; NO_NODE if no goal depends on it */
    Transition *order; /* those that a goal depends on, causes first as far as cycles allow */
    uint32_t order_count;
    size_t words;      /* of a row */
    uint64_t *matrix;  /* square; symmetric only after mirror() */
    uint64_t *beside;  /* one row to work in */
    uint64_t clock;    /* counts the changes */
    uint64_t *changed; /* for each row, when it last did; 0 while its place cannot be marked */
    uint64_t *tried;   /* for each transition, when it was last looked at */
    bool *enabled;
} Pairs;

static uint64_t *row_at(const Pairs *pairs, size_t index)
{
    return pairs->matrix + index * pairs->words;
}

static uint64_t bit_of(uint32_t index)
{
    return UINT64_C(1) << index % BITS;
}

static bool has(const uint64_t *row, uint32_t index)
{
    return (row[index / BITS] & bit_of(index)) != 0;
}

typedef struct {
    Transition transition;
    Arcs inputs, causes; /* those yet to be followed */
} Visit;

/* Depth first from the goal to all that can add to its inputs. Gives the new count of places. */
static uint32_t add_causes(Pairs *pairs, Transition goal, const Adjacency *raisers, bool *seen,
                           Visit *stack, uint32_t places)
{
    uint32_t depth = 0;
    seen[goal] = true;
    stack[depth++] = (Visit){goal, .inputs = net_inputs(pairs->net, goal)};
    while (depth > 0) {
        Visit *top = &stack[depth - 1];
        if (top->causes.begin != top->causes.end) {
            const Transition cause = top->causes.begin++->node;
            if (!seen[cause])
                stack[depth++] = (Visit){cause, .inputs = net_inputs(pairs->net, cause)};
            seen[cause] = true;
        } else if (top->inputs.begin != top->inputs.end) {
            const Place place = top->inputs.begin++->node;
            if (pairs->index[place] == NO_NODE) {
                pairs->index[place] = places++;
                top->causes = adjacent(raisers, place);
            }
        } else {
            pairs->order[pairs->order_count++] = stack[--depth].transition;
        }
    }
    return places;
}

/* Gives the number of places that the open goals depend on. */
static uint32_t find_causes(Pairs *pairs, const Adjacency *raisers, const bool *wanted,
                            const Answer *answers)
{
    const Net *net = pairs->net;
    g_autofree bool *seen = g_new(bool, net->transition_count + 1);
    g_autofree Visit *stack = g_new(Visit, net->transition_count + 1);
    for (Place p = 0; p < net->place_count; p++)
        pairs->index[p] = NO_NODE;
    for (Transition t = 0; t < net->transition_count; t++) {
        seen[t] = answers[t] == ANSWER_NO;
        pairs->enabled[t] = answers[t] == ANSWER_YES;
    }
    uint32_t places = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!seen[t] && answers[t] == ANSWER_UNKNOWN && (wanted == nullptr || wanted[t]))
            places = add_causes(pairs, t, raisers, seen, stack, places);
    }
    return places;
}

/* The place gets `tokens`, while those in `beside` are marked. It is in `beside` itself only if it
 * keeps a token from before. */
static void relate(Pairs *pairs, uint32_t index, uint32_t tokens, bool keeps_one)
{
    uint64_t *restrict row = row_at(pairs, index);
    uint64_t *restrict beside = pairs->beside;
    const uint64_t own_word = beside[index / BITS];
    if (tokens == 1 && !keeps_one)
        beside[index / BITS] &= ~bit_of(index);
    uint64_t news = pairs->changed[index] == 0;
    for (size_t w = 0; w < pairs->words; w++) {
        news |= beside[w] & ~row[w];
        row[w] |= beside[w];
    }
    beside[index / BITS] = own_word;
    if (news != 0)
        pairs->changed[index] = ++pairs->clock;
    pairs->budget->work += pairs->words / WORDS_PER_WORK;
}

static void relate_initial_places(Pairs *pairs)
{
    const Net *net = pairs->net;
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0 && pairs->index[p] != NO_NODE)
            pairs->beside[pairs->index[p] / BITS] |= bit_of(pairs->index[p]);
    }
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0 && pairs->index[p] != NO_NODE)
            relate(pairs, pairs->index[p], net->places[p].tokens, false);
    }
}

/* Can all its inputs be marked, and has one of them changed since the last look? */
static bool is_due(const Pairs *pairs, Transition t)
{
    bool due = pairs->tried[t] == 0;
    FOR_ARCS (arc, net_inputs(pairs->net, t)) {
        const uint64_t changed = pairs->changed[pairs->index[arc->node]];
        if (changed == 0)
            return false;
        due |= changed > pairs->tried[t];
    }
    return due;
}

/* Sets `beside` to the places that may have a token which the transition does not take. False if
 * two of its inputs are unrelated. */
static bool find_bystanders(Pairs *pairs, Transition t)
{
    const Arcs inputs = net_inputs(pairs->net, t);
    uint64_t *restrict beside = pairs->beside;
    memset(beside, 0xff, pairs->words * sizeof(uint64_t));
    FOR_ARCS (arc, inputs) {
        const uint32_t index = pairs->index[arc->node];
        const uint64_t *restrict row = row_at(pairs, index);
        const uint64_t own = beside[index / BITS] & bit_of(index);
        for (size_t w = 0; w < pairs->words; w++)
            beside[w] &= row[w];
        beside[index / BITS] |= own;
        pairs->budget->work += pairs->words / WORDS_PER_WORK;
    }
    bool related = true;
    FOR_ARCS (arc, inputs) {
        const uint32_t index = pairs->index[arc->node];
        related &= has(beside, index);
        if (!has(row_at(pairs, index), index))
            beside[index / BITS] &= ~bit_of(index);
    }
    return related;
}

static void fire(Pairs *pairs, Transition t, bool *keeps_one)
{
    const Arcs outputs = net_outputs(pairs->net, t);
    FOR_ARCS (arc, outputs) {
        const uint32_t index = pairs->index[arc->node];
        if (index == NO_NODE)
            continue;
        keeps_one[index] = has(pairs->beside, index) || arc->weight > 1;
        pairs->beside[index / BITS] |= bit_of(index);
    }
    FOR_ARCS (arc, adjacent(&pairs->gains, t)) {
        const uint32_t index = pairs->index[arc->node];
        if (index != NO_NODE)
            relate(pairs, index, 1, keeps_one[index]);
    }
}

/* Bit j of word i changes places with bit i of word j. */
static void transpose(uint64_t block[BITS])
{
    uint64_t mask = UINT32_MAX;
    for (unsigned span = BITS / 2; span > 0; span /= 2, mask ^= mask << span) {
        for (unsigned i = 0; i < BITS; i = (i + span + 1) & ~span) {
            const uint64_t differ = (block[i] >> span ^ block[i + span]) & mask;
            block[i] ^= differ << span;
            block[i + span] ^= differ;
        }
    }
}

/* Copies what has changed after `since` in a band of 64 rows to its columns. */
static void mirror(Pairs *pairs, size_t band, uint64_t since)
{
    bool any = false;
    for (size_t i = 0; i < BITS; i++)
        any |= pairs->changed[band * BITS + i] > since;
    for (size_t w = 0; any && w < pairs->words; w++) {
        uint64_t block[BITS], all = 0;
        for (size_t i = 0; i < BITS; i++)
            all |= block[i] = row_at(pairs, band * BITS + i)[w];
        pairs->budget->work += BLOCK_WORK;
        if (all == 0)
            continue;
        transpose(block);
        for (size_t i = 0; i < BITS; i++) {
            uint64_t *word = &row_at(pairs, w * BITS + i)[band];
            if ((block[i] & ~*word) != 0 && pairs->changed[w * BITS + i] != 0)
                pairs->changed[w * BITS + i] = ++pairs->clock;
            *word |= block[i];
        }
    }
}

/* False if the budget ran out first. */
static bool close_under_firing(Pairs *pairs)
{
    g_autofree bool *keeps_one = g_new(bool, pairs->words *BITS + 1);
    for (uint64_t mirrored = 0, began = 0; began != pairs->clock;) {
        began = pairs->clock;
        for (uint32_t i = 0; i < pairs->order_count && budget_spend(pairs->budget, 1); i++) {
            const Transition t = pairs->order[i];
            if (!is_due(pairs, t))
                continue;
            pairs->tried[t] = pairs->clock;
            pairs->enabled[t] |= find_bystanders(pairs, t);
            if (pairs->enabled[t])
                fire(pairs, t, keeps_one);
        }
        if (began != pairs->clock)
            continue;
        for (size_t band = 0; band < pairs->words && budget_spend(pairs->budget, 1); band++)
            mirror(pairs, band, mirrored);
        mirrored = pairs->clock;
    }
    return budget_spend(pairs->budget, 0);
}

void search_exclusive(const Net *net, const bool *wanted, Answer *answers, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    const Effects effects = effects_of(net, arena);
    Pairs pairs = {
        net,
        budget,
        effects.gains,
        .index = ARENA_NEW(arena, uint32_t, net->place_count),
        .order = ARENA_NEW(arena, Transition, net->transition_count),
        .clock = 1,
        .tried = ARENA_NEW(arena, uint64_t, net->transition_count),
        .enabled = ARENA_NEW(arena, bool, net->transition_count),
    };
    pairs.words = find_causes(&pairs, &effects.raisers, wanted, answers) / BITS + 1;
    const size_t rows = pairs.words * BITS;
    /* Half a closure shows nothing, so it starts only if each row can be filled and read once. */
    const uint64_t least_work = 2 * rows * pairs.words / WORDS_PER_WORK;
    if ((budget->limits.work != 0 && budget->work + least_work > budget->limits.work) ||
        !budget_holds(budget, 0, rows * pairs.words * sizeof(uint64_t)))
        return;
    g_autofree uint64_t *matrix = pairs.matrix = g_new0(uint64_t, rows *pairs.words);
    pairs.beside = ARENA_NEW(arena, uint64_t, pairs.words);
    pairs.changed = ARENA_NEW(arena, uint64_t, rows);
    relate_initial_places(&pairs);
    if (!close_under_firing(&pairs))
        return;
    for (uint32_t i = 0; i < pairs.order_count; i++) {
        if (!pairs.enabled[pairs.order[i]])
            answers[pairs.order[i]] = ANSWER_NO;
    }
}
