#pragma once

#include "analyze/process/subject.h"

/* Gives the finding the run in the process's terms: its visible steps, the branches taken, the
 * links' values and the faults. */
void attach_trace(const Subject *subject, const Run *run, Findings *findings, Finding *finding);

/* The name of the fault that `meaning` raises at this index of the run, which may be its length.
 * nullptr if neither the source nor the run tells. */
const char *fault_raised(const Subject *subject, const Run *run, uint32_t index,
                         const Meaning *meaning);

static inline bool meaning_raises_fault(const Meaning *meaning)
{
    return meaning->signal != nullptr && meaning->signal->kind == SIGNAL_FAULT &&
           (meaning->event == EVENT_RAISE || meaning->event == EVENT_FAIL ||
            meaning->event == EVENT_JOIN_FALSE);
}

/* The first thing that a run shows of the transition; its name is nullptr if there is none. */
TraceStep trace_step(const Subject *subject, Transition transition);
