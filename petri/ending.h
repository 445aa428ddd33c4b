/* A final condition: a formula over a marking, as the .owfn format states one. */
#pragma once

#include "petri/net.h"

/* Formulas are walked by recursion, so readers refuse deeper ones. */
enum { ENDING_DEPTH_LIMIT = 1000 };

typedef enum {
    ENDING_ALL,     /* of its operands; true if it has none */
    ENDING_ANY,     /* false if it has none */
    ENDING_NOT,     /* one operand */
    ENDING_BETWEEN, /* `place` holds from `low` to `high` tokens */
    ENDING_ONLY,    /* of the places from `low` up to `high`, only the `spared` hold tokens */
} EndingKind;

typedef struct Ending {
    EndingKind kind;
    Place place;
    uint32_t low, high;
    struct {
        struct Ending **items;
        uint32_t count;
    } operands;
    struct {
        Place *items; /* ascending, each once */
        uint32_t count;
    } spared;
} Ending;

Ending *ending_new(Arena *arena, EndingKind kind);
Ending *ending_between(Arena *arena, Place place, uint32_t low, uint32_t high);

/* Adds an operand, and gives the ending back. */
Ending *ending_add(Arena *arena, Ending *ending, Ending *operand);

/* Adds to a conjunction that the places which it does not name are empty. */
Ending *ending_close(Arena *arena, Ending *conjunction, uint32_t place_count);

/* The final markings of a net that has no condition. */
Ending *ending_of_net(Arena *arena, const Net *net);

/* A copy for a net in which these places come after `offset` others. */
Ending *ending_shift(Arena *arena, const Ending *ending, uint32_t offset);

bool ending_holds(const Ending *ending, const uint32_t *marking);

/* For each transition: false only if no final marking enables it. Free it with g_free. */
bool *ending_may_enable(const Ending *ending, const Net *net);

/* If the condition plainly states one marking, makes that the net's final marking. */
bool ending_as_marking(const Ending *ending, Net *net);
