#include "analyze/structure/defect.h"

#include "analyze/structure/steer.h"
#include "petri/workflow.h"

/* Places that are tried as the one where parallel paths meet. */
enum { MERGE_TRIES = 8 };

static void defect_clear(void *item)
{
    Defect *defect = item;
    g_array_unref(defect->places);
    flaw_clear(&defect->flaw);
}

GArray *defects_new()
{
    GArray *defects = g_array_new(FALSE, FALSE, sizeof(Defect));
    g_array_set_clear_func(defects, defect_clear);
    return defects;
}

/* Does a second token arrive even if the first one stays? Otherwise it is the first, come round
 * again. */
static bool tokens_can_meet(const Net *net, const Run *run, Place place)
{
    g_autofree uint32_t *marking = marking_initial(net);
    uint32_t arrived = 0;
    for (uint32_t i = 0; i < run->len && arrived < 2; i++) {
        if (marking_enables(net, marking, run_step(run, i)))
            marking_fire(net, marking, run_step(run, i));
        arrived += marking[place];
        marking[place] = 0;
    }
    return arrived >= 2;
}

/* The first place that the run passes with two tokens side by side, or NO_NODE. */
static Place first_unjoined_merge(const Net *net, const Run *run)
{
    g_autofree uint32_t *arrivals = g_new0(uint32_t, net->place_count);
    uint32_t tries = 0;
    for (uint32_t i = 0; i < run->len && tries < MERGE_TRIES; i++) {
        FOR_ARCS (arc, net_outputs(net, run_step(run, i))) {
            if (++arrivals[arc->node] != 2 || arcs_count(net_producers(net, arc->node)) < 2)
                continue;
            if (tokens_can_meet(net, run, arc->node))
                return arc->node;
            tries++;
        }
    }
    return NO_NODE;
}

/* Outside free-choice nets, two tokens on a place can be meant. */
static Place lack_of_synchronization(const Net *net, const Flaw *flaw)
{
    if (flaw->kind == FLAW_UNBOUNDED || !net_is_free_choice(net))
        return NO_NODE;
    if (flaw->kind != FLAW_IMPROPER)
        return first_unjoined_merge(net, flaw->run);
    /* The tokens that are left over may have yet to reach the merge. */
    g_auto(Steering) steering = steering_start(net);
    for (uint32_t i = 0; i < flaw->run->len; i++)
        steer_fire(&steering, run_step(flaw->run, i));
    g_autofree bool *route = route_to_sinks(net);
    steer_along(&steering, route, NO_NODE);
    return first_unjoined_merge(net, steering.run);
}

static void add_surplus_places(const Net *net, const Flaw *flaw, GArray *places)
{
    g_autofree uint32_t *marking = marking_initial(net);
    g_autofree uint32_t *at_pump = nullptr;
    for (uint32_t i = 0; i < flaw->run->len; i++) {
        if (flaw->kind == FLAW_UNBOUNDED && i == flaw->pump)
            at_pump = g_memdup2(marking, sizeof(uint32_t) * net->place_count);
        marking_fire(net, marking, run_step(flaw->run, i));
    }
    for (Place p = 0; p < net->place_count; p++) {
        if (marking[p] > (at_pump == nullptr ? net->places[p].final_tokens : at_pump[p]))
            g_array_append_val(places, p);
    }
}

Defect defect_locate(const Net *net, const Flaw *flaw)
{
    static const Rule rules[] = {
        [FLAW_DEADLOCK] = RULE_DEADLOCK,
        [FLAW_LIVELOCK] = RULE_LIVELOCK,
        [FLAW_IMPROPER] = RULE_IMPROPER_COMPLETION,
        [FLAW_UNBOUNDED] = RULE_UNBOUNDED,
    };
    Defect defect = {.rule = rules[flaw->kind], .places = g_array_new(FALSE, FALSE, sizeof(Place))};
    const Place merge = lack_of_synchronization(net, flaw);
    if (merge == NO_NODE) {
        add_surplus_places(net, flaw, defect.places);
    } else {
        defect.rule = RULE_LACK_OF_SYNCHRONIZATION;
        g_array_append_val(defect.places, merge);
    }
    return defect;
}
