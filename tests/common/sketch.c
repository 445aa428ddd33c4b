#include "tests/common/sketch.h"

#include "petri/builder.h"

static Place place_named(NetBuilder *builder, GHashTable *places, const char *name, uint32_t line)
{
    const Place *known = g_hash_table_lookup(places, name);
    if (known != nullptr)
        return *known;
    char *id = arena_strdup(builder_arena(builder), name);
    const OriginId origin = builder_add_origin(builder, (Origin){"place", id, line, NO_NODE});
    const Place place = builder_add_place(
        builder, (PlaceInfo){.id = id, .origin = origin, .tokens = g_str_equal(id, "i")});
    g_hash_table_insert(places, id, g_memdup2(&place, sizeof place));
    return place;
}

static void add_transition(NetBuilder *builder, GHashTable *places, char *text, uint32_t line)
{
    char *colon = strchr(text, ':');
    g_autofree char *name =
        colon == nullptr ? nullptr : g_strstrip(g_strndup(text, (gsize)(colon - text)));
    Arena *arena = builder_arena(builder);
    TransitionInfo info = {.label = arena_strdup(arena, name)};
    info.id = name == nullptr ? arena_printf(arena, "t%u", line) : info.label;
    info.origin = builder_add_origin(builder, (Origin){"transition", info.id, line, NO_NODE});
    const Transition transition = builder_add_transition(builder, info);

    g_auto(GStrv) words = g_strsplit(colon == nullptr ? text : colon + 1, " ", -1);
    bool gives = false;
    for (char **word = words; *word != nullptr; word++) {
        if (g_str_equal(*word, "->"))
            gives = true;
        else if (**word != '\0')
            (gives ? builder_add_output : builder_add_input)(
                builder, transition, place_named(builder, places, *word, line), 1);
    }
}

Net *net_sketch(const char *text)
{
    NetBuilder *builder = builder_new("sketch", "sketch");
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free);
    uint32_t line = 1;
    for (const char *start = text, *end = text;; end++) {
        if (*end != ';' && *end != '\0')
            continue;
        g_autofree char *row = g_strndup(start, (gsize)(end - start));
        add_transition(builder, places, row, line++);
        if (*end == '\0')
            break;
        start = end + 1;
    }
    Net *net = builder_finish(builder);
    uint32_t sinks = 0;
    for (Place p = 0; p < net->place_count; p++) {
        net->places[p].final_tokens = arcs_count(net_consumers(net, p)) == 0;
        sinks += net->places[p].final_tokens;
    }
    net->final_rule = sinks > 1 ? FINAL_SINKS : FINAL_EXACT;
    return net;
}
