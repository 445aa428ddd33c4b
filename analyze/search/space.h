/* The reachability graph, explored breadth first under the caller's control:
 *
 *     while (space_next(space))
 *         space_expand(space, space->enabled);
 *
 * Expanding fewer transitions gives a reduced graph; stubborn.h chooses them. */
#pragma once

#include "analyze/search/search.h"
#include "analyze/search/store.h"

/* As many tokens as one likes. */
constexpr uint32_t OMEGA = UINT32_MAX;

typedef enum {
    SPACE_PLAIN, /* the only kind that keeps no edges */
    SPACE_WITH_EDGES,
    /* A place with more than CROWD consumers is looked at only for transitions that lack nothing
     * else. So `lacking` leaves it out, and stubborn.h does not apply. */
    SPACE_CROWDED,
    /* Karp and Miller's coverability graph: a place that can be pumped holds OMEGA, and the graph
     * is finite. Once `pump` is set, paths are no longer runs. */
    SPACE_COVERING,
} SpaceKind;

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
    SpaceKind kind;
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
} Space;

Space *space_new(const Net *net, SpaceKind kind, Budget *budget);
void space_free(Space *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Space, space_free)

static inline Node *space_node(const Space *space, State state)
{
    return &g_array_index(space->nodes, Node, state);
}

/* Takes the next state in hand. False if there is none left, or if `stopped`. */
bool space_next(Space *space);

/* Adds the successors by these enabled transitions. */
void space_expand(Space *space, Transitions steps);

/* marking_is_final and marking_is_improper for the state in hand, in constant time. */
bool space_at_final(const Space *space);
bool space_at_improper(const Space *space);

/* A shortest path in the graph. */
Run *space_run_to(const Space *space, State state);

/* The indices in `edges` of those that leave a state, up to and including `current`. */
typedef struct {
    uint32_t begin, end;
} EdgeRange;
EdgeRange space_edges_of(const Space *space, State state);

/* For each state, whether the kept edges lead from it to one of `targets`, a GArray of State.
 * Free it with g_free. */
bool *space_reaching(const Space *space, const GArray *targets);
