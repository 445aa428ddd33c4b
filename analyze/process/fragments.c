#include "analyze/process/fragments.h"

#include "petri/builder.h"

/* Small parts go first: they cost little, and most causes are close by. */
enum { SMALLEST_PART = 64, LARGEST_PART = 4096, GROWTH = 4, WORK_PER_TRANSITION = 1000 };

typedef struct {
    Subject *subject;
    const bool *wanted;
    Budget *budget;
    bool refuted;
    Transition end; /* the process's last step; the sweeps follow it */
    Place *local;   /* for each place, its number in the part that is being built, or NO_NODE */
    bool again;     /* may that part run more than once? */
} Refuter;

static bool within(Extent extent, Transition t)
{
    return extent.first <= t && t < extent.end;
}

/* The process's first and last steps only set up and clear away. */
static bool all_within(const Refuter *r, Extent extent, Arcs transitions)
{
    FOR_ARCS (arc, transitions) {
        const bool matters =
            arc->node > 0 && arc->node < r->end && r->subject->firable[arc->node] != ANSWER_NO;
        if (matters && !within(extent, arc->node))
            return false;
    }
    return true;
}

/* The place's number in the part, or NO_NODE if the rest of the net uses it too. */
static Place local_place(Refuter *r, NetBuilder *builder, GArray *seen, Extent extent, Place p)
{
    const Net *net = r->subject->net;
    const Arcs producers = net_producers(net, p);
    if (r->local[p] != NO_NODE)
        return r->local[p];
    if (p != extent.ready && (p == extent.finished || !all_within(r, extent, producers) ||
                              !all_within(r, extent, net_consumers(net, p))))
        return NO_NODE;
    const bool marked =
        p == extent.ready || (arcs_count(producers) > 0 && producers.begin->node == 0);
    g_array_append_val(seen, p);
    return r->local[p] = builder_add_place(
               builder, (PlaceInfo){.role = net->places[p].role, .tokens = marked});
}

/* A transition that leaves the part enters it again, if the part may repeat. False if nothing in
 * the part holds it back. */
static bool add_local(Refuter *r, NetBuilder *builder, GArray *seen, Extent extent, Transition t)
{
    const Net *net = r->subject->net;
    const Transition copy = builder_add_transition(builder, net->transitions[t]);
    if (r->subject->firable[t] == ANSWER_NO) {
        builder_add_input(builder, copy, 0, 1);
        return true;
    }
    const Arcs inputs = net_inputs(net, t), outputs = net_outputs(net, t);
    FOR_ARCS (arc, inputs) {
        const Place place = local_place(r, builder, seen, extent, arc->node);
        if (place != NO_NODE)
            builder_add_input(builder, copy, place, 1);
        else if (arc == inputs.begin)
            return false;
    }
    FOR_ARCS (arc, outputs) {
        const bool reenters = r->again && arc == outputs.begin &&
                              local_place(r, builder, seen, extent, arc->node) == NO_NODE;
        const Place place =
            local_place(r, builder, seen, extent, reenters ? extent.ready : arc->node);
        if (place != NO_NODE)
            builder_add_output(builder, copy, place, 1);
    }
    return true;
}

/* nullptr if compensation enters or leaves it. Its place 0 is never marked. */
static Net *net_of_part(Refuter *r, Extent extent)
{
    g_autoptr(NetBuilder) builder = builder_derive(r->subject->net);
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(Place));
    builder_add_place(builder, (PlaceInfo){.role = "never"});
    bool closed = true;
    for (Transition t = extent.first; closed && t < extent.end; t++)
        closed = add_local(r, builder, seen, extent, t);
    for (guint i = 0; i < seen->len; i++)
        r->local[g_array_index(seen, Place, i)] = NO_NODE;
    return closed ? builder_finish(g_steal_pointer(&builder)) : nullptr;
}

static void search_part(Refuter *r, Extent extent)
{
    Answer *firable = r->subject->firable + extent.first;
    const uint32_t size = extent.end - extent.first;
    g_autofree bool *open = g_new0(bool, size);
    bool any = false;
    for (uint32_t i = 0; i < size; i++)
        any |= open[i] =
            firable[i] == ANSWER_UNKNOWN && (r->wanted == nullptr || r->wanted[extent.first + i]);
    g_autoptr(Net) part = any && budget_spend(r->budget, size) ? net_of_part(r, extent) : nullptr;
    if (part == nullptr)
        return;
    g_autofree Answer *answers = g_new0(Answer, size);
    Budget budget = budget_start((Limits){.work = (uint64_t)WORK_PER_TRANSITION * size});
    search_firable(part, open, answers, SEARCH_STUBBORN, &budget);
    budget_spend(r->budget, budget.work);
    for (uint32_t i = 0; i < size; i++) {
        r->refuted |= answers[i] == ANSWER_NO && firable[i] != ANSWER_NO;
        if (answers[i] == ANSWER_NO)
            firable[i] = ANSWER_NO;
    }
}

/* The largest parts of at most `most` transitions, unless they had their turn with a lower bound.
 */
static void search_parts(Refuter *r, uint32_t most)
{
    const Steps steps = r->subject->plan->steps;
    for (uint32_t i = 1; i < steps.count;) {
        const Step *step = steps.items[i];
        const Extent extent = r->subject->translation.extents[i];
        const uint32_t size = extent.end - extent.first;
        const bool fits = size > 0 && size <= most && !step_is_linked(step);
        r->again = step->kind != ACTIVITY_SCOPE || step->scope->reentered;
        if (fits && (most == SMALLEST_PART || size > most / GROWTH))
            search_part(r, extent);
        i = fits ? step->end : i + 1;
    }
}

void refute_in_fragments(Subject *subject, const bool *wanted, Budget *budget)
{
    const Net *net = subject->net;
    g_autofree Place *local = g_new(Place, net->place_count);
    Refuter r = {subject, wanted, budget, false, net->transition_count - 1, .local = local};
    for (Place p = 0; p < net->place_count; p++)
        local[p] = NO_NODE;
    while (subject->meanings[r.end].event != EVENT_END)
        r.end--;
    for (uint32_t most = SMALLEST_PART; most <= LARGEST_PART && most < net->transition_count / 2;
         most *= GROWTH)
        search_parts(&r, most);
    if (r.refuted)
        search_unmarkable(net, subject->firable);
}
