/* Guesses about a transition's part in a process. They rest on a compiler's claims and hints,
 * unchecked, and only guide the walks. */
#pragma once

#include "petri/net.h"

typedef struct {
    Place wide_flag; /* one that it flips and that much of the net watches, or NO_NODE */
    bool flips;      /* it takes a flag's token, which may change the course of all threads */
    bool reacts;     /* it needs a variable to have left its first value */
    bool doomed;     /* it raises a signal, or its thread cannot help doing so afterwards */
} Traits;

/* For each transition. Free it with g_free. */
Traits *traits_of(const Net *net);
