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
Status tally_status(const Tally *tally, bool strict);

typedef Status CommandFunction(const Options *options);
CommandFunction check_command, compare_command, compile_command, states_command, replay_command;
CommandFunction contains_command;
CommandFunction tree_command;
CommandFunction partner_command;
CommandFunction messages_command;
