/* The greatest set of nodes in which the service neither waits in vain nor loses its way. */
#include "analyze/open/pruning.h"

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

/* Most turns lead to later nodes, so a few sweeps from the end do. */
static void prune_deadlocks(Knowledge *k, uint32_t first)
{
    const Guideline *guideline = k->guideline;
    for (bool changed = true; changed && goes_on(k, 8ULL * (guideline->nodes->len - first));) {
        changed = false;
        for (uint32_t node = guideline->nodes->len; node-- > first;) {
            GuidelineNode *info = guideline_node(guideline, node);
            if (info->good && !avoids_deadlock(guideline, node)) {
                info->good = false;
                changed = true;
            }
        }
    }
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

static void find_ending_pairs(Pairs *pairs)
{
    const Guideline *guideline = pairs->knowledge->guideline;
    memset(pairs->ends, 0, pairs->situations.count);
    for (bool news = true; news && goes_on(pairs->knowledge, pairs->situations.count);) {
        news = false;
        for (uint32_t node = guideline->nodes->len; node-- > pairs->first;) {
            const uint32_t *start = &pairs->starts.items[node - pairs->first];
            if (!guideline_node(guideline, node)->good || pairs->knowledge->situations->stopped)
                continue;
            g_assert(pairs->situations.items != NULL); /* a good node has a situation */
            for (uint32_t pair = start[1]; pair-- > start[0];) {
                if (!pairs->ends[pair] &&
                    steps_toward_end(pairs, node, pairs->situations.items[pair]))
                    news = pairs->ends[pair] = true;
            }
        }
    }
}

/* True if it removed a node. */
static bool prune_livelocks(Pairs *pairs)
{
    const Guideline *guideline = pairs->knowledge->guideline;
    find_ending_pairs(pairs);
    bool changed = false;
    for (uint32_t node = pairs->first; node < guideline->nodes->len; node++) {
        const uint32_t *start = &pairs->starts.items[node - pairs->first];
        GuidelineNode *info = guideline_node(guideline, node);
        if (info->good && memchr(pairs->ends + start[0], false, start[1] - start[0]) != NULL) {
            info->good = false;
            changed = true;
        }
    }
    return changed;
}

void prune_nodes(Knowledge *k, uint32_t first)
{
    const Situations *all = k->situations;
    prune_deadlocks(k, first);
    if (all->stopped || all->terms.criterion == CRITERION_DEADLOCK_FREE ||
        all->automaton->phases[all->automaton->start].halts)
        return;
    g_auto(Pairs) pairs = {.knowledge = k, .first = first};
    if (!list_pairs(&pairs))
        return;
    while (!all->stopped && prune_livelocks(&pairs))
        prune_deadlocks(k, first);
}
