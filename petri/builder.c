#include "petri/builder.h"

typedef struct {
    Transition transition;
    Arc arc;
} LooseArc;

/* GArray costs a call and a memcpy for each item, which doubles the time to build a large net. */
typedef struct {
    void *items;
    uint32_t count, room;
} Pile;

struct NetBuilder {
    NetSource *source;
    Pile places, transitions, inputs, outputs;
    FinalRule final_rule;
};

static inline void *pile_extend(Pile *pile, size_t item_size)
{
    if (pile->count == pile->room) {
        pile->room = MAX(64, 2 * pile->room);
        pile->items = g_realloc_n(pile->items, pile->room, item_size);
    }
    return (char *)pile->items + item_size * pile->count++;
}

#define PILE_ADD(pile, Type) (*(Type *)pile_extend(&(pile), sizeof(Type)))

NetBuilder *builder_new(const char *file, const char *name)
{
    NetBuilder *builder = g_new0(NetBuilder, 1);
    builder->source = net_source_new(file, name);
    return builder;
}

NetBuilder *builder_derive(const Net *net)
{
    NetBuilder *builder = g_new0(NetBuilder, 1);
    builder->source = g_atomic_rc_box_acquire(net->source);
    builder->final_rule = net->final_rule;
    return builder;
}

NetBuilder *builder_copy(const Net *net)
{
    NetBuilder *builder = builder_derive(net);
    for (Place p = 0; p < net->place_count; p++)
        builder_add_place(builder, net->places[p]);
    for (Transition t = 0; t < net->transition_count; t++) {
        builder_add_transition(builder, net->transitions[t]);
        FOR_ARCS (arc, net_inputs(net, t))
            builder_add_input(builder, t, arc->node, arc->weight);
        FOR_ARCS (arc, net_outputs(net, t))
            builder_add_output(builder, t, arc->node, arc->weight);
    }
    return builder;
}

void builder_discard(NetBuilder *builder)
{
    g_free(builder->places.items);
    g_free(builder->transitions.items);
    g_free(builder->inputs.items);
    g_free(builder->outputs.items);
    net_source_release(builder->source);
    g_free(builder);
}

Arena *builder_arena(NetBuilder *builder)
{
    return builder->source->arena;
}

OriginId builder_add_origin(NetBuilder *builder, Origin origin)
{
    return g_array_append_val(builder->source->origins, origin)->len - 1;
}

Place builder_add_place(NetBuilder *builder, PlaceInfo info)
{
    PILE_ADD(builder->places, PlaceInfo) = info;
    return builder->places.count - 1;
}

Transition builder_add_transition(NetBuilder *builder, TransitionInfo info)
{
    PILE_ADD(builder->transitions, TransitionInfo) = info;
    return builder->transitions.count - 1;
}

void builder_add_input(NetBuilder *builder, Transition transition, Place place, uint32_t weight)
{
    PILE_ADD(builder->inputs, LooseArc) = (LooseArc){transition, {place, weight}};
}

void builder_add_output(NetBuilder *builder, Transition transition, Place place, uint32_t weight)
{
    PILE_ADD(builder->outputs, LooseArc) = (LooseArc){transition, {place, weight}};
}

Transition builder_copy_transition(NetBuilder *builder, const Net *net, Transition transition,
                                   const Place *renamed)
{
    const Transition copy = builder_add_transition(builder, net->transitions[transition]);
    FOR_ARCS (arc, net_inputs(net, transition)) {
        if (renamed[arc->node] != NO_NODE)
            builder_add_input(builder, copy, renamed[arc->node], arc->weight);
    }
    FOR_ARCS (arc, net_outputs(net, transition)) {
        if (renamed[arc->node] != NO_NODE)
            builder_add_output(builder, copy, renamed[arc->node], arc->weight);
    }
    return copy;
}

void builder_set_final_rule(NetBuilder *builder, FinalRule rule)
{
    builder->final_rule = rule;
}

uint32_t builder_place_count(const NetBuilder *builder)
{
    return builder->places.count;
}

uint32_t builder_transition_count(const NetBuilder *builder)
{
    return builder->transitions.count;
}

PlaceInfo *builder_place(NetBuilder *builder, Place place)
{
    return (PlaceInfo *)builder->places.items + place;
}

TransitionInfo *builder_transition(NetBuilder *builder, Transition transition)
{
    return (TransitionInfo *)builder->transitions.items + transition;
}

/* The lists are filled by counting sort. With node n's count in start[n + 2], this makes
 * start[n + 1] its write position, which ends up as the start of node n + 1. */
static void accumulate(uint32_t *start, uint32_t node_count)
{
    for (uint32_t n = 2; n < node_count + 2; n++)
        start[n] += start[n - 1];
}

static Adjacency new_adjacency(uint32_t node_count, uint32_t arc_count)
{
    return (Adjacency){g_new0(uint32_t, (size_t)node_count + 2),
                       g_new0(Arc, (size_t)arc_count + 1)};
}

static void merge_repeated_arcs(Adjacency *lists, const Net *net)
{
    g_autofree uint32_t *after_last = g_new0(uint32_t, net->place_count + 1);
    uint32_t kept = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        const Arcs arcs = adjacent(lists, t);
        lists->start[t] = kept;
        FOR_ARCS (arc, arcs) {
            if (after_last[arc->node] > lists->start[t]) {
                uint32_t *weight = &lists->arcs[after_last[arc->node] - 1].weight;
                *weight += MIN(arc->weight, UINT32_MAX - *weight);
            } else {
                lists->arcs[kept++] = *arc;
                after_last[arc->node] = kept;
            }
        }
    }
    lists->start[net->transition_count] = kept;
}

static Adjacency group_by_transition(const Pile *pile, const Net *net)
{
    const LooseArc *loose = pile->items;
    Adjacency lists = new_adjacency(net->transition_count, pile->count);
    for (uint32_t i = 0; i < pile->count; i++)
        lists.start[loose[i].transition + 2]++;
    accumulate(lists.start, net->transition_count);
    for (uint32_t i = 0; i < pile->count; i++)
        lists.arcs[lists.start[loose[i].transition + 1]++] = loose[i].arc;
    merge_repeated_arcs(&lists, net);
    return lists;
}

void adjacency_transpose(const Net *net, const Adjacency *by_transition, const Adjacency *by_place)
{
    for (uint32_t i = 0; i < by_transition->start[net->transition_count]; i++)
        by_place->start[by_transition->arcs[i].node + 2]++;
    accumulate(by_place->start, net->place_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, adjacent(by_transition, t))
            by_place->arcs[by_place->start[arc->node + 1]++] = (Arc){t, arc->weight};
    }
}

static Adjacency group_by_place(const Adjacency *by_transition, const Net *net)
{
    const Adjacency lists =
        new_adjacency(net->place_count, by_transition->start[net->transition_count]);
    adjacency_transpose(net, by_transition, &lists);
    return lists;
}

Net *builder_finish(NetBuilder *builder)
{
    Net *net = g_new(Net, 1);
    *net = (Net){
        .source = g_atomic_rc_box_acquire(builder->source),
        .place_count = builder->places.count,
        .transition_count = builder->transitions.count,
        .places = g_steal_pointer(&builder->places.items),
        .transitions = g_steal_pointer(&builder->transitions.items),
        .final_rule = builder->final_rule,
    };
    const Adjacency inputs = group_by_transition(&builder->inputs, net);
    const Adjacency outputs = group_by_transition(&builder->outputs, net);
    builder_discard(builder);
    net->consumers = group_by_place(&inputs, net);
    net->producers = group_by_place(&outputs, net);
    net->inputs = inputs;
    net->outputs = outputs;
    return net;
}
