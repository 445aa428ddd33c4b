/* While, repeatUntil and forEach. No link crosses their border, so no skip goes into them. */
#include "patterns/patterns.h"

/* Runs the body again or leaves, as far as the condition allows (S2). */
static void test_pattern(Builder *b, Site site, Place testing, Place again, Place finished)
{
    const Step *loop = site.step;
    const Answer holds = condition_value(loop->activity->condition);
    const Answer ends_on = loop->kind == ACTIVITY_WHILE ? ANSWER_NO : ANSWER_YES;
    if (holds != ends_on) {
        const Transition repeat = transition(b, loop, "repeat", FROM(testing), TO(again));
        builder_transition(b->net, means(b, repeat, EVENT_REPEAT, loop))->hint = HINT_REPEATS;
    }
    if (holds == ends_on || holds == ANSWER_UNKNOWN)
        means(b, transition(b, loop, "leave", FROM(testing), TO(finished)), EVENT_LEAVE, loop);
    else
        interruptible(b, site, FROM(testing));
    may_fail(b, site, FROM(testing), loop->action_raises);
}

void while_pattern(Builder *b, Site site, Ports self)
{
    const Step *body = site.step->body;
    const Place round = place(b, body, "ready");
    test_pattern(b, site, self.ready, round, self.finished);
    translate(b, at(site, body), between(round, self.ready));
}

void repeat_until_pattern(Builder *b, Site site, Ports self)
{
    const Place testing = place(b, site.step, "testing");
    translate(b, at(site, site.step->body), between(self.ready, testing));
    test_pattern(b, site, testing, self.ready, self.finished);
}

/* A forEach has one lane, or one for each branch that may overlap. An idle lane starts the next
 * branch; a single token counts how many have been started, as far as the number is known. */
typedef struct {
    const Step *step;
    const Rounds *rounds;
    Places begun;            /* from none to `least`; a single NO_NODE if nothing is counted */
    const Variable *counted; /* from none to the quota, or nullptr */
    Place over;
} ForEach;

static Place all_begun(const ForEach *loop)
{
    return loop->begun.items[loop->begun.count - 1];
}

static void begin_branches(Builder *b, const ForEach *loop, Site lane, Place idle, Place ready)
{
    const Places begun = loop->begun;
    for (uint32_t i = 0; i + 1 < begun.count; i++)
        transition(b, loop->step, "begin", FROM(begun.items[i], idle),
                   TO(ready, begun.items[i + 1]));
    if (!loop->rounds->exact)
        reads(b, guarded(b, lane, "begin", FROM(idle), TO(ready)), all_begun(loop));
}

/* Starts no more of the counted branches, and marks `to`. */
static void call_off(Builder *b, const ForEach *loop, Place from, Places to)
{
    FOR_EACH (begun, loop->begun)
        transition(b, loop->step, "call_off", FROM(from, begun), to);
}

/* The completion condition is tested as each branch ends (S8). */
static void count_branch(Builder *b, const ForEach *loop, Place ended, Place idle, Place met)
{
    const Step *step = loop->step;
    if (loop->counted == nullptr) {
        transition(b, step, "count", FROM(ended), TO(idle));
        transition(b, step, "meet", FROM(ended), TO(met));
        return;
    }
    const Place *count = loop->counted->values.items;
    const uint32_t quota = loop->rounds->quota;
    for (uint32_t i = 0; i + 1 < quota; i++)
        transition(b, step, "count", FROM(ended, count[i]), TO(idle, count[i + 1]));
    transition(b, step, "meet", FROM(ended, count[quota - 1]), TO(met, count[quota]));
    transition(b, step, "meet", FROM(ended, count[quota]), TO(met, count[quota]));
}

/* Gives the place on which the lane has met the completion condition, or NO_NODE. */
static Place lane_pattern(Builder *b, const ForEach *loop, Site lane, Place idle)
{
    const Rounds *rounds = loop->rounds;
    Ports body = between(place(b, lane.step, "ready"), idle);
    Place met = NO_NODE;
    begin_branches(b, loop, lane, idle, body.ready);
    if (rounds->quota > 0 || rounds->may_end_early) {
        body.finished = place(b, lane.step, "finished");
        body.recovered = rounds->counts_failures ? idle : NO_NODE;
        met = place(b, loop->step, "met");
        count_branch(b, loop, body.finished, idle, met);
    }
    translate(b, lane, body);
    return met;
}

static void serial_lane(Builder *b, const ForEach *loop, Site site, Transition start)
{
    const Place idle = place(b, loop->step, "idle");
    Site lane = at(site, loop->step->body);
    lane.aborted = place(b, loop->step, "aborted");
    lane.drops = (Places){};
    gives(b, start, TO(idle));
    const Place met = lane_pattern(b, loop, lane, idle);
    transition(b, loop->step, "leave", FROM(all_begun(loop), idle), TO(loop->over));
    if (met != NO_NODE)
        call_off(b, loop, met, TO(loop->over));
    call_off(b, loop, lane.aborted, bundle(b, loop->step, TO(site.aborted), site.drops));
}

/* Once the condition is met, the other branches are terminated (S9). */
static void parallel_lanes(Builder *b, const ForEach *loop, Site site, Transition start)
{
    const Step *step = loop->step;
    const Flag *flag = loop->rounds->met;
    const Fork fork = fork_open(b, site);
    Places done = {};
    ARENA_PUSH(b->arena, done, all_begun(loop));
    FOR_CHILDREN (body, step) {
        const Place idle = ARENA_PUSH(b->arena, done, place(b, body, "idle"));
        const Place cut_off = place(b, body, "cut_off");
        gives(b, start, TO(idle));
        const Place met = lane_pattern(b, loop, fork_branch(b, &fork, body, cut_off), idle);
        call_off(b, loop, cut_off, TO(idle, all_begun(loop)));
        if (met != NO_NODE) {
            transition(b, step, "stop_others", FROM(met, running(b, flag)),
                       TO(cut_off, stopping(b, flag)));
            transition(b, step, "stop_others", FROM(met, stopping(b, flag)),
                       TO(cut_off, stopping(b, flag)));
        }
    }
    fork_close(b, &fork, done, loop->over);
}

/* Gives the place after the count of finished branches has been set to none. */
static Place start_counting(Builder *b, ForEach *loop, Place ready)
{
    Variable *counted = variable(b, loop->step, "counted");
    for (uint32_t i = 0; i < loop->rounds->quota; i++)
        add_value(b, counted, "counted");
    loop->counted = counted;
    const Place zeroed = place(b, loop->step, "zeroed");
    FOR_EACH (count, counted->values)
        transition(b, loop->step, "zero", FROM(ready, count), TO(zeroed, counted->values.items[0]));
    return zeroed;
}

static void raise_all(Builder *b, Site site, Place from)
{
    FOR_EACH (signal, site.step->end_raises)
        means(b, pass_on(b, site, FROM(from), signal), EVENT_RAISE, site.step);
}

/* With too few successful branches the forEach faults (S10). Gives the place before that test. */
static Place demand_quota(Builder *b, const ForEach *loop, Site site, Place finished)
{
    const Place over = place(b, loop->step, "over");
    if (loop->counted == nullptr) {
        transition(b, loop->step, "judge", FROM(over), TO(finished));
        raise_all(b, site, over);
        return over;
    }
    const Place missed = place(b, loop->step, "missed");
    const Places counts = loop->counted->values;
    for (uint32_t i = 0; i < counts.count; i++) {
        const Place next = i == loop->rounds->quota ? finished : missed;
        reads(b, transition(b, loop->step, "judge", FROM(over), TO(next)), counts.items[i]);
    }
    raise_all(b, site, missed);
    return over;
}

/* <forEach> (S6 to S11). */
void for_each_pattern(Builder *b, Site site, Ports self)
{
    const Step *step = site.step;
    const Rounds *rounds = step->rounds;
    ForEach loop = {.step = step, .rounds = rounds, .over = self.finished};
    for (uint32_t i = 0; i <= rounds->least; i++)
        ARENA_PUSH(b->arena, loop.begun, rounds->least == 0 ? NO_NODE : place(b, step, "begun"));
    Place ready = self.ready;
    if (rounds->invalid != nullptr) {
        raise_all(b, site, self.ready);
        ready = place(b, step, "valid");
    }
    if (rounds->quota > 0)
        ready = start_counting(b, &loop, ready);
    if (rounds->counts_failures)
        loop.over = demand_quota(b, &loop, site, self.finished);

    const Transition start = transition(b, step, "start", FROM(ready), TO(loop.begun.items[0]));
    means(b, start, EVENT_REPEAT, step);
    if (rounds->may_end_early)
        transition(b, step, "need_none", FROM(ready), TO(self.finished));
    may_fail(b, site, FROM(ready), step->action_raises);
    (step->forks ? parallel_lanes : serial_lane)(b, &loop, site, start);
}
