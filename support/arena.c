#include "support/arena.h"

#include <stdint.h>
#include <string.h>

enum { FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20, ALIGNMENT = sizeof(uint64_t) };

struct Arena {
    GSList *blocks;
    char *next;
    size_t left;
    size_t block_size;
};

Arena *arena_new()
{
    Arena *arena = g_new0(Arena, 1);
    arena->block_size = FIRST_BLOCK;
    return arena;
}

void arena_free(Arena *arena)
{
    if (arena == nullptr)
        return;
    g_slist_free_full(arena->blocks, g_free);
    g_free(arena);
}

static char *add_block(Arena *arena, size_t bytes)
{
    arena->blocks = g_slist_prepend(arena->blocks, g_malloc0(bytes));
    return arena->blocks->data;
}

void *arena_alloc(Arena *arena, size_t bytes)
{
    bytes = (MAX(bytes, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (bytes > arena->left) {
        if (bytes > arena->block_size / 2)
            return add_block(arena, bytes);
        arena->next = add_block(arena, arena->block_size);
        arena->left = arena->block_size;
        arena->block_size = MIN(2 * arena->block_size, LARGEST_BLOCK);
    }
    void *memory = arena->next;
    arena->next += bytes;
    arena->left -= bytes;
    return memory;
}

void *arena_copy(Arena *arena, const void *data, size_t bytes)
{
    void *copy = arena_alloc(arena, bytes);
    return bytes == 0 ? copy : memcpy(copy, data, bytes);
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return text == nullptr ? nullptr : arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return arena_strdup(arena, text);
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

/* A list's room is the next power of two, so its count tells when it is full. */
void *arena_make_room(Arena *arena, void *items, size_t count, size_t item_size)
{
    if ((count & (count - 1)) != 0)
        return items;
    void *larger = arena_alloc(arena, MAX(2 * count, 1) * item_size);
    return count == 0 ? larger : memcpy(larger, items, count * item_size);
}
