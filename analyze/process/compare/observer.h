/* A view as a deterministic automaton over its letters, built as far as it is asked for.
 *
 * Silent steps are put off: to show a letter, only those of a stubborn set around that letter's
 * transitions fire. Any other silent step can still come afterwards, so no run is lost, and
 * branches that have no bearing on the letter are not interleaved. */
#pragma once

#include "analyze/process/compare/view.h"
#include "analyze/tuples.h"
#include "petri/run.h"
#include "support/budget.h"

typedef struct Observer Observer;

/* The markings that the net can be in after some word. */
typedef uint32_t Belief;
constexpr Belief IMPOSSIBLE = 0; /* the empty set */

Observer *observer_new(View view, Budget *budget);
void observer_free(Observer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Observer, observer_free)

/* At a limit, or at an exit that leaves tokens. No result means anything from then on. */
bool observer_has_failed(const Observer *self);

Belief observer_start(Observer *self);

/* Appends the letters that may come next, and perhaps some that cannot. */
void observer_guess(Observer *self, Belief belief, Numbers *letters);

Belief observer_after(Observer *self, Belief belief, Letter letter);

/* Does the view have this word? With a yes, the steps are appended to `run` unless it is nullptr.
 */
Answer view_has(View view, Word word, Run *run, Budget *budget);
