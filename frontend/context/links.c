/* Where links belong. A link gets exactly one value each time its home flow runs. */
#include "frontend/context/links.h"

#include "frontend/context/passes.h"

struct LinkTable {
    Plan *plan;
    bool *modelled;     /* for each link of the process */
    PlanLink **current; /* its copy in the flow that is being unfolded */
};

static bool is_closed(const Activity *inside, const bool *restarted)
{
    return activity_keeps_links_inside(inside->parent) ||
           inside->parent->kind == ACTIVITY_SUBPROCESS || restarted[inside->parent->index];
}

/* A link may only leave such a handler, and for good (L24). */
static bool is_one_way(const Activity *activity)
{
    return activity_is_fault_handler(activity) || activity->kind == ACTIVITY_TERMINATION_HANDLER;
}

static bool can_be_modelled(const Link *link, const bool *restarted)
{
    for (const Activity *at = link->target; at != link->flow; at = at->parent) {
        if (is_closed(at, restarted) || (is_one_way(at) && !activity_contains(at, link->source)))
            return false;
    }
    for (const Activity *at = link->source; at != link->flow; at = at->parent) {
        const bool leaves_handler = is_one_way(at) && !activity_contains(at, link->target);
        if (is_closed(at, restarted) ||
            (leaves_handler && activity_contains(at->parent, link->target)))
            return false;
    }
    return true;
}

LinkTable *link_table_new(Plan *plan, const bool *restarted, Findings *findings)
{
    const Links links = plan->process->links;
    LinkTable *table = ARENA_NEW(plan->arena, LinkTable, 1);
    *table = (LinkTable){plan, ARENA_NEW(plan->arena, bool, links.count),
                         ARENA_NEW(plan->arena, PlanLink *, links.count)};
    FOR_EACH (link, links) {
        table->modelled[link->index] = can_be_modelled(link, restarted);
        if (!table->modelled[link->index])
            findings_assume(findings,
                            "the link %s at line %u crosses a loop or a handler: its target does "
                            "not wait for it, and may see either value",
                            link->name, link->line);
    }
    return table;
}

void link_table_declare(LinkTable *table, Step *flow)
{
    Plan *plan = table->plan;
    FOR_EACH (link, flow->activity->links) {
        if (!table->modelled[link->index])
            continue;
        PlanLink *copy = table->current[link->index] = ARENA_NEW(plan->arena, PlanLink, 1);
        *copy = (PlanLink){.link = link, .index = plan->links.count, .flow = flow};
        ARENA_PUSH(plan->arena, plan->links, copy);
    }
}

void link_table_attach(LinkTable *table, Step *step)
{
    Plan *plan = table->plan;
    FOR_EACH (link, step->activity->sources) {
        PlanLink *copy = table->current[link->index];
        if (copy != nullptr) {
            copy->source = step;
            ARENA_PUSH(plan->arena, step->sources, copy);
        }
    }
    Targets targets = {.index = plan->target_count};
    FOR_EACH (link, step->activity->targets) {
        PlanLink *copy = table->current[link->index];
        ARENA_PUSH(plan->arena, targets.links, copy);
        if (copy == nullptr)
            continue;
        copy->target = step;
        if (targets.home == nullptr || copy->flow->depth < targets.home->depth)
            targets.home = copy->flow;
    }
    if (targets.home != nullptr) {
        step->targets = arena_copy(plan->arena, &targets, sizeof targets);
        plan->target_count++;
    }
}

static void note_home(Step *step, uint32_t outermost, uint32_t innermost)
{
    step->outermost_home = MIN(step->outermost_home, outermost);
    step->innermost_home = MAX(step->innermost_home, innermost);
}

static void place_link(Plan *plan, PlanLink *link)
{
    Targets *targets = link->target->targets;
    const Step *home = targets->home;
    note_home(link->source, home->depth, home->depth);
    note_home(link->target, home->depth, home->depth);
    for (const Step *at = link->target->parent; at != home; at = at->parent)
        targets->remote |= at->kind == ACTIVITY_SCOPE;
    for (const Step *at = link->source->parent; at != home; at = at->parent) {
        if (at->scope != nullptr && at->activity->isolated && !step_contains(at, link->target))
            link->hidden_by = at;
    }
    if (link->hidden_by != nullptr)
        ARENA_PUSH(plan->arena, link->hidden_by->scope->hidden, link);
}

/* Under recursive DPE, a choice skips its other branches while the chosen one runs. */
static bool forks(const Plan *plan, const Step *step)
{
    if (!step_is_choice(step))
        return step->kind == ACTIVITY_FLOW || step->forks;
    if (plan->semantics.dpe == DPE_IMMEDIATE)
        return false;
    FOR_CHILDREN (branch, step) {
        if (step_is_linked(branch))
            return true;
    }
    return plan->semantics.patterns == PATTERNS_GENERIC;
}

void plan_place_links(Plan *plan)
{
    FOR_EACH (step, plan->steps)
        step->outermost_home = UINT32_MAX;
    FOR_EACH (link, plan->links)
        place_link(plan, (PlanLink *)link);
    for (uint32_t i = plan->steps.count; i-- > 0;) {
        Step *step = plan->steps.items[i];
        step->forks = forks(plan, step);
        if (step->parent != nullptr)
            note_home(step->parent, step->outermost_home, step->innermost_home);
    }
}
