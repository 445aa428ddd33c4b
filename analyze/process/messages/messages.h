/* WofBPEL's message analysis: the messages that can no longer be consumed after each activity.
 * After Section 5.2 of Lohmann et al., "Comparing and Evaluating Petri Net Semantics for BPEL". */
#pragma once

#include "frontend/context/semantics.h"
#include "frontend/process.h"

enum { MOST_MESSAGE_PAIRS = 100'000'000 }; /* of an activity and a message */

/* What receives and message events with these two names consume. */
typedef struct {
    const char *partner_link, *operation;
    QName type; /* local is nullptr if it is not known */
} Inbound;

/* What follows a basic activity or event that takes place, also with a fault, or a structured
 * activity that completes. */
typedef struct {
    const Activity *activity;
    bool happens;               /* false if that is proved impossible */
    const uint64_t *consumable; /* a bit for each message */
} Aftermath;

typedef struct {
    struct {
        Inbound *items;
        uint32_t count;
    } messages; /* in document order, like the activities */
    struct {
        Aftermath *items;
        uint32_t count;
    } activities;
    bool exact; /* otherwise some of the messages that count as consumable may not be */
} MessageAnalysis;

typedef enum { MESSAGES_BY_SEARCH, MESSAGES_BY_STRUCTURE } MessageMethod;

/* The search has a fixed amount of work, and then leaves the answer to the structure. nullptr, with
 * an `unreadable` error, past a limit. */
const MessageAnalysis *analyze_messages(Arena *arena, const Process *process, Semantics semantics,
                                        MessageMethod method, Findings *findings);

/* Never true after an activity that does not happen, where it would hold of every message. */
static inline bool is_unconsumable(const Aftermath *after, uint32_t message)
{
    return after->happens && (after->consumable[message / 64] >> message % 64 & 1) == 0;
}
