/* Uses of one thing that the process's structure lets happen at the same time. */
#pragma once

#include "analyze/process/hazards/inquiry.h"
#include "frontend/data.h"

typedef struct {
    Transition transition;
    const Step *step;
    Access access; /* of a variable; waiting for a message counts as writing */
} Use;

typedef struct {
    Use *items;
    uint32_t count;
} Uses;

/* By step. */
void sort_uses(Uses uses);

/* Is one of these sorted uses in the step? */
bool has_use_within(Uses uses, const Step *step);

typedef struct {
    const Use *first, *second;
} UsePair;

/* A question, about a UsePair, for pairs that clash and of which at least the first writes. Sorts
 * the uses by step. */
Questions parallel_pairs(Inquiry *inquiry, Uses uses,
                         bool (*clash)(const Use *writer, const Use *other));

/* "assign "a" at line 3", or "another instance of it". */
const char *describe_other(const Inquiry *inquiry, const UsePair *pair);
