/* A breadth-first search over the state classes of a time Petri net. */
#include "analyze/process/hazards/timing.h"

#include "petri/workflow.h"

#include <string.h>

enum { MOST_TIMERS = 16, NOW = 0 };

typedef struct State {
    const struct State *parent;
    Transition via;  /* NO_NODE if only time has passed */
    uint32_t active; /* a bit for each running timer */
    size_t size;
    /* bounds[i * width + j] is the most by which timer i expires after timer j, or after NOW.
     * The marking follows. */
    int64_t bounds[];
} State;

typedef struct {
    const Net *net;
    const Subject *subject;
    const Monitored *monitored;
    const Step *timers[MOST_TIMERS + 1];
    uint32_t width;    /* the timers, and NOW */
    uint8_t *timer_of; /* for each transition; NOW if it is no expiry */
    bool *urgent;      /* for each transition: time stands still while it is enabled */
    Indices expiries;
    GHashTable *seen;
    GPtrArray *queue;
} Search;

bool is_expiry(const Meaning *meaning)
{
    return meaning->event == EVENT_PERFORM && meaning->step->activity->delay > 0;
}

static bool is_urgent(const Subject *subject, Transition t)
{
    const Meaning meaning = subject->meanings[t];
    if (meaning.event != EVENT_PERFORM && meaning.event != EVENT_FAIL &&
        meaning.event != EVENT_RAISE) {
        /* A forEach can always begin another round, and need not. */
        const OriginId origin = subject->net->transitions[t].origin;
        return origin >= subject->process->activity_count ||
               subject->process->activities[origin]->kind != ACTIVITY_FOR_EACH;
    }
    const ActivityKind kind = meaning.step->kind;
    return kind != ACTIVITY_RECEIVE && kind != ACTIVITY_INVOKE && kind != ACTIVITY_WAIT &&
           kind != ACTIVITY_OPAQUE && kind != ACTIVITY_EXTENSION && !step_is_event(meaning.step);
}

/* False if there are too many timers. The copies of a repeating alarm stand for one. */
static bool add_expiry(Search *s, Arena *arena, Transition t, const Step *step)
{
    uint8_t timer = 1;
    while (timer < s->width && (s->timers[timer]->activity != step->activity ||
                                s->timers[timer]->parent != step->parent))
        timer++;
    if (timer > MOST_TIMERS)
        return false;
    s->width += timer == s->width;
    s->timers[timer] = step;
    s->timer_of[t] = timer;
    ARENA_PUSH(arena, s->expiries, t);
    return true;
}

static uint32_t *marking_of(const Search *s, State *state)
{
    return (uint32_t *)(state->bounds + (size_t)s->width * s->width);
}

static int64_t *bound(const Search *s, State *state, uint32_t later, uint32_t earlier)
{
    return &state->bounds[later * s->width + earlier];
}

static guint hash_state(const void *key)
{
    const State *state = key;
    const uint32_t *words = (const uint32_t *)state->bounds;
    guint hash = 0;
    for (size_t i = 0; i < state->size / sizeof *words; i++)
        hash = hash * 31 + words[i];
    return hash;
}

static gboolean same_state(const void *left, const void *right)
{
    const State *a = left, *b = right;
    return memcmp(a->bounds, b->bounds, a->size) == 0;
}

static bool is_running(const State *state, uint32_t timer)
{
    return (state->active >> timer & 1) != 0;
}

/* Takes the state. */
static void visit(Search *s, State *state)
{
    for (uint32_t timer = 1; timer < s->width; timer++) {
        for (uint32_t other = 0; other < s->width && !is_running(state, timer); other++)
            *bound(s, state, timer, other) = *bound(s, state, other, timer) = 0;
    }
    const Place hopeless = s->monitored->hopeless;
    if ((hopeless != NO_NODE && marking_of(s, state)[hopeless] > 0) ||
        g_hash_table_contains(s->seen, state)) {
        g_free(state);
        return;
    }
    g_hash_table_add(s->seen, state);
    g_ptr_array_add(s->queue, state);
}

static State *successor(const State *parent, Transition via)
{
    State *state = g_memdup2(parent, sizeof(State) + parent->size);
    state->parent = parent;
    state->via = via;
    return state;
}

/* Starts the timers that the marking has come to enable, and stops those that it does not. */
static void wind_timers(const Search *s, State *state)
{
    uint32_t enabled = 0;
    FOR_EACH (t, s->expiries)
        enabled |= (uint32_t)marking_enables(s->net, marking_of(s, state), t) << s->timer_of[t];
    for (uint32_t timer = 1; timer < s->width; timer++) {
        if (is_running(state, timer) || (enabled >> timer & 1) == 0)
            continue;
        const Activity *activity = s->timers[timer]->activity;
        const bool again = state->via != NO_NODE && s->timer_of[state->via] == timer;
        const int64_t duration = again ? activity->period : activity->delay;
        for (uint32_t other = 0; other < s->width; other++) {
            *bound(s, state, timer, other) = duration + *bound(s, state, NOW, other);
            *bound(s, state, other, timer) = *bound(s, state, other, NOW) - duration;
        }
        *bound(s, state, timer, timer) = 0;
    }
    state->active = enabled;
}

static void expire(const Search *s, State *state, uint32_t timer)
{
    for (uint32_t i = 0; i < s->width; i++) {
        for (uint32_t j = 0; j < s->width; j++)
            *bound(s, state, i, j) =
                MIN(*bound(s, state, i, j), *bound(s, state, i, timer) + *bound(s, state, NOW, j));
    }
    state->active &= ~(1U << timer);
}

static void fire(Search *s, const State *parent, Transition t)
{
    State *state = successor(parent, t);
    if (s->timer_of[t] != NOW)
        expire(s, state, s->timer_of[t]);
    marking_fire(s->net, marking_of(s, state), t);
    wind_timers(s, state);
    visit(s, state);
}

/* Up to the moment at which the first timer expires. */
static void let_time_pass(Search *s, const State *parent)
{
    State *state = successor(parent, NO_NODE);
    for (uint32_t timer = 1; timer < s->width; timer++) {
        int64_t least = 0;
        for (uint32_t other = 1; other < s->width; other++)
            least = MIN(least, *bound(s, state, other, timer));
        *bound(s, state, NOW, timer) = least;
    }
    visit(s, state);
}

static Run *run_to(const State *state, Transition last)
{
    uint32_t length = 1;
    for (const State *at = state; at != nullptr; at = at->parent)
        length += at->via != NO_NODE;
    Run *run = g_array_set_size(run_new(), length);
    g_array_index(run, Transition, --length) = last;
    for (; state != nullptr; state = state->parent) {
        if (state->via != NO_NODE)
            g_array_index(run, Transition, --length) = state->via;
    }
    return run;
}

static void visit_start(Search *s)
{
    const size_t marking_size = s->net->place_count * sizeof(uint32_t);
    const size_t size = (size_t)s->width * s->width * sizeof(int64_t) + marking_size;
    State *state = g_malloc0(sizeof(State) + size);
    *state = (State){.via = NO_NODE, .size = size};
    g_autofree uint32_t *marking = marking_initial(s->net);
    memcpy(marking_of(s, state), marking, marking_size);
    wind_timers(s, state);
    visit(s, state);
}

/* A step that must come before time passes, and that nothing can prevent, is the only one to try
 * if it leads somewhere new. */
static void expand(Search *s, const State *state, const Run *due)
{
    const guint before = s->queue->len;
    bool hurried = false;
    for (guint i = 0; i < due->len && s->queue->len == before; i++) {
        const Transition t = run_step(due, i);
        hurried |= s->urgent[t];
        if (s->urgent[t] && net_owns_inputs(s->net, t))
            fire(s, state, t);
    }
    if (s->queue->len > before)
        return;
    for (guint i = 0; i < due->len; i++)
        fire(s, state, run_step(due, i));
    if (!hurried)
        let_time_pass(s, state);
}

/* Those of the enabled transitions whose time has come. */
static void choose_due(const Search *s, State *state, const Run *enabled, Run *due)
{
    g_array_set_size(due, 0);
    for (guint i = 0; i < enabled->len; i++) {
        const Transition t = run_step(enabled, i);
        if (*bound(s, state, NOW, s->timer_of[t]) == 0)
            g_array_append_val(due, t);
    }
}

static Answer explore(Search *s, Run **run, Budget *budget)
{
    g_autoptr(Run) enabled = run_new();
    g_autoptr(Run) due = run_new();
    visit_start(s);
    for (guint next = 0; next < s->queue->len; next++) {
        State *state = s->queue->pdata[next];
        g_array_set_size(enabled, 0);
        for (Transition t = 0; t < s->net->transition_count; t++) {
            if (!marking_enables(s->net, marking_of(s, state), t))
                continue;
            if (t >= s->monitored->first_question) {
                *run = run_to(state, t);
                return ANSWER_YES;
            }
            g_array_append_val(enabled, t);
        }
        if (!budget_spend(budget, state->size * (enabled->len + 1) / 2))
            return ANSWER_UNKNOWN;
        choose_due(s, state, enabled, due);
        expand(s, state, due);
    }
    return ANSWER_NO;
}

Answer search_on_time(const Subject *subject, const Monitored *monitored, Run **run, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_state, same_state);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    const Net *net = monitored->net;
    const Run *originals = monitored->originals;
    Search s = {
        .net = net,
        .subject = subject,
        .monitored = monitored,
        .width = 1,
        .timer_of = ARENA_NEW(arena, uint8_t, net->transition_count),
        .urgent = ARENA_NEW(arena, bool, net->transition_count),
        .seen = seen,
        .queue = queue,
    };
    for (Transition t = 0; t < monitored->first_question; t++) {
        const Meaning *meaning = &subject->meanings[run_step(originals, t)];
        s.urgent[t] = is_urgent(subject, run_step(originals, t));
        if (is_expiry(meaning) && !add_expiry(&s, arena, t, meaning->step))
            return ANSWER_UNKNOWN;
    }
    return explore(&s, run, budget);
}
