#include "analyze/process/compare/blame.h"

#include <string.h>

constexpr uint32_t NEVER = UINT32_MAX;

/* When each link got its value and was used, and when each activity was dropped or last took a
 * step: positions in the run. */
typedef struct {
    uint32_t *set, *used, *dropped, *active;
} Times;

static uint32_t *all_never(Arena *arena, uint32_t count)
{
    uint32_t *times = ARENA_NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        times[i] = NEVER;
    return times;
}

static Times times_of(const Subject *subject, const Run *run, Arena *arena)
{
    const Net *net = subject->net;
    const uint32_t activities = subject->process->activity_count;
    const uint32_t links = subject->process->links.count;
    const Times times = {all_never(arena, links), all_never(arena, links),
                         all_never(arena, activities), all_never(arena, activities)};
    for (uint32_t i = 0; i < run->len; i++) {
        const TransitionInfo *step = &net->transitions[run_step(run, i)];
        if (step->label != nullptr)
            times.active[step->origin] = i;
        FOR_ARCS (arc, net_inputs(net, run_step(run, i))) {
            if (net->places[arc->node].origin >= activities)
                times.used[net->places[arc->node].origin - activities] = i;
        }
        FOR_ARCS (arc, net_outputs(net, run_step(run, i))) {
            const PlaceInfo *place = &net->places[arc->node];
            if (place->origin >= activities)
                times.set[place->origin - activities] = i;
            else if (strcmp(place->role, "ignored") == 0)
                times.dropped[place->origin] = i;
        }
    }
    return times;
}

/* The link into a dead activity that was still open when that was dropped. Best is one that stays
 * open, and whose source has not run. */
static const Link *link_not_awaited(const Process *process, Times times)
{
    const Link *best = nullptr;
    uint64_t best_rank = 0;
    FOR_EACH (link, process->links) {
        const uint32_t set = times.set[link->index];
        const uint64_t rank = (uint64_t)set + times.active[link->source->index];
        if (times.dropped[link->target->index] < set && rank > best_rank) {
            best = link;
            best_rank = rank;
        }
    }
    return best;
}

/* A link that turned false in the same step, and that the run made use of. */
static const Link *link_set_early(const Process *process, Times times, const Activity *dead)
{
    const Link *best = nullptr;
    FOR_EACH (link, process->links) {
        const bool early =
            times.used[link->index] != NEVER &&
            (link->source == dead || times.set[link->index] == times.dropped[dead->index]);
        if (early && (best == nullptr || link->source == dead))
            best = link;
    }
    return best;
}

Blame blame_dpe(Arena *arena, const Subject *subject, const Run *run, Letter last)
{
    const Process *process = subject->process;
    const Times times = times_of(subject, run, subject->arena);
    const Link *awaited = link_not_awaited(process, times);
    if (awaited == nullptr)
        return (Blame){};
    const Link *early = link_set_early(process, times, awaited->target);
    const Link *blamed = early != nullptr ? early : awaited;
    const char *effect = early != nullptr
                             ? arena_printf(arena, "link '%s' turns false", early->name)
                             : "it is passed over";
    const char *hasty =
        last == LETTER_END
            ? "the process can end"
            : arena_printf(arena, "%s can run", activity_label(arena, process->activities[last]));
    return (Blame){
        {"link", arena_strdup(arena, blamed->name), blamed->line},
        arena_printf(arena,
                     "when %s is dead, %s at once, without waiting for link '%s'; on such an "
                     "engine, %s before %s%s",
                     subject_describe(subject, awaited->target), effect, awaited->name, hasty,
                     activity_label(arena, awaited->source),
                     awaited->source->first_child != nullptr ? " has finished" : ""),
        awaited->source,
    };
}

/* The flag that the signal of this transition flips, if any. */
static const Flag *flag_raised_by(const Subject *subject, Transition transition,
                                  const Watch *watches)
{
    const Signal *signal = subject->meanings[transition].signal;
    const Activity *raiser =
        subject->process->activities[subject->net->transitions[transition].origin];
    if (signal == nullptr || subject->meanings[transition].event == EVENT_HANDLE)
        return nullptr;
    for (; watches != nullptr; watches = watches->next) {
        const Flag *flag = watches->flag;
        const bool fits = flag->is_exit == (signal == subject->plan->exit);
        if (fits && activity_contains(flag->owner->activity, raiser))
            return flag;
    }
    return nullptr;
}

static const char *late_deed(Arena *arena, Meaning meaning)
{
    const char *name = activity_label(arena, meaning.step->activity);
    switch (meaning.event) {
    case EVENT_PERFORM:
    case EVENT_RAISE:
    case EVENT_FAIL:
        return arena_printf(arena, "%s can still run", name);
    case EVENT_JOIN_FALSE:
        return meaning.signal != nullptr
                   ? arena_printf(arena, "the join of %s can still fail", name)
                   : nullptr;
    case EVENT_ENTER:
        return arena_printf(arena, "%s can still start", name);
    case EVENT_COMPLETE:
        return arena_printf(arena, "%s can still complete", name);
    default:
        return nullptr;
    }
}

static Blame stop_blame(Arena *arena, const Subject *subject, const Flag *flag,
                        const Activity *stopper, const char *deed)
{
    const Activity *owner = flag->owner->activity;
    const bool is_own = owner->kind == ACTIVITY_SCOPE ||
                        (flag->owner->rounds != nullptr && flag == flag->owner->rounds->met);
    const Activity *scope = flag->is_exit ? subject->process->root : is_own ? owner : owner->scope;
    return (Blame){
        {arena_strdup(arena, scope->tag), arena_strdup(arena, scope->name), scope->line},
        arena_printf(arena,
                     "%s stops %s, but other branches go on until the stop reaches them; on such "
                     "an engine, %s after that",
                     stopper == nullptr
                         ? "its completion condition"
                         : arena_printf(arena, "%s%s",
                                        stopper->kind == ACTIVITY_THROW || flag->is_exit
                                            ? ""
                                            : "a fault in ",
                                        subject_describe(subject, stopper)),
                     subject_describe(subject, scope), deed),
        nullptr,
    };
}

/* Was a flag that the step at this position watches raised before it? The latest raise counts. */
static Blame blame_step(Arena *arena, const Subject *subject, const Run *run, uint32_t position)
{
    const Meaning meaning = subject->meanings[run_step(run, position)];
    const Watch *watches = meaning.step == nullptr ? nullptr : meaning.step->stops.watches;
    const char *deed = watches == nullptr ? nullptr : late_deed(subject->arena, meaning);
    for (uint32_t i = position; deed != nullptr && i-- > 0;) {
        const Flag *flag = flag_raised_by(subject, run_step(run, i), watches);
        const OriginId raiser = subject->net->transitions[run_step(run, i)].origin;
        const Activity *stopper = subject->process->activities[raiser];
        if (flag != nullptr)
            return stop_blame(arena, subject, flag, stopper, deed);
    }
    return (Blame){};
}

/* A forEach that has met its completion condition raises nothing. */
static Blame blame_quota(Arena *arena, const Subject *subject, Meaning meaning)
{
    const char *deed = meaning.step == nullptr ? nullptr : late_deed(subject->arena, meaning);
    for (const Step *at = deed == nullptr ? nullptr : meaning.step; at != nullptr;
         at = at->parent) {
        if (at->rounds != nullptr && at->rounds->met != nullptr)
            return stop_blame(arena, subject, at->rounds->met, nullptr, deed);
    }
    return (Blame){};
}

Blame blame_stop(Arena *arena, const Subject *subject, const Run *run)
{
    Blame blame = {};
    for (uint32_t i = run->len; blame.message == nullptr && i-- > 0;)
        blame = blame_step(arena, subject, run, i);
    for (uint32_t i = run->len; blame.message == nullptr && i-- > 0;)
        blame = blame_quota(arena, subject, subject->meanings[run_step(run, i)]);
    return blame;
}
