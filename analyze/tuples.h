/* Tuples of numbers, each stored once and numbered in the order of their arrival. */
#pragma once

#include "petri/symbols.h"
#include "support/numbers.h"

typedef struct {
    const uint32_t *items;
    uint32_t count;
} Tuple;

/* Valid until the list changes. */
static inline Tuple tuple_of(const Numbers *list)
{
    return (Tuple){list->items, list->count};
}

typedef struct {
    Symbols symbols;
    Arena *arena;
    uint64_t bytes; /* about what it holds */
} Tuples;

Tuples tuples_new();
void tuples_clear(Tuples *tuples);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tuples, tuples_clear)

/* Gives its number, and copies it if it is new. */
uint32_t tuples_enter(Tuples *tuples, Tuple tuple);

/* The same, but gives whether it is new. */
bool tuples_add(Tuples *tuples, Tuple tuple);

/* NO_NODE if it has not been entered. */
uint32_t tuples_find(const Tuples *tuples, Tuple tuple);

static inline uint32_t tuples_count(const Tuples *tuples)
{
    return tuples->symbols.count;
}

static inline Tuple tuples_get(const Tuples *tuples, uint32_t index)
{
    const Slice bytes = tuples->symbols.items[index].name;
    return (Tuple){(const void *)bytes.start, (uint32_t)(bytes.length / sizeof(uint32_t))};
}
