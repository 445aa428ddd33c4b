#pragma once

#include "cli/options.h"

typedef enum {
    STATUS_HOLDS = 0,
    STATUS_FAILS = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_UNDECIDED = 3,
} Status;

static inline Status answer_status(Answer holds)
{
    return holds == ANSWER_YES  ? STATUS_HOLDS
           : holds == ANSWER_NO ? STATUS_FAILS
                                : STATUS_UNDECIDED;
}

/* Over many inputs; `strict` fails on a warning. */
static inline Status tally_status(const Tally *tally, bool strict)
{
    if (tally->verdicts[VERDICT_INVALID] > 0)
        return STATUS_BAD_INPUT;
    if (tally->verdicts[VERDICT_UNSOUND] > 0 || tally->findings[SEVERITY_ERROR] > 0 ||
        (strict && tally->findings[SEVERITY_WARNING] > 0))
        return STATUS_FAILS;
    return tally->verdicts[VERDICT_UNDECIDED] > 0 ? STATUS_UNDECIDED : STATUS_HOLDS;
}

typedef Status CommandFunction(const Options *options);
CommandFunction check_command, compile_command, compare_command, states_command, tree_command,
    partner_command, contains_command, messages_command, replay_command;
