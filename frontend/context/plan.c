#include "frontend/context/passes.h"

Flag *plan_new_flag(Plan *plan, const Step *owner, Signals signals)
{
    Flag *flag = ARENA_NEW(plan->arena, Flag, 1);
    *flag = (Flag){.index = plan->flag_count++, .owner = owner, .signals = signals};
    return flag;
}

const Plan *plan_process(Arena *arena, const Process *process, Semantics semantics,
                         Findings *findings)
{
    static const Signal exit = {.kind = SIGNAL_EXIT};
    static const Signal terminated = {.kind = SIGNAL_TERMINATED};
    Plan *plan = ARENA_NEW(arena, Plan, 1);
    *plan = (Plan){.arena = arena,
                   .process = process,
                   .semantics = semantics,
                   .exit = &exit,
                   .terminated = &terminated};
    if (!plan_unfold(plan, findings))
        return nullptr;
    plan_place_links(plan);
    plan_signals(plan);
    plan_needs(plan, findings);
    plan_locks(plan, findings);
    return plan;
}
