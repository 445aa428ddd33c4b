/* Reads from a run of a net which link or scope let it happen. */
#pragma once

#include "analyze/process/compare/comparison.h"
#include "analyze/process/subject.h"

typedef struct {
    Culprit culprit;
    const char *message;       /* nullptr if the run shows no such thing */
    const Activity *overtaken; /* by the run's last step, or nullptr */
} Blame;

/* `last` is the run's last letter. The text is in `arena`. */
Blame blame_dpe(Arena *arena, const Subject *subject, const Run *run, Letter last);
Blame blame_stop(Arena *arena, const Subject *subject, const Run *run);
