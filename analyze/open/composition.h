/* Several services as one open net: each wire is a place, and each meeting one transition. */
#pragma once

#include "analyze/open/wiring.h"

/* A transition of a member. */
typedef struct {
    uint32_t member; /* or NO_NODE */
    Transition transition;
} Share;

/* A channel at one end of a wire: the sender's, if there is one. */
typedef struct {
    const Member *member;
    const Channel *channel;
    Place place; /* NO_NODE for a synchronous label */
} Wire;

typedef struct {
    const Wiring *wiring;
    OpenNet *open;       /* its channels are those that are left to somebody outside */
    Place *first_places; /* of each member; after the last come the wires' */
    Wire *wires;
    struct {
        Share *items;
        uint32_t count;
    } shares; /* two for each transition */
} Composition;

/* The wiring must outlive it. */
Composition *composition_new(const Wiring *wiring);
void composition_free(Composition *composition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Composition, composition_free)
