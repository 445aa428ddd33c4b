/* What can go wrong in a process that is sound: requests left open, variables read too early,
 * races, faults that nothing handles. Each is reported only with a run that shows it. */
#pragma once

#include "analyze/process/subject.h"

/* It has a fixed amount of work, and at most so many seconds unless that is 0. */
void report_hazards(const Subject *subject, double seconds, Findings *findings);
