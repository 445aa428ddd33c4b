#pragma once

#include "analyze/process/subject.h"

/* Gives the finding the run in the process's terms: its visible steps, the branches taken, the
 * links' values and the faults. */
void attach_trace(const Subject *subject, const Run *run, Findings *findings, Finding *finding);
