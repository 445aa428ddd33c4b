/* Lists of numbers, and sets of them as sorted arrays. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* A growing list. Hot loops append to it, where a call into GArray would double their time. */
typedef struct {
    uint32_t *items;
    uint32_t count, room;
} Numbers;

static inline void numbers_add(Numbers *list, uint32_t number)
{
    if (list->count == list->room) {
        list->room += list->room / 2 + 16;
        list->items = g_renew(uint32_t, list->items, list->room);
    }
    list->items[list->count++] = number;
}

static inline void numbers_clear(Numbers *list)
{
    g_free(list->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Numbers, numbers_clear)

/* Sorts them, drops repeats, and gives how many are left. */
uint32_t sort_distinct(uint32_t *numbers, uint32_t count);

static inline void numbers_sort_distinct(Numbers *list)
{
    list->count = sort_distinct(list->items, list->count);
}

/* The position of the number in a sorted array, or `count` if it is not there. */
uint32_t find_sorted(const uint32_t *numbers, uint32_t count, uint32_t wanted);
