#include "reduce/cover.h"

enum {
    BASE_SIZE = 24,  /* places that a cover may have beyond a multiple of the group's arcs */
    LOOK_BACK = 16,  /* unbalanced transitions among which the next is picked */
    CANDIDATES = 16, /* places that are tried to balance one */
};

typedef struct {
    Node transition;
    int64_t effect;
} Effect;

struct Cover {
    Node group[2];
    /* For a transition, its effect on the group less its effect on the cover. */
    int64_t *balance;
    bool *member;       /* for a place: it is in the group or the cover */
    GArray *places;     /* the cover */
    GArray *effects;    /* of Effect: the transitions that change the group */
    GArray *unbalanced; /* all whose balance is not 0, and some whose balance is */
    int64_t surplus;    /* the constant */
    int64_t group_tokens;
    uint32_t size_limit;
    bool found;
};

Cover *cover_new(uint32_t node_count)
{
    Cover *cover = g_new(Cover, 1);
    *cover = (Cover){
        .group = {NO_NODE, NO_NODE},
        .balance = g_new0(int64_t, node_count),
        .member = g_new0(bool, node_count),
        .places = g_array_new(FALSE, FALSE, sizeof(Node)),
        .effects = g_array_new(FALSE, FALSE, sizeof(Effect)),
        .unbalanced = g_array_new(FALSE, FALSE, sizeof(Node)),
    };
    return cover;
}

void cover_free(Cover *cover)
{
    g_free(cover->balance);
    g_free(cover->member);
    g_array_unref(cover->places);
    g_array_unref(cover->effects);
    g_array_unref(cover->unbalanced);
    g_free(cover);
}

static Node node_at(const GArray *nodes, uint32_t index)
{
    return g_array_index(nodes, Node, index);
}

/* Adds the place to the group (sign 1) or to the cover (sign -1). */
static void weigh(Reducer *reducer, Node place, int64_t sign)
{
    const Draft *draft = &reducer->draft;
    Cover *cover = reducer->cover;
    for (Side side = IN; side <= OUT; side++) {
        FOR_DRAFT_ARCS (arc, draft, place, side) {
            const Node transition = draft_across(draft, arc, side);
            if (cover->balance[transition] == 0)
                g_array_append_val(cover->unbalanced, transition);
            cover->balance[transition] += (side == IN ? sign : -sign) * draft->arcs[arc].weight;
        }
    }
    cover->member[place] = true;
    cover->surplus += sign * draft->net->places[place].tokens;
    reducer->search_effort -= draft_degree(draft, place) + 1;
}

static void forget_cover(Cover *cover)
{
    for (uint32_t i = 0; i < cover->places->len; i++)
        cover->member[node_at(cover->places, i)] = false;
    for (uint32_t i = 0; i < cover->unbalanced->len; i++)
        cover->balance[node_at(cover->unbalanced, i)] = 0;
    g_array_set_size(cover->places, 0);
    g_array_set_size(cover->unbalanced, 0);
    cover->found = false;
}

void cover_begin(Reducer *reducer, Node place, Node second_or_none)
{
    Cover *cover = reducer->cover;
    forget_cover(cover);
    for (uint32_t i = 0; i < 2 && cover->group[i] != NO_NODE; i++)
        cover->member[cover->group[i]] = false;
    cover->group[0] = place;
    cover->group[1] = second_or_none;
    cover->size_limit = BASE_SIZE;
    cover->surplus = 0;
    for (uint32_t i = 0; i < 2 && cover->group[i] != NO_NODE; i++) {
        weigh(reducer, cover->group[i], 1);
        cover->size_limit += 2 * draft_degree(&reducer->draft, cover->group[i]);
    }
    cover->group_tokens = cover->surplus;
    g_array_set_size(cover->effects, 0);
    for (uint32_t i = 0; i < cover->unbalanced->len; i++) {
        const Node transition = node_at(cover->unbalanced, i);
        const Effect effect = {transition, cover->balance[transition]};
        if (effect.effect != 0)
            g_array_append_val(cover->effects, effect);
        cover->balance[transition] = 0;
    }
}

static void restart(Reducer *reducer)
{
    Cover *cover = reducer->cover;
    forget_cover(cover);
    for (uint32_t i = 0; i < cover->effects->len; i++) {
        const Effect effect = g_array_index(cover->effects, Effect, i);
        cover->balance[effect.transition] = effect.effect;
        g_array_append_val(cover->unbalanced, effect.transition);
    }
    cover->surplus = cover->group_tokens;
    reducer->search_effort -= cover->effects->len;
}

/* A transition that gives the group more than the cover needs an output in the cover. */
static Side lacking_side(const Cover *cover, Node transition)
{
    return cover->balance[transition] > 0 ? OUT : IN;
}

/* The unbalanced transition that leaves the least to guess, or NO_NODE if all are balanced. */
static Node next_unbalanced(Reducer *reducer)
{
    Cover *cover = reducer->cover;
    Node best = NO_NODE;
    uint32_t fewest = UINT32_MAX, seen = 0;
    for (uint32_t i = cover->unbalanced->len; i-- > 0 && seen < LOOK_BACK;) {
        const Node transition = node_at(cover->unbalanced, i);
        if (cover->balance[transition] == 0) {
            g_array_remove_index_fast(cover->unbalanced, i);
            continue;
        }
        const Side side = lacking_side(cover, transition);
        const uint32_t guesses = 2 * reducer->draft.nodes[transition].degree[side] + (side == OUT);
        if (guesses < fewest) {
            fewest = guesses;
            best = transition;
        }
        seen++;
    }
    return best;
}

/* About how much further from balance the place would take the cover. */
static int64_t imbalance_added(Reducer *reducer, Node place)
{
    const Draft *draft = &reducer->draft;
    int64_t added = 0;
    for (Side side = IN; side <= OUT; side++) {
        FOR_DRAFT_ARCS (arc, draft, place, side) {
            const int64_t balance = reducer->cover->balance[draft_across(draft, arc, side)];
            added += (side == IN ? balance > 0 : balance < 0) ? -1 : 1;
        }
    }
    reducer->search_effort -= draft_degree(draft, place);
    return added;
}

static Node best_addition(Reducer *reducer, Node transition)
{
    const Draft *draft = &reducer->draft;
    const Cover *cover = reducer->cover;
    const Side side = lacking_side(cover, transition);
    Node best = NO_NODE;
    int64_t least = INT64_MAX;
    uint32_t tried = 0;
    FOR_DRAFT_ARCS (arc, draft, transition, side) {
        const Node place = draft_across(draft, arc, side);
        if (++tried > CANDIDATES)
            break;
        if (cover->member[place] || draft->net->places[place].tokens > cover->surplus ||
            draft_degree(draft, place) > cover->size_limit ||
            draft_find(draft, transition, opposite(side), place) != NO_NODE)
            continue;
        const int64_t added = imbalance_added(reducer, place);
        if (added < least) {
            least = added;
            best = place;
        }
    }
    return best;
}

static void add_to_cover(Reducer *reducer, Node place)
{
    weigh(reducer, place, -1);
    g_array_append_val(reducer->cover->places, place);
}

bool cover_find(Reducer *reducer, Node seed)
{
    Cover *cover = reducer->cover;
    restart(reducer);
    if (seed != NO_NODE)
        add_to_cover(reducer, seed);
    while (cover->places->len < cover->size_limit && reducer->search_effort > 0) {
        const Node transition = next_unbalanced(reducer);
        if (transition == NO_NODE) {
            cover->found = cover->surplus >= 0;
            return cover->found;
        }
        const Node place = best_addition(reducer, transition);
        if (place == NO_NODE)
            break;
        add_to_cover(reducer, place);
    }
    for (uint32_t i = 0; i < MIN(cover->places->len, LOOK_BACK); i++)
        draft_watch(&reducer->draft, node_at(cover->places, i), cover->group[0]);
    return false;
}

int64_t cover_guarantee(Reducer *reducer, Node transition)
{
    const Draft *draft = &reducer->draft;
    const Cover *cover = reducer->cover;
    if (!cover->found)
        return 0;
    int64_t tokens = cover->surplus;
    const uint32_t inputs = draft->nodes[transition].degree[IN];
    if (cover->places->len < inputs) {
        for (uint32_t i = 0; i < cover->places->len; i++)
            tokens += draft_weight(draft, transition, IN, node_at(cover->places, i));
    } else {
        FOR_DRAFT_ARCS (arc, draft, transition, IN) {
            const Node place = draft_across(draft, arc, IN);
            if (cover->member[place] && place != cover->group[0] && place != cover->group[1])
                tokens += draft->arcs[arc].weight;
        }
    }
    reducer->search_effort -= MIN(cover->places->len, inputs);
    return tokens;
}

bool cover_agrees_at_end(const Reducer *reducer)
{
    const Cover *cover = reducer->cover;
    const Net *net = reducer->draft.net;
    int64_t tokens = cover->surplus;
    for (uint32_t i = 0; i < cover->places->len; i++)
        tokens += net->places[node_at(cover->places, i)].final_tokens;
    /* With several sinks, which of them is overfull is part of the answer. */
    return tokens == net->places[cover->group[0]].final_tokens &&
           (net->final_rule == FINAL_EXACT || tokens == 0);
}
