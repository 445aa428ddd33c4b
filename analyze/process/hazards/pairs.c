#include "analyze/process/hazards/pairs.h"

#include <stdlib.h>

/* Pairs are quadratic; one that convicts is enough. */
enum { MOST_PAIRS = 1000, MOST_TRIES = 100'000 };

typedef struct {
    Inquiry *inquiry;
    Uses uses;
    Clash *clash;
    Questions questions;
    uint32_t tries;
    bool cut_short;
} Pairing;

static int by_step(const void *left, const void *right)
{
    const Use *a = left, *b = right;
    const int64_t steps = (int64_t)a->step->index - b->step->index;
    const int64_t lines = (int64_t)a->access.line - b->access.line;
    const int64_t order = steps != 0   ? steps
                          : lines != 0 ? lines
                                       : (int64_t)a->transition - b->transition;
    return (order > 0) - (order < 0);
}

static uint32_t first_from(Uses uses, uint32_t step_index)
{
    uint32_t low = 0, high = uses.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (uses.items[middle].step->index < step_index)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void sort_uses(Uses uses)
{
    if (uses.count > 1)
        qsort(uses.items, uses.count, sizeof(Use), by_step);
}

uint32_t uses_within(Uses uses, const Step *step)
{
    return first_from(uses, step->end) - first_from(uses, step->index);
}

bool is_in_compensation(const Step *step)
{
    while (step != nullptr && step->kind != ACTIVITY_COMPENSATION_HANDLER)
        step = step->parent;
    return step != nullptr;
}

/* With the uses by steps in a range; with `undoing`, only if one of the two is in a compensation
 * handler. Two writers are paired from the earlier one only. */
static void pair_with(Pairing *p, const Use *writer, uint32_t first_step, uint32_t end_step,
                      bool undoing)
{
    const uint32_t end = first_from(p->uses, end_step);
    for (uint32_t i = first_from(p->uses, first_step); i < end; i++) {
        const Use *other = &p->uses.items[i];
        if (p->questions.count == MOST_PAIRS || p->tries++ >= MOST_TRIES) {
            p->cut_short = true;
            return;
        }
        if (undoing && (other->step->parent == writer->step->parent ||
                        (!is_in_compensation(writer->step) && !is_in_compensation(other->step))))
            continue;
        if ((other > writer || other->access.kind == ACCESS_READ) && p->clash(writer, other)) {
            const UsePair *pair =
                arena_copy(p->inquiry->arena, &(UsePair){writer, other}, sizeof(UsePair));
            ARENA_PUSH(p->inquiry->arena, p->questions,
                       ((Question){writer->transition, other->transition, pair}));
        }
    }
}

/* For each scope: does a handler of it compensate while it does something else? Then compensation
 * handlers run beside steps that the tree does not put beside them. */
static const bool *undoes_in_fork(Inquiry *inquiry)
{
    if (inquiry->undoes_in_fork != nullptr)
        return inquiry->undoes_in_fork;
    const Steps steps = inquiry->subject->plan->steps;
    bool *forked = ARENA_NEW(inquiry->arena, bool, steps.count);
    FOR_EACH (step, steps) {
        for (const Step *at = step; step->undo != nullptr && at != step->undo->scope;
             at = at->parent)
            forked[step->undo->scope->index] |= at->forks && !step_is_choice(at);
    }
    return inquiry->undoes_in_fork = forked;
}

static void pair_with_parallel(Pairing *p, const Use *writer)
{
    for (const Step *branch = writer->step; branch->parent != nullptr; branch = branch->parent) {
        const Step *fork = branch->parent;
        /* The events of a pick exclude each other, but wait together. */
        const bool waits = fork->kind == ACTIVITY_PICK && branch == writer->step &&
                           writer->access.variable == nullptr;
        if (waits || (fork->forks && !step_is_choice(fork))) {
            pair_with(p, writer, branch->end, fork->end, false);
            pair_with(p, writer, fork->index + 1, branch->index, false);
        }
        if (undoes_in_fork(p->inquiry)[fork->index])
            pair_with(p, writer, fork->index, fork->end, true);
    }
}

Witness find_clash(Inquiry *inquiry, Rule rule, Uses uses, Clash *clash)
{
    Pairing p = {inquiry, uses, .clash = clash};
    sort_uses(uses);
    for (uint32_t i = 0; i < uses.count && !p.cut_short; i++) {
        if (uses.items[i].access.kind != ACCESS_READ)
            pair_with_parallel(&p, &uses.items[i]);
    }
    const Witness witness = find_witness(inquiry, rule, nullptr, p.questions, RELY_ON_LIKELY);
    inquiry->incomplete |= p.cut_short && witness.run == nullptr;
    return witness;
}

const char *describe_other(const Inquiry *inquiry, const UsePair *pair)
{
    const Activity *other = pair->second->step->activity;
    if (other == pair->first->step->activity)
        return "another instance of it";
    return arena_printf(inquiry->arena, "%s at line %u", describe(inquiry, other), other->line);
}
