/* Two ways to the messages that can be consumed after each step of the plan. */
#pragma once

#include "analyze/process/subject.h"

/* A table of sets of messages, as rows of bits. */
typedef struct {
    uint64_t *bits;
    uint32_t words;
} MessageSets;

static inline MessageSets message_sets_new(Arena *arena, size_t count, uint32_t words)
{
    return (MessageSets){ARENA_NEW(arena, uint64_t, count *words), words};
}

static inline uint64_t *message_set(MessageSets sets, size_t index)
{
    return sets.bits + index * sets.words;
}

/* Adds to one set of the table. True if it has grown. */
static inline bool message_sets_add(MessageSets sets, size_t index, const uint64_t *more)
{
    uint64_t *set = message_set(sets, index), added = 0;
    for (uint32_t i = 0; i < sets.words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

/* Both by the index of the step. */
typedef struct {
    MessageSets after;
    bool *happens;
} Futures;

/* In both, `consumes` holds what each activity itself consumes. */

/* Exact, from the reachability graph. False if that is past the budget. */
bool futures_by_search(const Subject *subject, MessageSets consumes, Futures futures,
                       Budget *budget);

/* A superset, from the order of the steps in the tree. Linear time. */
void futures_by_structure(const Subject *subject, MessageSets consumes, Futures futures);

/* Calls `note` for each step and each transition on which it takes place or completes. */
void for_each_ending(const Subject *subject, void (*note)(void *, const Step *, Transition),
                     void *context);
