/* Branches that may each end their scope have exponentially many states, and a random run seldom
 * gets past them all. Without those escapes, a deadlock behind them is quick to find. */
#pragma once

#include "analyze/soundness.h"
#include "patterns/graph/graph_net.h"

/* A deadlock of the net on a run that takes no escape. FLAW_NONE says nothing. */
Flaw deadlock_past_escapes(const Graph *graph, const GraphNet *compiled,
                           const CheckOptions *options, Budget *budget, Methods *used);
