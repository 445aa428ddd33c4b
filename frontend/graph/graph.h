/* The workflow graph: one model for BPMN, UML activities and JWT. A reader says what each element
 * does with tokens; nothing after the readers asks which notation it came from. */
#pragma once

#include "support/finding.h"

typedef uint32_t NodeId;
typedef uint32_t EdgeId;
constexpr uint32_t NO_ELEMENT = UINT32_MAX;

typedef enum { NOTATION_BPMN, NOTATION_UML, NOTATION_JWT } Notation;

typedef enum {
    NODE_PROCESS,    /* a pool, a process or an activity: the only kind without a parent */
    NODE_SUBPROCESS, /* also a structured node; ends when no token is left inside */
    NODE_TASK,       /* a task or an action: a visible step */
    NODE_OBJECT,     /* a pin, parameter or buffer: a silent step that is never called dead */
    NODE_GATEWAY,    /* a decision, merge, fork or join */
    NODE_START,
    NODE_END, /* takes one token; with TRIGGER_TERMINATE, all that are in its parent */
    NODE_CATCH,
    NODE_THROW,
    NODE_BOUNDARY, /* an event or an exception handler on the node `attached` */
} NodeKind;

/* How a node takes tokens from its incoming edges, or gives them to its outgoing ones. */
typedef enum {
    LOGIC_ONE,   /* exactly one edge: a merge, a decision */
    LOGIC_ALL,   /* every edge: a join, a fork */
    LOGIC_SOME,  /* inclusive. A split takes every edge without a guard, and any of the others */
    LOGIC_EVENT, /* a split only: the edge to the event that comes first */
} Logic;

typedef enum {
    TRIGGER_NONE,
    TRIGGER_OUTSIDE, /* a timer, a condition, one of several: may come at any time */
    TRIGGER_MESSAGE,
    TRIGGER_SIGNAL,
    TRIGGER_ERROR,
    TRIGGER_ESCALATION,
    TRIGGER_CANCEL,
    TRIGGER_COMPENSATE,
    TRIGGER_LINK,
    TRIGGER_TERMINATE,
} Trigger;

typedef enum {
    EDGE_FLOW,    /* control or object flow, between two nodes of one parent */
    EDGE_MESSAGE, /* between pools; an end outside the model is NO_ELEMENT */
} EdgeKind;

typedef struct {
    float x, y;
} Point;

/* What nodes and edges have in common. */
typedef struct {
    const char *tag;  /* what the notation calls it: "userTask", "ForkNode" */
    const char *name; /* nullptr if it has none */
    const char *id;   /* nullptr if it has none */
    uint32_t line;
} Element;

typedef struct {
    EdgeId *items;
    uint32_t count;
} EdgeList;

typedef struct {
    NodeId *items;
    uint32_t count;
} NodeList;

typedef struct {
    Element element;
    NodeKind kind;
    Logic join, split;
    Trigger trigger;
    const char *code; /* which error, escalation, signal or link; nullptr catches any; a joinSpec */
    const char *calls; /* the id of the process that a task runs, or nullptr */
    NodeId parent;     /* comes before the node; NO_ELEMENT for a process */
    NodeId attached;   /* of a boundary event, and comes before it */

    bool may_start;    /* if no edge enters it, it starts with its parent and lacks nothing */
    bool may_end;      /* if no edge leaves it, its token ends there and it lacks nothing */
    bool starts_all;   /* of a parent: all its start nodes get a token, not one of them */
    bool interrupts;   /* of a boundary event, and of the start of an event subprocess */
    bool on_event;     /* an event subprocess: started by its start event, not by an edge */
    bool compensates;  /* runs only to undo something, outside the flow */
    bool repeats;      /* has a loop or multi-instance marker; an event: can come again */
    bool instantiates; /* a node without incoming edges whose message starts the process */
    bool overlaps;     /* its rounds are parallel instances */

    Point corner, size; /* in the file's diagram; the size is zero if it is not drawn */

    /* Set by graph_finish. */
    EdgeList in, out;            /* flows, in the order added */
    EdgeList received, sent;     /* messages */
    NodeList children, handlers; /* the nodes inside it; the boundary events on it */
    NodeList event_subprocesses; /* among the children */
} Node;

typedef struct {
    Element element;
    EdgeKind kind;
    NodeId source, target;
    const char *guard; /* nullptr if it has none */
    bool is_optional;  /* an inclusive split may leave it out, though it has no guard */
    bool is_default;   /* taken only if no guard of its source holds */
    struct {
        Point *items;
        uint32_t count;
    } waypoints;
} Edge;

/* Data that passes between two nodes without a token: it orders them, but nobody waits. */
typedef struct {
    NodeId source, target;
} Order;

/* One model: a process, or the pools that messages connect. Its text lives in `arena`. */
typedef struct {
    Arena *arena;
    Notation notation;
    const char *file;
    Element element;
    struct {
        Node *items;
        uint32_t count;
    } nodes;
    struct {
        Edge *items;
        uint32_t count;
    } edges;
    struct {
        Order *items;
        uint32_t count;
    } orders;
} Graph;

/* The models of one file. None, with an `unreadable` error among the findings, if it gives none. */
typedef struct {
    Graph **items;
    uint32_t count;
} Graphs;

/* The builder copies no text: it must be static or come from the arena. */
Graph *graph_begin(Arena *arena, Notation notation, const char *file, Element element);
NodeId graph_add_node(Graph *graph, Node node);
EdgeId graph_add_edge(Graph *graph, Edge edge);
/* Fills in the lists of each node, once all nodes and edges are there. */
void graph_finish(Graph *graph);

/* The node without the lists that graph_finish sets, to be added to another graph. */
Node node_unlinked(const Node *node, NodeId parent);

/* Valid until the next one is added. */
static inline Node *graph_node(const Graph *graph, NodeId node)
{
    return &graph->nodes.items[node];
}

static inline Edge *graph_edge(const Graph *graph, EdgeId edge)
{
    return &graph->edges.items[edge];
}

/* False for a message from or to the outside. */
static inline bool edge_is_inside(const Edge *edge)
{
    return edge->source != NO_ELEMENT && edge->target != NO_ELEMENT;
}

/* A name as people read it: blanks and line breaks run together. nullptr if nothing is left. */
const char *element_name(Arena *arena, const char *text);

/* The name, or else the id, or else `tag@line`. */
const char *element_label(Arena *arena, const Element *element);

/* For messages: `userTask 'Ship' (id Task_1, line 12)`. */
const char *element_describe(Arena *arena, const Element *element);
