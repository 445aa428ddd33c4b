/* Comparisons for qsort, bsearch and GLib's arrays, which pass pointers to the items. */
#pragma once

#include <stdint.h>
#include <string.h>

static inline int compare_numbers(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static inline int compare_strings(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}
