/* Rules that remove a condition which an invariant shows to hold anyway. Each preserves the graph
 * of markings. */
#include "reduce/cover.h"

/* The most inputs, and the most rivals, of a transition whose test is looked into. */
enum { FEW = 8 };

static bool never_holds_back(Reducer *reducer, Node place)
{
    const Draft *draft = &reducer->draft;
    FOR_DRAFT_ARCS (arc, draft, place, OUT) {
        if (cover_guarantee(reducer, draft_across(draft, arc, OUT)) < draft->arcs[arc].weight)
            return false;
    }
    return true;
}

static bool is_implicit(Reducer *reducer, Node place)
{
    const DraftNode *node = &reducer->draft.nodes[place];
    const bool has_tokens = reducer->draft.net->places[place].tokens > 0;
    if (!has_tokens && (node->degree[OUT] == 0 || node->entangled < node->degree[OUT]))
        return false;
    cover_begin(reducer, place, NO_NODE);
    return cover_find(reducer, NO_NODE) && cover_agrees_at_end(reducer) &&
           never_holds_back(reducer, place);
}

/* An implicit place has tokens whenever the other inputs of a consumer have. Murata's elimination
 * of self-loop places is the case of an empty cover. */
bool try_remove_implicit(Reducer *reducer, Node place)
{
    if (!is_implicit(reducer, place))
        return false;
    draft_remove(&reducer->draft, place);
    return true;
}

/* Does the transition take one token from the place, and put it back? */
static bool tests(const Draft *draft, Node transition, Node place)
{
    return draft_weight(draft, transition, OUT, place) == 1 &&
           draft_weight(draft, transition, IN, place) == 1;
}

/* The transitions that test the place, as a list that edits leave alone. */
static GArray *testers_of(Reducer *reducer, Node place)
{
    const Draft *draft = &reducer->draft;
    GArray *testers = nullptr;
    FOR_DRAFT_ARCS (arc, draft, place, OUT) {
        const Node transition = draft_across(draft, arc, OUT);
        const uint32_t inputs = draft->nodes[transition].degree[IN];
        if (inputs < 2 || inputs > FEW || !tests(draft, transition, place))
            continue;
        if (testers == nullptr)
            testers = g_array_new(FALSE, FALSE, sizeof(Node));
        g_array_append_val(testers, transition);
    }
    reducer->search_effort -= draft_degree(draft, place);
    return testers;
}

/* Is the cover's group marked whenever the other inputs of the transition are? `tested` is the
 * one of the group that it tests. */
static bool test_must_pass(Reducer *reducer, Node transition, Node tested, Node partner)
{
    const Draft *draft = &reducer->draft;
    if (cover_guarantee(reducer, transition) > 0)
        return true;
    FOR_DRAFT_ARCS (arc, draft, transition, IN) {
        const Node seed = draft_across(draft, arc, IN);
        if (seed != tested && seed != partner && reducer->search_effort > 0 &&
            cover_find(reducer, seed))
            return true;
    }
    return cover_find(reducer, NO_NODE) && cover_guarantee(reducer, transition) > 0;
}

static void drop_test(Draft *draft, Node transition, Node place)
{
    draft_unlink(draft, draft_find(draft, transition, IN, place));
    draft_unlink(draft, draft_find(draft, transition, OUT, place));
}

/* A test that cannot fail goes, such as that of a lock which is taken and returned in one step. */
bool try_drop_tests(Reducer *reducer, Node place)
{
    g_autoptr(GArray) testers = testers_of(reducer, place);
    if (testers == nullptr)
        return false;
    cover_begin(reducer, place, NO_NODE);
    uint32_t dropped = 0;
    for (uint32_t i = 0; i < testers->len && i - dropped < FEW + dropped; i++) {
        const Node transition = g_array_index(testers, Node, i);
        if (test_must_pass(reducer, transition, place, NO_NODE)) {
            drop_test(&reducer->draft, transition, place);
            dropped++;
        }
    }
    return dropped > 0;
}

/* The place that `other` tests where `transition` tests `place`, if they differ in nothing else. */
static Node tested_instead(const Draft *draft, Node transition, Node place, Node other)
{
    const DraftNode *a = &draft->nodes[transition], *b = &draft->nodes[other];
    if (a->degree[IN] != b->degree[IN] || a->degree[OUT] != b->degree[OUT] ||
        a->hash[IN] - a->hash[OUT] != b->hash[IN] - b->hash[OUT])
        return NO_NODE;
    FOR_DRAFT_ARCS (arc, draft, other, IN) {
        const Node partner = draft_across(draft, arc, IN);
        if (partner != place && tests(draft, other, partner) &&
            draft_find(draft, transition, IN, partner) == NO_NODE &&
            draft_find(draft, transition, OUT, partner) == NO_NODE &&
            draft_includes(draft, other, IN, transition, IN, place) &&
            draft_includes(draft, other, OUT, transition, OUT, place))
            return partner;
    }
    return NO_NODE;
}

/* Sets `partner` to the place that the bypass tests; once set, no other will do. */
static Node find_bypass(Reducer *reducer, Node transition, Node place, Node *partner)
{
    const Draft *draft = &reducer->draft;
    FOR_DRAFT_ARCS (input, draft, transition, IN) {
        const Node shared = draft_across(draft, input, IN);
        if (shared == place || draft->nodes[shared].degree[OUT] > FEW)
            continue;
        reducer->search_effort -= draft->nodes[shared].degree[OUT];
        FOR_DRAFT_ARCS (arc, draft, shared, OUT) {
            const Node other = draft_across(draft, arc, OUT);
            const Node tested = tested_instead(draft, transition, place, other);
            if (tested != NO_NODE && (*partner == NO_NODE || *partner == tested)) {
                *partner = tested;
                return other;
            }
        }
    }
    return NO_NODE;
}

static void fuse_bypass(Reducer *reducer, Node transition, Node place, Node bypass)
{
    Draft *draft = &reducer->draft;
    Recipe *recipe = &draft->nodes[transition].recipe;
    *recipe = recipe_either(&reducer->history->recipes, draft_members(draft, place), *recipe,
                            draft->nodes[bypass].recipe);
    drop_test(draft, transition, place);
    draft_remove(draft, bypass);
}

/* Two transitions do the same, one if a place is marked and one if its complement is. They become
 * one that tests neither. That hides whether one of them was dead. */
bool try_fuse_bypasses(Reducer *reducer, Node place)
{
    g_autoptr(GArray) testers =
        reducer->goal == GOAL_COMPLETION ? testers_of(reducer, place) : nullptr;
    Node partner = NO_NODE;
    uint32_t fused = 0, failed = 0;
    for (uint32_t i = 0; testers != nullptr && i < testers->len && failed < FEW + fused; i++) {
        const Node transition = g_array_index(testers, Node, i);
        const bool is_first = partner == NO_NODE;
        const Node bypass = find_bypass(reducer, transition, place, &partner);
        if (bypass == NO_NODE)
            continue;
        if (is_first)
            cover_begin(reducer, place, partner);
        if (test_must_pass(reducer, transition, place, partner)) {
            fuse_bypass(reducer, transition, place, bypass);
            fused++;
        } else {
            failed++;
        }
    }
    return fused > 0;
}
