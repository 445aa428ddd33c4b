/* Names, numbered in the order they come. Looking up node names is most of the work of reading or
 * writing a net, so this hashes a word at a time and takes text that has no terminator. */
#pragma once

#include "petri/net.h"

typedef struct {
    const char *start;
    size_t length;
} Slice;

typedef struct {
    Slice name;
    uint32_t value;
} Symbol;

typedef struct {
    Symbol *items;
    uint64_t *slots; /* the hash in the upper half, one more than the item's index in the lower */
    uint32_t count, mask;
} Symbols;

Slice slice_of(const char *text);
bool slice_is(Slice slice, const char *text);

Symbols symbols_new(uint32_t expected);
void symbols_clear(Symbols *symbols);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Symbols, symbols_clear)

/* The symbol of that name; a new one has the value NO_NODE. The name is not copied, and the
 * pointer is valid until the next call. */
Symbol *symbols_enter(Symbols *symbols, Slice name);

/* The value of that name, or NO_NODE. */
uint32_t symbols_value(const Symbols *symbols, Slice name);
