/* The limits of an analysis, and what it has used of them. Reaching one makes an answer unknown. */
#pragma once

#include <stdint.h>

/* Zero means no limit. */
typedef struct {
    uint64_t states; /* markings that one search stores */
    uint64_t bytes;  /* memory that one search holds */
    uint64_t work;   /* counted steps of a few nanoseconds each: the same on every machine */
    double seconds;
} Limits;

typedef enum { LIMIT_NONE, LIMIT_STATES, LIMIT_MEMORY, LIMIT_WORK, LIMIT_TIME } LimitKind;

typedef struct {
    Limits limits;
    LimitKind reached; /* the limit that last ended something */
    uint64_t work;
    uint64_t next_look; /* the amount of work at which to read the clock again */
    int64_t started;    /* microseconds, monotonic */
    uint64_t states;    /* as last told to budget_holds */
    uint64_t set_aside; /* bytes that a search holds while another has its turn */
                        /* Optional; called every few milliseconds of work. */
    void (*on_progress)(void *listener, uint64_t states, double seconds);
    void *listener;
} Budget;

Budget budget_start(Limits limits);

/* The budget's limits and clock, with at most so much more work. */
Budget budget_share(const Budget *budget, uint64_t work);

/* The slow path of budget_spend. */
bool budget_look(Budget *budget);

/* Counts work. False once work or time has run out, and from then on. */
static inline bool budget_spend(Budget *budget, uint64_t work)
{
    budget->work += work;
    return budget->work < budget->next_look || budget_look(budget);
}

/* May a search hold this many states and bytes? A later, smaller search may still fit. */
bool budget_holds(Budget *budget, uint64_t states, uint64_t bytes);

/* "state", "memory", "work" or "time", to stand before "limit". */
const char *limit_name(LimitKind kind);
