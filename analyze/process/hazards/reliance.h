/* The net lets nearly every activity fail, so that no handler is called dead in error. A warning
 * must not rest on a fault that its owner knows cannot happen. */
#pragma once

#include "analyze/process/hazards/inquiry.h"

/* Fills in what the functions below need. */
void survey_failures(Inquiry *inquiry);

/* May a run that convicts take this transition? */
bool may_rely_on(const Inquiry *inquiry, Transition transition, Reliance reliance);

/* For a step that always raises this standard fault. If a catch names it, or a catchAll awaits
 * an assign, later runs take that way. */
void doom_step(Inquiry *inquiry, const Step *step, const char *name);
