/* The reachability graph, explored breadth first under the caller's control:
 *
 *     while (graph_next(graph))
 *         graph_expand(graph, graph->enabled);
 *
 * Expanding fewer transitions gives a reduced graph; stubborn.h chooses them. */
#pragma once

#include "analyze/search/search.h"
#include "analyze/search/store.h"

/* As many tokens as one likes. */
#define OMEGA UINT32_MAX

typedef enum {
    GRAPH_PLAIN, /* the only kind that keeps no edges */
    GRAPH_WITH_EDGES,
    /* Karp and Miller's coverability graph: a place that can be pumped holds OMEGA, and the graph
     * is finite. Once `pump` is set, paths are no longer runs. */
    GRAPH_COVERING,
} GraphKind;

typedef struct {
    const Transition *items;
    uint32_t count;
} Transitions;

typedef struct {
    State parent;
    Transition via;
    uint32_t depth;
    uint32_t edges_end; /* once expanded: its edges follow those of the state before it */
    uint32_t mark;      /* 0 at first; for stubborn.c to use */
} Node;

typedef struct {
    Transition via;
    State target;
} Edge;

typedef struct {
    const Net *net;
    Budget *budget;
    GraphKind kind;
    Arena *arena;
    Effects effects;
    Store store;
    GArray *nodes; /* of Node, for each state */
    GArray *edges; /* of Edge */
    uint64_t edge_count;
    Flaw pump;    /* the first proof that the net is unbounded */
    bool stopped; /* by a limit */

    /* The state in hand, unpacked. */
    State current;
    uint64_t hash;
    uint32_t *tokens;
    uint32_t *lacking;   /* for each transition, its inputs with too few tokens */
    Transitions enabled; /* in ascending order */

    /* Private. */
    uint64_t *enabled_bits;
    Transition *enabled_list;
    uint32_t short_places, surplus_places, surplus_sinks; /* against the final marking */
    Holding *changes, *growth;
    uint64_t *successor;
    int64_t pump_credit;
} Graph;

Graph *graph_new(const Net *net, GraphKind kind, Budget *budget);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

static inline Node *graph_node(const Graph *graph, State state)
{
    return &g_array_index(graph->nodes, Node, state);
}

/* Takes the next state in hand. False if there is none left, or if `stopped`. */
bool graph_next(Graph *graph);

/* Adds the successors by these enabled transitions. */
void graph_expand(Graph *graph, Transitions steps);

/* marking_is_final and marking_is_improper for the state in hand, in constant time. */
bool graph_at_final(const Graph *graph);
bool graph_at_improper(const Graph *graph);

/* A shortest path in the graph. */
Run *graph_run_to(const Graph *graph, State state);

/* The indices in `edges` of those that leave a state, up to and including `current`. */
typedef struct {
    uint32_t begin, end;
} EdgeRange;
EdgeRange graph_edges_of(const Graph *graph, State state);

/* For each state, whether the kept edges lead from it to one of `targets`, a GArray of State.
 * Free it with g_free. */
bool *graph_reaching(const Graph *graph, const GArray *targets);
