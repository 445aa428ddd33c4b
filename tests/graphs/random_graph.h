#pragma once

#include <stdint.h>

/* Each includes those above it. */
typedef enum {
    WITH_GATEWAYS,     /* exclusive and parallel, and several ends */
    WITH_SCOPES,       /* inclusive gateways, subprocesses, interruptions, errors, a second pool */
    WITH_ALL_HANDLERS, /* also those that run beside their scope, event subprocesses, races, loops
                        */
} Repertoire;

/* The words of a diagram: blocks, of which some are spoilt or tied to others. Free it with g_free.
 */
char *random_diagram(uint32_t seed, Repertoire repertoire);
