#include "analyze/tuples.h"

Tuples tuples_new()
{
    return (Tuples){.symbols = symbols_new(0), .arena = arena_new()};
}

void tuples_clear(Tuples *tuples)
{
    symbols_clear(&tuples->symbols);
    arena_free(tuples->arena);
}

static Slice bytes_of(Tuple tuple)
{
    return (Slice){tuple.count > 0 ? (const char *)tuple.items : "",
                   tuple.count * sizeof(uint32_t)};
}

uint32_t tuples_find(const Tuples *tuples, Tuple tuple)
{
    return symbols_value(&tuples->symbols, bytes_of(tuple));
}

uint32_t tuples_enter(Tuples *tuples, Tuple tuple)
{
    const Slice bytes = bytes_of(tuple);
    Symbol *symbol = symbols_enter(&tuples->symbols, bytes);
    if (symbol->value == NO_NODE) {
        symbol->value = tuples->symbols.count - 1;
        symbol->name.start = arena_copy(tuples->arena, bytes.start, MAX(bytes.length, 1));
        tuples->bytes += bytes.length + sizeof(Symbol) + 4 * sizeof(uint64_t);
    }
    return symbol->value;
}

bool tuples_add(Tuples *tuples, Tuple tuple)
{
    const uint32_t known = tuples_count(tuples);
    return tuples_enter(tuples, tuple) == known;
}
