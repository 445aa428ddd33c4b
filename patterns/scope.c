/* Scopes with their fault and termination handlers.
 * After Figs. 7 and 8 of Lohmann et al., "Comparing and Evaluating Petri Net Semantics for BPEL".
 */
#include "patterns/compensation.h"
#include "patterns/links.h"
#include "patterns/patterns.h"

typedef struct {
    const Step *step;
    Ports self;
    Region *region;
    Places locks;
    Places handlers_dropped; /* the links out of handlers, if none runs (L18, L19) */
    Places on_failure;       /* what it gives back if it does not end well */
    Site failing;            /* outside, with those */
} Scope;

static Places locks_of(Builder *b, const Step *scope)
{
    Places locks = {};
    FOR_EACH (index, scope->scope->locks) {
        if (b->isolation[index] == NO_NODE)
            b->isolation[index] = lock(b, scope, "isolation");
        ARENA_PUSH(b->arena, locks, b->isolation[index]);
    }
    return locks;
}

/* Gives the place on which the body starts. A failure here is the parent's (F20). */
static Place enter(Builder *b, const Scope *scope, Site site)
{
    const Step *step = scope->step;
    Place ready = scope->self.ready;
    if (scope->locks.count > 0) {
        ready = place(b, step, "isolated");
        takes(b, transition(b, step, "isolate", FROM(scope->self.ready), TO(ready)), scope->locks);
    }
    const Place entered = place(b, step, "entered");
    means(b, guarded(b, site, "enter", FROM(ready), TO(entered)), EVENT_ENTER, step);
    if (step_may_abort(step)) {
        const Site unentered =
            dropping(b, dropping(b, site, dropped_inside(b, step)), scope->locks);
        may_fail(b, unentered, FROM(ready), step->action_raises);
        interruptible(b, unentered, FROM(ready));
    }
    return forget_snapshots(b, step, entered);
}

static void run_body(Builder *b, const Scope *scope, Place ready)
{
    const Step *step = scope->step;
    Site inside = site_in(scope->region, step->body);
    Ports body = between(ready, place(b, step, "completing"));
    if (scope->self.to_skip != NO_NODE) {
        body.to_skip = scope->self.to_skip;
        body.skipped = place(b, step->body, "skipped");
        const Transition skip =
            transition(b, step, "skip_handlers", FROM(body.skipped), TO(scope->self.skipped));
        gives(b, gives(b, skips(b, skip), scope->handlers_dropped), link_releases(b, step, false));
    }
    translate(b, inside, body);

    inside.step = step;
    const Place completed = install_snapshot(b, step, scope->self.finished);
    const Transition complete = guarded(b, inside, "complete", FROM(body.finished), TO(completed));
    gives(b, gives(b, complete, scope->handlers_dropped), link_releases(b, step, true));
    means(b, gives(b, complete, scope->locks), EVENT_COMPLETE, step);
    may_fail(b, inside, FROM(body.finished), step->end_raises);
    interruptible(b, inside, FROM(body.finished));
}

static bool ends_termination(const Builder *b, const Step *handler)
{
    return handler->caught.count > 0 &&
           handler->caught.items[handler->caught.count - 1] == b->plan->terminated;
}

/* A token beside the handler says which signal it handles, if that makes a difference later. */
static Places caught_places(Builder *b, const Step *handler)
{
    Places *caught = &b->steps[handler->index].caught;
    const bool matters = handler->rethrows || ends_termination(b, handler);
    for (uint32_t i = 0; matters && handler->caught.count > 1 && i < handler->caught.count; i++) {
        const Place first = i == 0 ? NO_NODE : caught->items[0];
        ARENA_PUSH(b->arena, *caught, colour(b, handler->activity->index, "caught", first));
    }
    return *caught;
}

/* A handler starts once the body has stopped (F2), and not after an exit (T13). */
static void start_handler(Builder *b, const Scope *scope, const Step *handler, Place ready,
                          Places others)
{
    const Places caught = caught_places(b, handler);
    const Site gate = at(dropping(b, scope->failing, scope->handlers_dropped), handler);
    FOR_EACH (route, scope->step->routes) {
        if (route.handler != handler)
            continue;
        Place which = NO_NODE;
        for (uint32_t i = 0; i < caught.count; i++)
            which = handler->caught.items[i] == route.as ? caught.items[i] : which;
        const Places stopped = FROM(scope->region->aborted, reason(b, scope->region, route.signal));
        const Transition start = transition(b, handler, "handle", stopped, TO(ready, which));
        means(b, unless_stopped(b, gate, gives(b, start, others)), EVENT_HANDLE, handler);
        meaning_of(b, start)->signal = route.as;
        interruptible(b, gate, stopped);
    }
}

/* After a fault the scope's successor runs (F10). After termination nothing does. */
static void finish_handler(Builder *b, const Scope *scope, const Step *handler, Place finished)
{
    const Places caught = b->steps[handler->index].caught;
    const Place recovered =
        scope->self.recovered != NO_NODE ? scope->self.recovered : scope->self.finished;
    const uint32_t ways = MAX(caught.count, 1);
    for (uint32_t i = 0; i < ways; i++) {
        const Places from = FROM(finished, caught.count > 0 ? caught.items[i] : NO_NODE);
        if (i + 1 == ways && ends_termination(b, handler))
            give_up(b, scope->failing, from);
        else
            gives(b, transition(b, handler, "recover", from, TO(recovered)), scope->on_failure);
    }
}

/* A fault in a fault handler goes to the parent (F11), one in a termination handler nowhere (T11).
 */
static void abort_handler(Builder *b, const Scope *scope, const Step *handler, Region *region)
{
    const Places caught = b->steps[handler->index].caught;
    const Place aborted = caught.count > 0 ? place(b, handler, "failed") : region->aborted;
    FOR_EACH (which, caught)
        transition(b, handler, "forget", FROM(region->aborted, which), TO(aborted));
    leave_region(b, scope->failing, region, aborted, (Places){});
}

static void handler_pattern(Builder *b, const Scope *scope, const Step *handler, Places others)
{
    Region *region = region_new(b, handler);
    const Ports body = between(place(b, handler, "started"), place(b, handler, "finished"));
    start_handler(b, scope, handler, body.ready, others);
    translate(b, site_in(region, handler->body), body);
    finish_handler(b, scope, handler, body.finished);
    abort_handler(b, scope, handler, region);
}

void scope_pattern(Builder *b, Site site, Ports self)
{
    const Step *step = site.step;
    Scope scope = {step, self, region_new(b, step), .locks = locks_of(b, step)};
    struct {
        Places *items;
        uint32_t count;
    } drops = {};
    for (const Step *handler = step->body->next; handler != nullptr; handler = handler->next) {
        ARENA_PUSH(b->arena, drops, dropped(b, handler));
        scope.handlers_dropped = bundle(b, step, scope.handlers_dropped, dropped(b, handler));
    }
    scope.on_failure = bundle(b, step, scope.locks, link_releases(b, step, false));
    scope.failing = dropping(b, site, scope.on_failure);

    run_body(b, &scope, enter(b, &scope, site));
    const Places *others = all_others(b, step, drops.items, drops.count);
    for (const Step *handler = step->body->next; handler != nullptr;
         handler = handler->next, others++) {
        if (handler == step->scope->on_compensation)
            compensation_handler_pattern(b, step);
        else
            handler_pattern(b, &scope, handler, *others);
    }
    leave_region(b, scope.failing, scope.region, scope.region->aborted, scope.handlers_dropped);
}
