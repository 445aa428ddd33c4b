/* The paper's match(): which nodes of LOW can stand for each node of HIGH. */
#pragma once

#include "analyze/contain/check_model.h"
#include "analyze/contain/names.h"

/* The nodes of HIGH that are alike, and so have the same matches. */
typedef struct {
    NodeList high, low; /* `low` is empty if they are missing */
    bool is_activity;
    NodeId other_guards; /* of a missing decision: one that lacks only a guard, or NO_ELEMENT */
} Demand;

typedef struct {
    Arena *arena;
    const CheckModel *high, *low;
    Neighbours successors; /* in HIGH */
    bool is_loose;
    Demand **demand_of; /* by node of HIGH; nullptr if it needs no match */
    struct {
        Demand **items;
        uint32_t count;
    } demands;
} Matching;

/* Loose: only activities need a match, and only by their folded name. */
Matching matching_find(const CheckModel *high, const CheckModel *low, bool is_loose,
                       const NameMap *map, Findings *findings);

/* Could this node of LOW be matched at all? */
bool matching_offers(const Matching *matching, const CheckNode *node);

/* The demand of a node of HIGH, if LOW meets it. */
static inline const Demand *matching_met(const Matching *matching, NodeId node)
{
    const Demand *demand = matching->demand_of[node];
    return demand != nullptr && demand->low.count > 0 ? demand : nullptr;
}
