/* The reachability graph, built naively: what the engines are tested against. */
#pragma once

#include "analyze/search/search.h"

/* Exact if `bounded` is yes. Otherwise it holds what the first few thousand markings prove. */
typedef struct {
    Answer bounded, completes, proper;
    uint64_t states, edges;
    Answer *firable; /* for each transition */
    Answer *relaxed; /* for each transition: is it on a run to a final marking? */
} Reference;

Reference reference_explore(const Net *net);
void reference_clear(Reference *reference);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reference, reference_clear)

/* Does the run replay, and end as the flaw's kind says? */
bool reference_confirms(const Net *net, const Flaw *flaw);

/* For each transition, the union of `marks` over the transitions that can fire after it. nullptr if
 * the graph is too large. Free it with g_free. */
uint64_t *reference_marks_after(const Net *net, const uint64_t *marks);
