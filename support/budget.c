#include "support/budget.h"

#include <glib.h>

enum { WORK_BETWEEN_LOOKS = 1 << 20 };

Budget budget_start(Limits limits)
{
    return (Budget){.limits = limits, .started = g_get_monotonic_time()};
}

Budget budget_share(const Budget *budget, uint64_t work)
{
    Budget share = *budget;
    if (share.limits.work == 0 || share.work + work < share.limits.work)
        share.limits.work = share.work + work;
    share.next_look = 0;
    return share;
}

static bool exceeds(uint64_t used, uint64_t limit)
{
    return limit != 0 && used > limit;
}

static bool reach(Budget *budget, LimitKind kind)
{
    budget->reached = kind;
    return false;
}

bool budget_look(Budget *budget)
{
    const Limits *limits = &budget->limits;
    if (exceeds(budget->work, limits->work))
        return reach(budget, LIMIT_WORK);
    const double seconds = (double)(g_get_monotonic_time() - budget->started) / G_USEC_PER_SEC;
    if (limits->seconds > 0 && seconds > limits->seconds)
        return reach(budget, LIMIT_TIME);
    if (budget->on_progress != nullptr)
        budget->on_progress(budget->listener, budget->states, seconds);
    budget->next_look = budget->work + WORK_BETWEEN_LOOKS;
    if (exceeds(budget->next_look, limits->work))
        budget->next_look = limits->work + 1;
    return true;
}

bool budget_holds(Budget *budget, uint64_t states, uint64_t bytes)
{
    budget->states = states;
    if (exceeds(states, budget->limits.states))
        return reach(budget, LIMIT_STATES);
    if (exceeds(bytes + budget->set_aside, budget->limits.bytes))
        return reach(budget, LIMIT_MEMORY);
    return true;
}

const char *limit_name(LimitKind kind)
{
    static const char *const names[] = {
        [LIMIT_NONE] = "no",   [LIMIT_STATES] = "state", [LIMIT_MEMORY] = "memory",
        [LIMIT_WORK] = "work", [LIMIT_TIME] = "time",
    };
    return names[kind];
}
