/* Builds a guideline. A node is what a partner knows after a conversation: the situations that the
 * service may be in. It is stored as its kernel, those that follow from no other among them. */
#pragma once

#include "analyze/open/guideline.h"
#include "analyze/open/situation.h"

/* Which turns are tried. */
typedef enum {
    BREADTH_HASTY,  /* one way on, where one seems to do: a partner found is one, but no more */
    BREADTH_FRUGAL, /* it sends only what the service can take now: finds a partner if any exists */
    BREADTH_FULL,   /* all */
} Breadth;

typedef struct {
    Situations *situations;
    Guideline *guideline;
    Breadth breadth;
    Tuples kernels;    /* numbered like the nodes */
    uint32_t expanded; /* the nodes before this one have their turns */

    /* With BREADTH_FULL, the situations outside the kernels are forgotten and the rest renumbered
     * once there are this many of them, unless they are used again and again. */
    uint32_t spare_situations;

    /* Private. */
    uint64_t kernel_size;   /* of all together */
    uint64_t closures_size; /* of the nodes expanded since the last forgetting */
    uint32_t largest_closure;
    Numbers closure, seeds, letters, clauses;
    GArray *inherited; /* for each situation of the closure, the outputs that a predecessor has */
    Numbers *offering; /* for each letter, situations of the closure from which its turn starts */
    Numbers tried;     /* the letters of the turns that the node in hand may have */
    bool *is_tried;    /* for each letter */
} Knowledge;

Knowledge *knowledge_new(const Automaton *automaton, Alphabet alphabet, Terms terms,
                         Breadth breadth, Budget *budget);
void knowledge_free(Knowledge *knowledge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Knowledge, knowledge_free)

/* Can a partner complete if it knows that the service has just got into this situation? The first
 * one asked about becomes the first node, unless it is plainly lost. */
Answer knowledge_decide(Knowledge *knowledge, Situation start);

/* All situations of a node. Valid until the next call. */
const Numbers *knowledge_closure(Knowledge *knowledge, uint32_t node);

/* False, and stops the search, if all that is held and these bytes besides break a limit. */
bool knowledge_affords(Knowledge *knowledge, uint64_t bytes);
