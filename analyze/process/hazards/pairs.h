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

/* How many of these sorted uses are in the step. */
uint32_t uses_within(Uses uses, const Step *step);

typedef struct {
    const Use *first, *second;
} UsePair;

typedef bool Clash(const Use *writer, const Use *other);

/* A run that enables two uses which clash, and of which at least the first writes. Its question is
 * about a UsePair. Sorts the uses by step. */
Witness find_clash(Inquiry *inquiry, Rule rule, Uses uses, Clash *clash);

bool is_in_compensation(const Step *step);

/* "assign "a" at line 3", or "another instance of it". */
const char *describe_other(const Inquiry *inquiry, const UsePair *pair);
