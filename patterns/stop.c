#include "patterns/stop.h"

static bool is_global(const Builder *b)
{
    return b->plan->semantics.stop == STOP_GLOBAL;
}

Site dropping(Builder *b, Site site, Places more)
{
    if (more.count > 0)
        site.drops = bundle(b, site.step, more, site.drops);
    return site;
}

Region *region_new(Builder *b, const Step *step)
{
    Region *region = ARENA_NEW(b->arena, Region, 1);
    *region = (Region){.step = step, .aborted = place(b, step, "aborted")};
    return region;
}

Site site_in(Region *region, const Step *step)
{
    return at((Site){.region = region, .aborted = region->aborted}, step);
}

static const char *role_of(const Signal *signal)
{
    static const char *const roles[] = {
        [SIGNAL_FAULT] = "fault",
        [SIGNAL_EXIT] = "exit",
        [SIGNAL_JUMP] = "jump",
        [SIGNAL_TERMINATED] = "terminated",
    };
    return roles[signal->kind];
}

Place reason(Builder *b, Region *region, const Signal *signal)
{
    if (region == nullptr)
        return NO_NODE;
    FOR_EACH (known, region->reasons) {
        if (known.signal == signal)
            return known.place;
    }
    const Place first = region->reasons.count == 0 ? NO_NODE : region->reasons.items[0].place;
    const Place added = colour(b, region->step->activity->index, role_of(signal), first);
    return ARENA_PUSH(b->arena, region->reasons, ((Reason){signal, added})).place;
}

/* A flag's values are "running" and then its signals. With several of those, one more place says
 * that any is marked, so that a watcher needs only one way to abort. */
static const Variable *flag_places(Builder *b, const Flag *flag)
{
    if (b->flags[flag->index] != nullptr)
        return b->flags[flag->index];
    Variable *places = variable(b, flag->owner, flag->is_exit ? "alive" : "running");
    places->settles = true;
    if (flag->signals.count <= 1) {
        add_value(b, places, flag->is_exit ? "exited" : "stopping");
    } else {
        FOR_EACH (signal, flag->signals)
            add_value(b, places, role_of(signal));
        places->changed = add_value(b, places, "stopping");
        places->values.count--;
        builder_place(b->net, places->changed)->claim = CLAIM_CHANGED;
    }
    return b->flags[flag->index] = places;
}

Place running(Builder *b, const Flag *flag)
{
    return flag == nullptr ? NO_NODE : flag_places(b, flag)->values.items[0];
}

Place stopping(Builder *b, const Flag *flag)
{
    const Variable *places = flag_places(b, flag);
    return places->changed != NO_NODE ? places->changed : places->values.items[1];
}

/* The value that stands for the signal, or NO_NODE. */
static Place flag_value(Builder *b, const Flag *flag, const Signal *signal)
{
    if (flag->is_exit)
        return stopping(b, flag);
    for (uint32_t i = 0; i < flag->signals.count; i++) {
        if (flag->signals.items[i] == signal)
            return flag_places(b, flag)->values.items[i + 1];
    }
    return NO_NODE;
}

static bool is_watched(Site site, const Flag *flag)
{
    for (const Watch *watch = site.stops->watches; watch != nullptr; watch = watch->next) {
        if (watch->flag == flag)
            return true;
    }
    return false;
}

static Transition read_watches(Builder *b, Site site, Transition step, const Flag *except)
{
    for (const Watch *watch = site.stops->watches; watch != nullptr; watch = watch->next) {
        if (watch->flag != except)
            reads(b, step, running(b, watch->flag));
    }
    return step;
}

Transition unless_stopped(Builder *b, Site site, Transition transition)
{
    return read_watches(b, site, transition, nullptr);
}

Transition strictly(Builder *b, Site site, Transition guarded)
{
    return is_global(b) ? guarded : unless_stopped(b, site, guarded);
}

Transition guarded(Builder *b, Site site, const char *role, Places from, Places to)
{
    const Transition step = transition(b, site.step, role, from, to);
    return is_global(b) ? unless_stopped(b, site, step) : step;
}

static Transition abort_with(Builder *b, Site site, const char *role, Places from,
                             const Signal *signal)
{
    const Place why = reason(b, site.region, signal);
    const Transition step = transition(b, site.step, role, from, TO(site.aborted, why));
    meaning_of(b, step)->aborts = true;
    return gives(b, step, site.drops);
}

Transition give_up(Builder *b, Site site, Places from)
{
    return abort_with(b, site, "stop", from, b->plan->terminated);
}

/* Gives up for each watched flag, as long as `unflipped` is marked. */
static void give_up_on_watches(Builder *b, Site site, Places from, Place unflipped)
{
    for (const Watch *watch = site.stops->watches; watch != nullptr; watch = watch->next)
        reads(b, reads(b, give_up(b, site, from), stopping(b, watch->flag)), unflipped);
}

void interruptible(Builder *b, Site site, Places from)
{
    give_up_on_watches(b, site, from, NO_NODE);
}

static Transition flip(Builder *b, Site site, const char *role, Places from, const Flag *flag,
                       Place value)
{
    const Transition step = abort_with(b, site, role, from, b->plan->terminated);
    takes(b, step, FROM(running(b, flag)));
    return gives(b, step, TO(value, flag_places(b, flag)->changed));
}

/* The first signal wins (F1). */
static void drop_if_flipped(Builder *b, Site site, Places from, const Flag *flag)
{
    const Transition step = reads(b, give_up(b, site, from), stopping(b, flag));
    if (!is_watched(site, flag))
        spare(b, step);
}

static Transition raise_in_fork(Builder *b, Site site, const char *role, Places from,
                                const Flag *flag, Place value)
{
    if (is_global(b)) {
        const Transition step = read_watches(b, site, flip(b, site, role, from, flag, value), flag);
        if (!is_watched(site, flag))
            drop_if_flipped(b, site, from, flag);
        return step;
    }
    const Place raised = place(b, site.step, "raised");
    const Transition step = transition(b, site.step, role, from, TO(raised));
    flip(b, site, "signal", FROM(raised), flag, value);
    drop_if_flipped(b, site, FROM(raised), flag);
    return step;
}

Transition throw_signal(Builder *b, Site site, const char *role, Places from, const Signal *signal)
{
    const bool exits = signal == b->plan->exit && site.stops->exit != nullptr;
    const Flag *flag = exits ? site.stops->exit : site.stops->own;
    const Place value = flag == nullptr ? NO_NODE : flag_value(b, flag, signal);
    const Transition step = value == NO_NODE ? abort_with(b, site, role, from, signal)
                                             : raise_in_fork(b, site, role, from, flag, value);
    if (value == NO_NODE && is_global(b))
        unless_stopped(b, site, step);
    meaning_of(b, step)->signal = signal;
    builder_transition(b->net, step)->hint = HINT_RAISES;
    return step;
}

void may_fail(Builder *b, Site site, Places from, Signals signals)
{
    FOR_EACH (signal, signals)
        means(b, throw_signal(b, site, "fail", from, signal), EVENT_FAIL, site.step);
}

Transition pass_on(Builder *b, Site site, Places from, const Signal *signal)
{
    const Transition step = throw_signal(b, site, "raise", from, signal);
    interruptible(b, site, from);
    return step;
}

void pass_exit_on(Builder *b, Site site, Places from)
{
    const Signal *exit = b->plan->exit;
    const Flag *flag = site.stops->exit != nullptr ? site.stops->exit : site.stops->own;
    if (flag == nullptr) {
        meaning_of(b, abort_with(b, site, "raise", from, exit))->signal = exit;
        return;
    }
    const Place exited = flag_value(b, flag, exit);
    FOR_EACH (value, flag_places(b, flag)->values) {
        const Transition step = value == running(b, flag)
                                    ? flip(b, site, "raise", from, flag, exited)
                                    : changes(b, give_up(b, site, from), value, exited);
        meaning_of(b, step)->signal = exit;
    }
}

/* Without a route, the step has been stopped from outside. */
static void leave(Builder *b, Site outside, Places from, Places first, const Route *route)
{
    const Place leaving = first.count > 0 ? place(b, outside.step, "leaving") : NO_NODE;
    const Places left = first.count > 0 ? FROM(leaving) : from;
    if (first.count > 0)
        gives(b, transition(b, outside.step, "leave", from, TO(leaving)), first);
    if (route == nullptr)
        give_up(b, outside, left);
    else if (route->signal == b->plan->exit)
        pass_exit_on(b, outside, left);
    else
        pass_on(b, outside, left, route->as);
}

void leave_region(Builder *b, Site outside, Region *region, Place aborted, Places first)
{
    FOR_EACH (why, region->reasons) {
        bool routed = false;
        FOR_EACH (route, region->step->routes) {
            routed |= route.signal == why.signal;
            if (route.signal == why.signal && route.handler == nullptr)
                leave(b, outside, FROM(aborted, why.place), first, &route);
        }
        if (!routed)
            leave(b, outside, FROM(aborted, why.place), first, nullptr);
    }
}

static Transition lower(Builder *b, Transition step, const Flag *flag, Place value)
{
    takes(b, step, FROM(value, flag_places(b, flag)->changed));
    return gives(b, step, TO(running(b, flag)));
}

void report_flag(Builder *b, Site site, Place from, const Flag *flag)
{
    FOR_EACH (signal, flag->signals)
        lower(b, abort_with(b, site, "stopped", FROM(from), signal), flag,
              flag_value(b, flag, signal));
}

/* Lowers the flag whatever its value, and gives the place after that. */
static Place reset_flag(Builder *b, const Step *step, Place from, const Flag *flag)
{
    if (flag == nullptr)
        return from;
    const Place reset = place(b, step, "reset");
    FOR_EACH (value, flag_places(b, flag)->values) {
        const Transition clear = transition(b, step, "reset", FROM(from), TO(reset));
        if (value == running(b, flag))
            reads(b, clear, value);
        else
            lower(b, clear, flag, value);
    }
    return reset;
}

static bool may_a_branch_abort(const Step *fork)
{
    FOR_CHILDREN (branch, fork) {
        if (step_may_abort(branch))
            return true;
    }
    return false;
}

Fork fork_open(Builder *b, Site site)
{
    if (is_global(b) || !may_a_branch_abort(site.step))
        return (Fork){site, nullptr};
    Variable *state = variable(b, site.step, "intact");
    add_value(b, state, "broken");
    state->settles = true;
    return (Fork){site, state};
}

Site fork_branch(Builder *b, const Fork *fork, const Step *branch, Place done)
{
    Site site = at((Site){.aborted = done}, branch);
    if (fork->state != nullptr && step_may_abort(branch)) {
        site.aborted = place(b, branch, "aborted");
        FOR_EACH (state, fork->state->values)
            transition(b, branch, "break_off", FROM(site.aborted, state),
                       TO(done, fork->state->values.items[1]));
    }
    return site;
}

/* Exit beats any fault, and from here on needs no flag. Gives the place for going on without. */
static Place settle_exit(Builder *b, Site site, Place joined)
{
    const Step *fork = site.step;
    if (fork->exit_flag == nullptr)
        return joined;
    const Place exiting = place(b, fork, "exiting"), alive = place(b, fork, "not_exiting");
    reads(b, transition(b, fork, "go_on", FROM(joined), TO(alive)), running(b, fork->exit_flag));
    lower(b, transition(b, fork, "exit", FROM(joined), TO(exiting)), fork->exit_flag,
          stopping(b, fork->exit_flag));
    pass_exit_on(b, site, FROM(reset_flag(b, fork, exiting, fork->flag)));
    return alive;
}

static void merge(Builder *b, Transition finish, const Step *fork)
{
    if (fork->finishes)
        means(b, finish, EVENT_MERGE, fork);
    else
        spare(b, finish);
}

/* Finishes unless a flag says otherwise. */
static void settle_by_flags(Builder *b, Site site, Place joined, Place finished)
{
    const Step *fork = site.step;
    const Flag *own = site.stops->own;
    Stops stops = *site.stops;
    const Watch also_own = {own, stops.watches};
    if (own != nullptr && fork->raises && !is_watched(site, own))
        stops.watches = &also_own;
    site.stops = &stops;
    const Transition finish = transition(b, fork, "finish", FROM(joined), TO(finished));
    merge(b, reads(b, unless_stopped(b, site, finish), running(b, fork->flag)), fork);
    give_up_on_watches(b, site, FROM(joined), running(b, fork->flag));
}

void fork_close(Builder *b, const Fork *fork, Places done, Place finished)
{
    const Site site = fork->site;
    const Step *step = site.step;
    const Flag *met = step->rounds == nullptr ? nullptr : step->rounds->met;
    if (!may_a_branch_abort(step)) {
        transition(b, step, "join", done, TO(finished));
        return;
    }
    Place joined = place(b, step, "joined");
    transition(b, step, "join", done, TO(joined));
    joined = reset_flag(b, step, joined, met);
    if (fork->state != nullptr) {
        const Place intact = fork->state->values.items[0], broken = fork->state->values.items[1];
        const Place broken_off = place(b, step, "broken_off");
        merge(b, transition(b, step, "finish", FROM(joined, intact), TO(finished, intact)), step);
        transition(b, step, "break_off", FROM(joined, broken), TO(broken_off, intact));
        joined = broken_off;
    }
    joined = settle_exit(b, site, joined);
    if (step->flag != nullptr)
        report_flag(b, site, joined, step->flag);
    if (fork->state == nullptr || met != nullptr) {
        settle_by_flags(b, site, joined, finished);
        return;
    }
    const Transition stopped = reads(b, give_up(b, site, FROM(joined)), running(b, step->flag));
    if (site.stops->watches == nullptr && site.stops->own == nullptr)
        spare(b, stopped);
}
