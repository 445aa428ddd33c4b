/* A place/transition net, frozen. petri/builder.h makes one. */
#pragma once

#include "support/arena.h"

#include <stdint.h>

typedef uint32_t Place;
typedef uint32_t Transition;
typedef uint32_t OriginId;
constexpr uint32_t NO_NODE = UINT32_MAX;

/* The element of the input that a node stands for. */
typedef struct {
    const char *kind; /* "invoke", "scope", "transition" */
    const char *name; /* the user's text, or nullptr */
    uint32_t line;
    OriginId parent; /* the element around it, or NO_NODE */
} Origin;

/* What a compiler claims about a place. An analysis may use a claim once it has checked it. */
typedef enum {
    CLAIM_NONE,
    CLAIM_COLOUR,  /* the places of the group are one token's colours, like a link's two values */
    CLAIM_VALUE,   /* exactly one place of the group is marked between the first and last step */
    CLAIM_CHANGED, /* marked whenever a value other than the group's leader is */
} Claim;

typedef struct {
    const char *id;   /* as the input file has it; nullptr in a compiled net */
    const char *role; /* in a compiled net, its part in the origin's pattern: "ready" */
    OriginId origin;
    uint32_t tokens;
    uint32_t final_tokens;
    Claim claim;
    Place leader; /* with a claim: the first place of its group */
} PlaceInfo;

/* What a compiler says that a transition is for. It may guide a search; no answer rests on it. */
typedef enum {
    HINT_NONE,
    HINT_RAISES,  /* a fault, an exit or a jump */
    HINT_REPEATS, /* one more round of a loop */
} Hint;

typedef struct {
    const char *id;
    const char *role;
    const char *label; /* the name of a visible step; nullptr for a silent one */
    OriginId origin;
    Hint hint;
} TransitionInfo;

/* Seen from a transition, `node` is a place, and the other way round. */
typedef struct {
    uint32_t node;
    uint32_t weight;
} Arc;

typedef struct {
    const Arc *begin, *end;
} Arcs;

/* The arcs of node n are arcs[start[n]] up to arcs[start[n + 1]]. */
typedef struct {
    uint32_t *start;
    Arc *arcs;
} Adjacency;

typedef enum {
    FINAL_EXACT, /* the marking that final_tokens gives */
    FINAL_SINKS, /* any marking that has no more than final_tokens on each place */
} FinalRule;

/* Text and origins, which a net shares with the nets derived from it. Counted by reference. */
typedef struct {
    Arena *arena;
    GArray *origins; /* of Origin */
    const char *file;
    const char *name;
} NetSource;

typedef struct {
    NetSource *source;
    uint32_t place_count, transition_count;
    PlaceInfo *places;
    TransitionInfo *transitions;
    /* A list names a node once. Inputs and outputs keep the order in which they were added. */
    Adjacency inputs, outputs, consumers, producers;
    FinalRule final_rule;
} Net;

void net_free(Net *net);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Net, net_free)

NetSource *net_source_new(const char *file, const char *name);
void net_source_release(NetSource *source);

#define FOR_ARCS(arc, list) \
    for (const Arc *arc = (list).begin, *arc##_end = (list).end; arc != arc##_end; arc++)

static inline uint32_t arcs_count(Arcs arcs)
{
    return (uint32_t)(arcs.end - arcs.begin);
}

/* 0 if no arc of the list has this node. */
static inline uint32_t arcs_weight(Arcs arcs, uint32_t node)
{
    FOR_ARCS (arc, arcs) {
        if (arc->node == node)
            return arc->weight;
    }
    return 0;
}

static inline Arcs adjacent(const Adjacency *lists, uint32_t node)
{
    return (Arcs){lists->arcs + lists->start[node], lists->arcs + lists->start[node + 1]};
}

static inline Arcs net_inputs(const Net *net, Transition transition)
{
    return adjacent(&net->inputs, transition);
}

static inline Arcs net_outputs(const Net *net, Transition transition)
{
    return adjacent(&net->outputs, transition);
}

static inline Arcs net_consumers(const Net *net, Place place)
{
    return adjacent(&net->consumers, place);
}

static inline Arcs net_producers(const Net *net, Place place)
{
    return adjacent(&net->producers, place);
}

static inline const Origin *net_origin(const Net *net, OriginId origin)
{
    return &g_array_index(net->source->origins, Origin, origin);
}
