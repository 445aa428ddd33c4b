/* All that is wrong with a workflow net, before it is put into words. */
#pragma once

#include "analyze/soundness.h"
#include "analyze/structure/defect.h"

typedef struct {
    Verdict verdict;
    Answer completes, proper;
    GArray *defects; /* of Defect, one for each faulty fragment; at least one has a run */
    Answer *firable; /* for each transition */
    Answer *useful;  /* if relaxed soundness was searched for: is it on a run that completes? */
    Methods methods;
} Diagnosis;

Diagnosis diagnose(const Net *workflow_net, const CheckOptions *options, Budget *budget);
void diagnosis_clear(Diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diagnosis, diagnosis_clear)
