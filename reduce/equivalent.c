/* Fusion of equivalent places (Berthelot): if a token can do exactly the same on two places, they
 * become one. The markings of the two nets simulate each other step by step, which preserves
 * completion and proper completion. It hides which consumers were dead. */
#include "reduce/rules.h"

enum {
    FEW = 16,          /* consumers of a place, and arcs on one side of each */
    MOST_MEMBERS = 64, /* places of the unreduced net that one place stands for */
};

typedef struct {
    Node place, other;
} Pair;

static bool is_candidate(const Draft *draft, Node place)
{
    const DraftNode *node = &draft->nodes[place];
    return node->heavy == 0 && node->degree[OUT] > 0 && node->degree[OUT] <= FEW &&
           draft->net->places[place].final_tokens == 0;
}

static bool has_arc(const Draft *draft, Node transition, Side side, Node place)
{
    return draft_find(draft, transition, side, place) != NO_NODE;
}

/* Have the two transitions the same arcs, if the places of the pair count as one? */
static bool do_the_same(const Draft *draft, Pair pair, Node transition, Node counterpart)
{
    for (Side side = IN; side <= OUT; side++) {
        const uint32_t degree = draft->nodes[transition].degree[side];
        if (degree > FEW || degree != draft->nodes[counterpart].degree[side])
            return false;
        FOR_DRAFT_ARCS (arc, draft, transition, side) {
            const Node place = draft_across(draft, arc, side);
            if (place == pair.place || place == pair.other
                    ? !has_arc(draft, counterpart, side, pair.place) &&
                          !has_arc(draft, counterpart, side, pair.other)
                    : draft_weight(draft, counterpart, side, place) != draft->arcs[arc].weight)
                return false;
        }
    }
    return true;
}

/* The consumer of the other place that does what this consumer of the place does, or NO_NODE. */
static Node counterpart_of(const Draft *draft, Pair pair, Node transition)
{
    FOR_DRAFT_ARCS (arc, draft, pair.other, OUT) {
        if (do_the_same(draft, pair, transition, draft_across(draft, arc, OUT)))
            return draft_across(draft, arc, OUT);
    }
    return NO_NODE;
}

static bool all_have_counterparts(const Draft *draft, Pair pair)
{
    FOR_DRAFT_ARCS (arc, draft, pair.place, OUT) {
        if (counterpart_of(draft, pair, draft_across(draft, arc, OUT)) == NO_NODE)
            return false;
    }
    return true;
}

static bool share_a_neighbour(const Draft *draft, Pair pair, Side side)
{
    FOR_DRAFT_ARCS (arc, draft, pair.other, side) {
        if (draft_find(draft, pair.place, side, draft_across(draft, arc, side)) != NO_NODE)
            return true;
    }
    return false;
}

static bool are_equivalent(Reducer *reducer, Pair pair)
{
    const Draft *draft = &reducer->draft;
    const DraftNode *place = &draft->nodes[pair.place], *other = &draft->nodes[pair.other];
    if (pair.other == pair.place || !is_candidate(draft, pair.other) ||
        place->degree[OUT] != other->degree[OUT] || draft->net->places[pair.other].tokens > 0 ||
        place->members + other->members > MOST_MEMBERS || share_a_neighbour(draft, pair, OUT))
        return false;
    reducer->fusion_effort -= place->degree[OUT];
    if (!all_have_counterparts(draft, pair) ||
        !all_have_counterparts(draft, (Pair){pair.other, pair.place}))
        return false;
    reducer->fusion_effort -= other->degree[IN];
    return !share_a_neighbour(draft, pair, IN);
}

/* The input of a consumer, other than the place, that has the fewest consumers; or NO_NODE. */
static Node quietest_companion(const Draft *draft, Node place)
{
    const Node transition = draft_first(draft, place, OUT);
    Node best = NO_NODE;
    uint32_t fewest = FEW + 1;
    if (draft->nodes[transition].degree[IN] > FEW)
        return NO_NODE;
    FOR_DRAFT_ARCS (arc, draft, transition, IN) {
        const Node input = draft_across(draft, arc, IN);
        if (input != place && draft->nodes[input].degree[OUT] < fewest) {
            fewest = draft->nodes[input].degree[OUT];
            best = input;
        }
    }
    return best;
}

/* An equivalent place has a consumer that shares its other inputs with a consumer of this one. */
static Node find_equivalent(Reducer *reducer, Node place)
{
    const Draft *draft = &reducer->draft;
    const Node companion = quietest_companion(draft, place);
    if (companion == NO_NODE)
        return NO_NODE;
    const DraftNode *consumer = &draft->nodes[draft_first(draft, place, OUT)];
    const uint32_t shared_hash = consumer->hash[IN] - draft_arc_hash(place, 1);
    FOR_DRAFT_ARCS (arc, draft, companion, OUT) {
        const Node rival = draft_across(draft, arc, OUT);
        if (draft->nodes[rival].degree[IN] != consumer->degree[IN])
            continue;
        FOR_DRAFT_ARCS (input, draft, rival, IN) {
            const Node other = draft_across(draft, input, IN);
            if (draft->nodes[rival].hash[IN] - draft_arc_hash(other, 1) == shared_hash &&
                are_equivalent(reducer, (Pair){place, other}))
                return other;
        }
    }
    return NO_NODE;
}

static void fuse_places(Reducer *reducer, Pair pair)
{
    Draft *draft = &reducer->draft;
    Recipes *recipes = &reducer->history->recipes;
    const PlaceSet members = draft_members(draft, pair.place);
    FOR_DRAFT_ARCS (arc, draft, pair.place, OUT) {
        const Node consumer = draft_across(draft, arc, OUT);
        const Recipe otherwise = draft->nodes[counterpart_of(draft, pair, consumer)].recipe;
        draft->nodes[consumer].recipe =
            recipe_either(recipes, members, draft->nodes[consumer].recipe, otherwise);
    }
    while (draft->nodes[pair.other].degree[OUT] > 0)
        draft_remove(draft, draft_first(draft, pair.other, OUT));
    FOR_DRAFT_ARCS (arc, draft, pair.other, IN)
        draft_link(draft, pair.place, IN, draft_across(draft, arc, IN), 1);
    place_set_extend(recipes, members, pair.other);
    draft->nodes[pair.place].members += draft->nodes[pair.other].members;
    draft_remove(draft, pair.other);
}

bool try_fuse_equivalent(Reducer *reducer, Node place)
{
    if (reducer->goal != GOAL_COMPLETION || reducer->fusion_effort < 0 ||
        !is_candidate(&reducer->draft, place))
        return false;
    const Node other = find_equivalent(reducer, place);
    if (other == NO_NODE)
        return false;
    fuse_places(reducer, (Pair){place, other});
    return true;
}
