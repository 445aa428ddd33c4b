/* A process, its net, and what is known so far about which transitions can fire. */
#pragma once

#include "analyze/search/search.h"
#include "patterns/translate.h"

typedef struct {
    Arena *arena;
    const Process *process;
    const Plan *plan;
    Translation translation;
    const Net *net;
    const Meaning *meanings;
    Answer *firable;
} Subject;

/* nullptr, with an `unreadable` error, past a limit. At first only what the arcs rule out is known.
 */
Subject *subject_new(const Process *process, Semantics semantics, Findings *findings);
void subject_free(Subject *subject);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

/* Spare transitions, and what only they lead to, count as dead from here on. */
void subject_drop_spares(Subject *subject);

/* The net that process_compile gives. `sources`, if not nullptr, receives for each of its
 * transitions the subject's, or NO_NODE; it has room for one more than the subject has. */
Net *subject_compile(Subject *subject, Transition *sources, Findings *findings);

static inline Position subject_position(const Subject *subject, const Activity *activity)
{
    return (Position){subject->process->file, activity->line};
}

/* For messages: `invoke 'approve'`, or `invoke` if it has no name. */
const char *subject_describe(const Subject *subject, const Activity *activity);
