/* From workflow graphs to a net. docs/graphs.md describes it. */
#pragma once

#include "frontend/context/semantics.h"
#include "frontend/graph/graph.h"
#include "petri/net.h"

typedef enum {
    SENSE_PLUMBING,
    SENSE_TOKEN,    /* a place: a token of the model, on `edge` or else in `node` */
    SENSE_STEP,     /* a transition: `node` happens, and takes `edge` if it chooses one */
    SENSE_CLASH,    /* a transition: a second token comes to where `node` and `edge` say */
    SENSE_LEFTOVER, /* a transition: all pools have ended, and a message is still on `edge` */
    SENSE_OVERFLOW, /* a transition: more messages are on `edge` than the net can count */
} SenseKind;

/* What a place or a transition means in its graph. */
typedef struct {
    SenseKind kind;
    NodeId node;
    EdgeId edge; /* or NO_ELEMENT */
} Sense;

typedef struct {
    Net *net;
    GArray *places, *transitions; /* of Sense */
    bool is_plain;                /* one pool whose net is free-choice and tests nothing for zero */
} GraphNet;

typedef enum {
    SINKS_ONE,
    SINKS_PER_END, /* where parallel paths reach several ends and that keeps the net plain */
} Sinks;

/* The net of several models runs one of them. */
GraphNet graph_net(const Graph *const *models, uint32_t count, Semantics semantics, Sinks sinks);
void graph_net_clear(GraphNet *compiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GraphNet, graph_net_clear)

static inline Sense sense_at(const GArray *senses, uint32_t index)
{
    return g_array_index(senses, Sense, index);
}

/* Names what the patterns approximate in this model. */
void graph_name_assumptions(const Graph *graph, Findings *findings);
