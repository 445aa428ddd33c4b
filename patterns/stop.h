/* Leaving a step early, and stopping what runs beside it. This is all that knows whether stopping
 * is global or asynchronous.
 *
 * A step that cannot go on aborts: its token jumps to the end of its region or branch. Outside a
 * fork a second token, the reason, goes with it. Inside a fork the reason is kept in a flag, which
 * the other branches watch, and the fork's join hands it on. */
#pragma once

#include "patterns/kit.h"

typedef struct {
    const Signal *signal;
    Place place;
} Reason;

typedef struct {
    const Step *step;
    Place aborted;
    struct {
        Reason *items;
        uint32_t count;
    } reasons;
} Region;

/* Where a step stands in the net that is being built. */
typedef struct {
    const Step *step;
    const Stops *stops;
    Region *region; /* nullptr inside a fork */
    Place aborted;
    Places drops; /* what an abort here must also mark: links that will get no other value */
} Site;

static inline Site at(Site site, const Step *step)
{
    site.step = step;
    site.stops = &step->stops;
    return site;
}

Site dropping(Builder *b, Site site, Places more);

Region *region_new(Builder *b, const Step *step);
Site site_in(Region *region, const Step *step);
Place reason(Builder *b, Region *region, const Signal *signal);

Place running(Builder *b, const Flag *flag);
Place stopping(Builder *b, const Flag *flag);

/* Lets the transition fire only while no watched flag is flipped. */
Transition unless_stopped(Builder *b, Site site, Transition transition);

/* Lets an asynchronous stop prevent a guarded step too. */
Transition strictly(Builder *b, Site site, Transition guarded);

/* A step that a global stop prevents. Its place needs `interruptible` too. */
Transition guarded(Builder *b, Site site, const char *role, Places from, Places to);

/* Aborts from these places once a watched flag is flipped. */
void interruptible(Builder *b, Site site, Places from);

/* Aborts because something outside has stopped. */
Transition give_up(Builder *b, Site site, Places from);

/* Aborts with a signal, which stops the region. Guarded. */
Transition throw_signal(Builder *b, Site site, const char *role, Places from, const Signal *signal);

/* One silent transition for each fault that the step can meet here. */
void may_fail(Builder *b, Site site, Places from, Signals signals);

/* Raises the signal, or drops it if the site has been stopped. */
Transition pass_on(Builder *b, Site site, Places from, const Signal *signal);

/* Hands on an exit that has taken place. No stop undoes that, and it replaces any other signal. */
void pass_exit_on(Builder *b, Site site, Places from);

/* The region has aborted: whatever no handler takes leaves by `outside`, after a step that marks
 * `first` if there is any. */
void leave_region(Builder *b, Site outside, Region *region, Place aborted, Places first);

/* Takes the signal out of a flipped flag, and aborts with it. */
void report_flag(Builder *b, Site site, Place from, const Flag *flag);

typedef struct {
    Site site;
    const Variable *state; /* asynchronous stop: has a branch aborted? */
} Fork;

Fork fork_open(Builder *b, Site site);

/* The site of a branch that leads to `done` whether it finishes or aborts. */
Site fork_branch(Builder *b, const Fork *fork, const Step *branch, Place done);

/* Waits for all of `done`, then finishes or aborts as the flags say. */
void fork_close(Builder *b, const Fork *fork, Places done, Place finished);
