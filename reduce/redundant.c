/* Rules that remove a node because the rest of the net does all that it does. */
#include "reduce/rules.h"

/* Nodes by the hash that their arcs had when they were last examined. */
struct Twins {
    Node *buckets;
    uint32_t mask;
    struct Filing {
        uint32_t bucket; /* plus 1; 0 if it is in none */
        Node next;
    } *filed;
};

/* Neighbours that a rule looks through for a witness before it gives up. */
enum { WITNESS_TRIES = 8 };

Twins *twins_new(uint32_t node_count)
{
    Twins *twins = g_new(Twins, 1);
    twins->mask = (1U << g_bit_storage(node_count / 2)) - 1;
    twins->buckets = g_new(Node, twins->mask + 1);
    memset(twins->buckets, 0xFF, sizeof(Node) * (twins->mask + 1));
    twins->filed = g_new0(struct Filing, node_count + 1);
    return twins;
}

void twins_free(Twins *twins)
{
    g_free(twins->buckets);
    g_free(twins->filed);
    g_free(twins);
}

/* Moves the node to the front of the bucket that its arcs now call for. */
static void refile(Twins *twins, Node node, const DraftNode *arcs)
{
    struct Filing *filing = &twins->filed[node];
    if (filing->bucket != 0) {
        Node *link = &twins->buckets[filing->bucket - 1];
        while (*link != node)
            link = &twins->filed[*link].next;
        *link = filing->next;
    }
    const uint32_t bucket = (arcs->hash[IN] + 3 * arcs->hash[OUT]) & twins->mask;
    *filing = (struct Filing){bucket + 1, twins->buckets[bucket]};
    twins->buckets[bucket] = node;
}

static bool are_twins(const Draft *draft, Node one, Node other)
{
    const DraftNode *a = &draft->nodes[one], *b = &draft->nodes[other];
    for (Side side = IN; side <= OUT; side++) {
        if (a->hash[side] != b->hash[side] || a->degree[side] != b->degree[side])
            return false;
    }
    if (draft_is_place(draft, one) != draft_is_place(draft, other))
        return false;
    if (draft_is_place(draft, one)) {
        const PlaceInfo *p = &draft->net->places[one], *q = &draft->net->places[other];
        if (p->tokens != q->tokens || p->final_tokens != q->final_tokens)
            return false;
    }
    return !b->kept && draft_includes(draft, one, IN, other, IN, NO_NODE) &&
           draft_includes(draft, one, OUT, other, OUT, NO_NODE);
}

static Node find_twin(Reducer *reducer, Node node)
{
    const Draft *draft = &reducer->draft;
    Twins *twins = reducer->twins;
    refile(twins, node, &draft->nodes[node]);
    Node *link = &twins->filed[node].next;
    for (uint32_t tries = 0; *link != NO_NODE && tries < WITNESS_TRIES;) {
        const Node other = *link;
        if (draft->nodes[other].removed) {
            *link = twins->filed[other].next;
        } else if (are_twins(draft, node, other)) {
            return other;
        } else {
            link = &twins->filed[other].next;
            tries++;
        }
    }
    return NO_NODE;
}

/* Murata's fusion of parallel places and of parallel transitions, for any number of arcs: of two
 * nodes with the same arcs and tokens, one is enough. Preserves the graph of markings. */
bool try_remove_twin(Reducer *reducer, Node node)
{
    Draft *draft = &reducer->draft;
    if (draft->nodes[node].kept || draft_degree(draft, node) == 0)
        return false;
    const Node twin = find_twin(reducer, node);
    if (twin == NO_NODE)
        return false;
    const Recipes *recipes = &reducer->history->recipes;
    if (!draft_is_place(draft, node) && recipe_length(recipes, draft->nodes[node].recipe) <
                                            recipe_length(recipes, draft->nodes[twin].recipe))
        draft->nodes[twin].recipe = draft->nodes[node].recipe;
    draft_remove(draft, node);
    return true;
}

static bool is_idle(const Draft *draft, Node transition)
{
    const DraftNode *node = &draft->nodes[transition];
    return node->hash[IN] == node->hash[OUT] && node->degree[IN] == node->degree[OUT] &&
           draft_includes(draft, transition, IN, transition, OUT, NO_NODE);
}

/* Is there another transition that takes or gives all that this one needs? If this one is dead,
 * that one is dead too. */
static bool has_witness(const Draft *draft, Node transition)
{
    if (draft->nodes[transition].degree[IN] == 0)
        return false;
    const Node place = draft_first(draft, transition, IN);
    for (Side side = IN; side <= OUT; side++) {
        uint32_t tries = 0;
        FOR_DRAFT_ARCS (arc, draft, place, side) {
            const Node other = draft_across(draft, arc, side);
            if (other != transition &&
                draft_includes(draft, other, opposite(side), transition, IN, NO_NODE))
                return true;
            if (++tries == WITNESS_TRIES)
                break;
        }
    }
    return false;
}

/* Murata's elimination of self-loop transitions: a step that changes nothing. Preserves the
 * reachable markings and, given a witness, whether some transition is dead. */
bool try_remove_idle_transition(Reducer *reducer, Node transition)
{
    Draft *draft = &reducer->draft;
    const DraftNode *node = &draft->nodes[transition];
    if (node->kept || (reducer->keep_paths && node->degree[IN] > 1) ||
        !is_idle(draft, transition) ||
        (reducer->goal != GOAL_COMPLETION && !has_witness(draft, transition)))
        return false;
    draft_remove(draft, transition);
    return true;
}

/* An empty place that nothing fills goes with its consumers. Preserves the graph of markings, but
 * hides that they were dead. */
bool try_remove_dead(Reducer *reducer, Node place)
{
    Draft *draft = &reducer->draft;
    const PlaceInfo *info = &draft->net->places[place];
    if (reducer->goal != GOAL_COMPLETION || draft->nodes[place].degree[IN] > 0 || info->tokens > 0)
        return false;
    while (draft->nodes[place].degree[OUT] > 0)
        draft_remove(draft, draft_first(draft, place, OUT));
    if (info->final_tokens == 0 || draft->net->final_rule == FINAL_SINKS)
        draft_remove(draft, place);
    return true;
}

/* A sink that one transition alone fills says only that this one may fire once. */
static bool is_private_end(const Draft *draft, Node place)
{
    const DraftNode *node = &draft->nodes[place];
    const PlaceInfo *info = &draft->net->places[place];
    return draft->net->final_rule == FINAL_SINKS && info->final_tokens == 1 && info->tokens == 0 &&
           node->degree[IN] == 1 && node->degree[OUT] == 0 && node->heavy == 0;
}

/* Does `rival` differ from the producer of `end` only by having an end of its own? */
static bool ends_alike(const Draft *draft, Node end, Node rival)
{
    const Node producer = draft_first(draft, end, IN);
    const DraftNode *a = &draft->nodes[producer], *b = &draft->nodes[rival];
    if (rival == producer || a->degree[IN] != b->degree[IN] || a->degree[OUT] != b->degree[OUT] ||
        draft_degree(draft, rival) > WITNESS_TRIES ||
        !draft_includes(draft, rival, IN, producer, IN, NO_NODE) ||
        !draft_includes(draft, rival, OUT, producer, OUT, end))
        return false;
    FOR_DRAFT_ARCS (arc, draft, rival, OUT) {
        if (is_private_end(draft, draft_across(draft, arc, OUT)))
            return true;
    }
    return false;
}

/* Where any of several sinks may end a run, a choice between two ends needs only one of them: if it
 * can be made twice, it can fill the same sink twice. Preserves completion, proper completion and
 * whether some transition is dead; but not the complete runs of an unsound net. */
bool try_remove_spare_end(Reducer *reducer, Node place)
{
    Draft *draft = &reducer->draft;
    if (reducer->goal > GOAL_SOUNDNESS || !is_private_end(draft, place))
        return false;
    const Node producer = draft_first(draft, place, IN);
    if (draft->nodes[producer].degree[IN] == 0)
        return false;
    uint32_t tries = 0;
    FOR_DRAFT_ARCS (arc, draft, draft_first(draft, producer, IN), OUT) {
        if (ends_alike(draft, place, draft_across(draft, arc, OUT))) {
            draft_remove(draft, producer);
            draft_remove(draft, place);
            return true;
        }
        if (++tries == WITNESS_TRIES)
            break;
    }
    return false;
}
