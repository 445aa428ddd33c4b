/* The map file: JSON that leads from each node of an exported net to its activity and line. */
#pragma once

#include "petri/write/ids.h"
#include "support/finding.h"

void node_map_write(GString *out, const Net *net, const NodeIds *ids);

typedef struct {
    const char *file; /* the model that the map was made from */
    TraceStep *steps;
    uint32_t count;
} MappedRun;

/* Turns a file with LoLA's firing sequence into steps, whose text lives in the findings' arena.
 * False, with an `unreadable` error, if a file is bad or the two do not belong together. */
bool node_map_translate(const char *map_file, const char *sequence_file, Findings *findings,
                        MappedRun *run);
