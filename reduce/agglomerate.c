/* Agglomeration (Berthelot, "Checking properties of nets using transformations"): a place goes,
 * and each of its producers is fused with each of its consumers. Murata's fusions of series places
 * and of series transitions are special cases.
 *
 * Any run can be reordered so that a consumer follows its producer at once. That preserves
 * completion, proper completion and whether some transition is dead; and the runs of the kept
 * steps, as long as only other steps are moved. */
#include "reduce/rules.h"

/* A transition of at most this many arcs may be copied even if the net gains arcs by it. */
enum { SMALL_TRANSITION = 6 };

/* One transition next to the place is copied into all those on the other side. */
typedef struct {
    Node place, copied;
    Side targets;
    bool postpones; /* the producer waits for a consumer, rather than a consumer hurrying */
} Fusion;

/* Post-agglomeration: the consumers need nothing else, so one can follow at once. */
static bool consumers_can_hurry(const Draft *draft, Node place)
{
    return draft->nodes[place].entangled == 0;
}

/* Pre-agglomeration: the only producer does nothing else and has no rival, so it can wait. */
static bool producer_can_wait(const Draft *draft, Node place)
{
    const DraftNode *producer = &draft->nodes[draft_first(draft, place, IN)];
    return draft->nodes[place].degree[IN] == 1 && producer->degree[OUT] == 1 &&
           producer->degree[IN] > 0 && producer->entangled == 0 && producer->heavy == 0 &&
           !producer->kept;
}

static bool plan_fusion(const Draft *draft, Node place, Fusion *fusion)
{
    const DraftNode *node = &draft->nodes[place];
    const PlaceInfo *info = &draft->net->places[place];
    if (node->heavy > 0 || node->degree[IN] == 0 || node->degree[OUT] == 0 ||
        (node->degree[IN] > 1 && node->degree[OUT] > 1) || info->tokens > 0 ||
        info->final_tokens > 0)
        return false;
    const bool postpones = !consumers_can_hurry(draft, place);
    if (postpones && !producer_can_wait(draft, place))
        return false;
    const Node producer = draft_first(draft, place, IN), consumer = draft_first(draft, place, OUT);
    const bool copy_producer =
        node->degree[OUT] > 1 ||
        (node->degree[IN] == 1 && draft_degree(draft, producer) < draft_degree(draft, consumer));
    *fusion = copy_producer ? (Fusion){place, producer, OUT, postpones}
                            : (Fusion){place, consumer, IN, postpones};
    return true;
}

static uint64_t fusion_cost(const Draft *draft, const Fusion *fusion)
{
    const uint64_t targets = draft->nodes[fusion->place].degree[fusion->targets];
    const Node producer = draft_first(draft, fusion->place, IN);
    return targets * draft_degree(draft, fusion->copied) +
           (fusion->postpones ? draft->nodes[producer].degree[IN] : 0);
}

/* A kept step is never copied twice. Arcs may grow a little, where that is likely to be won back
 * and the size of the result is not the point. */
static bool is_worthwhile(const Reducer *reducer, const Fusion *fusion)
{
    const Draft *draft = &reducer->draft;
    const uint64_t targets = draft->nodes[fusion->place].degree[fusion->targets];
    if (targets == 1)
        return true;
    if (draft->nodes[fusion->copied].kept)
        return false;
    const uint64_t arcs = draft_degree(draft, fusion->copied);
    const uint64_t added = targets * (arcs - 1), removed = targets + arcs;
    return added <= removed || (reducer->goal <= GOAL_SOUNDNESS && arcs <= SMALL_TRANSITION &&
                                draft->arc_count + added <= reducer->arc_limit);
}

static bool would_raise_a_weight(const Draft *draft, Node copied, Node target)
{
    for (Side side = IN; side <= OUT; side++) {
        FOR_DRAFT_ARCS (arc, draft, copied, side) {
            if (draft_find(draft, target, side, draft_across(draft, arc, side)) != NO_NODE)
                return true;
        }
    }
    return false;
}

static bool can_fuse_pair(const Reducer *reducer, Node producer, Node consumer)
{
    const DraftNode *first = &reducer->draft.nodes[producer];
    const DraftNode *second = &reducer->draft.nodes[consumer];
    /* A kept consumer stays where it is in the run, so the producer must be free to move there. */
    if (second->kept && (first->kept || first->degree[OUT] > 1))
        return false;
    /* A consumer that gives nothing would hide a token that is left over. */
    if (second->degree[OUT] == 0)
        return false;
    /* Recipes that share parts could otherwise double again and again. */
    const Recipes *recipes = &reducer->history->recipes;
    return recipe_length(recipes, first->recipe) + recipe_length(recipes, second->recipe) <=
           4 * (uint64_t)reducer->draft.net->transition_count;
}

/* A postponed step must be due before the end, and not be due a great many times. */
static bool inputs_are_plain(const Draft *draft, Node transition)
{
    FOR_DRAFT_ARCS (arc, draft, transition, IN) {
        const Node place = draft_across(draft, arc, IN);
        const PlaceInfo *info = &draft->net->places[place];
        if (info->final_tokens > 0 || info->tokens > 1 || draft->nodes[place].heavy > 0)
            return false;
    }
    return true;
}

/* A transition that both fills and empties the place shares an arc with the copied one, and so is
 * refused here too. */
static bool can_fuse(const Reducer *reducer, const Fusion *fusion)
{
    const Draft *draft = &reducer->draft;
    FOR_DRAFT_ARCS (arc, draft, fusion->place, fusion->targets) {
        const Node target = draft_across(draft, arc, fusion->targets);
        if (!(fusion->targets == OUT ? can_fuse_pair(reducer, fusion->copied, target)
                                     : can_fuse_pair(reducer, target, fusion->copied)) ||
            would_raise_a_weight(draft, fusion->copied, target))
            return false;
    }
    return !fusion->postpones || inputs_are_plain(draft, draft_first(draft, fusion->place, IN));
}

static void note_postponed(Reducer *reducer, Node transition)
{
    const Draft *draft = &reducer->draft;
    const DraftNode *node = &draft->nodes[transition];
    PlaceSet *inputs = ARENA_NEW(reducer->history->arena, PlaceSet, node->degree[IN]);
    Postponed postponed = {node->recipe, inputs, 0};
    FOR_DRAFT_ARCS (arc, draft, transition, IN)
        inputs[postponed.input_count++] = draft_members(draft, draft_across(draft, arc, IN));
    g_array_append_val(reducer->history->postponed, postponed);
}

static void copy_into(Reducer *reducer, const Fusion *fusion, Node target)
{
    Draft *draft = &reducer->draft;
    for (Side side = IN; side <= OUT; side++) {
        FOR_DRAFT_ARCS (arc, draft, fusion->copied, side) {
            const Node place = draft_across(draft, arc, side);
            if (place != fusion->place)
                draft_link(draft, target, side, place, draft->arcs[arc].weight);
        }
    }
    const DraftNode *from = &draft->nodes[fusion->copied];
    DraftNode *into = &draft->nodes[target];
    Recipes *recipes = &reducer->history->recipes;
    into->recipe = fusion->targets == OUT ? recipe_sequence(recipes, from->recipe, into->recipe)
                                          : recipe_sequence(recipes, into->recipe, from->recipe);
    if (from->kept) {
        into->kept = true;
        into->identity = from->identity;
    }
}

static void fuse(Reducer *reducer, const Fusion *fusion)
{
    Draft *draft = &reducer->draft;
    if (fusion->postpones)
        note_postponed(reducer, draft_first(draft, fusion->place, IN));
    FOR_DRAFT_ARCS (arc, draft, fusion->place, fusion->targets)
        copy_into(reducer, fusion, draft_across(draft, arc, fusion->targets));
    draft_remove(draft, fusion->place);
    draft_remove(draft, fusion->copied);
}

bool try_agglomerate(Reducer *reducer, Node place, uint32_t level)
{
    Fusion fusion;
    if (reducer->fusion_effort < 0 || !plan_fusion(&reducer->draft, place, &fusion) ||
        !is_worthwhile(reducer, &fusion))
        return false;
    const uint64_t cost = fusion_cost(&reducer->draft, &fusion);
    const uint32_t due = MIN((g_bit_storage(cost / 2) - 1) / 2, LEVEL_COMPARE - 1);
    if (due > level) {
        draft_enqueue(&reducer->draft, place, due);
        return false;
    }
    reducer->fusion_effort -= (int64_t)cost;
    if (!can_fuse(reducer, &fusion))
        return false;
    fuse(reducer, &fusion);
    return true;
}
