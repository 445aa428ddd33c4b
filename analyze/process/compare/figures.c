/* The columns of Table 1 in Lohmann et al., "Comparing and Evaluating Petri Net Semantics for
 * BPEL". */
#include "analyze/process/compare/comparison.h"
#include "analyze/process/process_check.h"
#include "reduce/reduce.h"

/* A count is a side dish, and must not hold up the answer. */
static const Limits COUNTING = {.states = 100'000, .bytes = 128 << 20, .work = 50'000'000};

static uint64_t count_states(const Net *net, SearchMode mode)
{
    Budget budget = budget_start(COUNTING);
    StateCount count = search_states(net, mode, &budget);
    flaw_clear(&count.flaw);
    return count.finite == ANSWER_YES ? count.states : 0;
}

static void add_figures(const Process *process, Semantics semantics, Comparison *comparison)
{
    g_autoptr(Findings) notes = findings_new();
    g_autoptr(Net) net = process_compile(process, semantics, notes);
    if (net == nullptr)
        return;
    g_autoptr(Net) small = net_reduce(net, GOAL_COMMUNICATION, nullptr);
    comparison->figures[comparison->figure_count++] =
        (Figures){semantics, small->place_count, small->transition_count,
                  count_states(small, SEARCH_FULL), count_states(small, SEARCH_STUBBORN)};
}

void compare_figures(const Process *process, Semantics semantics, bool all_four,
                     Comparison *comparison)
{
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        const bool written = !activity->implicit && activity->kind <= ACTIVITY_SCOPE;
        comparison->activities += written && activity != process->root;
        comparison->scopes += written && activity->kind == ACTIVITY_SCOPE;
    }
    add_figures(process, semantics_with(semantics, DPE_RECURSIVE, STOP_GLOBAL), comparison);
    add_figures(process, semantics_with(semantics, DPE_IMMEDIATE, STOP_ASYNC), comparison);
    if (all_four) {
        add_figures(process, semantics_with(semantics, DPE_IMMEDIATE, STOP_GLOBAL), comparison);
        add_figures(process, semantics_with(semantics, DPE_RECURSIVE, STOP_ASYNC), comparison);
    }
}
