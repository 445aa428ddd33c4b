#include "petri/net.h"

NetSource *net_source_new(const char *file, const char *name)
{
    NetSource *source = g_atomic_rc_box_new(NetSource);
    source->arena = arena_new();
    source->origins = g_array_new(FALSE, FALSE, sizeof(Origin));
    source->file = arena_strdup(source->arena, file);
    source->name = arena_strdup(source->arena, name);
    return source;
}

static void clear_source(void *data)
{
    NetSource *source = data;
    g_array_unref(source->origins);
    arena_free(source->arena);
}

void net_source_release(NetSource *source)
{
    g_atomic_rc_box_release_full(source, clear_source);
}

void net_free(Net *net)
{
    if (net == nullptr)
        return;
    const Adjacency lists[] = {net->inputs, net->outputs, net->consumers, net->producers};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_free(lists[i].start);
        g_free(lists[i].arcs);
    }
    g_free(net->places);
    g_free(net->transitions);
    net_source_release(net->source);
    g_free(net);
}
