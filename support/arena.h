/* Memory that lives as long as one phase and is freed at once. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new();
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed, and aligned for pointers, 64-bit integers and doubles. */
[[gnu::malloc, gnu::returns_nonnull]] void *arena_alloc(Arena *arena, size_t bytes);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

void *arena_copy(Arena *arena, const void *data, size_t bytes);
char *arena_strndup(Arena *arena, const char *text, size_t length);
/* nullptr gives nullptr. */
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

/* Appends to a struct with `items` and `count` that started out zeroed. */
#define ARENA_PUSH(arena, list, item)                                                       \
    ((list).items =                                                                         \
         arena_make_room(arena, (list).items, (list).count, sizeof(typeof(*(list).items))), \
     (list).items[(list).count++] = (item))
void *arena_make_room(Arena *arena, void *items, size_t count, size_t item_size);

/* Over such a list; `item` is a copy of each entry. */
#define FOR_EACH(item, list)                                                                   \
    for (typeof_unqual(*(list).items) const *item##_at = (list).items, *item##_go = item##_at; \
         item##_go != nullptr && item##_at != (list).items + (list).count; item##_at++)        \
        for (typeof_unqual(*(list).items) item = (item##_go = nullptr, *item##_at);            \
             item##_go == nullptr; item##_go = item##_at)
