/* Collects nodes and arcs in any order, and freezes them into a Net. */
#pragma once

#include "petri/net.h"

typedef struct NetBuilder NetBuilder;

NetBuilder *builder_new(const char *file, const char *name);
/* An empty net that shares the origins, the text and the final rule of another. */
NetBuilder *builder_derive(const Net *net);
/* The same with all its nodes and arcs, under their numbers. */
NetBuilder *builder_copy(const Net *net);

/* Both end the builder. Arcs between the same two nodes add up, to at most UINT32_MAX. */
Net *builder_finish(NetBuilder *builder);
void builder_discard(NetBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NetBuilder, builder_discard)

/* The builder copies no text: it must be static or come from this arena. */
Arena *builder_arena(NetBuilder *builder);

OriginId builder_add_origin(NetBuilder *builder, Origin origin);
Place builder_add_place(NetBuilder *builder, PlaceInfo info);
Transition builder_add_transition(NetBuilder *builder, TransitionInfo info);
void builder_add_input(NetBuilder *builder, Transition transition, Place place, uint32_t weight);
void builder_add_output(NetBuilder *builder, Transition transition, Place place, uint32_t weight);
/* With its arcs, to the places that `renamed` gives; NO_NODE there leaves an arc out. */
Transition builder_copy_transition(NetBuilder *builder, const Net *net, Transition transition,
                                   const Place *renamed);
void builder_set_final_rule(NetBuilder *builder, FinalRule rule);

uint32_t builder_place_count(const NetBuilder *builder);
uint32_t builder_transition_count(const NetBuilder *builder);

/* Valid until the next node is added. */
PlaceInfo *builder_place(NetBuilder *builder, Place place);
TransitionInfo *builder_transition(NetBuilder *builder, Transition transition);

/* Fills `by_place`, which has room for the arcs and a zeroed `start` of place_count + 2 entries. */
void adjacency_transpose(const Net *net, const Adjacency *by_transition, const Adjacency *by_place);
