/* A run that is built step by step, by sending tokens along shortest paths. In a sound free-choice
 * net that always gets them there; elsewhere it is a guess, and the caller looks at the result. */
#pragma once

#include "petri/run.h"

typedef struct {
    const Net *net;
    uint32_t *marking;
    Run *run;
    uint32_t *lacking; /* for each transition, its inputs that hold too few tokens */
    GArray *enabled;   /* transitions that have become enabled since they were last looked at */
} Steering;

Steering steering_start(const Net *net);
void steering_clear(Steering *steering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Steering, steering_clear)

/* False if the transition is not enabled. */
bool steer_fire(Steering *steering, Transition transition);

/* For each transition: is it the first step of a shortest path from one of its inputs to one of
 * the places? Free it with g_free. */
bool *route_to(const Net *net, const Place *places, uint32_t count);
bool *route_to_sinks(const Net *net);

/* Makes steer_along look at every enabled transition again, as a new route needs. */
void steer_afresh(Steering *steering);

/* Fires transitions of the route until `goal` (a place, or NO_NODE) is marked, none is enabled, or
 * it has looked at a few times as many transitions as the net has. */
void steer_along(Steering *steering, const bool *route, Place goal);

bool steering_is_stuck(const Steering *steering);
