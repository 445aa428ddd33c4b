/* The pattern repository. A pattern gets its ports from the pattern around it, so that putting
 * two together costs no transition. Only a step's own pattern takes tokens from its `ready`. */
#pragma once

#include "patterns/stop.h"

typedef struct {
    Place ready, finished;  /* normal path */
    Place to_skip, skipped; /* recursive DPE; NO_NODE where no skip passes */
    Place recovered;        /* of a scope that has handled a fault; NO_NODE for `finished` */
} Ports;

static inline Ports between(Place ready, Place finished)
{
    return (Ports){ready, finished, NO_NODE, NO_NODE, NO_NODE};
}

/* Any step, with its links. When it leaves by any port or aborts, each link that starts inside it
 * and leads out has its value, and each that leads in is used up or marked as ignored. */
void translate(Builder *b, Site site, Ports self);

/* The step without its own links. It has a skip path if the skip passes on to its children. */
void translate_inside(Builder *b, Site site, Ports self);

void basic_pattern(Builder *b, Site site, Ports self);
void rethrow_pattern(Builder *b, Site site, Ports self);
void sequence_pattern(Builder *b, Site site, Ports self);
void landing_pattern(Builder *b, Site site, Ports self);
void flow_pattern(Builder *b, Site site, Ports self);
void choice_pattern(Builder *b, Site site, Ports self);
void while_pattern(Builder *b, Site site, Ports self);
void repeat_until_pattern(Builder *b, Site site, Ports self);
void for_each_pattern(Builder *b, Site site, Ports self);
void scope_pattern(Builder *b, Site site, Ports self);
void compensate_pattern(Builder *b, Site site, Ports self);

/* A message or an alarm arrives, or fails to. Gives the transition on which it arrives. */
Transition event_pattern(Builder *b, Site site, Place waiting, Place arrived);

/* A start activity enables the event handlers around it (E2). Gives the place before that. */
Place announce_start(Builder *b, const Step *step, Place after);
