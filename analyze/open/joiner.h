/* A wiring while it is made. A function that can fail gives false, with an error. */
#pragma once

#include "analyze/open/directory.h"

typedef struct {
    Wiring *wiring;
    const Directory *directory;
    Findings *findings;
    uint32_t *first_channel; /* of each member, in `leaders` */
    uint32_t *leaders;       /* union-find over all channels */
    bool *matched;           /* likewise indexed */
    bool **joined;           /* for each member and port */
} Joiner;

static inline const Channel *joiner_channel(const Joiner *joiner, Terminal channel)
{
    return &joiner->wiring->members.items[channel.member].open->channels.items[channel.index];
}

void joiner_join_channels(Joiner *joiner, Terminal one, Terminal other);

/* Joins what the message links of a BPEL4Chor topology connect. */
bool joiner_follow_topology(Joiner *joiner, const char *file);

/* Joins what the options state, and then what matches beyond doubt. */
bool joiner_join_all(Joiner *joiner, const WiringOptions *options);
