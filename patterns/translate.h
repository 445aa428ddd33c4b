/* A planned process to its net. */
#pragma once

#include "frontend/context/plan.h"
#include "petri/net.h"

/* What firing a transition means for the process. */
typedef enum {
    EVENT_NONE,
    /* The context rules it out, so the net that users get lacks it. It is there to give every
     * value of a variable a transition, which a proof by folding needs. */
    EVENT_SPARE,
    EVENT_PERFORM, /* a basic activity or an event takes place */
    EVENT_RAISE,   /* the step raises a signal that it is there to raise */
    EVENT_FAIL,    /* it raises a fault in place of its work */
    EVENT_ANSWER,  /* in an open net, an invoke gets its answer, or with a signal a fault */
    EVENT_BRANCH,  /* an `if` takes this branch */
    EVENT_REPEAT,  /* a loop tests its condition, or a forEach its counters, and goes round */
    EVENT_LEAVE,   /* a loop ends */
    EVENT_LINKS,   /* its outgoing links get their values */
    EVENT_JOIN,    /* it has all its incoming links, and goes on as it would without them */
    EVENT_JOIN_FALSE,
    EVENT_ENTER,    /* a scope starts */
    EVENT_COMPLETE, /* a scope's body has ended well */
    EVENT_HANDLE,   /* a handler starts */
    EVENT_MERGE,    /* all branches of a fork have finished */
    EVENT_END,      /* the process ends, well or not */
} Event;

typedef struct {
    Event event;
    const Step *step;
    const Signal *signal; /* the one raised or handled, if any */
    bool aborts;          /* its first output is an early way out */
    bool skips;           /* it passes on a skip that comes from outside its step */
} Meaning;

/* The transitions that were made for a step and all inside it, and its two ports. Empty for the
 * parts of a structured activity. */
typedef struct {
    Transition first, end;
    Place ready, finished;
    Place recovered; /* of a scope that has handled a fault; NO_NODE for `finished` */
} Extent;

/* Transition 0 starts the process. The origin of a node is its activity, by index; the links'
 * origins follow those. */
typedef struct {
    Net *net;
    Meaning *meanings; /* for each transition */
    Extent *extents;   /* for each step */
} Translation;

Translation translate_process(const Plan *plan);
void translation_clear(Translation *translation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Translation, translation_clear)

/* The name by which users know an activity: its own, or "kind@line". */
const char *activity_label(Arena *arena, const Activity *activity);
