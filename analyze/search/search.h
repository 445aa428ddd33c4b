/* Questions that are answered by exploring markings. None assumes that the net is safe. */
#pragma once

#include "petri/run.h"
#include "support/answer.h"
#include "support/budget.h"

typedef enum {
    FLAW_NONE,
    FLAW_DEADLOCK,  /* the run ends in a marking that is not final and enables nothing */
    FLAW_LIVELOCK,  /* the run ends where steps go on for ever and no final marking follows */
    FLAW_IMPROPER,  /* the run ends in a marking for which marking_is_improper holds */
    FLAW_UNBOUNDED, /* the run's steps from `pump` on can be repeated, and add tokens each time */
} FlawKind;

typedef struct {
    FlawKind kind;
    Run *run; /* owned; nullptr without a flaw */
    uint32_t pump;
} Flaw;

void flaw_clear(Flaw *flaw);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flaw, flaw_clear)

typedef struct {
    Answer completes; /* from every reachable marking a final one can be reached */
    Answer proper;    /* no reachable marking is improper */
    Flaw flaw;        /* whenever an answer is no, and for a net found unbounded */
} Completion;

void completion_clear(Completion *completion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Completion, completion_clear)

/* Completion and firability also use decision diagrams, unless the mode is SEARCH_FULL. */
typedef enum { SEARCH_STUBBORN, SEARCH_FULL } SearchMode;

/* In a workflow net every flaw makes `completes` no. Once there is a flaw, an answer that is still
 * open gets a bounded amount of further work. */
Completion search_completion(const Net *net, SearchMode mode, Budget *budget);

/* A flaw that lies behind a loop with no way out of its own, as the compiler's hints show them.
 * With one, the net cannot always complete; FLAW_NONE says nothing. Near-linear time. */
Flaw search_trap(const Net *net, Budget *budget);

/* Which transitions can fire? `answers` has an entry for each transition; the functions below
 * change only unknown ones, and rely on the others. They work until those in `wanted` (nullptr:
 * all) are known, and note what they learn about the rest on the way. */

/* No, for transitions that need a place which nothing can mark. Linear time. */
void search_unmarkable(const Net *net, Answer *answers);

/* No, for transitions with two inputs that are never marked at once. Time and memory are quadratic
 * in the places. It is faster the more transitions are known to be live. */
void search_exclusive(const Net *net, const bool *wanted, Answer *answers, Budget *budget);

/* Yes, for transitions that guided runs enable. Deterministic, near-linear time. If `deadlock` is
 * not nullptr, it receives the first deadlock that a run meets, if any. */
void search_walks(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                  Budget *budget);

/* Yes or no for all, if decision diagrams get through; else yes for some. Near-linear time on a
 * safe net whose threads share little but flags. */
void search_diagrams(const Net *net, Answer *answers, uint64_t work);

/* The above in turn, the walks only briefly, then a search that is exact on unbounded nets too.
 * SEARCH_FULL is the plain search alone. True if every wanted answer is known. */
bool search_firable(const Net *net, const bool *wanted, Answer *answers, SearchMode mode,
                    Budget *budget);

/* Can this transition fire? With a yes, `run` receives a short run whose last step it is. */
Answer search_witness(const Net *net, Transition transition, Run **run, Budget *budget);

/* Relaxed soundness: sets, for each transition, whether it is on some run to a final marking. */
void search_relaxed(const Net *net, Answer *answers, SearchMode mode, Budget *budget);

typedef struct {
    /* Yes: the counts are complete. No: the net is unbounded. Unknown: a limit was reached.
     * The graph that stubborn sets leave of an unbounded net can be finite. */
    Answer finite;
    uint64_t states, edges;
    Flaw flaw; /* of an unbounded net; the caller clears it */
} StateCount;

StateCount search_states(const Net *net, SearchMode mode, Budget *budget);
