#include "analyze/search/symbolic/closure.h"

#include "petri/workflow.h"

#include <stdlib.h>

enum { SETUP_WORK = 20 };

bool symbolic_applies(const Net *net)
{
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 1 || net->places[p].final_tokens > 1)
            return false;
    }
    return net->place_count < BOTTOM && net_is_ordinary(net);
}

typedef struct {
    Level level;
    Act act;
} Touch;

static int by_level(const void *left, const void *right)
{
    return (int)((const Touch *)left)->level - (int)((const Touch *)right)->level;
}

/* `touches` is room to work in. */
static Action action_of(Symbolic *self, Arcs taken, Arcs given, Touch *touches)
{
    size_t count = 0;
    FOR_ARCS (arc, taken)
        touches[count++] = (Touch){self->order.levels[arc->node], ACT_TAKES};
    FOR_ARCS (arc, given)
        touches[count++] = (Touch){self->order.levels[arc->node], ACT_GIVES};
    qsort(touches, count, sizeof(Touch), by_level);
    Action action = NO_ACTION;
    while (count > 0) {
        const Touch touch = touches[--count];
        const bool both = count > 0 && touches[count - 1].level == touch.level;
        count -= both;
        action = sets_action(&self->sets, touch.level, both ? ACT_READS : touch.act, action);
    }
    return action;
}

static Level *find_filled(const Symbolic *self)
{
    const Net *net = self->net;
    Level *next = ARENA_NEW(self->arena, Level, net->place_count + 1);
    next[net->place_count] = BOTTOM;
    for (Level level = net->place_count; level-- > 0;) {
        next[level] = next[level + 1];
        FOR_NEIGHBOURS (t, self->by_top, level) {
            if (arcs_weight(net_inputs(net, t), self->order.places[level]) == 0)
                next[level] = level;
        }
    }
    return next;
}

Symbolic symbolic_start(const Net *net, const Answer *firable, Budget *budget)
{
    Arena *arena = arena_new();
    const uint32_t count = net->transition_count;
    Symbolic self = {
        net,
        arena,
        sets_start(budget),
        order_of(net, arena),
        .forward = ARENA_NEW(arena, Action, count),
        .backward = ARENA_NEW(arena, Action, count),
        .fired = ARENA_NEW(arena, bool, count),
    };
    Touch *touches = ARENA_NEW(arena, Touch, 2 * (size_t)net->place_count + 1);
    DirectedEdge *tops = ARENA_NEW(arena, DirectedEdge, count);
    uint32_t in_use = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Transition t = self.order.transitions[i];
        self.forward[t] = action_of(&self, net_inputs(net, t), net_outputs(net, t), touches);
        self.backward[t] = action_of(&self, net_outputs(net, t), net_inputs(net, t), touches);
        self.fired[t] = self.forward[t] == NO_ACTION;
        if (!self.fired[t] && (firable == nullptr || firable[t] != ANSWER_NO))
            tops[in_use++] = (DirectedEdge){sets_top(&self.sets, self.forward[t]), t};
    }
    self.by_top =
        neighbours_of(arena, net->place_count, tops, self.sets.stopped ? 0 : in_use, true);
    self.next_filled = find_filled(&self);
    budget_spend(budget, SETUP_WORK * net_extent(net));
    return self;
}

void symbolic_clear(Symbolic *self)
{
    sets_clear(&self->sets);
    arena_free(self->arena);
}

static const PlaceInfo *place_at(const Symbolic *self, Level level)
{
    return &self->net->places[self->order.places[level]];
}

MarkingSet symbolic_initial(Symbolic *self)
{
    MarkingSet set = EMPTY_MARKING;
    for (Level level = self->net->place_count; level-- > 0;) {
        if (place_at(self, level)->tokens > 0)
            set = sets_join(&self->sets, level, NO_MARKING, set);
    }
    return set;
}

MarkingSet symbolic_finals(Symbolic *self)
{
    const bool optional = self->net->final_rule == FINAL_SINKS;
    MarkingSet set = EMPTY_MARKING;
    for (Level level = self->net->place_count; level-- > 0;) {
        if (place_at(self, level)->final_tokens > 0)
            set = sets_join(&self->sets, level, optional ? set : NO_MARKING, set);
    }
    return set;
}

MarkingSet symbolic_covering_final(Symbolic *self, MarkingSet set)
{
    Action test = NO_ACTION;
    for (Level level = self->net->place_count; level-- > 0;) {
        if (place_at(self, level)->final_tokens > 0)
            test = sets_action(&self->sets, level, ACT_READS, test);
    }
    return sets_fire(&self->sets, set, test);
}

/* In a call, `left` is the set and `right` what it must stay within. */
static MarkingSet saturate(Symbolic *self, Call call);

static MarkingSet saturate_parts(Symbolic *self, Call call)
{
    Sets *sets = &self->sets;
    MarkingSet parts[2];
    for (int marked = 0; marked < 2; marked++)
        parts[marked] = saturate(self, (Call){call.op, call.level + 1,
                                              sets_part(sets, call.left, call.level, marked),
                                              sets_part(sets, call.right, call.level, marked)});
    return sets_join(sets, call.level, parts[0], parts[1]);
}

/* Fires each transition of the level once. */
static MarkingSet extend(Symbolic *self, Call call, MarkingSet set)
{
    Sets *sets = &self->sets;
    const bool forward = call.op == OP_FORWARD;
    FOR_NEIGHBOURS (t, self->by_top, call.level) {
        const MarkingSet next = sets_fire(sets, set, (forward ? self->forward : self->backward)[t]);
        if (next == NO_MARKING)
            continue;
        self->fired[t] |= forward;
        sets->stopped |= forward && sets->overflowed;
        call.left = sets_intersect(sets, next, call.right);
        set = sets_unite(sets, set, saturate_parts(self, call));
    }
    return set;
}

static MarkingSet saturate(Symbolic *self, Call call)
{
    /* Nothing happens at a level whose place is empty and stays so. */
    call.level = call.op == OP_BACKWARD
                     ? sets_top(&self->sets, call.right)
                     : MIN(sets_top(&self->sets, call.left), self->next_filled[call.level]);
    if (call.left == NO_MARKING || call.left == call.right || call.level == BOTTOM)
        return call.left;
    MarkingSet set = NO_MARKING;
    if (sets_recall(&self->sets, call, &set))
        return set;
    set = saturate_parts(self, call);
    for (MarkingSet before = NO_MARKING; set != before && !self->sets.stopped;) {
        before = set;
        set = extend(self, call, set);
    }
    sets_remember(&self->sets, call, set);
    call.left = set;
    return sets_remember(&self->sets, call, set);
}

MarkingSet symbolic_after(Symbolic *self, MarkingSet set)
{
    self->sets.overflowed = false;
    set = saturate(self, (Call){OP_FORWARD, 0, set, ANY_MARKING});
    self->sets.stopped |= self->sets.overflowed;
    return set;
}

MarkingSet symbolic_before(Symbolic *self, MarkingSet set, MarkingSet within)
{
    return saturate(self, (Call){OP_BACKWARD, 0, set, within});
}
