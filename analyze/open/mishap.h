/* What goes wrong between services, in words. */
#pragma once

#include "analyze/open/composition.h"
#include "petri/run.h"

typedef enum {
    MISHAP_NONE,
    MISHAP_LIMIT,
    MISHAP_STUCK,
    MISHAP_OVERFLOW,
    MISHAP_LIVELOCK,
    MISHAP_UNBOUNDED, /* inside a member */
} MishapKind;

typedef struct {
    MishapKind kind;
    Run *run; /* of the composition; nullptr for the first two kinds */
} Mishap;

/* Replays the run, and adds a finding that shows it. */
void report_mishap(const Composition *composition, Mishap mishap, uint32_t bound,
                   Findings *findings);
