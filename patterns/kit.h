/* The pieces that patterns are written with. One line is one transition with all its arcs. */
#pragma once

#include "patterns/places.h"
#include "patterns/translate.h"
#include "petri/builder.h"

/* A transition's first input and first output are its thread of control. */
#define FROM PLACES
#define TO PLACES

/* One value is marked at any time, the first one at the start. */
typedef struct {
    const Step *owner;
    Places values;
    Place changed; /* optional: marked with every value but the first */
    bool settles;  /* it is back at its first value when the process ends */
} Variable;

typedef struct {
    Place is_true, is_false;
} Truth;

typedef struct LinkPlaces LinkPlaces;
typedef struct TargetPlaces TargetPlaces;
typedef struct Subroutine Subroutine;

/* What patterns need to know of a step that is not their own. */
typedef struct {
    const Variable *snapshot; /* of a scope that can be compensated */
    Subroutine *compensation; /* its handler */
    Places caught;            /* of a fault handler: tells which signal it handles, if needed */
    Places dropped;
    bool dropped_known;
} StepPlaces;

typedef struct {
    NetBuilder *net;
    Arena *arena;
    const Plan *plan;
    GArray *meanings;
    Extent *extents;
    struct {
        const Variable **items;
        uint32_t count;
    } variables;
    Places locks; /* marked at the start and at the end */

    /* By the plan's indices; made on first use. */
    StepPlaces *steps;
    const Variable **flags;
    LinkPlaces *links;
    TargetPlaces *targets;
    Subroutine **undos;
    Place *isolation;
    const Variable *started;
    const char **labels; /* by activity */
} Builder;

Place place(Builder *b, const Step *step, const char *role);

/* Another colour of the token that `first` is the first colour of; NO_NODE starts a token. */
Place colour(Builder *b, OriginId origin, const char *role, Place first);
Truth truth(Builder *b, OriginId origin, const char *if_true, const char *if_false);

Variable *variable(Builder *b, const Step *owner, const char *first_value);
Place add_value(Builder *b, Variable *variable, const char *role);
Place lock(Builder *b, const Step *owner, const char *role);

Transition transition(Builder *b, const Step *step, const char *role, Places from, Places to);

/* These add arcs to a transition, and give it back. */
Transition takes(Builder *b, Transition transition, Places places);
Transition gives(Builder *b, Transition transition, Places places);
Transition reads(Builder *b, Transition transition, Place place);
Transition changes(Builder *b, Transition transition, Place from, Place to);

Transition means(Builder *b, Transition transition, Event event, const Step *step);
Transition spare(Builder *b, Transition transition);
Transition skips(Builder *b, Transition transition);
/* Makes it a visible step, unless the step is implicit. */
Transition shows(Builder *b, Transition transition, Event event, const Step *step);
/* Valid until the next transition is added. */
Meaning *meaning_of(Builder *b, Transition transition);

/* Both lists. A long one becomes a single token that a silent step turns into them, so that lists
 * which are built on each other stay linear in size. */
Places bundle(Builder *b, const Step *step, Places first, Places second);

/* For each of the lists, all the others together. */
Places *all_others(Builder *b, const Step *step, const Places *lists, uint32_t count);
