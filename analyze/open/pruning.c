/* The greatest set of nodes in which the service neither waits in vain nor loses its way. */
#include "analyze/open/pruning.h"

#include "support/digraph.h"

enum { VISIT_WORK = 8 };

typedef struct {
    const Guideline *guideline;
    uint32_t node;
} Stand;

static bool can_take(const void *context, Letter letter)
{
    const Stand *at = context;
    return letter == at->guideline->alphabet.count ||
           guideline_follow(at->guideline, at->node, letter) < UNREACHED;
}

static bool is_open(const Guideline *guideline, Turn turn)
{
    return turn.target != FORBIDDEN && guideline_node(guideline, turn.target)->good;
}

static bool avoids_deadlock(const Guideline *guideline, uint32_t node)
{
    FOR_EACH (turn, guideline_turns(guideline, node)) {
        if (guideline_sends(guideline, turn.letter) && is_open(guideline, turn))
            return true;
    }
    return guideline_unmet_clause(guideline, node, can_take, &(Stand){guideline, node}) == NO_NODE;
}

static bool goes_on(Knowledge *k, uint64_t work)
{
    k->situations->stopped |= !budget_spend(k->situations->store.budget, work);
    return !k->situations->stopped;
}

/* The nodes from `first` on, which are not settled yet. */
typedef struct {
    Knowledge *knowledge;
    uint32_t first;
    Arena *arena;
    Neighbours predecessors; /* counted from `first`; made on first use */
} Region;

static Neighbours predecessors_in(Region *region)
{
    if (region->predecessors.first != nullptr)
        return region->predecessors;
    const Guideline *guideline = region->knowledge->guideline;
    const uint32_t first = region->first;
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(DirectedEdge));
    for (uint32_t node = first; node < guideline->nodes->len; node++) {
        FOR_EACH (turn, guideline_turns(guideline, node)) {
            if (turn.target != FORBIDDEN && turn.target >= first)
                g_array_append_val(edges, ((DirectedEdge){node - first, turn.target - first}));
        }
    }
    knowledge_affords(region->knowledge, edges->len * (sizeof(DirectedEdge) + sizeof(uint32_t)));
    return region->predecessors =
               neighbours_of(region->arena, guideline->nodes->len - first,
                             (const DirectedEdge *)edges->data, edges->len, false);
}

/* Updates each good node, and again after one that it leads to has changed. Most turns lead to
 * later nodes, so those come first. */
static void update_until_stable(Region *region, bool (*update)(void *, uint32_t node),
                                void *context)
{
    Knowledge *k = region->knowledge;
    const uint32_t count = k->guideline->nodes->len - region->first;
    g_autofree bool *done = g_new0(bool, count + 1);
    g_auto(Numbers) queue = {};
    for (uint32_t i = count; i-- > 0;)
        numbers_add(&queue, i);
    for (uint32_t next = 0; next < queue.count && goes_on(k, VISIT_WORK); next++) {
        const uint32_t at = queue.items[next];
        done[at] = true;
        if (!guideline_node(k->guideline, region->first + at)->good ||
            !update(context, region->first + at))
            continue;
        const Neighbours predecessors = predecessors_in(region);
        FOR_NEIGHBOURS (before, predecessors, at) {
            if (done[before])
                numbers_add(&queue, before);
            done[before] = false;
        }
    }
}

static bool remove_if_deadlocked(void *guideline, uint32_t node)
{
    const bool good = avoids_deadlock(guideline, node);
    guideline_node(guideline, node)->good = good;
    return !good;
}

/* The pairs of a node and one of its situations: the states of service and partner together. */
typedef struct {
    Knowledge *knowledge;
    uint32_t first;
    Numbers starts;     /* for each node from `first` on, where its situations begin */
    Numbers situations; /* ascending within a node */
    bool *ends;         /* for each pair: an end is known to be within reach */
    Numbers next;
} Pairs;

static void pairs_clear(Pairs *pairs)
{
    numbers_clear(&pairs->starts);
    numbers_clear(&pairs->situations);
    numbers_clear(&pairs->next);
    g_free(pairs->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pairs, pairs_clear)

static bool list_pairs(Pairs *pairs)
{
    Knowledge *k = pairs->knowledge;
    for (uint32_t node = pairs->first; node < k->guideline->nodes->len; node++) {
        const uint32_t start = pairs->situations.count;
        numbers_add(&pairs->starts, start);
        if (!guideline_node(k->guideline, node)->good)
            continue;
        const Numbers *closure = knowledge_closure(k, node);
        FOR_EACH (situation, *closure)
            numbers_add(&pairs->situations, situation);
        sort_distinct(pairs->situations.items + start, closure->count);
        if (!knowledge_affords(k, (sizeof(Situation) + 1) * pairs->situations.count))
            return false;
    }
    numbers_add(&pairs->starts, pairs->situations.count);
    pairs->ends = g_new(bool, pairs->situations.count + 1);
    return true;
}

static bool pair_ends(const Pairs *pairs, uint32_t node, Situation situation)
{
    if (node < pairs->first)
        return true;
    const uint32_t *start = &pairs->starts.items[node - pairs->first];
    return pairs->ends[start[0] + find_sorted(pairs->situations.items + start[0],
                                              start[1] - start[0], situation)];
}

static bool steps_toward_end(Pairs *pairs, uint32_t node, Situation situation)
{
    Situations *all = pairs->knowledge->situations;
    const Guideline *guideline = pairs->knowledge->guideline;
    const SituationInfo info = all->infos[situation];
    for (uint32_t i = 0; i < info.successor_count; i++) {
        if (pair_ends(pairs, node, all->successors.items[info.first_successor + i]))
            return true;
    }
    FOR_EACH (turn, guideline_turns(guideline, node)) {
        pairs->next.count = 0;
        if (is_open(guideline, turn))
            situation_after_letter(all, situation, turn.letter, &pairs->next);
        FOR_EACH (next, pairs->next) {
            if (next != OVERFLOW && pair_ends(pairs, turn.target, next))
                return true;
        }
    }
    return situation_is_final(all, situation);
}

/* True if it finds a new one. Steps lead to later situations as a rule, but not always. */
static bool find_ending_pairs(void *context, uint32_t node)
{
    Pairs *pairs = context;
    const uint32_t *start = &pairs->starts.items[node - pairs->first];
    g_assert(pairs->situations.items != nullptr); /* a good node has a situation */
    bool any = false;
    for (bool news = true; news && goes_on(pairs->knowledge, start[1] - start[0]); any |= news) {
        news = false;
        for (uint32_t pair = start[1]; pair-- > start[0];) {
            if (!pairs->ends[pair] && steps_toward_end(pairs, node, pairs->situations.items[pair]))
                news = pairs->ends[pair] = true;
        }
    }
    return any;
}

/* True if it removed a node. */
static bool prune_livelocks(Region *region, Pairs *pairs)
{
    const Guideline *guideline = pairs->knowledge->guideline;
    memset(pairs->ends, 0, pairs->situations.count);
    update_until_stable(region, find_ending_pairs, pairs);
    bool changed = false;
    for (uint32_t node = pairs->first; node < guideline->nodes->len; node++) {
        const uint32_t *start = &pairs->starts.items[node - pairs->first];
        GuidelineNode *info = guideline_node(guideline, node);
        if (info->good && memchr(pairs->ends + start[0], false, start[1] - start[0]) != nullptr) {
            info->good = false;
            changed = true;
        }
    }
    return changed;
}

void prune_nodes(Knowledge *k, uint32_t first)
{
    const Situations *all = k->situations;
    g_autoptr(Arena) arena = arena_new();
    Region region = {k, first, arena, {}};
    update_until_stable(&region, remove_if_deadlocked, k->guideline);
    if (all->stopped || !may_livelock(all->automaton, all->terms))
        return;
    g_auto(Pairs) pairs = {.knowledge = k, .first = first};
    if (!list_pairs(&pairs))
        return;
    while (!all->stopped && prune_livelocks(&region, &pairs))
        update_until_stable(&region, remove_if_deadlocked, k->guideline);
}
