/* Missing nodes, each with the node of LOW that was most likely meant. */
#include "analyze/contain/containment.h"

/* Steps spent on near misses; when all names differ, only the first ones get a suggestion. */
enum { MOST_WORK = 20'000'000 };

typedef struct {
    const CheckNode *node;
    const char *folded;
} Spare;

typedef struct {
    Spare *items;
    uint32_t count;
} Spares;

/* The named nodes of LOW that match nothing. */
static Spares find_spares(const Matching *matching)
{
    const CheckModel *low = matching->low;
    g_autofree bool *is_matched = g_new0(bool, low->nodes.count + 1);
    FOR_EACH (demand, matching->demands) {
        FOR_EACH (node, demand->low)
            is_matched[node] = true;
    }
    Spares spares = {};
    for (NodeId id = 0; id < low->nodes.count; id++) {
        const CheckNode *node = &low->nodes.items[id];
        if (!is_matched[id] && !node->is_copy && matching_offers(matching, node) &&
            node->element.name != nullptr)
            ARENA_PUSH(matching->arena, spares,
                       ((Spare){node, name_folded(matching->arena, node->element.name)}));
    }
    return spares;
}

static const Element *nearest(Arena *arena, const CheckNode *wanted, Spares spares, uint64_t *work)
{
    if (wanted->element.name == nullptr || *work > MOST_WORK)
        return nullptr;
    const char *folded = name_folded(arena, wanted->element.name);
    const Element *best = nullptr;
    uint32_t least = UINT32_MAX;
    FOR_EACH (spare, spares) {
        ++*work;
        if ((spare.node->kind == CHECK_GUARD) != (wanted->kind == CHECK_GUARD))
            continue;
        const uint32_t distance = name_distance(folded, spare.folded, work);
        if (distance < least) {
            least = distance;
            best = &spare.node->element;
        }
    }
    return best;
}

void find_missing_nodes(const Matching *matching, Containment *result)
{
    Spares spares = {};
    uint64_t work = 0;
    for (NodeId id = 0; id < matching->high->nodes.count; id++) {
        const Demand *demand = matching->demand_of[id];
        const CheckNode *node = &matching->high->nodes.items[id];
        if (demand == nullptr || demand->low.count > 0 || node->is_copy)
            continue;
        if (result->nodes.count == 0)
            spares = find_spares(matching);
        MissingNode missing = {&node->element, .lacks_guard = demand->other_guards != NO_ELEMENT};
        missing.near_miss = missing.lacks_guard
                                ? &matching->low->nodes.items[demand->other_guards].element
                                : nearest(matching->arena, node, spares, &work);
        ARENA_PUSH(matching->arena, result->nodes, missing);
    }
}
