/* What the patterns of a workflow graph are written with.
 *
 * Some elements ask whether a place is empty: the end of a subprocess, an inclusive join, whatever
 * cancels. In a process with such an element each place is *watched*: a complement is marked while
 * it is empty. A step that finds a watched place full has a twin that records the clash, after
 * which the net cannot complete. Any other process is a free-choice net with a place for each edge.
 */
#pragma once

#include "frontend/graph/roles.h"
#include "patterns/graph/graph_net.h"
#include "patterns/places.h"
#include "petri/builder.h"

/* One transition, less the arcs to complements. */
typedef struct {
    const char *role;
    Sense sense;
    Places take, give;
    Places read, empty; /* must be marked, must be empty; and stay so */
} Move;

/* The places of a watched scope, or of a task during which events start paths. */
typedef struct {
    Place active;   /* in the parent: from its start until it is cleared */
    Place running;  /* until something ends it */
    Place stopping; /* while its tokens are cleared */
    Place stopped;
    Places tokens, armed; /* all that is cleared: its children's places; its handlers' flags */
    Places nested;        /* the `active` places of its children */
    Place to_finish;      /* made on first use: it stops because it is done */
    bool is_cut;          /* it can stop with tokens inside */
} Region;

/* The places of a node; NO_NODE where it has none. */
typedef struct {
    Places entries; /* a token on any of them starts it */
    Place ready;    /* where its join, or its parent's start, puts a token */
    Place done;     /* where the token goes when the node has happened */
    Place leaving;  /* before its split */
    Place busy;     /* of a task that boundary events interrupt */
    Place failed;   /* of a task whose error goes to a handler around it; made on first use */
    Place armed;    /* of a handler that waits for the outside */
    Place raised;   /* of a handler that does not interrupt: something was thrown for it */
    Place to_stop;  /* of a handler that interrupts: it is why its scope stops */
    Places owned;   /* all that hold its token */
    Places deciding, collecting; /* among those: the stages of an inclusive split and join */
    Region *region;
    NodeId catcher;
    bool is_thrown_at, is_left_out;
    bool is_watched, can_clash;
    bool ends_apart; /* of a process: each end has a sink of its own */
} Ports;

typedef struct {
    GraphNet *out;
    NetBuilder *net;
    Arena *arena; /* for the time of the translation */
    const Graph *graph;
    Semantics semantics;
    OriginId first_origin; /* that of node 0 */
    Ports *ports;          /* by node */
    Places *on_edge;       /* the place of a flow; the counter of a message flow */
    GArray *watches;       /* for each place of the net */
    Places complements;
    Place clashed;
    bool has_messages;
} Loom;

GArray *loom_watches_new();

Sense sense_of(SenseKind kind, NodeId node);

/* A place that is not watched, and not cleared. */
Place control_place(Loom *loom, NodeId node, const char *role);
/* A watched place that no step finds full. */
Place flag_place(Loom *loom, NodeId node, const char *role);
/* Places for a token in a node, and on a flow. */
Place node_place(Loom *loom, NodeId node, const char *role);
Place flow_place(Loom *loom, EdgeId flow);

Transition add_move(Loom *loom, Move move);
/* A silent step from one place to another. */
void add_pass(Loom *loom, NodeId node, const char *role, Place from, Place to);

Places places_plus(const Loom *loom, Places first, Places second);

static inline Place place_of_flow(const Loom *loom, EdgeId flow)
{
    return loom->on_edge[flow].items[0];
}

/* needs.c: fills in what the ports say about a node's context. */
void assess_needs(Loom *loom, Sinks sinks);
bool has_handler_that_spawns(const Graph *graph, const Node *activity);

/* gates.c */
bool flow_is_raced(const Graph *graph, EdgeId flow);
Places places_of_flows(const Loom *loom, EdgeList flows);
/* What a join or a split of the node means. */
Sense step_if_gateway(const Loom *loom, NodeId node);
void node_split_pattern(Loom *loom, NodeId id);
void node_join_pattern(Loom *loom, NodeId id);

/* inclusive_joins.c */
/* Is it an inclusive join with too many flows for the exact pattern? */
bool join_is_wide(const Node *node);
/* Once all places exist. */
void inclusive_join_patterns(Loom *loom, NodeList joins);

/* messages.c */
void counter_places(Loom *loom, EdgeId message);
/* The place from which the node sends its messages and then marks `then`. */
Place sending(Loom *loom, NodeId node, Place then);
/* The move, once for each way in which the node gets its message; as it is, if it needs none. */
void add_receiving(Loom *loom, NodeId id, Move move);
void drop_leftovers(Loom *loom, EdgeId message, Place closing);

/* regions.c */
void region_places(Loom *loom, NodeId id);
/* What a step gives to start the node's region, if it has one. */
Places region_opening(const Loom *loom, NodeId node);
/* Adds to a move that it stops the region, which then is done. */
Move finishing(Loom *loom, NodeId node, Move move);
/* Likewise for another reason, and makes that reason with what follows it. */
Move stopping_for(const Loom *loom, NodeId node, Place reason, Move move);
Place stop_reason(Loom *loom, NodeId node, NodeId cause, Places then);
/* Once all else is built. */
void region_pattern(Loom *loom, NodeId id);

/* events.c */
void handler_places(Loom *loom, NodeId id);
/* The step of an event that terminates or throws, from a token on `entry`. False if the event stops
 * nothing and calls no handler. */
bool throw_pattern(Loom *loom, NodeId id, Place entry);
/* Once all places exist. */
void handler_pattern(Loom *loom, NodeId id);
/* Do the paths from this boundary event stay apart from all others? */
bool side_path_is_closed(const Graph *graph, NodeId boundary);

/* nodes.c */
void node_places(Loom *loom, NodeId id);
void node_pattern(Loom *loom, NodeId id);
/* Does the activity send before it receives, rather than at its end? */
bool sends_first(const Graph *graph, const Node *node);
/* Does the net repeat this activity with a marker, rather than run it once? */
bool net_repeats(const Graph *graph, const Node *node, bool has_messages);
/* What a step gives to start a scope at one of its initial nodes, or with NO_ELEMENT at all. */
Places scope_opening(const Loom *loom, NodeId scope, NodeId initial);
