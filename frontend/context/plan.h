/* The plan of a process: its tree unfolded so that each node runs once at a time, with the
 * handlers that BPEL implies, and with what each node's context needs. The patterns read this. */
#pragma once

#include "frontend/conditions.h"
#include "frontend/context/semantics.h"

typedef struct Step Step;
typedef struct Undo Undo;

typedef struct {
    Step **items;
    uint32_t count;
} Steps;

/* Why control leaves a step early. */
typedef enum {
    SIGNAL_FAULT,
    SIGNAL_EXIT,
    SIGNAL_JUMP,       /* break, continue or replay */
    SIGNAL_TERMINATED, /* something outside has stopped the step */
} SignalKind;

typedef struct {
    const Fault **items;
    uint32_t count;
} Faults;

/* Equal signals are one object. */
typedef struct {
    SignalKind kind;
    Faults faults;       /* it is one of these; those that no handler tells apart count as one */
    const Step *landing; /* of a jump */
} Signal;

typedef struct {
    const Signal **items;
    uint32_t count;
} Signals;

/* A region is what a signal stops as a whole: a scope's body, a handler, or a jump's landing.
 * A route says what happens next; a signal with several routes is a free choice. */
typedef struct {
    const Signal *signal;
    const Step *handler; /* or nullptr: the signal leaves the region's step */
    const Signal *as;    /* what the handler catches, or what is passed on */
} Route;

typedef struct {
    Route *items;
    uint32_t count;
} Routes;

/* Tells parallel branches to stop. Code that nothing runs beside needs none. */
typedef struct {
    uint32_t index;
    const Step *owner;
    Signals signals; /* the first one that is raised is kept */
    bool is_exit;    /* it stops handlers too */
} Flag;

typedef struct Watch {
    const Flag *flag;
    const struct Watch *next;
} Watch;

typedef struct {
    const Watch *watches; /* the flags that another branch can flip */
    const Flag *own;      /* the flag that a signal raised here flips, if any */
    const Flag *exit;     /* likewise for exit */
} Stops;

typedef struct {
    const Link *link;
    uint32_t index;
    Step *flow, *source, *target;
    const Step *hidden_by; /* the isolated scope that it leaves, or nullptr */
} PlanLink;

typedef struct {
    const PlanLink **items;
    uint32_t count;
} PlanLinks;

typedef struct {
    uint32_t *items;
    uint32_t count;
} Indices;

/* A step's incoming links. */
typedef struct {
    uint32_t index;
    PlanLinks links; /* as in the activity; nullptr for one that the model leaves out */
    Step *home;      /* the outermost flow that declares one of them */
    bool remote;     /* a scope lies between, which must not wait for them once it is stopped */
    bool ignorable;  /* the step can be dropped without a look at them */
    Signals failure; /* what a false join raises */
} Targets;

/* How often a forEach runs its body. */
typedef struct {
    uint32_t least;
    bool exact;           /* it runs no more often than that */
    uint32_t quota;       /* so many finished branches end it; 0 if it has no such count */
    bool may_end_early;   /* its completion condition may be met at any time */
    bool reads_data;      /* a counter or the completion condition is no constant */
    bool counts_failures; /* a branch that handled a fault does not count */
    const char *invalid;  /* the standard fault that its constants always raise, or nullptr */
    const Flag *met;      /* stops the other branches of a parallel one */
} Rounds;

typedef struct {
    Step *on_compensation;
    Step *owner;       /* the scope whose handlers may compensate it */
    Steps compensable; /* the scopes that it owns and that have something to undo */
    struct {
        Undo **items;
        uint32_t count;
    } undos;
    Indices locks;    /* an isolated scope holds these */
    PlanLinks hidden; /* the links that leave an isolated scope */
    bool reentered;

    /* As a compensable child of its owner: */
    struct {
        const Undo **items;
        uint32_t count;
    } undone_by;       /* those that can be called */
    const Step *round; /* the outermost step in the owner that repeats it, or nullptr */
    bool certain;      /* it completes whenever its round, or else its owner, does */
    bool forked;       /* it runs beside other parts of its owner */
    bool many;         /* its owner, or a scope further out, can hold several snapshots of it */
} ScopePlan;

/* What compensate activities with the same target have in common. */
struct Undo {
    uint32_t index;
    const Step *scope;
    Steps members;   /* in document order */
    Signals signals; /* that escape the members' handlers */
    uint32_t callers;
    bool concurrent;      /* it or a member's handler may be called twice at once */
    const Watch *watches; /* of all its callers */
    const Flag *flag;     /* or nullptr if every handler runs to its end */
};

typedef enum {
    LANDING_NONE,
    LANDING_AFTER,  /* a jump to this step finishes it */
    LANDING_BEFORE, /* a jump to this step starts it again */
} Landing;

struct Step {
    /* Mostly the activity's. A scope's event handlers stand in one flow with its body. */
    ActivityKind kind;
    Landing landing; /* of a sequence of one step */
    const Activity *activity;
    uint32_t index, end, depth;
    Step *parent, *first_child, *next;
    Step *body; /* nullptr in a branch that does nothing */

    PlanLinks sources;
    Targets *targets; /* or nullptr */
    Steps awaited;    /* of a flow: the ignorable targets that it is home to */
    /* The least and greatest depth of a home flow, over all link ends in the subtree. */
    uint32_t outermost_home, innermost_home;

    Signals action_raises; /* the step itself, its conditions or its event */
    Signals answer_raises; /* in an open net, the faults that an invoke gets as messages */
    Signals end_raises;    /* completing it */
    Signals link_raises;   /* its transition conditions */
    Signals caught;        /* by a fault or termination handler */
    Routes routes;         /* of a region */
    const Step *target;    /* of a jump its landing, of a rethrow its handler */
    Undo *undo;            /* of a compensate that has something to do */
    Rounds *rounds;
    ScopePlan *scope;

    Stops stops;
    const Flag *flag, *exit_flag; /* of the outermost fork in a region, and in the process */

    bool implicit;       /* no visible step, whatever its kind */
    bool possible;       /* a branch that its conditions allow; a handler that something starts */
    bool repeats;        /* it may run again while its parent runs */
    bool forks;          /* its children run at the same time, if only to be skipped */
    bool finishes;       /* false if, once started, it can only abort */
    bool raises;         /* a signal can leave it for its region */
    bool exits;          /* it holds an exit that has other branches to stop */
    bool rethrows;       /* a fault handler */
    bool awaits_start;   /* an event handler that the process's first message enables */
    bool skippable;      /* recursive DPE may pass through it */
    bool skips_children; /* and on into its children */
};

typedef struct {
    Arena *arena;
    const Process *process;
    Semantics semantics;
    Step *root;
    Steps steps;
    PlanLinks links;
    const Signal *exit, *terminated;
    uint32_t flag_count, target_count, undo_count, lock_count;
    bool awaits_start; /* some event handler does */
} Plan;

/* nullptr, with an `unreadable` error, if the unfolded process is past a limit. */
const Plan *plan_process(Arena *arena, const Process *process, Semantics semantics,
                         Findings *findings);

static inline bool step_contains(const Step *outer, const Step *inner)
{
    return outer->index <= inner->index && inner->index < outer->end;
}

/* Does a link cross the step's border, or start or end at it? */
static inline bool step_is_linked(const Step *step)
{
    return step->outermost_home < step->depth;
}

static inline bool step_awaits_answer(const Plan *plan, const Step *step)
{
    return plan->semantics.open && step->kind == ACTIVITY_INVOKE &&
           step->activity->message->two_way == ANSWER_YES;
}

static inline bool step_is_choice(const Step *step)
{
    return step->kind == ACTIVITY_IF || step->kind == ACTIVITY_PICK;
}

static inline bool step_is_event(const Step *step)
{
    return step->kind == ACTIVITY_ON_MESSAGE || step->kind == ACTIVITY_ON_ALARM;
}

/* An event of a scope, not of a pick. */
static inline bool step_is_event_handler(const Step *step)
{
    return step_is_event(step) && step->parent != nullptr && step->parent->kind == ACTIVITY_FLOW;
}

/* Any part of a scope but its body. */
static inline bool step_is_handler(const Step *step)
{
    return step->parent != nullptr && step->parent->kind == ACTIVITY_SCOPE &&
           step->parent->body != step;
}

static inline bool step_is_fault_handler(const Step *step)
{
    return step->kind == ACTIVITY_CATCH || step->kind == ACTIVITY_CATCH_ALL;
}

static inline bool step_may_abort(const Step *step)
{
    return step->raises || step->exits || step->stops.watches != nullptr;
}
