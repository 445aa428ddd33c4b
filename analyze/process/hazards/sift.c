/* Which facts are true on every path to a transition: a data-flow analysis on the net's arcs, 64
 * facts at a time. It ignores flags and locks, so it can only leave too many suspects. */
#include "analyze/process/hazards/inquiry.h"

typedef uint64_t Bits;
enum { BATCH = 64 };
constexpr Bits ALL_BITS = ~(Bits)0;

/* A fork's branch ends on one place whether it finishes or aborts. `unless_aborted` leaves out the
 * aborts, and is what holds if the fork finishes. */
typedef struct {
    Bits always, unless_aborted;
} Known;

typedef struct {
    const Inquiry *inquiry;
    const Net *net;
    Indices set_all;
    bool *carries; /* for each place: is it part of the control flow? */
    Indices order; /* the transitions, each after those that lead to it, loops aside */
    Known *places;
    Bits *before, *sets, *clears; /* for each transition */
    Bits lasting;                 /* the facts that nothing clears */
} Flow;

static void find_carriers(Flow *flow)
{
    const Net *net = flow->net;
    for (Place p = 0; p < net->place_count; p++)
        flow->carries[p] =
            net->places[p].claim == CLAIM_NONE || net->places[p].claim == CLAIM_COLOUR;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (flow->inquiry->subject->meanings[t].event != EVENT_END)
            continue;
        Arcs locks = net_inputs(net, t);
        locks.begin++;
        FOR_ARCS (arc, locks)
            flow->carries[arc->node] = false;
    }
}

typedef struct {
    uint32_t node;
    bool is_place;
    Arcs rest;
} Visit;

/* Reverse postorder of a depth-first walk from the source. */
static void find_order(Flow *flow, Arena *arena, Place source)
{
    const Net *net = flow->net;
    bool *seen_places = ARENA_NEW(arena, bool, net->place_count);
    bool *seen_transitions = ARENA_NEW(arena, bool, net->transition_count);
    Transition *end = ARENA_NEW(arena, Transition, net->transition_count) + net->transition_count;
    g_autofree Visit *path = g_new(Visit, net->place_count + net->transition_count);
    flow->order.items = end;
    path[0] = (Visit){source, true, net_consumers(net, source)};
    for (uint32_t depth = 1; depth > 0;) {
        Visit *top = &path[depth - 1];
        if (top->rest.begin == top->rest.end) {
            if (!top->is_place)
                *--flow->order.items = top->node;
            depth--;
            continue;
        }
        const uint32_t next = top->rest.begin++->node;
        bool *seen = top->is_place ? &seen_transitions[next] : &seen_places[next];
        if (!*seen && (top->is_place ? inquiry_may_fire(flow->inquiry, next) : flow->carries[next]))
            path[depth++] =
                (Visit){next, !top->is_place,
                        top->is_place ? net_outputs(net, next) : net_consumers(net, next)};
        *seen = true;
    }
    flow->order.count = (uint32_t)(end - flow->order.items);
}

/* A lasting fact holds if any input vouches for it; another only if none denies it. */
static Known known_before(const Flow *flow, Transition t)
{
    Known any = {0, 0}, all = {ALL_BITS, ALL_BITS};
    FOR_ARCS (arc, net_inputs(flow->net, t)) {
        if (!flow->carries[arc->node])
            continue;
        const Known input = flow->places[arc->node];
        any = (Known){any.always | input.always, any.unless_aborted | input.unless_aborted};
        all = (Known){all.always & input.always, all.unless_aborted & input.unless_aborted};
    }
    Known known = {all.always | (any.always & flow->lasting),
                   all.unless_aborted | (any.unless_aborted & flow->lasting)};
    const Event event = flow->inquiry->subject->meanings[t].event;
    if (event == EVENT_MERGE)
        known.always = known.unless_aborted;
    if (event == EVENT_HANDLE)
        known.unless_aborted = known.always;
    return known;
}

/* Gives whether any output has lost a fact. */
static bool pass_through(Flow *flow, Transition t)
{
    Known known = known_before(flow, t);
    flow->before[t] = known.always;
    known.always = (known.always & ~flow->clears[t]) | flow->sets[t];
    known.unless_aborted = (known.unless_aborted & ~flow->clears[t]) | flow->sets[t];
    const bool aborts = flow->inquiry->subject->meanings[t].aborts;
    const Arcs outputs = net_outputs(flow->net, t);
    bool changed = false;
    FOR_ARCS (arc, outputs) {
        Known *place = &flow->places[arc->node];
        const Bits unless_aborted = !aborts                ? known.unless_aborted
                                    : arc == outputs.begin ? ALL_BITS
                                                           : known.always;
        const Known met = {place->always & known.always, place->unless_aborted & unless_aborted};
        changed |= flow->carries[arc->node] &&
                   (met.always != place->always || met.unless_aborted != place->unless_aborted);
        *place = met;
    }
    return changed;
}

static Bits load_batch(Flow *flow, Facts batch)
{
    Bits initially = 0;
    flow->lasting = 0;
    for (Transition t = 0; t < flow->net->transition_count; t++) {
        flow->sets[t] = flow->clears[t] = 0;
        flow->before[t] = ALL_BITS;
    }
    FOR_EACH (t, flow->set_all)
        flow->sets[t] = ALL_BITS;
    for (uint32_t i = 0; i < batch.count; i++) {
        const Fact *fact = batch.items[i];
        const Bits bit = (Bits)1 << i;
        initially |= fact->initially ? bit : 0;
        flow->lasting |= fact->clears.count == 0 ? bit : 0;
        FOR_EACH (t, fact->sets)
            flow->sets[t] |= bit;
        FOR_EACH (t, fact->clears)
            flow->clears[t] |= bit;
    }
    return initially;
}

static void sift_batch(Flow *flow, Place source, Facts batch)
{
    const Bits initially = load_batch(flow, batch);
    for (Place p = 0; p < flow->net->place_count; p++)
        flow->places[p] = p == source ? (Known){initially, initially} : (Known){ALL_BITS, ALL_BITS};
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (t, flow->order)
            changed |= pass_through(flow, t);
    }
    for (uint32_t i = 0; i < batch.count; i++) {
        Questions *needed = &batch.items[i]->needed;
        uint32_t kept = 0;
        FOR_EACH (question, *needed) {
            if ((flow->before[question.transition] >> i & 1) == 0)
                needed->items[kept++] = question;
        }
        needed->count = kept;
    }
}

void sift_facts(Inquiry *inquiry, Facts facts, Indices set_all)
{
    if (facts.count == 0)
        return;
    const Net *net = inquiry->subject->net;
    g_autoptr(Arena) arena = arena_new();
    Flow flow = {
        .inquiry = inquiry,
        .net = net,
        .set_all = set_all,
        .carries = ARENA_NEW(arena, bool, net->place_count),
        .places = ARENA_NEW(arena, Known, net->place_count),
        .before = ARENA_NEW(arena, Bits, net->transition_count),
        .sets = ARENA_NEW(arena, Bits, net->transition_count),
        .clears = ARENA_NEW(arena, Bits, net->transition_count),
    };
    Place source = 0;
    while (net->places[source].tokens == 0)
        source++;
    find_carriers(&flow);
    find_order(&flow, arena, source);
    for (uint32_t first = 0; first < facts.count && budget_look(&inquiry->budget); first += BATCH)
        sift_batch(&flow, source, (Facts){facts.items + first, MIN(BATCH, facts.count - first)});
}
