#include "analyze/process/compare/lists.h"

#include "support/numbers.h"

#include <string.h>

enum { BYTES_FOR_AN_ENTRY = 64 };

typedef struct {
    List list;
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
    const List left = ((const Entry *)one)->list, right = ((const Entry *)other)->list;
    return left.count == right.count &&
           (left.count == 0 || memcmp(left.items, right.items, left.count * sizeof(uint32_t)) == 0);
}

Lists lists_start(void)
{
    Lists lists = {arena_new(), g_hash_table_new(hash_entry, equal_entries), g_ptr_array_new(), 0};
    lists_add(&lists, (List){0});
    return lists;
}

void lists_clear(Lists *lists)
{
    g_hash_table_unref(lists->known);
    g_ptr_array_unref(lists->all);
    arena_free(lists->arena);
}

uint32_t lists_add(Lists *lists, List list)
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

List lists_get(const Lists *lists, uint32_t number)
{
    return ((const Entry *)lists->all->pdata[number])->list;
}

GArray *number_array_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(uint32_t));
}

void number_array_sort_distinct(GArray *array)
{
    g_array_set_size(array, sort_distinct((uint32_t *)(void *)array->data, array->len));
}
