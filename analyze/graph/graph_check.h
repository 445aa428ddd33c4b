/* The questions about the workflow graphs of one file. */
#pragma once

#include "analyze/soundness.h"
#include "frontend/context/semantics.h"
#include "frontend/graph/graph.h"

/* Checks each model, and gives the outcome the worst verdict. */
void graphs_check(Graphs models, Semantics semantics, const CheckOptions *options, Budget *budget,
                  Outcome *outcome);

/* A workflow net that runs one of the models, without the plumbing that is proved dead. */
Net *graphs_compile(Graphs models, Semantics semantics, Findings *findings);
