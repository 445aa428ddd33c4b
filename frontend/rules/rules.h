/* What can be found in a process without running it. */
#pragma once

#include "frontend/process.h"

/* Reports each broken static-analysis rule, undeclared name and anti-pattern. */
void process_check_rules(const Process *process, Findings *findings);
