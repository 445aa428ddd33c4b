/* Questions that are answered by exploring markings. None assumes that the net is safe. */
#pragma once

#include "petri/run.h"
#include "support/answer.h"
#include "support/budget.h"

typedef enum {
    FLAW_NONE,
    FLAW_DEADLOCK,  /* the run ends in a marking that is not final and enables nothing */
    FLAW_LIVELOCK,  /* the run ends where steps go on for ever and no final marking follows */
    FLAW_IMPROPER,  /* the run ends in a final marking plus other tokens */
    FLAW_UNBOUNDED, /* the run's steps from `pump` on can be repeated, and add tokens each time */
} FlawKind;

typedef struct {
    FlawKind kind;
    Run *run; /* owned; NULL without a flaw */
    uint32_t pump;
} Flaw;

typedef struct {
    Answer completes; /* from every reachable marking a final one can be reached */
    Answer proper;    /* no reachable marking is a final one plus other tokens */
    Flaw flaw;        /* whenever an answer is no */
} Completion;

void completion_clear(Completion *completion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Completion, completion_clear)

typedef enum { SEARCH_STUBBORN, SEARCH_FULL } SearchMode;

Completion search_completion(const Net *net, SearchMode mode, Budget *budget);
