#include "analyze/process/compare/contrast.h"

#include "analyze/process/compare/observer.h"

enum { WORK_AFTER_A_WORD = 60'000'000, WORK_FOR_A_PAIR = 50, WALK_SEED = 1 };

/* What both sides may be in after a word that they share. */
typedef struct {
    Belief beliefs[SIDE_COUNT];
    uint32_t parent, length;
    Letter letter;
} Pair;

typedef struct {
    Arena *arena;
    Budget *budget;
    Observer *observers[SIDE_COUNT];
    GArray *pairs;
    Numbers letters;
    Contrast result;
} Race;

static Race race_start(Arena *arena, const View *views, Budget *budget)
{
    Race race = {arena, budget, .pairs = g_array_new(FALSE, FALSE, sizeof(Pair))};
    Pair first = {};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        race.observers[side] = observer_new(views[side], budget);
        first.beliefs[side] = observer_start(race.observers[side]);
    }
    g_array_append_val(race.pairs, first);
    return race;
}

static void race_clear(Race *race)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        observer_free(race->observers[side]);
    g_array_unref(race->pairs);
    numbers_clear(&race->letters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Race, race_clear)

static bool has_failed(const Race *race)
{
    return observer_has_failed(race->observers[SIDE_QUT]) ||
           observer_has_failed(race->observers[SIDE_HUB]);
}

static Pair pair_at(const Race *race, uint32_t index)
{
    return g_array_index(race->pairs, Pair, index);
}

static void guess_letters(Race *race, uint32_t index, Side first_side)
{
    race->letters.count = 0;
    for (Side side = first_side; side < SIDE_COUNT; side++)
        observer_guess(race->observers[side], pair_at(race, index).beliefs[side], &race->letters);
    numbers_sort_distinct(&race->letters);
}

static Pair pair_after(const Race *race, uint32_t index, Letter letter)
{
    const Pair from = pair_at(race, index);
    Pair next = {.parent = index, .length = from.length + 1, .letter = letter};
    budget_spend(race->budget, WORK_FOR_A_PAIR);
    for (Side side = 0; side < SIDE_COUNT; side++)
        next.beliefs[side] = observer_after(race->observers[side], from.beliefs[side], letter);
    return next;
}

static bool is_only_on(Pair pair, Side side)
{
    return pair.beliefs[side] != IMPOSSIBLE && pair.beliefs[!side] == IMPOSSIBLE;
}

static bool is_shared(Pair pair)
{
    return pair.beliefs[SIDE_QUT] != IMPOSSIBLE && pair.beliefs[SIDE_HUB] != IMPOSSIBLE;
}

static void note_word(Race *race, Pair last, Side side)
{
    Words *words = &race->result.only[side];
    if (words->count == MOST_WORDS || (words->count > 0 && words->items[0].count < last.length))
        return;
    const Word word = {ARENA_NEW(race->arena, Letter, last.length), last.length};
    for (Pair at = last; at.length > 0; at = pair_at(race, at.parent))
        word.items[at.length - 1] = at.letter;
    ARENA_PUSH(race->arena, *words, word);
}

static void expand(Race *race, uint32_t index, Want want, Tuples *seen)
{
    const Side first_side = want == WANT_HUB ? SIDE_HUB : SIDE_QUT;
    guess_letters(race, index, first_side);
    FOR_EACH (letter, race->letters) {
        const Pair next = pair_after(race, index, letter);
        if (has_failed(race))
            return;
        for (Side side = first_side; side < SIDE_COUNT; side++) {
            if (is_only_on(next, side))
                note_word(race, next, side);
        }
        if (is_shared(next) && tuples_add(seen, (Tuple){next.beliefs, SIDE_COUNT}))
            g_array_append_val(race->pairs, next);
    }
}

Contrast contrast_search(Arena *arena, const View views[SIDE_COUNT], Want want, Budget *budget)
{
    Budget own = *budget;
    g_auto(Race) race = race_start(arena, views, &own);
    g_auto(Tuples) seen = tuples_new();
    uint32_t index = 0;
    for (bool found = false; index < race.pairs->len && !has_failed(&race); index++) {
        expand(&race, index, want, &seen);
        if (found || race.result.only[SIDE_QUT].count + race.result.only[SIDE_HUB].count == 0)
            continue;
        if (want != WANT_SHORTEST)
            break;
        found = true;
        own = budget_share(&own, WORK_AFTER_A_WORD);
    }
    budget->work = own.work;
    budget->reached = own.reached;
    return (Contrast){{race.result.only[SIDE_QUT], race.result.only[SIDE_HUB]},
                      .complete = index == race.pairs->len && !has_failed(&race)};
}

/* Gives whether the walk goes on. Ending it is the last resort. */
static bool walk_on(Race *race, GRand *random)
{
    const uint32_t index = race->pairs->len - 1;
    guess_letters(race, index, SIDE_HUB);
    Numbers *letters = &race->letters;
    while (letters->count > 0) {
        const gint32 least = letters->items[0] == LETTER_END && letters->count > 1;
        Letter *choice = &letters->items[g_rand_int_range(random, least, (gint32)letters->count)];
        const Pair next = pair_after(race, index, *choice);
        if (has_failed(race))
            return false;
        if (is_only_on(next, SIDE_HUB)) {
            note_word(race, next, SIDE_HUB);
            return false;
        }
        if (is_shared(next)) {
            g_array_append_val(race->pairs, next);
            return true;
        }
        *choice = letters->items[--letters->count];
    }
    return false;
}

Contrast contrast_walks(Arena *arena, const View views[SIDE_COUNT], Budget *budget)
{
    g_auto(Race) race = race_start(arena, views, budget);
    g_autoptr(GRand) random = g_rand_new_with_seed(WALK_SEED);
    const uint32_t longest = views[SIDE_HUB].net->transition_count;
    while (!has_failed(&race) && race.result.only[SIDE_HUB].count == 0 &&
           budget_spend(budget, WORK_FOR_A_PAIR)) {
        g_array_set_size(race.pairs, 1);
        while (race.pairs->len < longest && walk_on(&race, random))
            continue;
    }
    return race.result;
}
