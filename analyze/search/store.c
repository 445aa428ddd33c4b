#include "analyze/search/store.h"

#include <sys/mman.h>

enum { FIRST_ENTRIES = 64, HUGE_PAGE = 2 << 20, REHASH_BATCH = 32 };
constexpr uint64_t MOST_ENTRIES = UINT64_C(1) << 31;

static uint64_t room_of(uint64_t entries)
{
    return entries * 2 / 3;
}

static uint32_t *new_table(size_t entries)
{
    const size_t bytes = entries * sizeof(uint32_t);
    uint32_t *table = g_aligned_alloc(1, bytes, bytes < HUGE_PAGE ? sizeof(uint64_t) : HUGE_PAGE);
#ifdef MADV_HUGEPAGE
    /* Probes are random, so with small pages nearly each one would miss the TLB. */
    if (bytes >= HUGE_PAGE)
        madvise(table, bytes, MADV_HUGEPAGE);
#endif
    return memset(table, 0, bytes);
}

/* The table is rebuilt from the markings, so the old one need not live beside the new. */
static void rebuild_table(Store *store, uint64_t entries)
{
    g_aligned_free(store->table);
    store->table = new_table(entries);
    store->mask = (uint32_t)(entries - 1);
    for (State first = 0; first < store->count; first += REHASH_BATCH) {
        const uint32_t size = MIN(REHASH_BATCH, store->count - first);
        uint64_t hashes[REHASH_BATCH];
        for (uint32_t i = 0; i < size; i++) {
            hashes[i] = hash_words(store_words(store, first + i), store->width);
            __builtin_prefetch(&store->table[hashes[i] & store->mask]);
        }
        for (uint32_t i = 0; i < size; i++) {
            uint32_t at = (uint32_t)hashes[i] & store->mask;
            while (store->table[at] != 0)
                at = (at + 1) & store->mask;
            store->table[at] = store_tag(store, hashes[i]) | (first + i + 1);
        }
    }
}

Store store_start(const Net *net, const Effects *effects, Budget *budget)
{
    Store store = {.layout = layout_new(net, effects), .count = 1, .room = 1, .budget = budget};
    store.width = store.layout->word_count;
    store.words = g_new0(uint64_t, store.width);
    for (Place p = 0; p < net->place_count; p++)
        layout_put(store.layout, store.words, (Holding){p, net->places[p].tokens});
    rebuild_table(&store, FIRST_ENTRIES);
    return store;
}

void store_clear(Store *store)
{
    g_clear_pointer(&store->layout, layout_free);
    g_free(store->words);
    g_aligned_free(store->table);
}

static uint64_t bytes_with(const Store *store, uint64_t words, uint64_t entries)
{
    return words * sizeof(uint64_t) + entries * sizeof(uint32_t) + store->other_bytes;
}

uint64_t store_bytes(const Store *store)
{
    return bytes_with(store, (uint64_t)store->count * store->width, (uint64_t)store->mask + 1);
}

static bool affords(Store *store, uint64_t words, uint64_t entries)
{
    return budget_holds(store->budget, store->count, bytes_with(store, words, entries));
}

bool store_reserve(Store *store, uint32_t more)
{
    const uint64_t needed = (uint64_t)store->count + more;
    uint64_t entries = (uint64_t)store->mask + 1;
    while (room_of(entries) < needed)
        entries *= 2;
    if (!affords(store, needed * store->width, entries))
        return false;
    if (entries > MOST_ENTRIES) {
        store->budget->reached = LIMIT_STATES;
        return false;
    }
    if (needed > store->room) {
        const uint64_t room = needed + MAX(needed / 2, FIRST_ENTRIES / 4);
        uint64_t *words = g_try_renew(uint64_t, store->words, room * store->width);
        if (words == nullptr) {
            store->budget->reached = LIMIT_MEMORY;
            return false;
        }
        store->words = words;
        store->room = (uint32_t)room;
    }
    if (entries > (uint64_t)store->mask + 1)
        rebuild_table(store, entries);
    return true;
}

State store_enter(Store *store, const uint64_t *words)
{
    const bool is_full = store->count >= MIN(store->room, room_of((uint64_t)store->mask + 1));
    if (is_full && !store_reserve(store, 1))
        return NO_NODE;
    const uint64_t hash = hash_words(words, store->width);
    uint32_t *entry = store_probe(store, words, hash, store->width);
    if (*entry == 0)
        store_add(store, entry, words, hash, store->width);
    return store_state(store, *entry);
}

bool store_widen(Store *store, Holding refused)
{
    Layout *wider = layout_widen(store->layout, refused);
    const uint64_t entries = (uint64_t)store->mask + 1;
    const uint64_t held = (uint64_t)store->count * (store->width + wider->word_count);
    if (!affords(store, held, entries) || !budget_spend(store->budget, wider->place_count)) {
        layout_free(wider);
        return false;
    }
    uint64_t *words = g_new0(uint64_t, (size_t)store->count * wider->word_count);
    g_autofree uint64_t *empty = g_new0(uint64_t, store->width);
    g_autofree Holding *marked = g_new(Holding, wider->place_count);
    for (State s = 0; s < store->count; s++) {
        const uint32_t count = layout_changes(store->layout, empty, store_words(store, s), marked);
        for (uint32_t i = 0; i < count; i++)
            layout_put(wider, words + (size_t)s * wider->word_count, marked[i]);
        budget_spend(store->budget, count + wider->word_count);
    }
    layout_free(store->layout);
    g_free(store->words);
    store->layout = wider;
    store->width = wider->word_count;
    store->words = words;
    store->room = store->count;
    rebuild_table(store, entries);
    return true;
}
