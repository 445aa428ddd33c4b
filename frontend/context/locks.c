/* Isolated scopes that share a variable or a partner link look serial (I2): each takes a lock for
 * everything that it shares, all at once. */
#include "frontend/context/passes.h"
#include "frontend/data.h"

typedef struct {
    Arena *arena;
    Steps *users; /* for each declaration, the isolated scopes that use it from inside */
    Step *scope;
} Sharing;

static void use(Sharing *sharing, const Declaration *declaration)
{
    if (declaration == nullptr || activity_contains(sharing->scope->activity, declaration->owner))
        return;
    Steps *users = &sharing->users[declaration->index];
    if (users->count == 0 || users->items[users->count - 1] != sharing->scope)
        ARENA_PUSH(sharing->arena, *users, sharing->scope);
}

static void use_accessed(Sharing *sharing, Accesses accesses)
{
    FOR_EACH (access, accesses)
        use(sharing, access.variable);
}

static void use_read(Sharing *sharing, const Expression *expression)
{
    if (expression != nullptr)
        use_accessed(sharing, expression->reads);
}

static void note_uses(Sharing *sharing, const Activity *activity)
{
    use_accessed(sharing, activity->accesses);
    use_read(sharing, activity->condition);
    use_read(sharing, activity->skip_condition);
    if (activity->counter != nullptr) {
        use_read(sharing, activity->counter->first);
        use_read(sharing, activity->counter->last);
        use_read(sharing, activity->counter->branches);
    }
    FOR_EACH (link, activity->sources)
        use_read(sharing, link->condition);
    if (activity->message != nullptr)
        use(sharing, activity->message->partner);
}

static bool is_isolated(const Step *step)
{
    return step->scope != nullptr && step->activity->isolated;
}

/* Inside another isolated scope, or in a handler that one may call, a lock could be held already.
 */
static bool has_rivals(const Step *scope)
{
    bool forked = false;
    for (const Step *at = scope->parent; at != nullptr; at = at->parent) {
        if (is_isolated(at) || at->kind == ACTIVITY_COMPENSATION_HANDLER)
            return false;
        forked |= at->forks && !step_is_choice(at);
    }
    return forked;
}

static bool waits_for_outside(const Plan *plan, const Step *scope)
{
    for (uint32_t i = scope->index + 1; i < scope->end; i++) {
        const Targets *targets = plan->steps.items[i]->targets;
        if (targets != nullptr && targets->home->depth < scope->depth)
            return true;
    }
    return false;
}

void plan_locks(Plan *plan, Findings *findings)
{
    const uint32_t declaration_count = plan->process->declarations.count;
    Sharing sharing = {plan->arena, ARENA_NEW(plan->arena, Steps, declaration_count), nullptr};
    FOR_EACH (step, plan->steps) {
        if (!is_isolated(step) || !has_rivals(step))
            continue;
        if (waits_for_outside(plan, step)) {
            /* Holding a lock while waiting for a link could deadlock, and isolation must not (I4).
             */
            findings_assume(
                findings,
                "the isolated scope at line %u waits for a link, and may overlap with others",
                step->activity->line);
            continue;
        }
        sharing.scope = step;
        for (uint32_t i = step->index + 1; i < step->end; i++) {
            if (plan->steps.items[i]->activity != step->activity)
                note_uses(&sharing, plan->steps.items[i]->activity);
        }
    }
    for (uint32_t i = 0; i < declaration_count; i++) {
        if (sharing.users[i].count < 2)
            continue;
        FOR_EACH (scope, sharing.users[i])
            ARENA_PUSH(plan->arena, scope->scope->locks, plan->lock_count);
        plan->lock_count++;
    }
}
