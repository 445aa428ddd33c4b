/* The .owfn format of open nets. Channels keep their names, by which nets are joined. */
#include "petri/write/writers.h"
#include "support/digraph.h"

typedef struct {
    GString *out;
    const OpenNet *open;
    const NodeIds *ids;
    Slice *places; /* the ids, but none that a channel has */
    bool is_first; /* of the list that is being written */
} Writer;

static void begin_list(Writer *w, const char *opening)
{
    put(w->out, opening);
    w->is_first = true;
}

static void put_item(Writer *w, Slice name, uint32_t count)
{
    if (count == 0)
        return;
    put_between(w->out, w->is_first ? " " : ", ", name, count > 1 ? ": " : "");
    if (count > 1)
        put_number(w->out, count);
    w->is_first = false;
}

static Neighbours channels_by_port(Arena *arena, const OpenNet *open)
{
    DirectedEdge *members = ARENA_NEW(arena, DirectedEdge, open->channels.count);
    for (uint32_t c = 0; c < open->channels.count; c++)
        members[c] = (DirectedEdge){open->channels.items[c].port, c};
    return neighbours_of(arena, open->ports.count, members, open->channels.count, true);
}

static void put_channels(Writer *w, Neighbours channels, uint32_t port)
{
    static const char *const keywords[] = {"    INPUT", "    OUTPUT", "    SYNCHRONOUS"};
    for (ChannelKind kind = 0; kind < CHANNEL_KINDS; kind++) {
        w->is_first = true;
        FOR_NEIGHBOURS (c, channels, port) {
            const Channel *channel = &w->open->channels.items[c];
            if (channel->kind != kind)
                continue;
            put(w->out, w->is_first ? keywords[kind] : "");
            put_item(w, slice_of(channel->name), 1);
        }
        put(w->out, w->is_first ? "" : ";\n");
    }
}

/* The channels of no port come first, or they would join the port before them. */
static void put_interface(Writer *w, Arena *arena)
{
    const OpenNet *open = w->open;
    if (open->channels.count == 0)
        return;
    const Neighbours channels = channels_by_port(arena, open);
    put(w->out, "INTERFACE\n");
    for (uint32_t port = 0; port < open->ports.count; port++) {
        if (open->ports.items[port].name[0] == '\0')
            put_channels(w, channels, port);
    }
    for (uint32_t port = 0; port < open->ports.count; port++) {
        const char *name = open->ports.items[port].name;
        if (name[0] == '\0' || channels.first[port] == channels.first[port + 1])
            continue;
        put_between(w->out, "  PORT ", slice_of(owfn_word(arena, name)), "\n");
        put_channels(w, channels, port);
    }
    put(w->out, "\n");
}

static void put_comparison(Writer *w, const char *before, Place place, const char *sign, uint32_t n)
{
    put_between(w->out, before, w->places[place], sign);
    put_number(w->out, n);
}

static void put_between_counts(Writer *w, const Ending *between)
{
    if (between->low == between->high) {
        put_comparison(w, "", between->place, " = ", between->low);
        return;
    }
    put_comparison(w, "", between->place, " >= ", between->low);
    if (between->high != UINT32_MAX)
        put_comparison(w, " AND ", between->place, " <= ", between->high);
}

/* It stands last in the conjunction that names the places which it spares. */
static void put_only(Writer *w, const Ending *only)
{
    if (only->low == 0 && only->high == w->open->inner->place_count) {
        put(w->out, "ALL_OTHER_PLACES_EMPTY");
        return;
    }
    put(w->out, "TRUE");
    uint32_t next = 0;
    for (Place p = only->low; p < only->high; p++) {
        if (next < only->spared.count && only->spared.items[next] == p)
            next++;
        else
            put_comparison(w, " AND ", p, " = ", 0);
    }
}

static void put_ending(Writer *w, const Ending *ending)
{
    const uint32_t count = ending->operands.count;
    if (ending->kind == ENDING_BETWEEN) {
        put_between_counts(w, ending);
    } else if (ending->kind == ENDING_ONLY) {
        put_only(w, ending);
    } else if (count == 0) {
        put(w->out, ending->kind == ENDING_ALL ? "TRUE" : "FALSE");
    } else if (count == 1 && ending->kind != ENDING_NOT &&
               ending->operands.items[0]->kind != ENDING_ONLY) {
        put_ending(w, ending->operands.items[0]);
    } else {
        put(w->out, ending->kind == ENDING_NOT ? "NOT (" : "(");
        for (uint32_t i = 0; i < count; i++) {
            put(w->out, i == 0 ? "" : ending->kind == ENDING_ALL ? " AND " : "\n  OR ");
            put_ending(w, ending->operands.items[i]);
        }
        put(w->out, ")");
    }
}

static void put_arcs(Writer *w, const char *opening, Transition t, ChannelKind kind)
{
    const Net *net = w->open->inner;
    begin_list(w, opening);
    FOR_ARCS (arc, kind == CHANNEL_INPUT ? net_inputs(net, t) : net_outputs(net, t))
        put_item(w, w->places[arc->node], arc->weight);
    FOR_EACH (use, w->open->uses.items[t]) {
        const Channel *channel = &w->open->channels.items[use.node];
        put_item(w, slice_of(channel->name), channel->kind == kind ? use.weight : 0);
    }
    put(w->out, ";\n");
}

static void put_transition(Writer *w, Transition t)
{
    put_between(w->out, "\nTRANSITION ", w->ids->transitions[t], "\n");
    put_arcs(w, "  CONSUME", t, CHANNEL_INPUT);
    put_arcs(w, "  PRODUCE", t, CHANNEL_OUTPUT);
    FOR_EACH (use, w->open->uses.items[t]) {
        const Channel *channel = &w->open->channels.items[use.node];
        if (channel->kind == CHANNEL_SYNCHRONOUS)
            put_between(w->out, "  SYNCHRONIZE ", slice_of(channel->name), ";\n");
    }
}

static Slice *name_places(Arena *arena, const OpenNet *open, const NodeIds *ids)
{
    g_auto(Symbols) taken = symbols_new(open->channels.count);
    FOR_EACH (channel, open->channels)
        symbols_enter(&taken, slice_of(channel.name))->value = 0;
    Slice *names = ARENA_NEW(arena, Slice, open->inner->place_count);
    for (Place p = 0; p < open->inner->place_count; p++) {
        names[p] = ids->places[p];
        while (symbols_value(&taken, names[p]) != NO_NODE ||
               g_str_has_suffix(names[p].start, "_EMPTY"))
            names[p] = slice_of(arena_printf(arena, "%s-inner", names[p].start));
    }
    return names;
}

void write_open_net(GString *out, const OpenNet *open, const NodeIds *ids)
{
    g_autoptr(Arena) arena = arena_new();
    const Net *net = open->inner;
    Writer w = {.out = out, .open = open, .ids = ids, .places = name_places(arena, open, ids)};
    put_interface(&w, arena);
    put(out, "PLACE");
    for (Place p = 0; p < net->place_count; p++)
        put_between(out, p == 0 ? "\n  " : ",\n  ", w.places[p], "");
    begin_list(&w, ";\n\nINITIALMARKING");
    for (Place p = 0; p < net->place_count; p++)
        put_item(&w, w.places[p], net->places[p].tokens);
    FOR_EACH (channel, open->channels)
        put_item(&w, slice_of(channel.name), channel.tokens);
    put(out, ";\n\nFINALCONDITION\n  ");
    put_ending(&w, open->ending);
    put(out, ";\n");
    for (Transition t = 0; t < net->transition_count; t++)
        put_transition(&w, t);
}

void write_owfn(GString *out, const Net *net, const NodeIds *ids)
{
    g_autofree OpenNet *open = open_net_of((Net *)net);
    write_open_net(out, open, ids);
}
