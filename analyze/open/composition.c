#include "analyze/open/composition.h"

#include "petri/write/ids.h"

typedef struct {
    OriginId first_origin;
    NodeIds ids;
    uint32_t *outside; /* for each channel that is left to the outside, that of the whole */
} Placement;

typedef struct {
    Composition *whole;
    const Member *members;
    NetBuilder *builder;
    Arena *arena;
    Placement *placements;
    Symbols channel_names;
} Composer;

static const char *qualified(Composer *c, uint32_t member, const char *name)
{
    return arena_printf(c->arena, "%s.%s", c->members[member].name, name);
}

/* An open channel keeps its name, by which a further partner finds it, unless that is taken. */
static void add_channels(Composer *c, uint32_t m)
{
    const Member *member = &c->members[m];
    OpenNet *whole = c->whole->open;
    const uint32_t first_port = whole->ports.count;
    FOR_EACH (port, member->open->ports)
        ARENA_PUSH(c->arena, whole->ports,
                   ((Port){.name = port.name[0] == '\0' ? "" : qualified(c, m, port.name)}));
    c->placements[m].outside = ARENA_NEW(c->arena, uint32_t, member->open->channels.count);
    for (uint32_t i = 0; i < member->open->channels.count; i++) {
        Channel channel = member->open->channels.items[i];
        if (member->letters[i] != NO_NODE) {
            Wire *wire = &c->whole->wires[member->letters[i]];
            if (wire->channel == nullptr || channel.kind == CHANNEL_OUTPUT)
                *wire = (Wire){member, &member->open->channels.items[i], NO_NODE};
            continue;
        }
        while (symbols_value(&c->channel_names, slice_of(channel.name)) != NO_NODE)
            channel.name = owfn_word(c->arena, qualified(c, m, channel.name));
        symbols_enter(&c->channel_names, slice_of(channel.name))->value = 0;
        channel.port += first_port;
        c->placements[m].outside[i] = whole->channels.count;
        ARENA_PUSH(c->arena, whole->channels, channel);
    }
}

/* Each member's origins lie in a scope of its name, which pictures draw as a box. */
static void add_places(Composer *c, uint32_t m)
{
    const Net *net = c->members[m].open->inner;
    Placement *placement = &c->placements[m];
    const OriginId box =
        builder_add_origin(c->builder, (Origin){"scope", c->members[m].name, 0, NO_NODE});
    placement->first_origin = box + 1;
    placement->ids = node_ids_new(net);
    for (OriginId id = 0; id < net->source->origins->len; id++) {
        Origin origin = *net_origin(net, id);
        origin.parent = origin.parent == NO_NODE ? box : origin.parent + placement->first_origin;
        builder_add_origin(c->builder, origin);
    }
    for (Place p = 0; p < net->place_count; p++) {
        const PlaceInfo *info = &net->places[p];
        builder_add_place(c->builder,
                          (PlaceInfo){.id = qualified(c, m, placement->ids.places[p].start),
                                      .origin = info->origin + placement->first_origin,
                                      .tokens = info->tokens,
                                      .final_tokens = info->final_tokens});
    }
    c->whole->first_places[m + 1] = builder_place_count(c->builder);
}

static void add_wires(Composer *c)
{
    const Wiring *wiring = c->whole->wiring;
    for (Letter letter = 0; letter < wiring->wire_count; letter++) {
        Wire *wire = &c->whole->wires[letter];
        if (wire->channel->kind == CHANNEL_SYNCHRONOUS)
            continue;
        const char *id = qualified(c, (uint32_t)(wire->member - c->members), wire->channel->name);
        const OriginId origin =
            builder_add_origin(c->builder, (Origin){"message", id, wire->channel->line, NO_NODE});
        wire->place = builder_add_place(c->builder, (PlaceInfo){.id = id, .origin = origin});
    }
    FOR_EACH (member, wiring->members) {
        for (uint32_t i = 0; i < member.open->channels.count; i++) {
            const uint32_t tokens = member.open->channels.items[i].tokens;
            if (tokens > 0 && member.letters[i] != NO_NODE)
                builder_place(c->builder, c->whole->wires[member.letters[i]].place)->tokens +=
                    tokens;
        }
    }
}

static void add_arcs(Composer *c, Transition t, Share share)
{
    const Member *member = &c->members[share.member];
    const Place first = c->whole->first_places[share.member];
    FOR_ARCS (arc, net_inputs(member->open->inner, share.transition))
        builder_add_input(c->builder, t, first + arc->node, arc->weight);
    FOR_ARCS (arc, net_outputs(member->open->inner, share.transition))
        builder_add_output(c->builder, t, first + arc->node, arc->weight);
    FOR_EACH (use, member->open->uses.items[share.transition]) {
        const Letter letter = member->letters[use.node];
        const ChannelKind kind = member->open->channels.items[use.node].kind;
        if (letter == NO_NODE)
            ARENA_PUSH(c->arena, c->whole->open->uses.items[t],
                       ((Arc){c->placements[share.member].outside[use.node], use.weight}));
        else if (kind == CHANNEL_INPUT)
            builder_add_input(c->builder, t, c->whole->wires[letter].place, use.weight);
        else if (kind == CHANNEL_OUTPUT)
            builder_add_output(c->builder, t, c->whole->wires[letter].place, use.weight);
    }
}

static void add_transition(Composer *c, Share own, Share other)
{
    const Placement *placement = &c->placements[own.member];
    TransitionInfo info = c->members[own.member].open->inner->transitions[own.transition];
    info.id = qualified(c, own.member, placement->ids.transitions[own.transition].start);
    info.origin += placement->first_origin;
    const Transition t = builder_add_transition(c->builder, info);
    ARENA_PUSH(c->arena, c->whole->open->uses, (Uses){});
    ARENA_PUSH(c->arena, c->whole->shares, own);
    ARENA_PUSH(c->arena, c->whole->shares, other);
    add_arcs(c, t, own);
    if (other.member != NO_NODE)
        add_arcs(c, t, other);
}

static Letter label_of(const Member *member, Transition t)
{
    FOR_EACH (use, member->open->uses.items[t]) {
        if (member->open->channels.items[use.node].kind == CHANNEL_SYNCHRONOUS)
            return member->letters[use.node];
    }
    return NO_NODE;
}

static void add_transitions(Composer *c)
{
    const Wiring *wiring = c->whole->wiring;
    struct {
        Share *items;
        uint32_t count;
    } *labelled = arena_alloc(c->arena, wiring->wire_count * sizeof *labelled);
    for (Share own = {}; own.member < wiring->members.count; own.member++) {
        const Member *member = &c->members[own.member];
        for (own.transition = 0; own.transition < member->open->uses.count; own.transition++) {
            const Letter label = label_of(member, own.transition);
            if (label == NO_NODE) {
                add_transition(c, own, (Share){NO_NODE, 0});
                continue;
            }
            for (uint32_t i = 0;
                 i < labelled[label].count && labelled[label].items[i].member != own.member; i++)
                add_transition(c, labelled[label].items[i], own);
            ARENA_PUSH(c->arena, labelled[label], own);
        }
    }
}

static Ending *joint_ending(Composer *c)
{
    const Composition *whole = c->whole;
    const uint32_t count = whole->wiring->members.count;
    Ending *all = ending_new(c->arena, ENDING_ALL);
    for (Place p = whole->first_places[count]; p < builder_place_count(c->builder); p++)
        ending_add(c->arena, all, ending_between(c->arena, p, 0, 0));
    for (uint32_t m = 0; m < count; m++)
        ending_add(c->arena, all,
                   ending_shift(c->arena, c->members[m].open->ending, whole->first_places[m]));
    return all;
}

Composition *composition_new(const Wiring *wiring)
{
    const uint32_t count = wiring->members.count;
    Composer c = {.members = wiring->members.items, .channel_names = symbols_new(0)};
    c.builder = builder_new(member_file(c.members), "composition");
    c.arena = builder_arena(c.builder);
    c.placements = ARENA_NEW(c.arena, Placement, count);
    c.whole = g_new(Composition, 1);
    *c.whole = (Composition){wiring, g_new0(OpenNet, 1), ARENA_NEW(c.arena, Place, count + 1),
                             .wires = ARENA_NEW(c.arena, Wire, wiring->wire_count)};
    for (uint32_t m = 0; m < count; m++) {
        add_places(&c, m);
        add_channels(&c, m);
    }
    add_wires(&c);
    add_transitions(&c);
    c.whole->open->ending = joint_ending(&c);
    c.whole->open->inner = builder_finish(c.builder);
    for (uint32_t m = 0; m < count; m++)
        node_ids_clear(&c.placements[m].ids);
    symbols_clear(&c.channel_names);
    return c.whole;
}

void composition_free(Composition *composition)
{
    open_net_free(composition->open);
    g_free(composition);
}
