#include "analyze/search/symbolic/symbolic.h"

#include "analyze/search/symbolic/closure.h"

/* Passes on what the share has used, and tells whether more of it would help. */
static Answer settle(const Symbolic *self, const Budget *share, Budget *budget)
{
    budget->work = share->work;
    if (!self->sets.stopped)
        return ANSWER_YES;
    return share->work > share->limits.work ? ANSWER_UNKNOWN : ANSWER_NO;
}

Answer symbolic_firable(const Net *net, Answer *answers, uint64_t work, Budget *budget)
{
    if (!symbolic_applies(net))
        return ANSWER_NO;
    Budget share = budget_share(budget, work);
    g_auto(Symbolic) self = symbolic_start(net, answers, &share);
    symbolic_after(&self, symbolic_initial(&self));
    for (Transition t = 0; t < net->transition_count; t++) {
        if (self.fired[t] && answers[t] == ANSWER_UNKNOWN)
            answers[t] = ANSWER_YES;
    }
    return settle(&self, &share, budget);
}

/* A marking that the set leads to, and that can be reached again from all that follows it. */
static MarkingSet last_stop(Symbolic *self, MarkingSet set)
{
    MarkingSet marking = NO_MARKING;
    while (set != NO_MARKING && !self->sets.stopped) {
        marking = sets_pick(&self->sets, set);
        const MarkingSet onward = symbolic_after(self, marking);
        set = sets_subtract(&self->sets, onward, symbolic_before(self, marking, onward));
    }
    return marking;
}

/* The markings of each ring are in the ring before it, or get there by one step. */
typedef struct {
    MarkingSet markings;
    Transition step;
} Ring;

static bool ring_holds(Sets *sets, const GArray *rings, uint32_t index, MarkingSet marking)
{
    return sets_intersect(sets, marking, g_array_index(rings, Ring, index).markings) == marking;
}

/* Widens the goal by one transition after another, the last first, until it holds the start. */
static GArray *rings_around(Symbolic *self, MarkingSet goal, MarkingSet start, MarkingSet reachable)
{
    Sets *sets = &self->sets;
    GArray *rings = g_array_new(FALSE, FALSE, sizeof(Ring));
    Ring ring = {goal, NO_NODE};
    g_array_append_val(rings, ring);
    for (uint32_t i = 0; !ring_holds(sets, rings, rings->len - 1, start) && !sets->stopped;) {
        i = (i == 0 ? self->net->transition_count : i) - 1;
        const Transition t = self->order.transitions[i];
        const MarkingSet before = sets_fire(sets, ring.markings, self->backward[t]);
        const MarkingSet wider =
            sets_unite(sets, ring.markings, sets_intersect(sets, before, reachable));
        if (wider != ring.markings) {
            ring = (Ring){wider, t};
            g_array_append_val(rings, ring);
        }
    }
    return rings;
}

static Run *run_to(Symbolic *self, MarkingSet goal, MarkingSet reachable)
{
    MarkingSet marking = symbolic_initial(self);
    g_autoptr(GArray) rings = rings_around(self, goal, marking, reachable);
    Run *run = run_new();
    for (uint32_t i = rings->len - 1; i > 0; i--) {
        if (ring_holds(&self->sets, rings, i - 1, marking))
            continue;
        const Transition step = g_array_index(rings, Ring, i).step;
        g_array_append_val(run, step);
        marking = sets_fire(&self->sets, marking, self->forward[step]);
    }
    return run;
}

static FlawKind kind_of_end(const Net *net, const Run *run)
{
    g_autofree uint32_t *end = run_replay(net, run);
    g_assert(end != nullptr);
    if (marking_is_improper(net, end))
        return FLAW_IMPROPER;
    return marking_is_dead(net, end) ? FLAW_DEADLOCK : FLAW_LIVELOCK;
}

static Completion complete_or_fail(Symbolic *self)
{
    Sets *sets = &self->sets;
    const MarkingSet reachable = symbolic_after(self, symbolic_initial(self));
    const MarkingSet finals = sets_intersect(sets, symbolic_finals(self), reachable);
    /* Under FINAL_SINKS, only a second token on a sink is improper. */
    const MarkingSet improper =
        self->net->final_rule == FINAL_SINKS
            ? NO_MARKING
            : sets_subtract(sets, symbolic_covering_final(self, reachable), finals);
    const MarkingSet doomed =
        improper != NO_MARKING
            ? improper
            : sets_subtract(sets, reachable, symbolic_before(self, finals, reachable));
    Completion result = {answer_of(doomed == NO_MARKING), answer_of(improper == NO_MARKING), {}};
    if (doomed != NO_MARKING)
        result.flaw.run = run_to(self, last_stop(self, doomed), reachable);
    return result;
}

Answer symbolic_completion(const Net *net, Completion *result, uint64_t work, Budget *budget)
{
    if (!symbolic_applies(net))
        return ANSWER_NO;
    Budget share = budget_share(budget, work);
    g_auto(Symbolic) self = symbolic_start(net, nullptr, &share);
    Completion found = complete_or_fail(&self);
    if (self.sets.stopped) {
        completion_clear(&found);
    } else {
        if (found.flaw.run != nullptr)
            found.flaw.kind = kind_of_end(net, found.flaw.run);
        *result = found;
    }
    return settle(&self, &share, budget);
}
