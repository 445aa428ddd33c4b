/* All that the net of one model shows, before it is put into words. */
#pragma once

#include "analyze/structure/diagnosis.h"
#include "patterns/graph/graph_net.h"

typedef struct {
    const Graph *graph;
    GraphNet compiled;
    Diagnosis diagnosis;
    Answer *happens; /* by node */
    /* By node, for relaxed soundness: is it on a run that completes? Or nullptr. */
    Answer *completes;
} Judgement;

Judgement *graph_judge(const Graph *graph, Semantics semantics, const CheckOptions *options,
                       Budget *budget);
void judgement_free(Judgement *judgement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judgement, judgement_free)

/* The same limits and clock with a modest amount of work, for answers that the verdict does not
 * need. */
Budget budget_for_details(const Budget *budget, uint64_t size);

/* Adds the findings. The names of dead tasks go to `dead`; false if some are not known. */
bool judgement_explain(const Judgement *judgement, Outcome *outcome, GPtrArray *dead);

/* Names the assumption for a message flow that can hold more than the net counts. */
void name_overflow(const Graph *graph, EdgeId message, Findings *findings);
