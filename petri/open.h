/* An open net: an inner net whose transitions take and give messages, or meet a partner's. */
#pragma once

#include "petri/builder.h"
#include "petri/ending.h"
#include "support/xml.h"

typedef enum { CHANNEL_INPUT, CHANNEL_OUTPUT, CHANNEL_SYNCHRONOUS, CHANNEL_KINDS } ChannelKind;

/* Which message of an operation a channel carries. */
typedef enum { CARRIES_REQUEST, CARRIES_ANSWER, CARRIES_FAULT } Cargo;

static inline ChannelKind opposite_kind(ChannelKind kind)
{
    return kind == CHANNEL_INPUT ? CHANNEL_OUTPUT : kind == CHANNEL_OUTPUT ? CHANNEL_INPUT : kind;
}

/* A port of a net, or a partner link of a process. Only the name is always known. */
typedef struct {
    const char *name; /* "" for the channels that a net assigns to no port */
    QName type;
    const char *own_role, *partner_role;
    uint32_t line;
} Port;

typedef struct {
    const char *name; /* unique in the net, and a word of the .owfn format */
    ChannelKind kind;
    uint32_t port;
    uint32_t line;
    uint32_t tokens; /* messages that lie in it at the start */

    /* Of a process; `message` and `operation` are nullptr in a net. */
    const char *message; /* the name without the partner link */
    const char *operation;
    bool creates_instance;
    Cargo cargo;
    const char *fault; /* nullptr: any fault that has no channel of its own */
    QName port_type;
    bool optional;    /* nothing in the process expects this fault, so only a known sender counts */
    bool dispensable; /* each activity that takes it can do without: a fault, or a mere event */
    struct {
        const char **items;
        uint32_t count;
    } users; /* the names and ids of the activities that use it */
} Channel;

/* A transition uses a channel so many times: Arc.node is the channel. */
typedef struct {
    Arc *items;
    uint32_t count;
} Uses;

/* All lists lie in the arena of the inner net's source. */
typedef struct {
    Net *inner;
    Ending *ending; /* over the inner net; a final marking also has every channel empty */
    Ending *unborn; /* of a process, or nullptr: it still waits for the message that creates it */
    struct {
        Port *items;
        uint32_t count;
    } ports;
    struct {
        Channel *items;
        uint32_t count;
    } channels;
    struct {
        Uses *items;
        uint32_t count;
    } uses;           /* for each transition; with at most one synchronous channel */
    TraceStep *steps; /* optional: how a run shows each transition; without a name, not at all */
    /* Optional: a proof has shown that it works with the partner who takes all it sends. On hearing
     * from channel c that partner sends responses[c]; the entry after the last is for the start. */
    const Uses *responses;
} OpenNet;

void open_net_free(OpenNet *open);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OpenNet, open_net_free)

/* Takes the net, and gives it as one without channels. */
OpenNet *open_net_of(Net *net);

static inline Arena *open_net_arena(const OpenNet *open)
{
    return open->inner->source->arena;
}

/* The process's or net's name, or else that of its file without the extension. */
const char *open_net_name(const OpenNet *open);

/* Its name is nullptr for a transition that runs do not show. */
TraceStep open_net_step(const OpenNet *open, Transition transition);

/* A plain net with a place for each message, after the inner places. */
Net *open_net_flatten(const OpenNet *open);

/* The text with '_' for each character that a word of the .owfn format cannot hold. */
char *owfn_word(Arena *arena, const char *text);

/* nullptr, with one `unreadable` error among the findings, if the file is malformed. */
OpenNet *read_owfn(const char *file, GBytes *content, Findings *findings);
