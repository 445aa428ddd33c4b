/* What `check` finds out about one input. */
#pragma once

#include "support/answer.h"
#include "support/budget.h"
#include "support/finding.h"

typedef enum { VERDICT_UNDECIDED, VERDICT_SOUND, VERDICT_UNSOUND, VERDICT_INVALID } Verdict;

/* As bits, so that a set of methods is one value. */
typedef enum {
    METHOD_REDUCTION = 1 << 0,
    METHOD_DECOMPOSITION = 1 << 1,
    METHOD_RANK_THEOREM = 1 << 2,
    METHOD_FOLDING = 1 << 3,
    METHOD_RANDOM_RUNS = 1 << 4,
    METHOD_SEARCH = 1 << 5,
} Method;
typedef uint32_t Methods;

/* A node, as a report names it. */
typedef struct {
    const char *name;
    uint32_t line;
} Landmark;

typedef struct {
    Landmark *items;
    uint32_t count;
} Landmarks;

/* For one of the workflow graphs of a file. */
typedef struct {
    const char *name;
    uint32_t line;
    Verdict verdict;
} ModelVerdict;

typedef struct {
    const char *file;
    Verdict verdict;
    Answer completes; /* from every reachable marking a final one can be reached */
    Answer proper;    /* no token is left at the end */
    GPtrArray *dead;  /* names, in the findings' arena; nullptr unless all of them are known */
    Methods methods;  /* those that took part in the verdict */
    Findings *findings;
    struct {
        ModelVerdict *items; /* in the findings' arena */
        uint32_t count;
    } models;
    Landmarks dead_steps;    /* those known so far, with their lines */
    Landmarks unsound_nodes; /* only after find_unsound_nodes */
} Outcome;

/* Undecided, with no findings. Copies the file's name. */
Outcome *outcome_new(const char *file);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

Verdict verdict_from(Answer sound);

/* Adds it to `dead_steps`, and gives the copy of its name. */
char *outcome_note_dead(Outcome *outcome, const char *name, uint32_t line);

/* Adds a note that says why a check gave no verdict. */
void explain_undecided(Position position, const Budget *budget, Findings *findings);

/* As in the JSON: "sound", "rank-theorem". */
const char *verdict_name(Verdict verdict);
const char *method_name(Method method);
