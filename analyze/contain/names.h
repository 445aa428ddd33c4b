/* Names as `contains` compares them, and the file that maps them. */
#pragma once

#include "support/finding.h"

/* In lower case, without blanks, hyphens and underscores. */
const char *name_folded(Arena *arena, const char *name);

/* How far apart two folded names are, or UINT32_MAX if one is no near miss of the other. Adds its
 * steps to `work`. */
uint32_t name_distance(const char *wanted, const char *other, uint64_t *work);

typedef struct {
    const char *name;
    struct {
        const char **items;
        uint32_t count; /* 0: it needs no match */
    } matches;
} Alias;

typedef struct {
    const char *file;
    Alias *items;
    uint32_t count;
} NameMap;

/* A JSON object from a name of HIGH to a name of LOW, a list of them, or null. False, with an
 * `unreadable` error, if the file is none. */
bool name_map_read(Arena *arena, const char *file, NameMap *map, Findings *findings);
