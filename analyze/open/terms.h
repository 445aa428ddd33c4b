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
