/* A process that is called once and then only calls others needs no more of a partner than answers.
 * Whether it completes with those is a question about its own net, which folding decides where
 * faults tie parallel branches together and defeat any search. */
#pragma once

#include "analyze/process/subject.h"
#include "petri/open.h"

/* The channels of a step in the open net; NO_NODE for what it lacks, or can never use. */
typedef struct {
    uint32_t own, answer;
} StepChannels;

/* What `open->responses` may be set to. nullptr says nothing. */
const Uses *prove_responses(const Subject *subject, const StepChannels *channels,
                            const OpenNet *open);
