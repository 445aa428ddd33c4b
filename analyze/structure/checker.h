/* The methods, each as a step that gives an unknown answer where it does not decide. */
#pragma once

#include "analyze/outcome.h"
#include "analyze/structure/defect.h"

typedef struct {
    Methods forced; /* 0 allows all */
    Methods used;
    Budget *budget;
} Checker;

static inline bool checker_allows(const Checker *checker, Method method)
{
    return checker->forced == 0 || (checker->forced & method) != 0;
}

static inline bool is_decided(const Completion *completion)
{
    return completion->completes != ANSWER_UNKNOWN || completion->flaw.kind != FLAW_NONE;
}

constexpr Completion COMPLETES_PROPERLY = {.completes = ANSWER_YES, .proper = ANSWER_YES};

/* Is there nothing left but single steps from the initial to a final marking? */
bool is_fully_reduced(const Net *net);

/* On the net as it is: the rank theorem, random runs, search. */
Completion check_directly(Checker *checker, const Net *net);

typedef Completion CheckStep(Checker *checker, const Net *net);

/* Reduces the net, leaves what remains to `then`, and lifts the flaw. `any_tokens`, if not nullptr,
 * learns whether a yes would also hold for several tokens on the source of a workflow net. */
Completion check_reduced(Checker *checker, const Net *net, CheckStep *then, bool *any_tokens);

/* A run for a flaw that a theorem has promised, by whatever method finds one. */
Completion find_promised_flaw(const Checker *checker, const Net *net);

/* Fragment by fragment. With `defects`, it goes on after the first flaw and adds one for each
 * faulty fragment. `gave_up` is set if the check of some fragment did not decide. */
Completion check_fragments(Checker *checker, const Net *net, GArray *defects, bool *gave_up);
