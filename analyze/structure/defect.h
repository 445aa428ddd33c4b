/* Where a flaw lies. */
#pragma once

#include "analyze/search/search.h"
#include "support/rules.h"

typedef struct {
    Rule rule; /* deadlock, livelock, lack of synchronization, improper completion, unbounded */
    GArray *places; /* where tokens stick, pile up, are left over or meet; it may be empty */
    Flaw flaw;      /* without a run if none has been found that gets there */
} Defect;

/* An array of Defect that owns its items. */
GArray *defects_new();

/* The rule and the places of a flaw, with no flaw of its own yet. */
Defect defect_locate(const Net *net, const Flaw *flaw);
