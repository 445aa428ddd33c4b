/* The ports and channels of a process, collected while its open net is built. */
#pragma once

#include "frontend/process.h"
#include "petri/open.h"
#include "petri/symbols.h"

typedef struct {
    OpenNet *open;
    Arena *arena;
    const bool *has_alarm; /* for each activity */
    Symbols ports, channels, names;
} Interface;

/* Adds a port for each partner link. */
Interface interface_start(OpenNet *open, Arena *arena, const Process *process);
void interface_clear(Interface *interface);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Interface, interface_clear)

/* The channel on which a message activity takes place. */
uint32_t interface_channel(Interface *interface, const Activity *activity);

/* The channel on which an invoke gets its answer, or a fault: nullptr for any without a name. */
uint32_t interface_answer(Interface *interface, const Activity *invoke, Cargo cargo,
                          const char *fault);
