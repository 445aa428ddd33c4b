#include "analyze/open/directory.h"

struct Directory {
    Arena *arena;
    GHashTable *entries;
};

typedef struct {
    Terminal port;
    const char *word; /* nullptr for all channels of the port */
    Terminals channels;
} Entry;

static guint hash_entry(const void *key)
{
    const Entry *entry = key;
    const guint port = entry->port.member * 65599 + entry->port.index;
    return port * 65599 + (entry->word != nullptr ? g_str_hash(entry->word) : 0);
}

static gboolean same_entry(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    return a->port.member == b->port.member && a->port.index == b->port.index &&
           g_strcmp0(a->word, b->word) == 0;
}

static void enter(Directory *directory, Terminal port, const char *word, Terminal channel)
{
    const Entry key = {port, word, {}};
    Entry *entry = g_hash_table_lookup(directory->entries, &key);
    if (entry == nullptr) {
        entry = arena_copy(directory->arena, &key, sizeof key);
        g_hash_table_add(directory->entries, entry);
    }
    ARENA_PUSH(directory->arena, entry->channels, channel);
}

Directory *directory_new(const Wiring *wiring)
{
    Arena *arena = arena_new();
    Directory *directory = ARENA_NEW(arena, Directory, 1);
    *directory = (Directory){arena, g_hash_table_new(hash_entry, same_entry)};
    for (Terminal at = {}; at.member < wiring->members.count; at.member++) {
        const OpenNet *open = wiring->members.items[at.member].open;
        for (at.index = 0; at.index < open->channels.count; at.index++) {
            const Channel *channel = &open->channels.items[at.index];
            const Terminal port = {at.member, channel->port};
            enter(directory, port, nullptr, at);
            enter(directory, port, channel->name, at);
            enter(directory, ANY_PORT, channel->name, at);
            if (has_second_word(channel)) {
                enter(directory, port, channel->message, at);
                enter(directory, ANY_PORT, channel->message, at);
            }
        }
    }
    return directory;
}

void directory_free(Directory *directory)
{
    g_hash_table_unref(directory->entries);
    arena_free(directory->arena);
}

Terminals directory_look_up(const Directory *directory, Terminal port, const char *word)
{
    const Entry *entry = g_hash_table_lookup(directory->entries, &(Entry){port, word, {}});
    return entry != nullptr ? entry->channels : (Terminals){};
}

Terminals directory_channels(const Directory *directory, Terminal port)
{
    return directory_look_up(directory, port, nullptr);
}
