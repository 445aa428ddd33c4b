/* An operating guideline (Lohmann, Massuthe and Wolf): the most permissive partner, with a formula
 * at each node that says which of its moves a partner cannot do without. */
#pragma once

#include "analyze/open/terms.h"
#include "analyze/tuples.h"

/* In place of a node: after this move no partner can complete. */
constexpr uint32_t FORBIDDEN = NO_NODE;
/* In place of a node: the service never offers this, so a partner may be ready for it or not. */
constexpr uint32_t UNREACHED = NO_NODE - 1;

/* What the partner does: it sends an input of the service, receives an output, or meets it. */
typedef struct {
    Letter letter;
    uint32_t target;
} Turn;

typedef struct {
    const Turn *items;
    uint32_t count;
} Turns;

typedef struct {
    uint32_t first_turn, turn_count; /* by ascending letter */
    uint32_t formula;
    bool final; /* the service may have ended here */
    bool good;  /* a partner can go on from here */
} GuidelineNode;

/* A formula is a tuple of clauses, and a clause a tuple of letters, one for each way in which the
 * service may be waiting. Sending anything satisfies every clause, so none lists the inputs. The
 * letter after the last one stands for having ended. */
typedef struct {
    Alphabet alphabet;
    GArray *nodes; /* of GuidelineNode; a partner starts at the first */
    GArray *turns; /* of Turn */
    Tuples formulas, clauses;
} Guideline;

Guideline *guideline_new(Alphabet alphabet);
void guideline_free(Guideline *guideline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guideline, guideline_free)

static inline GuidelineNode *guideline_node(const Guideline *guideline, uint32_t node)
{
    return &g_array_index(guideline->nodes, GuidelineNode, node);
}

static inline Turns guideline_turns(const Guideline *guideline, uint32_t node)
{
    const GuidelineNode *info = guideline_node(guideline, node);
    if (info->turn_count == 0)
        return (Turns){};
    return (Turns){&g_array_index(guideline->turns, Turn, info->first_turn), info->turn_count};
}

static inline bool guideline_sends(const Guideline *guideline, Letter letter)
{
    return guideline->alphabet.items[letter].kind == CHANNEL_INPUT;
}

/* A good node, FORBIDDEN or UNREACHED. */
uint32_t guideline_follow(const Guideline *guideline, uint32_t node, Letter letter);

/* The first clause at the node for which `offers` is false of every letter, or NO_NODE. */
typedef bool Offer(const void *context, Letter letter);
uint32_t guideline_unmet_clause(const Guideline *guideline, uint32_t node, Offer *offers,
                                const void *context);

/* Keeps the good nodes that a partner can reach: none, if the first is not good. */
void guideline_trim(Guideline *guideline);

/* The turns that are not forbidden. */
uint32_t guideline_edge_count(const Guideline *guideline);

/* An open net with the opposite of each channel, which still lacks the builder's net and an ending.
 */
OpenNet *partner_begin(NetBuilder *builder, const OpenNet *service);

/* The partner that takes every turn of a trimmed guideline, as a state machine. */
OpenNet *guideline_partner(const Guideline *guideline, const OpenNet *service);
