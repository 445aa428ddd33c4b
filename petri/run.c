#include "petri/run.h"

Run *run_new()
{
    return g_array_new(FALSE, FALSE, sizeof(Transition));
}

uint32_t *marking_initial(const Net *net)
{
    uint32_t *marking = g_new0(uint32_t, net->place_count + 1);
    for (Place p = 0; p < net->place_count; p++)
        marking[p] = net->places[p].tokens;
    return marking;
}

bool marking_enables(const Net *net, const uint32_t *marking, Transition transition)
{
    FOR_ARCS (arc, net_inputs(net, transition)) {
        if (marking[arc->node] < arc->weight)
            return false;
    }
    return true;
}

void marking_fire(const Net *net, uint32_t *marking, Transition transition)
{
    FOR_ARCS (arc, net_inputs(net, transition))
        marking[arc->node] -= arc->weight;
    FOR_ARCS (arc, net_outputs(net, transition))
        marking[arc->node] += arc->weight;
}

bool marking_is_dead(const Net *net, const uint32_t *marking)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (marking_enables(net, marking, t))
            return false;
    }
    return true;
}

bool marking_is_final(const Net *net, const uint32_t *marking)
{
    for (Place p = 0; p < net->place_count; p++) {
        const uint32_t wanted = net->places[p].final_tokens;
        if (marking[p] > wanted || (marking[p] < wanted && net->final_rule == FINAL_EXACT))
            return false;
    }
    return true;
}

bool marking_is_improper(const Net *net, const uint32_t *marking)
{
    const bool exact = net->final_rule == FINAL_EXACT;
    bool surplus = false;
    for (Place p = 0; p < net->place_count; p++) {
        const uint32_t wanted = net->places[p].final_tokens;
        if (exact && marking[p] < wanted)
            return false;
        surplus |= marking[p] > wanted && (exact || wanted > 0);
    }
    return surplus;
}

uint32_t *run_replay(const Net *net, const Run *run)
{
    g_autofree uint32_t *marking = marking_initial(net);
    for (uint32_t i = 0; i < run->len; i++) {
        if (!marking_enables(net, marking, run_step(run, i)))
            return nullptr;
        marking_fire(net, marking, run_step(run, i));
    }
    return g_steal_pointer(&marking);
}

static bool is_needed(const Net *net, const uint32_t *before, const uint32_t *needed,
                      Transition step)
{
    FOR_ARCS (arc, net_outputs(net, step)) {
        if (before[arc->node] < needed[arc->node])
            return true;
    }
    return false;
}

/* Going backwards, `needed` is the least marking that enables the steps kept; the run's own marking
 * at that point always covers it. */
void run_slice(const Net *net, Run *run)
{
    g_autofree uint32_t *marking = run_replay(net, run);
    g_autofree uint32_t *needed = g_new0(uint32_t, net->place_count + 1);
    uint32_t first_kept = run->len;
    for (uint32_t i = run->len; i-- > 0;) {
        const Transition step = run_step(run, i);
        FOR_ARCS (arc, net_outputs(net, step))
            marking[arc->node] -= arc->weight;
        FOR_ARCS (arc, net_inputs(net, step))
            marking[arc->node] += arc->weight;
        if (i + 1 < run->len && !is_needed(net, marking, needed, step))
            continue;
        FOR_ARCS (arc, net_outputs(net, step))
            needed[arc->node] -= MIN(needed[arc->node], arc->weight);
        FOR_ARCS (arc, net_inputs(net, step))
            needed[arc->node] += arc->weight;
        g_array_index(run, Transition, --first_kept) = step;
    }
    g_array_remove_range(run, 0, first_kept);
}
