/* What each step's context asks of it: to stop, to be skipped, to be dropped, to be undone. */
#include "frontend/context/faults.h"
#include "frontend/context/passes.h"

typedef struct {
    Plan *plan;
    Findings *findings;
    bool generic;
} Planner;

typedef struct {
    Stops stops;
    uint32_t scope_depth;
    uint32_t drop_depth; /* of the innermost step around that may drop all inside it */
    bool possible;       /* not in a handler that nothing starts */
    bool reentered;
    bool handler_forked; /* in a fork within the innermost handler */
} Context;

static void visit(Planner *p, Step *step, Context context);

static const Watch *watch(const Planner *p, const Watch *watches, const Flag *flag)
{
    for (const Watch *each = watches; each != nullptr; each = each->next) {
        if (each->flag == flag)
            return watches;
    }
    return flag == nullptr ? watches
                           : arena_copy(p->plan->arena, &(Watch){flag, watches}, sizeof(Watch));
}

static const Watch *watch_all(const Planner *p, const Watch *watches, const Watch *more)
{
    for (; more != nullptr; more = more->next)
        watches = watch(p, watches, more->flag);
    return watches;
}

static bool can_be_terminated(const Step *step)
{
    for (const Watch *each = step->stops.watches; each != nullptr; each = each->next) {
        if (!each->flag->is_exit)
            return true;
    }
    return false;
}

/* A fault or termination handler runs to its end unless the process exits (T8, T13). */
static Stops shielded(const Planner *p, Stops outside)
{
    Stops stops = {.exit = outside.exit};
    for (const Watch *each = outside.watches; each != nullptr; each = each->next) {
        if (each->flag->is_exit)
            stops.watches = watch(p, stops.watches, each->flag);
    }
    return stops;
}

/* A compensation handler stops with any of its callers (T7), and with its group (C12). */
static Stops stops_of_callers(const Planner *p, const ScopePlan *scope)
{
    Stops stops = {};
    FOR_EACH (undo, scope->undone_by) {
        stops.watches = watch_all(p, stops.watches, undo->watches);
        if (scope->forked && undo->members.count > 1)
            stops.watches = watch(p, stops.watches, undo->flag);
    }
    return stops;
}

static bool may_skip_body(const Step *step)
{
    const bool plain = step->kind == ACTIVITY_FLOW ||
                       (step->kind == ACTIVITY_SEQUENCE && step->landing == LANDING_NONE);
    return !plain || step->targets != nullptr;
}

static bool may_recover(const Step *scope)
{
    FOR_CHILDREN (part, scope) {
        if (step_is_fault_handler(part) && !part->implicit)
            return true;
    }
    return false;
}

static void place_in_owner(Step *step)
{
    ScopePlan *scope = step->scope;
    scope->certain = step->targets == nullptr && !may_recover(step);
    for (const Step *at = step; at != scope->owner; at = at->parent) {
        const bool inside_round = scope->round == nullptr;
        scope->forked |= at->parent->forks && !step_is_choice(at->parent);
        if (at->repeats) {
            scope->certain &= inside_round && !at->parent->forks && at->landing == LANDING_NONE;
            scope->round = at;
        } else if (inside_round && at->parent != scope->owner) {
            scope->certain &= !may_skip_body(at->parent);
        }
    }
}

/* Once its callers are known. */
static void settle_undo(Planner *p, Undo *undo, bool concurrent)
{
    Plan *plan = p->plan;
    uint32_t forked = 0;
    undo->concurrent = concurrent;
    if (undo->watches != nullptr)
        signals_add(plan->arena, &undo->signals, plan->terminated);
    if (undo->signals.count > 0)
        undo->flag = plan_new_flag(plan, undo->scope, undo->signals);
    FOR_EACH (member, undo->members) {
        ARENA_PUSH(plan->arena, member->scope->undone_by, undo);
        place_in_owner(member);
        forked += member->scope->forked;
        const ScopePlan *owner = undo->scope->scope;
        member->scope->many =
            member->scope->round != nullptr || (owner->many && owner->undone_by.count > 0);
    }
    if (forked > 1 && plan->process->dialect == DIALECT_1_1)
        findings_assume(p->findings,
                        "parallel scopes in the %s at line %u are compensated in any order that "
                        "their links allow, not only in reverse order of completion",
                        undo->scope->activity->tag, undo->scope->activity->line);
}

/* One assumption for each loop or event handler, whose scopes stand in a row. */
static void assume_rounds_uncounted(const Planner *p, Steps scopes)
{
    for (uint32_t next = 0; next < scopes.count;) {
        const Step *first = scopes.items[next++];
        const Step *round = first->scope->round; /* is set only where a compensate reaches */
        if (round == nullptr)
            continue;
        uint32_t others = 0;
        for (; next < scopes.count && step_contains(round, scopes.items[next]); next++)
            others += scopes.items[next]->scope->round != nullptr;
        const char *subject =
            others == 0 ? "is"
                        : arena_printf(p->plan->arena, "and %u more repeated with it are", others);
        findings_assume(p->findings,
                        "the %s at line %u %s compensated no, one or any number of times: %s "
                        "completions are counted only up to two",
                        first->activity->tag, first->activity->line, subject,
                        others == 0 ? "its" : "their");
    }
}

static void find_termination_handler(const Planner *p, Step *step)
{
    if (!can_be_terminated(step))
        return;
    Step *catcher = catcher_of_termination(p->plan, step);
    FOR_CHILDREN (handler, step) {
        if (handler->kind == ACTIVITY_TERMINATION_HANDLER &&
            (catcher == nullptr || !handler->implicit))
            catcher = handler;
    }
    if (catcher == nullptr)
        return;
    const Signal *terminated = p->plan->terminated;
    ARENA_PUSH(p->plan->arena, step->routes, ((Route){terminated, catcher, terminated}));
    signals_add(p->plan->arena, &catcher->caught, terminated);
}

static void visit_handler(Planner *p, Step *handler, Context context)
{
    const ScopePlan *scope = handler->parent->scope;
    if (handler == scope->on_compensation) {
        handler->possible = scope->undone_by.count > 0;
        context.stops = stops_of_callers(p, scope);
        context.possible = context.reentered = true;
    } else {
        handler->possible = handler->caught.count > 0;
        context.stops = shielded(p, context.stops);
    }
    context.possible &= handler->possible;
    context.drop_depth = handler->depth;
    context.handler_forked = false;
    visit(p, handler, context);
}

/* Handlers first: they say whether the scopes in the body can be compensated. */
static void visit_scope(Planner *p, Step *step, Context context)
{
    ScopePlan *scope = step->scope;
    scope->reentered = context.reentered;
    context.scope_depth = step->depth;
    find_termination_handler(p, step);
    for (Step *handler = step->body->next; handler != nullptr; handler = handler->next)
        visit_handler(p, handler, context);

    uint32_t callers = 0;
    bool concurrent = false;
    FOR_EACH (undo, scope->undos) {
        callers += undo->callers;
        concurrent |= undo->concurrent;
    }
    FOR_EACH (undo, scope->undos) {
        if (undo->callers > 0)
            settle_undo(p, undo, concurrent && callers > 1);
    }
    assume_rounds_uncounted(p, scope->compensable);
    context.stops.own = nullptr;
    visit(p, step->body, context);
}

static void visit_compensate(const Planner *p, Step *step, Context context)
{
    if (!context.possible)
        step->undo = nullptr;
    if (step->undo == nullptr)
        return;
    step->undo->callers++;
    step->undo->concurrent |= context.handler_forked;
    step->undo->watches = watch_all(p, step->undo->watches, context.stops.watches);
}

static void visit_fork(Planner *p, Step *step, Context context)
{
    Stops *stops = &context.stops;
    uint32_t raising = 0;
    FOR_CHILDREN (branch, step)
        raising += branch->raises;
    if (step->flag != nullptr)
        stops->own = step->flag;
    if (step->exit_flag != nullptr) {
        stops->exit = step->exit_flag;
        stops->watches = watch(p, stops->watches, step->exit_flag);
    }
    if (step->rounds != nullptr && (step->rounds->quota > 0 || step->rounds->may_end_early)) {
        step->rounds->met = plan_new_flag(p->plan, step, (Signals){});
        stops->watches = watch(p, stops->watches, step->rounds->met);
    }
    context.handler_forked = true;
    FOR_CHILDREN (branch, step) {
        /* Beside a choice's branch there is only skipping, and that minds a stop only while it
         * waits for a link from outside the scope. */
        const bool exposed = !step_is_choice(step) || branch->outermost_home < context.scope_depth;
        Context inner = context;
        const bool only_itself = branch->raises && !branch->repeats;
        if (p->generic || (exposed && raising > (uint32_t)only_itself))
            inner.stops.watches = watch(p, stops->watches, stops->own);
        visit(p, branch, inner);
    }
}

static bool can_pass_skip_to(const Planner *p, const Step *child)
{
    const Step *step = child->parent;
    const bool loops = child->repeats || step->landing != LANDING_NONE;
    return p->plan->semantics.dpe == DPE_RECURSIVE && !loops && !step_is_handler(child) &&
           !step_is_event_handler(child) && (p->generic || step_is_linked(child));
}

static void plan_skipping(const Planner *p, Step *step)
{
    const bool asked = step->skippable || (step->targets && step->activity->suppress_join_failure);
    FOR_CHILDREN (child, step) {
        const bool leads_out = p->generic || child->outermost_home < step->depth;
        step->skips_children |= asked && leads_out && can_pass_skip_to(p, child);
    }
    FOR_CHILDREN (child, step)
        child->skippable =
            (step->skips_children || step_is_choice(step)) && can_pass_skip_to(p, child);
}

static bool may_drop_children(const Planner *p, const Step *step)
{
    const bool immediate = p->plan->semantics.dpe == DPE_IMMEDIATE;
    if (step->kind == ACTIVITY_FLOW && step->targets == nullptr)
        return false;
    return step_may_abort(step) ||
           (immediate && (step->targets != nullptr || step_is_choice(step)));
}

static void plan_targets(const Planner *p, Step *step, Context context)
{
    Targets *targets = step->targets;
    targets->ignorable = p->generic || context.drop_depth > targets->home->depth ||
                         (targets->remote && step->stops.watches != nullptr);
    if (targets->ignorable)
        ARENA_PUSH(p->plan->arena, targets->home->awaited, step);
}

/* Can what follows the step get its turn? */
static bool lets_pass(const Step *step)
{
    return step->finishes || step_is_event_handler(step) ||
           (step->targets != nullptr && step->activity->suppress_join_failure);
}

static bool children_let_finish(const Step *step)
{
    const bool needs_all = !step_is_choice(step) && step->kind != ACTIVITY_SCOPE;
    FOR_CHILDREN (child, step) {
        const bool counts = !step_is_handler(child) || step_is_fault_handler(child);
        if (counts && child->possible && lets_pass(child) != needs_all)
            return !needs_all;
    }
    return needs_all;
}

static bool can_finish(const Step *step)
{
    switch (step->kind) {
    case ACTIVITY_THROW:
    case ACTIVITY_RETHROW:
    case ACTIVITY_EXIT:
    case ACTIVITY_BREAK:
    case ACTIVITY_CONTINUE:
    case ACTIVITY_REPLAY:
        return false;
    case ACTIVITY_ASSERT:
        return condition_value(step->activity->condition) != ANSWER_NO;
    case ACTIVITY_WHILE:
    case ACTIVITY_FOR_EACH:
        return true;
    default:
        return step->landing != LANDING_NONE || children_let_finish(step);
    }
}

static void visit(Planner *p, Step *step, Context context)
{
    step->stops = context.stops;
    context.reentered |= step->repeats || p->generic;
    plan_skipping(p, step);
    if (step->targets != nullptr)
        plan_targets(p, step, context);
    if (may_drop_children(p, step))
        context.drop_depth = step->depth;
    if (step->landing != LANDING_NONE)
        context.stops.own = nullptr;

    if (step->kind == ACTIVITY_SCOPE) {
        visit_scope(p, step, context);
    } else if (step->kind == ACTIVITY_COMPENSATE) {
        visit_compensate(p, step, context);
    } else if (step->forks) {
        visit_fork(p, step, context);
    } else {
        FOR_CHILDREN (child, step)
            visit(p, child, context);
    }
    step->finishes = can_finish(step);
}

void plan_needs(Plan *plan, Findings *findings)
{
    Planner p = {plan, findings, plan->semantics.patterns == PATTERNS_GENERIC};
    visit(&p, plan->root, (Context){.possible = true});
}
