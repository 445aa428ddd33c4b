/* Basic activities and events: the visible steps. */
#include "patterns/patterns.h"

static const Variable *started(Builder *b)
{
    if (b->started == nullptr) {
        Variable *state = variable(b, b->plan->root, "unborn");
        add_value(b, state, "started");
        b->started = state;
    }
    return b->started;
}

Place announce_start(Builder *b, const Step *step, Place after)
{
    const Activity *start = step_is_event(step) ? step->activity->parent : step->activity;
    if (!b->plan->awaits_start || !start->creates_instance || step->kind == ACTIVITY_ON_ALARM)
        return after;
    const Places state = started(b)->values;
    const Place received = place(b, step, "received");
    FOR_EACH (before, state)
        transition(b, step, "create", FROM(received, before), TO(after, state.items[1]));
    return received;
}

/* The step takes place and faults. An alarm that cannot be set does not take place. */
static void fail_visibly(Builder *b, Site site, Place ready, Place enabled)
{
    FOR_EACH (signal, site.step->action_raises) {
        const Transition fail =
            reads(b, throw_signal(b, site, "fail", FROM(ready), signal), enabled);
        (site.step->kind == ACTIVITY_ON_ALARM ? means : shows)(b, fail, EVENT_FAIL, site.step);
    }
}

Transition event_pattern(Builder *b, Site site, Place waiting, Place arrived)
{
    const Step *event = site.step;
    const Place enabled = event->awaits_start ? started(b)->values.items[1] : NO_NODE;
    const Transition arrive = guarded(b, site, "do", FROM(waiting), TO(arrived));
    fail_visibly(b, site, waiting, enabled);
    return shows(b, reads(b, arrive, enabled), EVENT_PERFORM, event);
}

/* In an open net a two-way invoke sends, and can be stopped while it waits (T4). Gives the place on
 * which it does. */
static Place await_answer(Builder *b, Site site, Place finished)
{
    const Step *step = site.step;
    const Place awaiting = place(b, step, "awaiting");
    means(b, guarded(b, site, "answer", FROM(awaiting), TO(finished)), EVENT_ANSWER, step);
    FOR_EACH (signal, step->answer_raises)
        means(b, throw_signal(b, site, "fault", FROM(awaiting), signal), EVENT_ANSWER, step);
    interruptible(b, site, FROM(awaiting));
    return awaiting;
}

void basic_pattern(Builder *b, Site site, Ports self)
{
    const Step *step = site.step;
    if (step_awaits_answer(b->plan, step))
        event_pattern(b, site, self.ready, await_answer(b, site, self.finished));
    else if (step->finishes)
        event_pattern(b, site, self.ready, announce_start(b, step, self.finished));
    else
        fail_visibly(b, site, self.ready, NO_NODE);
    FOR_EACH (signal, step->end_raises) {
        const Transition raise = throw_signal(b, site, "raise", FROM(self.ready), signal);
        /* A receive that times out has not taken place. */
        (step->kind == ACTIVITY_RECEIVE ? means : shows)(b, raise, EVENT_RAISE, step);
    }
    interruptible(b, site, FROM(self.ready));
}

/* <rethrow> raises what its handler caught (F14); in BPEL 1.1 that may be termination. */
void rethrow_pattern(Builder *b, Site site, Ports self)
{
    const Step *step = site.step, *handler = step->target;
    const Signals signals = handler == nullptr ? step->end_raises : handler->caught;
    const Places caught = handler == nullptr ? (Places){} : b->steps[handler->index].caught;
    for (uint32_t i = 0; i < signals.count; i++) {
        const Place which = caught.count > 0 ? caught.items[i] : NO_NODE;
        const Site keeping = dropping(b, site, PLACES(which));
        const Signal *signal =
            signals.items[i] == b->plan->terminated ? step->end_raises.items[0] : signals.items[i];
        shows(b, pass_on(b, keeping, FROM(self.ready, which), signal), EVENT_RAISE, step);
    }
    if (signals.count == 0) /* nothing starts the handler */
        shows(b, give_up(b, site, FROM(self.ready)), EVENT_RAISE, step);
}
