/* The channels of several services, by port and by the words that they go by. */
#pragma once

#include "analyze/open/wiring.h"

/* A channel, or a port, of a member. */
typedef struct {
    uint32_t member, index;
} Terminal;

typedef struct {
    Terminal *items;
    uint32_t count;
} Terminals;

constexpr Terminal ANY_PORT = {NO_NODE, NO_NODE};

/* Does it go by its message as well as by its name? */
static inline bool has_second_word(const Channel *channel)
{
    return channel->message != nullptr && strcmp(channel->message, channel->name) != 0;
}

typedef struct Directory Directory;

/* The wiring needs only its members. */
Directory *directory_new(const Wiring *wiring);
void directory_free(Directory *directory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Directory, directory_free)

/* Lists are in the order of the members and their channels. */
Terminals directory_channels(const Directory *directory, Terminal port);

/* Those of the port, or of ANY_PORT, whose name or message is the word. */
Terminals directory_look_up(const Directory *directory, Terminal port, const char *word);
