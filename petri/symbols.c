#include "petri/symbols.h"

#include <string.h>

Slice slice_of(const char *text)
{
    return (Slice){text, strlen(text)};
}

static bool slices_equal(Slice a, Slice b)
{
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool slice_is(Slice slice, const char *text)
{
    return slices_equal(slice, slice_of(text));
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static uint32_t hash_of(Slice name)
{
    uint64_t hash = name.length;
    uint64_t word = 0;
    if (name.length < sizeof word) {
        for (size_t i = 0; i < name.length; i++)
            word = word << 8 | (uint8_t)name.start[i];
    } else {
        for (size_t i = 0; i + sizeof word < name.length; i += sizeof word) {
            memcpy(&word, name.start + i, sizeof word);
            hash = mix(hash, word);
        }
        memcpy(&word, name.start + name.length - sizeof word, sizeof word);
    }
    return (uint32_t)mix(mix(hash, word), 0);
}

Symbols symbols_new(uint32_t expected)
{
    const uint32_t room = UINT32_C(1) << g_bit_storage(MAX(expected, 63));
    return (Symbols){g_new(Symbol, room), g_new0(uint64_t, 2 * (size_t)room), 0, 2 * room - 1};
}

void symbols_clear(Symbols *symbols)
{
    g_free(symbols->items);
    g_free(symbols->slots);
}

static void grow(Symbols *symbols)
{
    const size_t old_size = (size_t)symbols->mask + 1;
    g_autofree uint64_t *old = symbols->slots;
    symbols->items = g_renew(Symbol, symbols->items, old_size);
    symbols->slots = g_new0(uint64_t, 2 * old_size);
    symbols->mask = 2 * symbols->mask + 1;
    for (size_t i = 0; i < old_size; i++) {
        if (old[i] == 0)
            continue;
        uint32_t at = (uint32_t)(old[i] >> 32) & symbols->mask;
        while (symbols->slots[at] != 0)
            at = (at + 1) & symbols->mask;
        symbols->slots[at] = old[i];
    }
}

static Symbol *symbol_in(const Symbols *symbols, uint64_t slot)
{
    return &symbols->items[(uint32_t)slot - 1];
}

/* The slot that holds the name, or the empty one where it belongs. */
static uint64_t *find_slot(const Symbols *symbols, Slice name, uint32_t hash)
{
    for (uint32_t at = hash & symbols->mask;; at = (at + 1) & symbols->mask) {
        const uint64_t slot = symbols->slots[at];
        if (slot == 0 || (slot >> 32 == hash && slices_equal(symbol_in(symbols, slot)->name, name)))
            return &symbols->slots[at];
    }
}

Symbol *symbols_enter(Symbols *symbols, Slice name)
{
    if (symbols->count > symbols->mask / 2)
        grow(symbols);
    const uint32_t hash = hash_of(name);
    uint64_t *slot = find_slot(symbols, name, hash);
    if (*slot == 0) {
        symbols->items[symbols->count++] = (Symbol){name, NO_NODE};
        *slot = (uint64_t)hash << 32 | symbols->count;
    }
    return symbol_in(symbols, *slot);
}

uint32_t symbols_value(const Symbols *symbols, Slice name)
{
    const uint64_t slot = *find_slot(symbols, name, hash_of(name));
    return slot == 0 ? NO_NODE : symbol_in(symbols, slot)->value;
}
