/* The two things that users ask of a BPEL process. */
#pragma once

#include "analyze/soundness.h"
#include "frontend/context/semantics.h"
#include "frontend/process.h"

/* Its workflow net, without the plumbing and the handlers that a fixed amount of work proves dead.
 * nullptr, with an `unreadable` error, past a limit. The net outlives the process. */
Net *process_compile(const Process *process, Semantics semantics, Findings *findings);

/* Its verdict and findings, added to `outcome`. */
void process_check(const Process *process, Semantics semantics, const CheckOptions *options,
                   Budget *budget, Outcome *outcome);
