#pragma once

#include "analyze/process/subject.h"

/* Says where in the process the flaw's run gets stuck, and why. */
void report_flaw(const Subject *subject, const Flaw *flaw, Severity severity, Findings *findings);
