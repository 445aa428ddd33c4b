/* A thread that is caught in a loop can still be stopped by any other thread, so the net is lost
 * only once those have all finished. A search must try their interleavings to get there. A run gets
 * there at once, and what is left to search from its end is little. */
#include "analyze/search/effects.h"
#include "analyze/search/traits.h"
#include "analyze/search/walks.h"

enum { SEARCH_WORK = 1 << 20, ALL_WORK = 50'000'000, ALL_WORK_FACTOR = 500 };

static bool is_endless_loop(const Net *net, const Traits *traits, Transition repeat)
{
    if (net->transitions[repeat].hint != HINT_REPEATS || traits[repeat].doomed ||
        arcs_count(net_inputs(net, repeat)) == 0)
        return false;
    FOR_ARCS (rival, net_consumers(net, net_inputs(net, repeat).begin->node)) {
        if (rival->node != repeat && !traits[rival->node].reacts && !traits[rival->node].doomed)
            return false;
    }
    return true;
}

/* Lets `later`, a copy of the net with places of its own, start where the run ends. */
static void start_after(Net *later, const Net *net, const Run *run)
{
    g_autofree uint32_t *marking = run_replay(net, run);
    g_assert(marking != nullptr);
    for (Place p = 0; p < net->place_count; p++)
        later->places[p].tokens = marking[p];
}

static Flaw enter_loop(const Net *net, Transition repeat, Budget *budget)
{
    g_autoptr(Run) run = walk_to(net, repeat, budget);
    if (run == nullptr)
        return (Flaw){};
    g_array_append_val(run, repeat);
    run_slice(net, run);

    g_autofree PlaceInfo *places = g_memdup2(net->places, net->place_count * sizeof(PlaceInfo));
    Net later = *net;
    later.places = places;
    start_after(&later, net, run);
    g_autoptr(Run) others = walk_calmly(&later, repeat, budget);
    g_array_append_vals(run, others->data, others->len);
    start_after(&later, net, run);

    Budget brief = budget_share(budget, SEARCH_WORK + net_extent(net));
    g_auto(Completion) rest = search_completion(&later, SEARCH_STUBBORN, &brief);
    budget->work = brief.work;
    if (rest.flaw.kind != FLAW_LIVELOCK && rest.flaw.kind != FLAW_DEADLOCK)
        return (Flaw){};
    g_array_append_vals(run, rest.flaw.run->data, rest.flaw.run->len);
    return (Flaw){rest.flaw.kind, g_steal_pointer(&run), 0};
}

Flaw search_trap(const Net *net, Budget *budget)
{
    g_autofree Traits *traits = traits_of(net);
    Budget share = budget_share(budget, ALL_WORK + ALL_WORK_FACTOR * net_extent(net));
    Flaw flaw = {};
    for (Transition t = 0; t < net->transition_count && flaw.kind == FLAW_NONE; t++) {
        if (is_endless_loop(net, traits, t) && budget_spend(&share, 1))
            flaw = enter_loop(net, t, &share);
    }
    budget->work = share.work;
    return flaw;
}
