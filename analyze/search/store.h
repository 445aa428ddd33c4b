/* A set of packed markings, numbered in the order of their arrival. State 0 is the initial one. */
#pragma once

#include "analyze/search/layout.h"
#include "support/budget.h"

typedef uint32_t State;

typedef struct {
    Layout *layout;
    uint32_t width; /* the layout's word_count */
    uint32_t count, room;
    uint64_t *words;
    /* Open addressing. An entry's bits under `mask` are its state plus one, or 0 if it is free;
     * the bits above repeat part of the hash, which spares most comparisons. */
    uint32_t *table;
    uint32_t mask;
    uint64_t other_bytes; /* what the owner holds besides; it counts against the budget too */
    Budget *budget;
} Store;

Store store_start(const Net *net, const Effects *effects, Budget *budget);
void store_clear(Store *store);

/* What counts against the budget. */
uint64_t store_bytes(const Store *store);

/* Makes room for so many more states. False if those already stored break a limit. */
bool store_reserve(Store *store, uint32_t more);

/* For a store of any words, which starts with only its width and budget: the number of these words,
 * which are added if they are new. NO_NODE at a limit. */
State store_enter(Store *store, const uint64_t *words);

/* Repacks every state in a wider layout. False, with nothing changed, at a limit. */
bool store_widen(Store *store, Holding refused);

static inline const uint64_t *store_words(const Store *store, State state)
{
    return store->words + (size_t)state * store->width;
}

/* A marking's hash is the sum of those of its words, so it can be updated word by word. */
static inline uint64_t hash_word(uint32_t index, uint64_t word)
{
    const unsigned half = 32;
    word += index * UINT64_C(0x9e3779b97f4a7c15);
    word = (word ^ (word >> half)) * UINT64_C(0xd6e8feb86659fd93);
    word = (word ^ (word >> half)) * UINT64_C(0xd6e8feb86659fd93);
    return word ^ (word >> half);
}

static inline uint64_t hash_words(const uint64_t *words, uint32_t width)
{
    uint64_t hash = 0;
    for (uint32_t w = 0; w < width; w++)
        hash += hash_word(w, words[w]);
    return hash;
}

static inline uint32_t store_tag(const Store *store, uint64_t hash)
{
    const unsigned half = 32;
    return (uint32_t)(hash >> half) & ~store->mask;
}

/* NO_NODE for a free entry. */
static inline State store_state(const Store *store, uint32_t entry)
{
    return (entry & store->mask) - 1;
}

static inline bool same_words(const uint64_t *one, const uint64_t *other, uint32_t width)
{
    uint64_t differing = 0;
    for (uint32_t w = 0; w < width; w++)
        differing |= one[w] ^ other[w];
    return differing == 0;
}

/* True only if the marking is stored, and for most that are. It has no branch to mispredict. */
static inline bool store_has_at_once(const Store *store, const uint64_t *words, uint64_t hash,
                                     uint32_t width)
{
    const uint32_t tag = store_tag(store, hash);
    const uint32_t first = (store->table[hash & store->mask] ^ tag) - 1;
    const uint32_t second = (store->table[(hash + 1) & store->mask] ^ tag) - 1;
    const State state = MIN(MIN(first, second), store->count - 1);
    return same_words(store->words + (size_t)state * width, words, width);
}

/* The entry of the marking, or the free one where it belongs. `width` is the store's: a caller
 * that passes a constant gets the loops unrolled. */
static inline uint32_t *store_probe(const Store *store, const uint64_t *words, uint64_t hash,
                                    uint32_t width)
{
    const uint32_t tag = store_tag(store, hash);
    for (uint32_t at = (uint32_t)hash & store->mask;; at = (at + 1) & store->mask) {
        const uint32_t entry = store->table[at];
        if (entry == 0)
            return &store->table[at];
        if ((entry ^ tag) <= store->mask &&
            same_words(store->words + (size_t)store_state(store, entry) * width, words, width))
            return &store->table[at];
    }
}

/* Fills the free entry that store_probe gave. The room must have been reserved before that. */
static inline void store_add(Store *store, uint32_t *entry, const uint64_t *words, uint64_t hash,
                             uint32_t width)
{
    uint64_t *stored = store->words + (size_t)store->count * width;
    for (uint32_t w = 0; w < width; w++)
        stored[w] = words[w];
    *entry = store_tag(store, hash) | ++store->count;
}
