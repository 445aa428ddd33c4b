/* Missing cycles: the nodes of each strongly connected component of HIGH that has a cycle must have
 * matches in one such component of LOW. */
#include "analyze/contain/containment.h"

typedef struct {
    const Matching *matching;
    const Reach *low;
    Reach high;
    GHashTable *cycles_of; /* demand -> the set of LOW's cyclic components that hold a match */
} Finder;

static GHashTable *cycles_of(Finder *f, const Demand *demand)
{
    GHashTable *cycles = g_hash_table_lookup(f->cycles_of, demand);
    if (cycles != nullptr)
        return cycles;
    cycles = g_hash_table_new(nullptr, nullptr);
    FOR_EACH (node, demand->low) {
        if (reach_is_on_cycle(f->low, node))
            g_hash_table_add(cycles, GUINT_TO_POINTER(f->low->component[node] + 1));
    }
    g_hash_table_insert(f->cycles_of, (void *)demand, cycles);
    return cycles;
}

static bool holds_match(Finder *f, const Demand *demand, void *cycle)
{
    if (demand->low.count == 1)
        return GUINT_TO_POINTER(f->low->component[demand->low.items[0]] + 1) == cycle;
    return g_hash_table_contains(cycles_of(f, demand), cycle);
}

static bool is_in_low(Finder *f, const GPtrArray *demands)
{
    const Demand *rarest = nullptr;
    for (guint i = 0; i < demands->len; i++) {
        const Demand *demand = demands->pdata[i];
        if (rarest == nullptr || demand->low.count < rarest->low.count)
            rarest = demand;
    }
    if (rarest == nullptr)
        return false;
    GHashTableIter cycles;
    g_hash_table_iter_init(&cycles, cycles_of(f, rarest));
    for (void *cycle = nullptr; g_hash_table_iter_next(&cycles, &cycle, nullptr);) {
        guint held = 0;
        while (held < demands->len && holds_match(f, demands->pdata[held], cycle))
            held++;
        if (held == demands->len)
            return true;
    }
    return false;
}

static void check_component(Finder *f, NodeId first, Containment *result)
{
    const Matching *matching = f->matching;
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    MissingCycle cycle = {};
    for (NodeId node = first; node != NO_ELEMENT; node = f->high.next_member[node]) {
        if (matching->demand_of[node] != nullptr)
            ARENA_PUSH(matching->arena, cycle, &matching->high->nodes.items[node].element);
        if (matching_met(matching, node) != nullptr)
            g_ptr_array_add(met, matching->demand_of[node]);
    }
    if (cycle.count > 0 && !is_in_low(f, met))
        ARENA_PUSH(matching->arena, result->cycles, cycle);
}

static void free_set(void *set)
{
    g_hash_table_unref(set);
}

void find_missing_cycles(const Matching *matching, const Reach *low, Budget *budget,
                         Containment *result)
{
    g_autoptr(GHashTable) sets = g_hash_table_new_full(nullptr, nullptr, nullptr, free_set);
    Finder f = {matching, low, reach_new(matching->high, nullptr), sets};
    for (NodeId node = 0; node < matching->high->nodes.count; node++) {
        if (f.high.first_member[f.high.component[node]] == node &&
            !matching->high->nodes.items[node].is_copy && reach_is_on_cycle(&f.high, node) &&
            budget_look(budget))
            check_component(&f, node, result);
    }
}
