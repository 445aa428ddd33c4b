/* What `compare` finds out about one process. docs/compare.md describes the method. */
#pragma once

#include "analyze/process/compare/contrast.h"
#include "support/finding.h"

/* The sizes of the net after a reduction that keeps communication. */
typedef struct {
    Semantics semantics;
    uint32_t places, transitions;
    uint64_t full_states, reduced_states; /* 0 if there are too many to count */
} Figures;

/* As bits. With both, the run needs both. */
typedef enum { CAUSE_DPE = 1 << 0, CAUSE_STOP = 1 << 1 } Cause;

typedef struct {
    const char *kind; /* "link", or the tag of the activity that is stopped */
    const char *name; /* or nullptr */
    uint32_t line;
} Culprit;

typedef struct {
    TraceStep *steps;
    uint32_t step_count;
    /* So many steps are a run under both semantics. If that is all, they differ on its ending. */
    uint32_t shared;
    uint32_t causes;
    Culprit culprit;
    const char *message;
} Difference;

typedef struct {
    struct {
        Difference *items;
        uint32_t count;
    } runs;
    bool runs_known; /* if none is listed, there is none */
    Findings *findings;
} OneSided;

typedef enum { PROOF_NONE, PROOF_EQUAL_NETS, PROOF_FRAGMENTS, PROOF_SEARCH } Proof;

typedef struct {
    const char *file;
    bool readable;
    uint32_t activities, scopes;
    Figures figures[4]; /* QUT, HUB, and on request the two mixtures */
    uint32_t figure_count;

    Answer same;   /* the runs */
    Proof proof;   /* with a yes */
    bool shortest; /* no run parts from the other semantics earlier than those listed */
    OneSided only[SIDE_COUNT];
    bool findings_known; /* both checks were finished */
    Findings *findings;  /* about the file and the comparison; its arena holds all text */
} Comparison;

Comparison *comparison_new(const char *file);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* The DPE and stop of `semantics` are of no account. The first fills in the runs and findings. */
void compare_behaviour(const Process *process, Semantics semantics, Budget *budget,
                       Comparison *comparison);
void compare_figures(const Process *process, Semantics semantics, bool all_four,
                     Comparison *comparison);

static inline Semantics semantics_with(Semantics semantics, Dpe dpe, Stop stop)
{
    semantics.dpe = dpe;
    semantics.stop = stop;
    return semantics;
}
