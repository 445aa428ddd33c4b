#include "tests/common/random_net.h"

#include "petri/builder.h"

enum { SOURCE, SINK, LARGEST_SIZE = 20 };

typedef struct {
    NetBuilder *builder;
    GRand *random;
    bool shared;
    Place lock, flag[2]; /* if shared */
} Maker;

static uint32_t below(Maker *maker, uint32_t bound)
{
    g_assert(bound > 0);
    return g_rand_int(maker->random) % bound;
}

static OriginId new_origin(Maker *maker, const char *kind, uint32_t number, const char **id)
{
    *id = arena_printf(builder_arena(maker->builder), "%c%u", kind[0], number);
    return builder_add_origin(maker->builder, (Origin){kind, *id, number + 1, NO_NODE});
}

static Place new_place(Maker *maker)
{
    PlaceInfo info = {};
    info.origin = new_origin(maker, "place", builder_place_count(maker->builder), &info.id);
    return builder_add_place(maker->builder, info);
}

static Transition new_transition(Maker *maker)
{
    TransitionInfo info = {};
    info.origin =
        new_origin(maker, "transition", builder_transition_count(maker->builder), &info.id);
    info.label = info.id;
    return builder_add_transition(maker->builder, info);
}

static Transition also(Maker *maker, Transition transition, Place from, Place to)
{
    if (from != NO_NODE)
        builder_add_input(maker->builder, transition, from, 1);
    if (to != NO_NODE)
        builder_add_output(maker->builder, transition, to, 1);
    return transition;
}

static Transition step(Maker *maker, Place from, Place to)
{
    return also(maker, new_transition(maker), from, to);
}

static void block(Maker *maker, Place from, Place to, uint32_t size);

static void shared_step(Maker *maker, Place from, Place to)
{
    const Place *flag = maker->flag;
    const uint32_t kind = below(maker, 8);
    if (kind < 4) {
        const uint32_t side = below(maker, 2);
        also(maker, step(maker, from, to), flag[side], flag[kind % 2]);
        if (below(maker, 8) != 0)
            also(maker, step(maker, from, to), flag[1 - side], flag[1 - side]);
    } else if (kind < 6) {
        const Place inside = new_place(maker);
        also(maker, step(maker, from, inside), maker->lock, NO_NODE);
        also(maker, step(maker, inside, to), NO_NODE, maker->lock);
    } else {
        const Place first = new_place(maker);
        const Place second = new_place(maker);
        const uint32_t weight = 2 + below(maker, 2);
        builder_add_output(maker->builder, step(maker, from, NO_NODE), first, weight);
        step(maker, first, second);
        builder_add_input(maker->builder, step(maker, NO_NODE, to), second, weight);
    }
}

static void parallel(Maker *maker, Place from, Place to, uint32_t left, uint32_t right)
{
    Place ends[4];
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        ends[i] = new_place(maker);
    also(maker, step(maker, from, ends[0]), NO_NODE, ends[1]);
    if (below(maker, 3) == 0) {
        const Place link = new_place(maker);
        const Place sent = new_place(maker);
        const Place received = new_place(maker);
        also(maker, step(maker, ends[0], sent), NO_NODE, link);
        also(maker, step(maker, ends[1], received), link, NO_NODE);
        ends[0] = sent;
        ends[1] = received;
    }
    block(maker, ends[0], ends[2], left);
    block(maker, ends[1], ends[3], right);
    also(maker, step(maker, ends[2], to), ends[3], NO_NODE);
}

/* A loop, or two alternatives with a bridge between them. */
static void detour(Maker *maker, Place from, Place to, uint32_t left, uint32_t right)
{
    const Place first = new_place(maker);
    const Place second = new_place(maker);
    step(maker, from, first);
    block(maker, first, second, left);
    if (below(maker, 2) == 0) {
        block(maker, second, first, right);
    } else {
        block(maker, from, second, right);
        step(maker, first, to);
    }
    step(maker, second, to);
}

static void block(Maker *maker, Place from, Place to, uint32_t size)
{
    if (size <= 1) {
        if (maker->shared && below(maker, 2) == 0)
            shared_step(maker, from, to);
        else
            step(maker, from, to);
        return;
    }
    const uint32_t left = 1 + below(maker, size - 1);
    const uint32_t right = size - left;
    const uint32_t kind = below(maker, 7);
    if (kind < 2) {
        const Place middle = new_place(maker);
        block(maker, from, middle, left);
        block(maker, middle, to, right);
    } else if (kind < 3) {
        block(maker, from, to, left);
        block(maker, from, to, right);
    } else if (kind < 6) {
        parallel(maker, from, to, left, right - 1);
    } else {
        detour(maker, from, to, left - 1, right - 1);
    }
}

static Place inner_place(Maker *maker)
{
    return SINK + 1 + below(maker, builder_place_count(maker->builder) - SINK - 1);
}

static Transition any_transition(Maker *maker)
{
    return below(maker, builder_transition_count(maker->builder));
}

/* Each change keeps the net free-choice, and every node on a path from the source to a sink. */
static void disturb_freely(Maker *maker)
{
    const Transition transition = any_transition(maker);
    const Place target = inner_place(maker);
    const uint32_t kind = below(maker, 3);
    const Place added = new_place(maker);
    also(maker, transition, NO_NODE, added);
    if (kind == 0) {
        step(maker, added, target);
        return;
    }
    const Place other = new_place(maker);
    also(maker, any_transition(maker), NO_NODE, other);
    also(maker, step(maker, added, kind == 1 ? target : SINK), other, NO_NODE);
}

static void tangle(Maker *maker)
{
    const Transition transition = any_transition(maker);
    const Place first = inner_place(maker);
    const Place second = inner_place(maker);
    const uint32_t kind = below(maker, 6);
    if (kind < 2)
        step(maker, first, second);
    else if (kind == 2)
        also(maker, step(maker, first, second), inner_place(maker), NO_NODE);
    else
        also(maker, transition, kind == 3 ? NO_NODE : first, kind == 4 ? NO_NODE : first);
}

static void add_sink(Maker *maker)
{
    const Place from = inner_place(maker);
    const Place sink = new_place(maker);
    builder_place(maker->builder, sink)->final_tokens = 1;
    if (below(maker, 2) == 0)
        also(maker, any_transition(maker), NO_NODE, sink);
    else
        step(maker, from, sink);
    builder_set_final_rule(maker->builder, FINAL_SINKS);
}

static void workflow(Maker *maker, NetFamily family, uint32_t size)
{
    builder_place(maker->builder, new_place(maker))->tokens = 1;
    builder_place(maker->builder, new_place(maker))->final_tokens = 1;
    const Place first = new_place(maker);
    const Place last = new_place(maker);
    const Transition start = step(maker, SOURCE, first);
    const Transition end = step(maker, last, SINK);
    if (family == NET_SHARED) {
        maker->shared = true;
        maker->lock = new_place(maker);
        maker->flag[0] = new_place(maker);
        maker->flag[1] = new_place(maker);
        also(maker, also(maker, start, NO_NODE, maker->lock), NO_NODE, maker->flag[0]);
        also(maker, also(maker, end, maker->lock, NO_NODE), maker->flag[0], NO_NODE);
        also(maker, step(maker, last, last), maker->flag[1], maker->flag[0]);
        also(maker, step(maker, first, first), maker->flag[0], maker->flag[below(maker, 2)]);
        also(maker, step(maker, last, last), maker->flag[0], maker->flag[1]);
    }
    block(maker, first, last, size);
    for (uint32_t changes = 1 + below(maker, 2); changes > 0; changes--) {
        if (family == NET_FREE_CHOICE)
            disturb_freely(maker);
        else if (family == NET_TANGLED || (family == NET_SINKS && changes > 1))
            tangle(maker);
        else if (family == NET_SINKS)
            add_sink(maker);
    }
}

static void arbitrary(Maker *maker, uint32_t size)
{
    const uint32_t places = 2 + below(maker, size / 2 + 2);
    for (uint32_t i = 0; i < places; i++) {
        PlaceInfo *info = builder_place(maker->builder, new_place(maker));
        info->tokens = below(maker, 2) == 0 ? 0 : below(maker, 4);
        info->final_tokens = below(maker, 3) == 0 ? 1 + (below(maker, 4) == 0) : 0;
    }
    for (uint32_t i = 0; i <= size / 2; i++) {
        const Transition transition = new_transition(maker);
        const uint32_t inputs = below(maker, 30) == 0 ? 0 : 1 + below(maker, 3);
        const uint32_t outputs = below(maker, 4) == 0 ? below(maker, 4) : inputs;
        for (uint32_t arc = 0; arc < inputs; arc++)
            also(maker, transition, below(maker, places), NO_NODE);
        for (uint32_t arc = 0; arc < outputs; arc++)
            also(maker, transition, NO_NODE, below(maker, places));
    }
    builder_set_final_rule(maker->builder, below(maker, 3) == 0 ? FINAL_SINKS : FINAL_EXACT);
}

Net *random_net_of(NetFamily family, uint32_t size, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Maker maker = {.builder = builder_new("random.pnml", "random"), .random = random};
    if (family == NET_ARBITRARY)
        arbitrary(&maker, size);
    else
        workflow(&maker, family, size);
    return builder_finish(maker.builder);
}

static Net *one_of(uint32_t families, uint32_t seed)
{
    return random_net_of((NetFamily)(seed % families), 1 + seed / families % LARGEST_SIZE, seed);
}

Net *random_net(uint32_t seed)
{
    return one_of(NET_FAMILY_COUNT, seed);
}

Net *random_workflow_net(uint32_t seed)
{
    return one_of(NET_ARBITRARY, seed);
}
