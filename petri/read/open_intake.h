/* An open net while it is read. A function that can fail gives false or nullptr, with an error. */
#pragma once

#include "petri/open.h"
#include "petri/read/intake.h"
#include "support/numbers.h"

/* As bits: the outcomes for which a comparison holds. */
enum { COMPARE_LESS = 1, COMPARE_EQUAL = 2, COMPARE_GREATER = 4 };

typedef struct {
    Intake net;
    OpenNet open;
    Symbols channels, ports;
    Numbers last_uses; /* by channel: its position among the uses of the last transition with one */
    /* Of the list that is being read. */
    uint32_t port; /* or NO_NODE */
    ChannelKind kind;
    PlaceRole role;
    uint32_t depth; /* of the final condition */
} OpenIntake;

OpenIntake open_intake_start(const char *file, Findings *findings);
OpenNet *open_intake_finish(OpenIntake *in);

void open_intake_enter_port(OpenIntake *in, Slice name);
bool open_intake_join_port(OpenIntake *in, Word channel);
bool open_intake_add_channel(OpenIntake *in, Word name);
bool open_intake_add_place(OpenIntake *in, Word name);
bool open_intake_add_transition(OpenIntake *in, Word name);

/* A place or channel, in the current role. */
bool open_intake_use(OpenIntake *in, Word name, uint32_t count);
bool open_intake_synchronize(OpenIntake *in, Word label);

Ending *open_intake_compare(OpenIntake *in, Word place, uint32_t comparison, uint32_t count);

/* A nullptr operand stands for ALL_OTHER_PLACES_EMPTY, which speaks of its conjunction. */
Ending *open_intake_end_conjunction(OpenIntake *in, Ending *conjunction);
