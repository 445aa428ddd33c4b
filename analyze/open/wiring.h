/* Which channels of several services are one and the same. */
#pragma once

#include "analyze/open/terms.h"
#include "support/answer.h"

typedef struct {
    char **wires;         /* "A.link=B.link" or "A.channel=B.channel" up to a nullptr; or nullptr */
    const char *topology; /* a BPEL4Chor topology's file, or nullptr */
    bool leaves_open;     /* no channel is closed for want of a counterpart */
} WiringOptions;

typedef struct {
    OpenNet *open;
    const char *name; /* unique among the members */
    /* For each channel its wire. A channel without a counterpart has a wire of its own if its
     * port is joined, and else NO_NODE: somebody outside serves it. */
    Letter *letters;
} Member;

typedef struct {
    Arena *arena;
    struct {
        Member *items;
        uint32_t count;
    } members;
    uint32_t wire_count;
    bool has_crowd; /* one member stands for a set of participants */
} Wiring;

/* Takes the nets. Lists the channels that match nothing among the findings. nullptr, with a
 * `wiring` or `unreadable` error, if the options are wrong or leave a doubt. */
Wiring *wiring_new(OpenNet **nets, uint32_t count, const WiringOptions *options,
                   Findings *findings);
void wiring_free(Wiring *wiring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Wiring, wiring_free)

/* What an answer about these members is worth. One of them cannot stand for a crowd, so then it is
 * unknown, and the last finding, the cause of a no, becomes a warning. */
Answer wiring_qualify(const Wiring *wiring, Answer answer, Findings *findings);

static inline const char *member_file(const Member *member)
{
    return member->open->inner->source->file;
}
