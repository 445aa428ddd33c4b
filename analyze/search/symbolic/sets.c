#include "analyze/search/symbolic/sets.h"

enum { FIRST_MEMOS = 1 << 10, MOST_MEMOS = 1 << 25, RECALL_WORK = 2, CALL_WORK = 10 };
enum { SET_MASK = (1 << SET_BITS) - 1 };

struct Memo {
    uint64_t operands;
    Op op; /* 0 while it is free */
    MarkingSet result;
};

/* In an action, `unmarked` is the Act and `marked` the rest. */
typedef struct {
    Level level;
    MarkingSet unmarked, marked;
} SetNode;

static uint64_t pack(Level level, uint32_t left, uint32_t right)
{
    return ((uint64_t)level << SET_BITS | left) << SET_BITS | right;
}

static SetNode node_of(const Sets *sets, uint32_t index)
{
    const uint64_t word = sets->nodes.words[index];
    return (SetNode){(Level)(word >> 2 * SET_BITS), (word >> SET_BITS) & SET_MASK, word & SET_MASK};
}

static Memo *memo_for(const Sets *sets, Op op, uint64_t operands)
{
    return &sets->memos[hash_word(op, operands) & (sets->memo_count - 1)];
}

/* The table doubles each time that it has been filled once over. */
static void grow_memos(Sets *sets)
{
    const uint32_t old_count = sets->memo_count, count = MAX(2 * old_count, FIRST_MEMOS);
    sets->nodes.other_bytes = (uint64_t)(old_count + count) * sizeof(Memo);
    sets->stopped |= !store_reserve(&sets->nodes, 0);
    if (sets->stopped && old_count > 0)
        return;
    g_autofree Memo *old = sets->memos;
    sets->memos = g_new0(Memo, count);
    sets->memo_count = count;
    sets->remembered = 0;
    for (uint32_t i = 0; i < old_count; i++) {
        if (old[i].op != 0)
            *memo_for(sets, old[i].op, old[i].operands) = old[i];
    }
}

static uint32_t enter(Sets *sets, Level level, uint32_t unmarked, uint32_t marked)
{
    const uint64_t word = pack(level, unmarked, marked);
    const State index = sets->stopped ? NO_NODE : store_enter(&sets->nodes, &word);
    sets->stopped = index > SET_MASK;
    return sets->stopped ? NO_MARKING : index;
}

Sets sets_start(Budget *budget)
{
    Sets sets = {.nodes = {.width = 1, .budget = budget}};
    grow_memos(&sets);
    for (MarkingSet leaf = NO_MARKING; leaf <= ANY_MARKING; leaf++)
        enter(&sets, BOTTOM, leaf, NO_MARKING);
    return sets;
}

void sets_clear(Sets *sets)
{
    store_clear(&sets->nodes);
    g_free(sets->memos);
}

bool sets_recall(Sets *sets, Call call, MarkingSet *result)
{
    const uint64_t operands = pack(call.level, call.left, call.right);
    const Memo *memo = memo_for(sets, call.op, operands);
    const bool known = memo->op == call.op && memo->operands == operands;
    sets->stopped |= !budget_spend(sets->nodes.budget, known ? RECALL_WORK : CALL_WORK);
    *result = sets->stopped ? NO_MARKING : memo->result;
    return known || sets->stopped;
}

MarkingSet sets_remember(Sets *sets, Call call, MarkingSet result)
{
    const uint64_t operands = pack(call.level, call.left, call.right);
    if (sets->memo_count < MOST_MEMOS && ++sets->remembered == sets->memo_count)
        grow_memos(sets);
    *memo_for(sets, call.op, operands) = (Memo){operands, call.op, result};
    return result;
}

Level sets_top(const Sets *sets, uint32_t set_or_action)
{
    return set_or_action <= ANY_MARKING ? BOTTOM : node_of(sets, set_or_action).level;
}

MarkingSet sets_join(Sets *sets, Level level, MarkingSet unmarked, MarkingSet marked)
{
    return marked == NO_MARKING ? unmarked : enter(sets, level, unmarked, marked);
}

MarkingSet sets_part(const Sets *sets, MarkingSet set, Level level, bool marked)
{
    if (sets_top(sets, set) != level)
        return marked && set != ANY_MARKING ? NO_MARKING : set;
    return marked ? node_of(sets, set).marked : node_of(sets, set).unmarked;
}

typedef MarkingSet Operation(Sets *sets, MarkingSet left, MarkingSet right);

static MarkingSet part_by_part(Sets *sets, Call call, Operation *operation)
{
    MarkingSet result = NO_MARKING;
    if (sets_recall(sets, call, &result))
        return result;
    const Level top = MIN(sets_top(sets, call.left), sets_top(sets, call.right));
    const MarkingSet unmarked = operation(sets, sets_part(sets, call.left, top, false),
                                          sets_part(sets, call.right, top, false));
    const MarkingSet marked = operation(sets, sets_part(sets, call.left, top, true),
                                        sets_part(sets, call.right, top, true));
    return sets_remember(sets, call, sets_join(sets, top, unmarked, marked));
}

MarkingSet sets_unite(Sets *sets, MarkingSet left, MarkingSet right)
{
    if (left == NO_MARKING || right == NO_MARKING || left == right)
        return MAX(left, right);
    return part_by_part(sets, (Call){OP_UNITE, 0, MIN(left, right), MAX(left, right)}, sets_unite);
}

MarkingSet sets_intersect(Sets *sets, MarkingSet left, MarkingSet right)
{
    if (right == ANY_MARKING || left == right)
        return left;
    if (left == NO_MARKING || right == NO_MARKING)
        return NO_MARKING;
    return part_by_part(sets, (Call){OP_INTERSECT, 0, left, right}, sets_intersect);
}

MarkingSet sets_subtract(Sets *sets, MarkingSet left, MarkingSet right)
{
    if (left == NO_MARKING || left == right)
        return NO_MARKING;
    if (right == NO_MARKING)
        return left;
    return part_by_part(sets, (Call){OP_SUBTRACT, 0, left, right}, sets_subtract);
}

MarkingSet sets_pick(Sets *sets, MarkingSet set)
{
    while (set > ANY_MARKING && node_of(sets, set).unmarked != NO_MARKING)
        set = node_of(sets, set).unmarked;
    if (set <= ANY_MARKING)
        return set;
    const SetNode node = node_of(sets, set);
    return sets_join(sets, node.level, NO_MARKING, sets_pick(sets, node.marked));
}

Action sets_action(Sets *sets, Level level, Act act, Action rest)
{
    return enter(sets, level, act, rest);
}

static MarkingSet fire_at_top(Sets *sets, MarkingSet set, Action action)
{
    const SetNode first = node_of(sets, action);
    const Act act = (Act)first.unmarked;
    const Action rest = first.marked;
    MarkingSet fired = sets_fire(sets, sets_part(sets, set, first.level, true), rest);
    if (act == ACT_GIVES) {
        sets->overflowed |= fired != NO_MARKING;
        fired = sets_fire(sets, sets_part(sets, set, first.level, false), rest);
    }
    return act == ACT_TAKES ? fired : sets_join(sets, first.level, NO_MARKING, fired);
}

MarkingSet sets_fire(Sets *sets, MarkingSet set, Action action)
{
    if (set == NO_MARKING || action == NO_ACTION)
        return set;
    const Call call = {OP_FIRE, 0, set, action};
    MarkingSet result = NO_MARKING;
    if (sets_recall(sets, call, &result))
        return result;
    const SetNode node = node_of(sets, set);
    if (node.level >= sets_top(sets, action))
        return sets_remember(sets, call, fire_at_top(sets, set, action));
    const MarkingSet unmarked = sets_fire(sets, node.unmarked, action);
    result = sets_join(sets, node.level, unmarked, sets_fire(sets, node.marked, action));
    return sets_remember(sets, call, result);
}
