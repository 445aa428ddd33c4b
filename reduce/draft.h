/* A net that rules edit in constant time for each arc, with a worklist of the nodes that changed.
 * Nodes keep their numbers, which are those of petri/workflow.h. */
#pragma once

#include "reduce/recipe.h"

typedef uint32_t Node;
typedef enum { IN, OUT } Side;

static inline Side opposite(Side side)
{
    return side == IN ? OUT : IN;
}

/* An arc is in two lists: list IN of end[IN], which it enters, and list OUT of end[OUT]. */
typedef struct {
    Node end[2];
    uint32_t next[2], previous[2];
    uint32_t weight;
} DraftArc;

typedef struct {
    uint32_t first[2], degree[2];
    uint32_t hash[2]; /* of the neighbours and weights, in any order */
    uint32_t heavy;   /* arcs whose weight is not 1 */
    /* Of a place: its consumers that have other inputs. Of a transition: its inputs that have other
     * consumers. */
    uint32_t entangled;
    Recipe recipe;       /* of a transition */
    Transition identity; /* of a transition: whose name and origin it carries */
    uint32_t members;    /* of a place: the size of its PlaceSet */
    uint32_t watchers;   /* the first Watch on it, or NO_NODE */
    uint16_t queued;     /* a bit for each level of the worklist */
    bool kept;           /* a step whose runs must stay */
    bool removed;
} DraftNode;

/* Cheap edits go first, which keeps a long chain from being copied along step by step. An edit at
 * level n may cost 4^(n + 1). The last levels are for rules that look further around. */
enum { LEVEL_COMPARE = 12, LEVEL_SEARCH, LEVEL_COUNT };

typedef struct {
    Node *nodes;
    uint32_t count;
} NodeStack;

typedef struct {
    const Net *net;
    DraftNode *nodes;
    DraftArc *arcs;
    uint32_t arcs_used, arcs_room, free_arc;
    uint32_t arc_count;
    NodeStack work[LEVEL_COUNT];
    GArray *watches;
} Draft;

#define FOR_DRAFT_ARCS(arc, draft, node, side)                            \
    for (uint32_t arc = (draft)->nodes[node].first[side]; arc != NO_NODE; \
         arc = (draft)->arcs[arc].next[side])

void draft_init(Draft *draft, const Net *net);
void draft_clear(Draft *draft);

static inline bool draft_is_place(const Draft *draft, Node node)
{
    return node < draft->net->place_count;
}

/* The far end of an arc in a list of that side. */
static inline Node draft_across(const Draft *draft, uint32_t arc, Side side)
{
    return draft->arcs[arc].end[opposite(side)];
}

static inline Node draft_first(const Draft *draft, Node node, Side side)
{
    return draft_across(draft, draft->nodes[node].first[side], side);
}

static inline uint32_t draft_degree(const Draft *draft, Node node)
{
    return draft->nodes[node].degree[IN] + draft->nodes[node].degree[OUT];
}

static inline PlaceSet draft_members(const Draft *draft, Node place)
{
    return (PlaceSet){place, draft->nodes[place].members};
}

/* What an arc to this neighbour adds to a hash. */
static inline uint32_t draft_arc_hash(Node neighbour, uint32_t weight)
{
    const uint64_t mixed = (((uint64_t)weight << 32) | neighbour) * 0x9E3779B97F4A7C15U;
    return (uint32_t)(((mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U) >> 32);
}

/* The arc on that side of the node whose far end is the neighbour, or NO_NODE. Walks the shorter
 * of their lists. */
uint32_t draft_find(const Draft *draft, Node node, Side side, Node neighbour);
/* Its weight, or 0. */
uint32_t draft_weight(const Draft *draft, Node node, Side side, Node neighbour);
/* Has `whole` every arc of `part`, with the same weight? An arc to `except` is passed over. */
bool draft_includes(const Draft *draft, Node whole, Side whole_side, Node part, Side part_side,
                    Node except);

/* There must be no such arc yet. */
void draft_link(Draft *draft, Node node, Side side, Node neighbour, uint32_t weight);
void draft_unlink(Draft *draft, uint32_t arc);
void draft_remove(Draft *draft, Node node);

void draft_enqueue(Draft *draft, Node node, uint32_t level);
/* The next node of the lowest level that has one, or NO_NODE. */
Node draft_dequeue(Draft *draft, uint32_t *level);
/* Puts `watcher` on the search level when an arc of `node` next changes. */
void draft_watch(Draft *draft, Node node, Node watcher);
