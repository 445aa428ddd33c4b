/* The words that one of two views has and the other lacks. Each ends with the first letter that
 * the other cannot follow. */
#pragma once

#include "analyze/process/compare/view.h"
#include "support/budget.h"

typedef enum { SIDE_QUT, SIDE_HUB, SIDE_COUNT } Side;

typedef struct {
    Word *items;
    uint32_t count;
} Words;

typedef struct {
    Words only[SIDE_COUNT]; /* of one length on each side */
    bool complete;          /* a side without a word has none */
} Contrast;

enum { MOST_WORDS = 8 };

typedef enum {
    WANT_ANY,      /* the first word on either side */
    WANT_HUB,      /* the first word on HUB's side */
    WANT_SHORTEST, /* some on each side; once there is one, the rest gets a fixed amount of work */
} Want;

/* Breadth first, so the words are shortest ones. */
Contrast contrast_search(Arena *arena, const View views[SIDE_COUNT], Want want, Budget *budget);

/* A word on HUB's side, by seeded random walks until the budget ends. */
Contrast contrast_walks(Arena *arena, const View views[SIDE_COUNT], Budget *budget);
