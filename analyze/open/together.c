#include "analyze/open/together.h"

#include "analyze/open/mishap.h"
#include "analyze/search/stubborn.h"
#include "petri/workflow.h"

/* Each wire gets a transition that fires only past the bound, and after which no marking is final.
 * So a net that can always complete keeps the bound, which stubborn sets preserve. */
static Net *with_watchers(const Composition *composition, uint32_t bound)
{
    const Net *net = composition->open->inner;
    NetBuilder *builder = builder_copy(net);
    const Place burst = builder_add_place(builder, (PlaceInfo){.role = "burst"});
    const Place first = composition->first_places[composition->wiring->members.count];
    for (Place p = first; p < net->place_count; p++) {
        const Transition watcher =
            builder_add_transition(builder, (TransitionInfo){.role = "watch"});
        builder_add_input(builder, watcher, p, bound + 1);
        builder_add_output(builder, watcher, burst, 1);
    }
    return builder_finish(builder);
}

static bool ends_for_good(const OpenNet *open)
{
    g_autofree bool *may_end = ending_may_enable(open->ending, open->inner);
    return memchr(may_end, true, open->inner->transition_count) == nullptr;
}

/* A pump that fills a wire will soon break the bound. Any other never ends. */
static bool pumps_messages(const Composition *composition, const Flaw *pump)
{
    const Net *net = composition->open->inner;
    const Place first = composition->first_places[composition->wiring->members.count];
    int64_t gain = 0;
    for (uint32_t i = pump->pump; i < pump->run->len; i++) {
        FOR_ARCS (arc, net_outputs(net, run_step(pump->run, i)))
            gain += arc->node >= first ? arc->weight : 0;
        FOR_ARCS (arc, net_inputs(net, run_step(pump->run, i)))
            gain -= arc->node >= first ? arc->weight : 0;
    }
    return gain > 0;
}

static Mishap find_livelock(const Space *space, const GArray *finals, bool *fired)
{
    g_autofree bool *completes = space_reaching(space, finals);
    const bool *doomed = memchr(completes, false, space->store.count);
    if (doomed != nullptr)
        return (Mishap){MISHAP_LIVELOCK, space_run_to(space, (State)(doomed - completes))};
    for (guint e = 0; fired != nullptr && e < space->edges->len; e++)
        fired[g_array_index(space->edges, Edge, e).via] = true;
    return (Mishap){MISHAP_NONE, nullptr};
}

/* So it is where a member is a large state machine. Each stubborn set would visit most of it. */
static bool has_crowded_wire(const Composition *composition)
{
    const Net *net = composition->open->inner;
    const Place first = composition->first_places[composition->wiring->members.count];
    for (Place p = first; p < net->place_count; p++) {
        if (arcs_count(net_consumers(net, p)) > CROWD || arcs_count(net_producers(net, p)) > CROWD)
            return true;
    }
    return false;
}

/* A stubborn set that takes no search. */
static Transitions plain_stubborn_set(const Space *space)
{
    for (uint32_t i = 0; i < space->enabled.count; i++) {
        if (net_owns_inputs(space->net, space->enabled.items[i]))
            return (Transitions){&space->enabled.items[i], 1};
    }
    return space->enabled;
}

static Mishap search(const Composition *composition, const Net *watched, SearchMode mode,
                     bool *fired, Budget *budget)
{
    const OpenNet *open = composition->open;
    const bool crowded = has_crowded_wire(composition);
    g_autoptr(Space) space = space_new(watched, crowded ? SPACE_CROWDED : SPACE_WITH_EDGES, budget);
    Stubborn *stubborn = crowded ? nullptr : stubborn_new(space, mode);
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(State));
    bool pump_seen = false;
    while (space_next(space)) {
        const Transitions enabled = space->enabled;
        if (enabled.count > 0 && enabled.items[enabled.count - 1] >= open->inner->transition_count)
            return (Mishap){MISHAP_OVERFLOW, space_run_to(space, space->current)};
        if ((enabled.count == 0 || mode == SEARCH_FULL) &&
            ending_holds(open->ending, space->tokens))
            g_array_append_val(finals, space->current);
        else if (enabled.count == 0)
            return (Mishap){MISHAP_STUCK, space_run_to(space, space->current)};
        if (crowded)
            space_expand(space, mode == SEARCH_FULL ? enabled : plain_stubborn_set(space));
        else
            stubborn_expand(stubborn);
        if (space->pump.kind != FLAW_NONE && !pump_seen &&
            !pumps_messages(composition, &space->pump))
            return (Mishap){MISHAP_UNBOUNDED, g_array_ref(space->pump.run)};
        pump_seen = space->pump.kind != FLAW_NONE;
    }
    return space->stopped ? (Mishap){MISHAP_LIMIT, nullptr} : find_livelock(space, finals, fired);
}

Answer composition_check(const Composition *composition, Terms terms, bool *fired, Budget *budget,
                         Findings *findings)
{
    g_autoptr(Net) watched = with_watchers(composition, terms.bound);
    const SearchMode mode = ends_for_good(composition->open) ? SEARCH_STUBBORN : SEARCH_FULL;
    const bool may_loop = terms.criterion == CRITERION_DEADLOCK_FREE;
    Mishap mishap = search(composition, watched, mode, fired, budget);
    /* Beside an endless loop, stubborn sets may have put off an overflow for ever. */
    if (mishap.kind == MISHAP_LIVELOCK && may_loop && mode == SEARCH_STUBBORN) {
        g_array_unref(mishap.run);
        mishap = search(composition, watched, SEARCH_FULL, fired, budget);
    }
    g_autoptr(Run) run = mishap.run;
    if (mishap.kind == MISHAP_NONE || (mishap.kind == MISHAP_LIVELOCK && may_loop))
        return ANSWER_YES;
    if (run == nullptr) {
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE,
                     (Position){composition->open->inner->source->file, 0},
                     "the search ended at the %s limit", limit_name(budget->reached));
        return ANSWER_UNKNOWN;
    }
    report_mishap(composition, mishap, terms.bound, findings);
    return mishap.kind == MISHAP_UNBOUNDED ? ANSWER_UNKNOWN : ANSWER_NO;
}
