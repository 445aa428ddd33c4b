/* Lists of numbers, each kept once and known by its number. */
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef struct {
    const uint32_t *items;
    uint32_t count;
} List;

typedef struct {
    Arena *arena;
    GHashTable *known;
    GPtrArray *all;
    uint64_t bytes; /* about what it holds */
} Lists;

/* The empty list is there from the start. */
enum { EMPTY_LIST = 0 };

Lists lists_start(void);
void lists_clear(Lists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lists, lists_clear)

/* Copies a list that is new, and gives it the next number. */
uint32_t lists_add(Lists *lists, List list);
List lists_get(const Lists *lists, uint32_t number);

/* A GArray of uint32_t. */
GArray *number_array_new(void);
void number_array_sort_distinct(GArray *array);

static inline List list_of(const GArray *array)
{
    return (List){(const uint32_t *)(const void *)array->data, array->len};
}
