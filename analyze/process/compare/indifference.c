#include "analyze/process/compare/indifference.h"

/* A handler that nothing starts has no runs. */
static bool is_idle(const Step *step)
{
    return step_is_handler(step) && !step->possible;
}

static bool holds_throughout(const Step *step, bool (*holds)(const Step *))
{
    if (is_idle(step))
        return true;
    FOR_CHILDREN (child, step) {
        if (!holds_throughout(child, holds))
            return false;
    }
    return holds(step);
}

/* A skip that meets no link's target never waits, so it may as well be over at once. */
static bool is_skipped_at_once(const Step *step)
{
    const bool stops = step->stops.watches != nullptr || step->stops.own != nullptr ||
                       (step->undo != nullptr && step->undo->flag != nullptr);
    return !stops && !(step->skippable && step->targets != nullptr);
}

static bool are_faults(Signals signals)
{
    FOR_EACH (signal, signals) {
        if (signal->kind != SIGNAL_FAULT)
            return false;
    }
    return true;
}

static bool has_termination_handler(const Step *scope)
{
    FOR_EACH (route, scope->routes) {
        if (route.signal->kind == SIGNAL_TERMINATED && route.handler != nullptr)
            return true;
    }
    return false;
}

/* Only a fault ties it to other branches, and being stopped makes it do nothing visible. */
static bool stops_quietly(const Step *step)
{
    if (step->targets != nullptr || step->sources.count > 0 || step->skippable ||
        step->landing != LANDING_NONE || step_is_event_handler(step) ||
        !are_faults(step->action_raises) || !are_faults(step->end_raises))
        return false;
    switch (step->kind) {
    case ACTIVITY_SCOPE:
        return step->scope->locks.count == 0 && !has_termination_handler(step);
    case ACTIVITY_COMPENSATE:
        return step->undo == nullptr;
    case ACTIVITY_SEQUENCE:
    case ACTIVITY_FLOW:
    case ACTIVITY_IF:
    case ACTIVITY_BRANCH:
    case ACTIVITY_PICK:
    case ACTIVITY_WHILE:
    case ACTIVITY_REPEAT_UNTIL:
        return true;
    default:
        return step->kind <= ACTIVITY_RETHROW || step_is_event(step) || step_is_fault_handler(step);
    }
}

static bool is_visible(const Step *step)
{
    return !step->implicit && (step->kind <= ACTIVITY_RETHROW || step_is_event(step));
}

static bool shows_anything(const Step *step)
{
    bool shows = is_visible(step);
    for (const Step *child = step->first_child; child != nullptr && !shows; child = child->next)
        shows = !is_idle(child) && shows_anything(child);
    return shows;
}

/* The faults with which the step can take place. */
static Signals visible_faults(const Step *step)
{
    if (step->kind == ACTIVITY_THROW)
        return step->end_raises;
    return step->kind == ACTIVITY_ON_ALARM ? (Signals){} : step->action_raises;
}

static bool has_signal(Signals signals, const Signal *wanted)
{
    FOR_EACH (signal, signals) {
        if (signal == wanted)
            return true;
    }
    return false;
}

static bool lets_out(const Step *region, const Signal *signal)
{
    FOR_EACH (route, region->routes) {
        if (route.signal == signal && route.handler == nullptr && route.as == signal)
            return true;
    }
    return false;
}

/* Can each visible step in here take place with this fault, and the fault then leave unseen? */
static bool all_can_raise(const Step *step, const Signal *signal)
{
    if (is_visible(step) && !has_signal(visible_faults(step), signal))
        return false;
    FOR_CHILDREN (child, step) {
        const Step *region = step_is_handler(child) ? child : step;
        const bool leaves = step->kind != ACTIVITY_SCOPE || lets_out(region, signal);
        if (!is_idle(child) && (leaves ? !all_can_raise(child, signal) : shows_anything(child)))
            return false;
    }
    return true;
}

/* Does a visible step in here flip the flag as it takes place? With a signal, only if it can do so
 * by that one; without, only if it cannot take place in any other way. */
static bool flips_visibly(const Step *step, const Flag *flag, const Signal *signal)
{
    if (step->stops.own != flag)
        return false;
    const bool must_raise = step->kind == ACTIVITY_THROW || step->kind == ACTIVITY_RETHROW;
    if (is_visible(step) &&
        (signal != nullptr ? has_signal(visible_faults(step), signal) : must_raise))
        return true;
    FOR_CHILDREN (child, step) {
        if (flips_visibly(child, flag, signal))
            return true;
    }
    return false;
}

static bool a_branch_flips_visibly(const Step *fork, const Signal *signal)
{
    FOR_CHILDREN (branch, fork) {
        if (flips_visibly(branch, fork->flag, signal))
            return true;
    }
    return false;
}

/* Under HUB, steps may follow the one that faults. QUT has the same run if the fault can be put
 * off: since it is silent, or since its step succeeds and the last one raises it instead. */
static bool can_stop_last(const Step *step)
{
    if (step->flag == nullptr)
        return true;
    FOR_EACH (signal, step->flag->signals) {
        if (a_branch_flips_visibly(step, signal) && !all_can_raise(step, signal))
            return false;
    }
    return !a_branch_flips_visibly(step, nullptr);
}

bool is_indifferent(const Step *step)
{
    return holds_throughout(step, is_skipped_at_once) ||
           (holds_throughout(step, stops_quietly) && holds_throughout(step, can_stop_last));
}
