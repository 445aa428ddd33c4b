/* Bodies that are called from several places. Each call gets a copy, since a shared body would
 * lead from one caller to what follows another. Only a recursive call leads back to its caller's.
 */
#pragma once

#include "analyze/contain/check_model.h"

/* Where a piece of a check model is entered and left. */
typedef struct {
    uint32_t entry, exit;
} Piece;

typedef struct {
    const void *body;
    Piece caller;
    uint32_t on_fault; /* the node to which a fault at the call leads, or NO_ELEMENT */
} Call;

typedef struct {
    CheckModel *model;
    Findings *findings;
    /* Adds a copy of the body; it may make further calls. */
    Piece (*build)(void *builder, const void *body, uint32_t on_fault);
    void *builder;

    GArray *pending;    /* of Call, as a stack */
    GHashTable *copies; /* the latest of each body */
    uint32_t copied;    /* nodes in the copies after the first */
} Calls;

void calls_open(Calls *calls);
void calls_close(Calls *calls);

/* Builds nothing yet, so that a long chain of calls needs no deep recursion. */
void calls_add(Calls *calls, Call call);

/* Unless it is there already: builds the body with no caller, and all that it calls. */
void calls_build_root(Calls *calls, const void *body);
