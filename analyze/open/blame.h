#pragma once

#include "analyze/open/knowledge.h"

/* Adds an error that says why the service has no partner. The knowledge must be frugal or full. */
void explain_uncontrollable(Knowledge *knowledge, Findings *findings);

/* A partner's turn, as a step of a conversation. */
TraceStep turn_step(const Channel *channel);
