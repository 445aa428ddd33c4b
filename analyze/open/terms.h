/* What it takes for services to work together. */
#pragma once

#include "petri/open.h"

/* A message or synchronous label, numbered alike for a service and its partners. */
typedef uint32_t Letter;

/* The letters of a conversation, each with a channel of the service or one that it lacks. */
typedef struct {
    Channel *items;
    uint32_t count;
} Alphabet;

/* The alphabet of a service alone. */
static inline Alphabet alphabet_of(const OpenNet *open)
{
    return (Alphabet){open->channels.items, open->channels.count};
}

/* For each channel its letter there. */
static inline Letter *own_letters(const OpenNet *open)
{
    Letter *letters = ARENA_NEW(open_net_arena(open), Letter, open->channels.count);
    for (Letter letter = 0; letter < open->channels.count; letter++)
        letters[letter] = letter;
    return letters;
}

typedef enum {
    CRITERION_DEADLOCK_FREE, /* where nothing can move, all have ended and no message is left */
    CRITERION_LIVELOCK_FREE, /* such an end also stays within reach */
} Criterion;

enum { DEFAULT_BOUND = 1, LARGEST_BOUND = 255 };

typedef struct {
    uint32_t bound; /* messages that one channel may hold */
    Criterion criterion;
} Terms;

static inline const char *criterion_name(Criterion criterion)
{
    return criterion == CRITERION_DEADLOCK_FREE ? "deadlock-free" : "livelock-free";
}
