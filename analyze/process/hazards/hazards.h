/* What can go wrong in a process that is sound: requests left open, variables read too early,
 * races, faults that nothing handles. Each is reported only with a run that shows it. */
#pragma once

#include "analyze/process/subject.h"

void report_hazards(const Subject *subject, Findings *findings);
