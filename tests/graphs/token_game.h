#pragma once

#include "frontend/graph/graph.h"
#include "support/answer.h"

/* Is the model sound? Plays BPMN's token game on the graph itself, state by state, with no net and
 * with every cancellation in one step. It knows what random diagrams WITH_SCOPES hold. Unknown if
 * there are too many states, or more than two messages on a flow. */
Answer token_game_is_sound(const Graph *graph);
