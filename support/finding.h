/* What bpelnet has to say about an input. Readers report their errors this way too. */
#pragma once

#include "support/arena.h"
#include "support/rules.h"

#include <stdint.h>

typedef struct {
    const char *file;
    uint32_t line; /* where the element's start tag begins; 0 for the whole file */
} Position;

typedef enum {
    SEVERITY_NOTE,
    SEVERITY_WARNING, /* reachable in the model, but depends on data or faults */
    SEVERITY_ERROR,   /* holds whatever the data */
} Severity;

/* Tells the elements on one line apart, with 0 for none. The index is that of a process's origin
 * (its activities, then its links), of a net's node, or of a graph's node. */
static inline uint32_t element_number(uint32_t index)
{
    return index + 1;
}

typedef struct {
    const char *name;
    uint32_t line;
    const char *detail;         /* optional: the branch taken, a link's value, the fault raised */
    const char *process, *file; /* only in a run of several services */
    uint32_t element;
} TraceStep;

static inline Position step_position(const TraceStep *step, const char *otherwise)
{
    return (Position){step->file != nullptr ? step->file : otherwise, step->line};
}

typedef struct {
    Rule rule;
    Severity severity;
    Position position;
    const char *message;
    const char *hint; /* optional: how to mend it */
    /* Optional: the variable or operation for which this is one example among any number. */
    const char *topic;
    TraceStep *trace; /* a run that shows it */
    uint32_t trace_length;
    bool has_trace; /* a run of no steps is a run too */
    struct {
        uint32_t *items;
        uint32_t count;
    } elements; /* optional: the numbers of those that it is about */
} Finding;

/* Findings and assumptions, in the order found. They own their text and outlive the model. */
typedef struct {
    Arena *arena;
    GPtrArray *items;       /* of Finding */
    GPtrArray *assumptions; /* of char: what the model approximates or bounds */
    GHashTable *assumed;    /* the same, as a set */
} Findings;

Findings *findings_new();
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

Finding *findings_add(Findings *findings, Rule rule, Severity severity, Position position,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Copies the steps and their text. */
void findings_set_trace(Findings *findings, Finding *finding, const TraceStep *steps,
                        uint32_t count);

/* Names an approximation; the same text is kept once. */
void findings_assume(Findings *findings, const char *format, ...) G_GNUC_PRINTF(2, 3);

bool findings_have(const Findings *findings, Severity at_least);
const char *severity_name(Severity severity);
