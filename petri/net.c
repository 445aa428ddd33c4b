#include "petri/net.h"

#include "petri/builder.h"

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
    if (net == NULL)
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

static bool any_kept(Arcs transitions, const bool *keep)
{
    FOR_ARCS (arc, transitions) {
        if (keep[arc->node])
            return true;
    }
    return false;
}

/* Gives each old place's new number. A group whose leader goes is led by its next place, except
 * that "changed" then loses its meaning. */
static Place *copy_used_places(NetBuilder *builder, const Net *net, const bool *keep)
{
    Place *renamed = g_new(Place, net->place_count);
    g_autofree Place *leaders = g_new(Place, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        PlaceInfo info = net->places[p];
        renamed[p] = leaders[p] = NO_NODE;
        if (info.tokens == 0 && info.final_tokens == 0 && !any_kept(net_consumers(net, p), keep) &&
            !any_kept(net_producers(net, p), keep))
            continue;
        if (info.claim != CLAIM_NONE) {
            if (leaders[info.leader] == NO_NODE)
                leaders[info.leader] = builder_place_count(builder);
            info.leader = leaders[info.leader];
        }
        renamed[p] = builder_add_place(builder, info);
    }
    return renamed;
}

Net *net_restrict(const Net *net, const bool *keep)
{
    NetBuilder *builder = builder_derive(net);
    g_autofree Place *renamed = copy_used_places(builder, net, keep);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!keep[t])
            continue;
        const Transition copy = builder_add_transition(builder, net->transitions[t]);
        FOR_ARCS (arc, net_inputs(net, t))
            builder_add_input(builder, copy, renamed[arc->node], arc->weight);
        FOR_ARCS (arc, net_outputs(net, t))
            builder_add_output(builder, copy, renamed[arc->node], arc->weight);
    }
    return builder_finish(builder);
}
