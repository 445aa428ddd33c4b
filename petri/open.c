#include "petri/open.h"

void open_net_free(OpenNet *open)
{
    if (open != nullptr)
        net_free(open->inner);
    g_free(open);
}

OpenNet *open_net_of(Net *net)
{
    Arena *arena = net->source->arena;
    const OpenNet open = {
        .inner = net,
        .ending = ending_of_net(arena, net),
        .uses = {ARENA_NEW(arena, Uses, net->transition_count), net->transition_count},
    };
    return g_memdup2(&open, sizeof open);
}

const char *open_net_name(const OpenNet *open)
{
    const NetSource *source = open->inner->source;
    if (source->name != nullptr && source->name[0] != '\0')
        return source->name;
    g_autofree char *name = g_path_get_basename(source->file);
    const char *dot = strrchr(name, '.');
    return arena_strndup(source->arena, name, dot > name ? (size_t)(dot - name) : strlen(name));
}

TraceStep open_net_step(const OpenNet *open, Transition transition)
{
    if (open->steps != nullptr)
        return open->steps[transition];
    const TransitionInfo *info = &open->inner->transitions[transition];
    return (TraceStep){.name = info->label, .line = net_origin(open->inner, info->origin)->line};
}

Net *open_net_flatten(const OpenNet *open)
{
    NetBuilder *builder = builder_copy(open->inner);
    Place *places = ARENA_NEW(open_net_arena(open), Place, open->channels.count);
    for (uint32_t c = 0; c < open->channels.count; c++) {
        const Channel *channel = &open->channels.items[c];
        if (channel->kind == CHANNEL_SYNCHRONOUS)
            continue;
        const Origin origin = {"message", channel->name, channel->line, NO_NODE};
        places[c] = builder_add_place(builder, (PlaceInfo){
                                                   .id = channel->name,
                                                   .origin = builder_add_origin(builder, origin),
                                                   .tokens = channel->tokens,
                                               });
    }
    for (Transition t = 0; t < open->uses.count; t++) {
        FOR_EACH (use, open->uses.items[t]) {
            const ChannelKind kind = open->channels.items[use.node].kind;
            if (kind == CHANNEL_INPUT)
                builder_add_input(builder, t, places[use.node], use.weight);
            else if (kind == CHANNEL_OUTPUT)
                builder_add_output(builder, t, places[use.node], use.weight);
        }
    }
    return builder_finish(builder);
}

char *owfn_word(Arena *arena, const char *text)
{
    /* Keywords are in capitals. */
    const bool is_plain = text[strspn(text, G_CSET_A_2_Z "_#")] != '\0';
    char *word = arena_printf(arena, "%s%s", text, is_plain ? "" : "_");
    for (char *c = word; *c != '\0'; c++) {
        if (g_ascii_iscntrl(*c) || strchr(" ,;:(){}=<>", *c) != nullptr)
            *c = '_';
    }
    return word;
}
