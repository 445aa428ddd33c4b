/* The behaviour of an open net: the states of its inner net, as if every message were there.
 *
 * Two reductions keep what any partner can observe. A step that needs no message and shares its
 * places with no other is taken at once, and alone. States between which the net can go back and
 * forth in silence are one phase, so the steps that need no partner never form a cycle. */
#pragma once

#include "analyze/open/terms.h"
#include "analyze/search/space.h"
#include "petri/open.h"

/* What a transition does, in letters. */
typedef struct {
    Uses takes, gives;
    Letter meets; /* or NO_NODE */
} Exchange;

/* A set of letters in one word. It may seem to hold more than it does. */
typedef uint64_t Sketch;

static inline Sketch sketch_of(Letter letter)
{
    return UINT64_C(1) << (letter % WORD_BITS);
}

typedef struct {
    Sketch wants_later; /* what any edge from here on takes */
    uint32_t first_edge;
    bool final;
    bool spins;    /* it can go on for ever in silence */
    bool hurries;  /* its one edge needs nothing, and only sends */
    bool finishes; /* a final phase can follow */
    bool halts;    /* every run from here is finite */
} Phase;

typedef struct {
    const OpenNet *open;
    const Letter *letters;
    Arena *arena;
    Exchange *exchanges; /* for each transition */
    Phase *phases;
    Edge *edges;
    uint32_t phase_count, start;
    uint64_t bytes;
} Automaton;

/* `letters` has one for each channel, or NO_NODE where somebody else serves it at any time. nullptr
 * at a limit, and with a note among the findings if the inner net is unbounded. */
Automaton *automaton_new(const OpenNet *open, const Letter *letters, Criterion criterion,
                         Budget *budget, Findings *findings);
void automaton_free(Automaton *automaton);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Automaton, automaton_free)

#define FOR_PHASE_EDGES(edge, automaton, phase)                                         \
    for (const Edge *edge = (automaton)->edges + (automaton)->phases[phase].first_edge; \
         edge != (automaton)->edges + (automaton)->phases[(phase) + 1].first_edge; edge++)

static inline bool exchange_needs_partner(const Exchange *exchange)
{
    return exchange->takes.count > 0 || exchange->meets != NO_NODE;
}

/* Does it take more to meet the terms than to avoid deadlock? */
static inline bool may_livelock(const Automaton *automaton, Terms terms)
{
    return terms.criterion == CRITERION_LIVELOCK_FREE && !automaton->phases[automaton->start].halts;
}
