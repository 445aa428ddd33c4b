/* Small seeded random nets. The same arguments give the same net. */
#pragma once

#include "petri/net.h"

/* All but NET_ARBITRARY are workflow nets: place 0 is the source, place 1 a sink. */
typedef enum {
    NET_SOUND,       /* free-choice, partly unstructured */
    NET_FREE_CHOICE, /* the same with a few more nodes and arcs: often unsound or unbounded */
    NET_SHARED,      /* with locks, flags that are read and flipped, and weights */
    NET_TANGLED,     /* with a few arcs anywhere */
    NET_SINKS,       /* with several sinks, under FINAL_SINKS */
    NET_ARBITRARY,   /* any arcs, any initial and final marking */
    NET_FAMILY_COUNT,
} NetFamily;

/* `size` is about the number of transitions. */
Net *random_net_of(NetFamily family, uint32_t size, uint32_t seed);

/* The families in turn, with up to about 25 transitions. */
Net *random_net(uint32_t seed);
/* The same without NET_ARBITRARY. */
Net *random_workflow_net(uint32_t seed);
