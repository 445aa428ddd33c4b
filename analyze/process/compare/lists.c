#include "analyze/process/compare/lists.h"

#include <string.h>

enum { BYTES_FOR_AN_ENTRY = 64 };

typedef struct {
    Numbers list;
    uint32_t number;
} Entry;

static guint hash_entry(const void *key)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = 0;
    FOR_EACH (item, ((const Entry *)key)->list)
        hash = (hash + item + 1) * odd;
    return (guint)(hash >> 32);
}

static gboolean equal_entries(const void *one, const void *other)
{
    const Numbers left = ((const Entry *)one)->list, right = ((const Entry *)other)->list;
    return left.count == right.count &&
           (left.count == 0 || memcmp(left.items, right.items, left.count * sizeof(uint32_t)) == 0);
}

Lists lists_start(void)
{
    Lists lists = {arena_new(), g_hash_table_new(hash_entry, equal_entries), g_ptr_array_new(), 0};
    lists_add(&lists, (Numbers){0});
    return lists;
}

void lists_clear(Lists *lists)
{
    g_hash_table_unref(lists->known);
    g_ptr_array_unref(lists->all);
    arena_free(lists->arena);
}

uint32_t lists_add(Lists *lists, Numbers list)
{
    Entry entry = {list, lists->all->len};
    const Entry *known = g_hash_table_lookup(lists->known, &entry);
    if (known != NULL)
        return known->number;
    const size_t bytes = list.count * sizeof(uint32_t);
    entry.list.items = bytes == 0 ? NULL : arena_copy(lists->arena, list.items, bytes);
    Entry *added = arena_copy(lists->arena, &entry, sizeof entry);
    g_hash_table_add(lists->known, added);
    g_ptr_array_add(lists->all, added);
    lists->bytes += bytes + BYTES_FOR_AN_ENTRY;
    return entry.number;
}

Numbers lists_get(const Lists *lists, uint32_t number)
{
    return ((const Entry *)lists->all->pdata[number])->list;
}

GArray *numbers_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(uint32_t));
}

static int compare_numbers(const void *one, const void *other)
{
    const uint32_t left = *(const uint32_t *)one, right = *(const uint32_t *)other;
    return (left > right) - (left < right);
}

void numbers_sort_unique(GArray *array)
{
    g_array_sort(array, compare_numbers);
    uint32_t *items = (uint32_t *)(void *)array->data;
    guint kept = 0;
    for (guint i = 0; i < array->len; i++) {
        if (kept == 0 || items[kept - 1] != items[i])
            items[kept++] = items[i];
    }
    g_array_set_size(array, kept);
}
