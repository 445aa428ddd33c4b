#include "petri/ending.h"

#include "support/numbers.h"

#include <string.h>

Ending *ending_new(Arena *arena, EndingKind kind)
{
    return arena_copy(arena, &(Ending){.kind = kind}, sizeof(Ending));
}

Ending *ending_between(Arena *arena, Place place, uint32_t low, uint32_t high)
{
    const Ending between = {.kind = ENDING_BETWEEN, .place = place, .low = low, .high = high};
    return arena_copy(arena, &between, sizeof between);
}

Ending *ending_add(Arena *arena, Ending *ending, Ending *operand)
{
    ARENA_PUSH(arena, ending->operands, operand);
    return ending;
}

static void spare_named(Arena *arena, Ending *only, const Ending *ending)
{
    if (ending->kind == ENDING_BETWEEN)
        ARENA_PUSH(arena, only->spared, ending->place);
    FOR_EACH (operand, ending->operands)
        spare_named(arena, only, operand);
}

Ending *ending_close(Arena *arena, Ending *conjunction, uint32_t place_count)
{
    Ending *only = ending_new(arena, ENDING_ONLY);
    only->high = place_count;
    spare_named(arena, only, conjunction);
    only->spared.count = sort_distinct(only->spared.items, only->spared.count);
    return ending_add(arena, conjunction, only);
}

Ending *ending_of_net(Arena *arena, const Net *net)
{
    Ending *all = ending_new(arena, ENDING_ALL);
    for (Place p = 0; p < net->place_count; p++) {
        const uint32_t wanted = net->places[p].final_tokens;
        if (wanted > 0)
            ending_add(
                arena, all,
                ending_between(arena, p, net->final_rule == FINAL_EXACT ? wanted : 0, wanted));
    }
    return ending_close(arena, all, net->place_count);
}

Ending *ending_shift(Arena *arena, const Ending *ending, uint32_t offset)
{
    if (ending->kind == ENDING_BETWEEN)
        return ending_between(arena, ending->place + offset, ending->low, ending->high);
    Ending *copy = ending_new(arena, ending->kind);
    copy->low = ending->low + offset;
    copy->high = ending->high + offset;
    FOR_EACH (place, ending->spared)
        ARENA_PUSH(arena, copy->spared, place + offset);
    FOR_EACH (operand, ending->operands)
        ending_add(arena, copy, ending_shift(arena, operand, offset));
    return copy;
}

static bool only_spared_are_marked(const Ending *only, const uint32_t *marking)
{
    uint32_t next = 0;
    for (Place p = only->low; p < only->high; p++) {
        if (next < only->spared.count && only->spared.items[next] == p)
            next++;
        else if (marking[p] > 0)
            return false;
    }
    return true;
}

bool ending_holds(const Ending *ending, const uint32_t *marking)
{
    if (ending->kind == ENDING_BETWEEN)
        return ending->low <= marking[ending->place] && marking[ending->place] <= ending->high;
    if (ending->kind == ENDING_ONLY)
        return only_spared_are_marked(ending, marking);
    const bool decisive = ending->kind != ENDING_ALL;
    FOR_EACH (operand, ending->operands) {
        if (ending_holds(operand, marking) == decisive)
            return ending->kind == ENDING_ANY;
    }
    return ending->kind != ENDING_ANY;
}

static const Ending *closing_of(const Ending *ending)
{
    if (ending->kind == ENDING_ONLY)
        return ending;
    const uint32_t count = ending->kind == ENDING_ALL ? ending->operands.count : 0;
    return count > 0 ? closing_of(ending->operands.items[count - 1]) : nullptr;
}

/* Alternatives empty a place if each closes the same range and none spares the place. */
static void note_emptied_by_any(const Ending *any, bool *empty)
{
    const Ending *first = any->operands.count > 0 ? closing_of(any->operands.items[0]) : nullptr;
    if (first == nullptr)
        return;
    g_autofree bool *spared = g_new0(bool, first->high + 1);
    FOR_EACH (operand, any->operands) {
        const Ending *only = closing_of(operand);
        if (only == nullptr || only->low != first->low || only->high != first->high)
            return;
        FOR_EACH (place, only->spared)
            spared[place] = true;
    }
    for (Place p = first->low; p < first->high; p++)
        empty[p] |= !spared[p];
}

static void note_emptied(Ending *ending, bool *empty)
{
    if (ending->kind == ENDING_ALL) {
        FOR_EACH (operand, ending->operands)
            note_emptied(operand, empty);
    } else if (ending->kind == ENDING_ANY) {
        note_emptied_by_any(ending, empty);
    } else if (ending->kind == ENDING_ONLY) {
        note_emptied_by_any(&(Ending){.operands = {&ending, 1}}, empty);
    } else if (ending->kind == ENDING_BETWEEN) {
        empty[ending->place] |= ending->high == 0;
    }
}

bool *ending_may_enable(const Ending *ending, const Net *net)
{
    g_autofree bool *empty = g_new0(bool, net->place_count + 1);
    note_emptied((Ending *)ending, empty);
    bool *may = g_new(bool, net->transition_count + 1);
    for (Transition t = 0; t < net->transition_count; t++) {
        may[t] = true;
        FOR_ARCS (arc, net_inputs(net, t))
            may[t] &= !empty[arc->node];
    }
    return may;
}

/* False if the condition is more than a conjunction that fixes counts. */
static bool fix_counts(const Ending *ending, uint32_t *counts, bool *fixed)
{
    if (ending->kind == ENDING_BETWEEN) {
        counts[ending->place] = ending->low;
        return fixed[ending->place] = ending->low == ending->high;
    }
    if (ending->kind == ENDING_NOT || (ending->kind == ENDING_ANY && ending->operands.count != 1))
        return false;
    FOR_EACH (operand, ending->operands) {
        if (!fix_counts(operand, counts, fixed))
            return false;
    }
    return true;
}

bool ending_as_marking(const Ending *ending, Net *net)
{
    g_autofree uint32_t *counts = g_new0(uint32_t, net->place_count + 1);
    g_autofree bool *fixed = g_new0(bool, net->place_count + 1);
    note_emptied((Ending *)ending, fixed);
    if (!fix_counts(ending, counts, fixed) || !ending_holds(ending, counts) ||
        memchr(fixed, false, net->place_count) != nullptr)
        return false;
    for (Place p = 0; p < net->place_count; p++)
        net->places[p].final_tokens = counts[p];
    net->final_rule = FINAL_EXACT;
    return true;
}
