/* What can go wrong in a process that is sound: requests left open, variables read too early,
 * races, faults that nothing handles. Each is reported only with a run that shows it. */
#pragma once

#include "analyze/process/subject.h"

/* It has a fixed amount of work of its own, within the time that `clock` has left. */
void report_hazards(const Subject *subject, const Budget *clock, Findings *findings);
