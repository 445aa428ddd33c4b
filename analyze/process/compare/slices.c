#include "analyze/process/compare/slices.h"

static void add_stop_leads(Arena *arena, const Step *fork, Leads *leads)
{
    FOR_CHILDREN (branch, fork) {
        const Step *other = branch->next != nullptr ? branch->next : fork->first_child;
        if ((branch->raises || branch->exits) && other->stops.watches != nullptr)
            ARENA_PUSH(arena, *leads, ((Lead){branch->activity, other->activity}));
    }
}

/* What could overtake the link's source follows the target, in its branch or along a link. */
static void add_dpe_leads(Arena *arena, const Step *target, Leads *leads)
{
    FOR_EACH (link, target->sources)
        ARENA_PUSH(arena, *leads, ((Lead){target->activity, link->target->activity}));
    ARENA_PUSH(arena, *leads, ((Lead){target->activity, target->activity}));
}

static bool has_explicit_stop(const Plan *plan, const Activity *branch)
{
    for (uint32_t i = branch->index; i < branch->end; i++) {
        const ActivityKind kind = plan->process->activities[i]->kind;
        if (kind == ACTIVITY_THROW || kind == ACTIVITY_RETHROW || kind == ACTIVITY_EXIT)
            return true;
    }
    return false;
}

static bool may_be_dead(const Step *target)
{
    for (const Step *at = target->parent; at != target->targets->home; at = at->parent) {
        if (step_is_choice(at) || at->targets != nullptr)
            return true;
    }
    return false;
}

/* A fault in place of an activity's work shows like that work, and so seldom makes a difference.
 * Those leads come last. */
Leads find_leads(Arena *arena, const Plan *plan)
{
    Leads leads = {}, stops = {};
    FOR_EACH (step, plan->steps) {
        if (step->targets != nullptr && may_be_dead(step))
            add_dpe_leads(arena, step, &leads);
        if (step->forks)
            add_stop_leads(arena, step, &stops);
    }
    Leads faint = {};
    FOR_EACH (lead, stops) {
        Leads *list = has_explicit_stop(plan, lead.one) ? &leads : &faint;
        ARENA_PUSH(arena, *list, lead);
    }
    FOR_EACH (lead, faint)
        ARENA_PUSH(arena, leads, lead);
    return leads;
}

typedef struct {
    bool *needed; /* it is part of the lead, or holds a part */
    bool *frozen;
} Slice;

static void need(const Slice *slice, const Activity *activity)
{
    for (; activity != nullptr && !slice->needed[activity->index]; activity = activity->parent)
        slice->needed[activity->index] = true;
}

static bool has_needed_child(const Slice *slice, const Activity *activity)
{
    FOR_CHILDREN (child, activity) {
        if (slice->needed[child->index])
            return true;
    }
    return false;
}

static bool freeze(const Slice *slice, const Process *process)
{
    bool any = false;
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        const bool thinned = activity->kind == ACTIVITY_FLOW && has_needed_child(slice, activity);
        FOR_CHILDREN (child, activity) {
            const bool beside = thinned || activity_is_event_handler(child);
            any |= slice->frozen[child->index] =
                slice->frozen[i] || (beside && !slice->needed[child->index]);
        }
    }
    return any;
}

/* Thaws the sources of the links that what is left waits for. Gives whether there were any. */
static bool need_sources(const Slice *slice, const Process *process)
{
    bool any = false;
    for (uint32_t i = process->activity_count; i-- > 0;) {
        if (slice->frozen[i] && !slice->needed[i])
            continue;
        FOR_EACH (link, process->activities[i]->targets) {
            any |= slice->frozen[link->source->index];
            need(slice, link->source);
        }
    }
    return any;
}

const bool *freeze_beside(Arena *arena, const Process *process, Lead lead)
{
    const Slice slice = {ARENA_NEW(arena, bool, process->activity_count),
                         ARENA_NEW(arena, bool, process->activity_count)};
    need(&slice, lead.one);
    need(&slice, lead.other);
    while (freeze(&slice, process)) {
        if (!need_sources(&slice, process))
            return slice.frozen;
    }
    return nullptr;
}
