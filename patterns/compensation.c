/* Compensation. Each scope has a snapshot variable and one copy of its handler. Compensate
 * activities with the same target share one routine, which walks the order of compensation and
 * calls the handlers that are installed. So the net is linear however deeply scopes nest. */
#include "patterns/compensation.h"

#include "frontend/context/undo_order.h"
#include "patterns/patterns.h"

/* The values of a snapshot. Only a scope that repeats has the last. */
typedef enum { ABSENT, ONCE, MANY } Count;

struct Subroutine {
    Place entry, finished;
    Region *region;
    bool shared; /* it needs to be told where to return to */
    Place idle;  /* keeps a second caller out, if there can be one; else NO_NODE */
};

static Subroutine *subroutine(Builder *b, const Step *step, bool shared, bool concurrent)
{
    Subroutine *routine = ARENA_NEW(b->arena, Subroutine, 1);
    routine->entry = place(b, step, "called");
    routine->finished = place(b, step, "returning");
    routine->region = region_new(b, step);
    routine->shared = shared;
    routine->idle = shared && concurrent ? lock(b, step, "idle") : NO_NODE;
    return routine;
}

/* Gives the transition that makes the call. A fault surfaces at the caller (C13), and so does
 * termination unless it has a place of its own, `cut_off`. */
static Transition call(Builder *b, Site site, const Subroutine *callee, Places from, Places next,
                       Place cut_off)
{
    const Step *step = site.step;
    const Place calling = callee->shared ? place(b, step, "calling") : NO_NODE;
    const Transition enter = transition(b, step, "call", from, TO(calling, callee->entry));
    gives(b, transition(b, step, "return", FROM(calling, callee->finished), next),
          TO(callee->idle));
    const Site returned = dropping(b, site, TO(callee->idle));
    FOR_EACH (why, callee->region->reasons) {
        const Places aborted = FROM(calling, callee->region->aborted, why.place);
        if (why.signal == b->plan->terminated && cut_off != NO_NODE)
            transition(b, step, "return", aborted, TO(cut_off, callee->idle));
        else if (why.signal == b->plan->exit)
            pass_exit_on(b, returned, aborted);
        else
            pass_on(b, returned, aborted, why.signal);
    }
    return takes(b, enter, FROM(callee->idle));
}

static Places snapshot(Builder *b, const Step *scope)
{
    StepPlaces *places = &b->steps[scope->index];
    if (places->snapshot == nullptr) {
        Variable *count = variable(b, scope, "no_snapshot");
        add_value(b, count, "snapshot");
        if (scope->scope->round != nullptr)
            add_value(b, count, "snapshots");
        places->snapshot = count;
    }
    return places->snapshot->values;
}

static bool is_compensated(const Step *scope)
{
    return scope->scope->undone_by.count > 0;
}

Place install_snapshot(Builder *b, const Step *scope, Place installed)
{
    if (!is_compensated(scope))
        return installed;
    const Places count = snapshot(b, scope);
    const Place completed = place(b, scope, "completed");
    for (uint32_t i = 0; i < count.count; i++) {
        const Place more = count.items[MIN(i + 1, count.count - 1)];
        const Transition install =
            transition(b, scope, "install", FROM(completed, count.items[i]), TO(installed, more));
        if (i == ONCE && scope->scope->round == nullptr)
            spare(b, install);
    }
    return completed;
}

/* Sets a snapshot to any count from `least` to `most`. Gives the place after that. */
static Place set_snapshot(Builder *b, const Step *scope, Place from, Count least, Count most)
{
    const Places count = snapshot(b, scope);
    const Place set = place(b, scope, "snapshot_set");
    FOR_EACH (before, count) {
        for (uint32_t i = least; i <= most && i < count.count; i++)
            transition(b, scope, "set_snapshot", FROM(from, before), TO(set, count.items[i]));
    }
    return set;
}

Place forget_snapshots(Builder *b, const Step *scope, Place entered)
{
    FOR_EACH (child, scope->scope->compensable) {
        if (scope->scope->reentered && is_compensated(child))
            entered = set_snapshot(b, child, entered, ABSENT, ABSENT);
    }
    return entered;
}

/* The children's variables tell of the scope's last run only. For any other of its snapshots,
 * they may have been whatever they can be after a run that ends well. */
static Place guess_snapshots(Builder *b, const Step *scope, Place from)
{
    FOR_EACH (child, scope->scope->compensable) {
        const bool sure = child->scope->certain && child->scope->round == nullptr;
        if (scope->scope->many && is_compensated(child))
            from = set_snapshot(b, child, from, sure ? ONCE : ABSENT, MANY);
    }
    return from;
}

void compensation_handler_pattern(Builder *b, const Step *scope)
{
    const ScopePlan *plan = scope->scope;
    const Step *handler = plan->on_compensation;
    const bool shared = plan->undone_by.count > 1 || plan->round != nullptr;
    const bool concurrent = plan->undone_by.count > 1 && plan->undone_by.items[0]->concurrent;
    Subroutine *routine = b->steps[scope->index].compensation =
        subroutine(b, handler, shared, concurrent);
    const Place started = place(b, handler, "started");
    means(b, transition(b, handler, "handle", FROM(routine->entry), TO(started)), EVENT_HANDLE,
          handler);
    const Place ready = guess_snapshots(b, scope, started);
    translate(b, site_in(routine->region, handler->body), between(ready, routine->finished));
}

/* The handlers that one compensate starts: a fault in one stops and uninstalls the others (C12). */
typedef struct {
    const Flag *flag;
    Watch watch;
    Stops stops;
    Place turn; /* BPEL 1.1 runs one handler at a time (V10); else NO_NODE */
} Group;

/* Runs the scope's handler, unless the group has been stopped. */
static Transition run_handler(Builder *b, const Group *group, const Step *scope, Place from,
                              Place next)
{
    const Site site = dropping(b, (Site){scope, &group->stops, .aborted = next}, TO(group->turn));
    const Subroutine *handler = b->steps[scope->index].compensation;
    const Transition start =
        call(b, site, handler, FROM(from, group->turn), TO(next, group->turn), NO_NODE);
    return reads(b, start, running(b, group->flag));
}

/* It waits for what a call would wait for, so that one of the two is always possible. */
static Transition pass_over(Builder *b, const Group *group, const Step *scope, Place from,
                            Place next)
{
    const Transition pass = transition(b, scope, "pass_over", FROM(from), TO(next));
    return reads(b, reads(b, pass, group->turn), b->steps[scope->index].compensation->idle);
}

/* Runs the handler or, in a stopped group, does not. Either way `before` turns into `after`. */
static void use_snapshot(Builder *b, const Group *group, const Step *scope, Ports ports,
                         Place before, Place after)
{
    changes(b, run_handler(b, group, scope, ports.ready, ports.finished), before, after);
    if (group->flag != nullptr) {
        const Transition uninstall = pass_over(b, group, scope, ports.ready, ports.finished);
        reads(b, changes(b, uninstall, before, after), stopping(b, group->flag));
    }
}

/* A scope with no snapshot is passed over, so compensating twice does no harm (C6). */
static void undo_scope(Builder *b, const Group *group, const Step *scope, Place from, Place next)
{
    const Place *count = snapshot(b, scope).items;
    use_snapshot(b, group, scope, between(from, next), count[ONCE], count[ABSENT]);
    reads(b, pass_over(b, group, scope, from, next), count[ABSENT]);
    if (scope->scope->round != nullptr) {
        const Place again = place(b, scope, "undoing_again");
        use_snapshot(b, group, scope, between(from, again), count[MANY], count[ABSENT]);
        use_snapshot(b, group, scope, between(again, next), NO_NODE, NO_NODE);
    }
}

/* The later rounds of a loop are undone before its first (C10, C11). */
static void undo_later_rounds(Builder *b, const Group *group, const UndoNode *node, Place from,
                              Place next)
{
    FOR_EACH (scope, node->repeated) {
        const Place *count = snapshot(b, scope).items;
        reads(b, run_handler(b, group, scope, from, from), count[MANY]);
        changes(b, run_handler(b, group, scope, from, from), count[MANY], count[ONCE]);
        if (!node->whole_rounds)
            changes(b, run_handler(b, group, scope, from, from), count[ONCE], count[ABSENT]);
    }
    transition(b, node->repeated.items[0], "first_round", FROM(from), TO(next));
}

static Places places_of(Builder *b, const Place *edges, Indices indices)
{
    Places places = {};
    FOR_EACH (index, indices)
        ARENA_PUSH(b->arena, places, edges[index]);
    return places;
}

static void undo_node(Builder *b, const Group *group, const Step *owner, const UndoNode *node,
                      Places in, Places out)
{
    if (node->scope == nullptr && node->repeated.count == 0) {
        transition(b, owner, "order", in, out);
        return;
    }
    const Place from = in.count == 1 ? in.items[0] : place(b, owner, "undoing");
    const Place next = out.count == 1 ? out.items[0] : place(b, owner, "undone");
    if (in.count > 1)
        transition(b, owner, "order", in, TO(from));
    if (node->scope != nullptr)
        undo_scope(b, group, node->scope, from, next);
    else
        undo_later_rounds(b, group, node, from, next);
    if (out.count > 1)
        transition(b, owner, "order", FROM(next), out);
}

static bool takes_turns(const Builder *b, const Undo *undo)
{
    uint32_t forked = 0;
    FOR_EACH (member, undo->members)
        forked += member->scope->forked;
    return b->plan->process->dialect == DIALECT_1_1 && forked > 1;
}

static Subroutine *undo_routine(Builder *b, const Undo *undo)
{
    const Step *owner = undo->scope;
    Subroutine *routine = subroutine(b, owner, undo->callers > 1, undo->concurrent);
    Group group = {.flag = undo->flag, .watch = {undo->flag, nullptr}};
    group.stops = (Stops){.watches = undo->flag ? &group.watch : nullptr, .own = undo->flag};
    group.turn = takes_turns(b, undo) ? place(b, owner, "turn") : NO_NODE;
    const Place walked = undo->flag == nullptr ? routine->finished : place(b, owner, "undone");

    const UndoOrder order = undo_order(b->arena, undo);
    Place *edges = ARENA_NEW(b->arena, Place, order.edge_count);
    for (uint32_t i = 0; i < order.edge_count; i++)
        edges[i] = place(b, owner, "undoing");
    for (uint32_t i = order.count; i-- > 0;) {
        Places in = places_of(b, edges, order.items[i].later);
        Places out = places_of(b, edges, order.items[i].earlier);
        if (i == order.count - 1) {
            ARENA_PUSH(b->arena, in, routine->entry);
            ARENA_PUSH(b->arena, out, group.turn);
        } else if (i == 0) {
            ARENA_PUSH(b->arena, in, group.turn);
            ARENA_PUSH(b->arena, out, walked);
        }
        undo_node(b, &group, owner, &order.items[i], in, out);
    }
    if (undo->flag != nullptr) {
        reads(b, transition(b, owner, "finish", FROM(walked), TO(routine->finished)),
              running(b, undo->flag));
        report_flag(b, site_in(routine->region, owner), walked, undo->flag);
    }
    return routine;
}

/* <compensate> and <compensateScope>. */
void compensate_pattern(Builder *b, Site site, Ports self)
{
    const Step *step = site.step;
    const Place started = step->undo == nullptr ? self.finished : place(b, step, "started");
    guarded(b, site, "start", FROM(self.ready), TO(started));
    may_fail(b, site, FROM(self.ready), step->action_raises);
    interruptible(b, site, FROM(self.ready));
    if (step->undo == nullptr)
        return;
    Subroutine **routine = &b->undos[step->undo->index];
    if (*routine == nullptr)
        *routine = undo_routine(b, step->undo);
    const Place cut_off = place(b, step, "cut_off");
    call(b, site, *routine, FROM(started), TO(self.finished), cut_off);
    interruptible(b, site, FROM(cut_off));
    /* The stop may have been meant for another caller. */
    const Transition resume =
        unless_stopped(b, site, transition(b, step, "resume", FROM(cut_off), TO(self.finished)));
    if (!step->undo->concurrent)
        spare(b, resume);
}
