/* Containment between two files of any kind. */
#pragma once

#include "analyze/contain/containment.h"

typedef struct {
    Arena *arena;
    bool is_readable; /* if not, the result is unknown, and a finding says why */
    Containment result;
} FileContainment;

/* `map` is the file that maps names, or nullptr. */
FileContainment file_containment(const char *high, const char *low, const char *map, bool is_loose,
                                 Budget *budget, Findings *findings);
void file_containment_clear(FileContainment *containment);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FileContainment, file_containment_clear)
