#include "analyze/structure/steer.h"

#include "petri/workflow.h"

enum { LOOKS_PER_TRANSITION = 16 };

Steering steering_start(const Net *net)
{
    Steering steering = {
        .net = net,
        .marking = marking_initial(net),
        .run = run_new(),
        .lacking = g_new0(uint32_t, net->transition_count + 1),
        .enabled = g_array_new(FALSE, FALSE, sizeof(Transition)),
    };
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, net_inputs(net, t))
            steering.lacking[t] += steering.marking[arc->node] < arc->weight;
    }
    steer_afresh(&steering);
    return steering;
}

void steering_clear(Steering *steering)
{
    g_free(steering->marking);
    g_clear_pointer(&steering->run, g_array_unref);
    g_free(steering->lacking);
    g_array_unref(steering->enabled);
}

static void set_tokens(Steering *steering, Place place, uint32_t tokens)
{
    const uint32_t before = steering->marking[place];
    steering->marking[place] = tokens;
    FOR_ARCS (arc, net_consumers(steering->net, place)) {
        uint32_t *lacking = &steering->lacking[arc->node];
        *lacking += (uint32_t)((tokens < arc->weight) - (before < arc->weight));
        if (*lacking == 0)
            g_array_append_val(steering->enabled, arc->node);
    }
}

bool steer_fire(Steering *steering, Transition transition)
{
    if (steering->lacking[transition] > 0)
        return false;
    FOR_ARCS (arc, net_inputs(steering->net, transition))
        set_tokens(steering, arc->node, steering->marking[arc->node] - arc->weight);
    FOR_ARCS (arc, net_outputs(steering->net, transition))
        set_tokens(steering, arc->node, steering->marking[arc->node] + arc->weight);
    g_array_append_val(steering->run, transition);
    return true;
}

bool *route_to(const Net *net, const Place *places, uint32_t count)
{
    g_autofree uint32_t *distance = net_distances_to(net, places, count);
    bool *route = g_new0(bool, net->transition_count + 1);
    for (Place p = 0; p < net->place_count; p++) {
        FOR_ARCS (arc, net_consumers(net, p)) {
            if (distance[p] > 0 && distance[net->place_count + arc->node] == distance[p] - 1) {
                route[arc->node] = true;
                break;
            }
        }
    }
    return route;
}

bool *route_to_sinks(const Net *net)
{
    g_autoptr(GArray) sinks = net_sinks(net);
    return route_to(net, (void *)sinks->data, sinks->len);
}

void steer_afresh(Steering *steering)
{
    g_array_set_size(steering->enabled, 0);
    for (Transition t = 0; t < steering->net->transition_count; t++) {
        if (steering->lacking[t] == 0)
            g_array_append_val(steering->enabled, t);
    }
}

/* First in turn, so that no token starves. If that does not end, tokens multiply on their way, and
 * the newest go first, so that some arrive. */
void steer_along(Steering *steering, const bool *route, Place goal)
{
    GArray *enabled = steering->enabled;
    const uint64_t most = LOOKS_PER_TRANSITION * (uint64_t)steering->net->transition_count;
    uint32_t oldest = 0;
    bool in_turn = true;
    for (uint64_t looks = 0; oldest < enabled->len && looks < 2 * most && enabled->len < 2 * most;
         looks++) {
        if (goal != NO_NODE && steering->marking[goal] > 0)
            break;
        in_turn &= enabled->len < most;
        const Transition transition =
            g_array_index(enabled, Transition, in_turn ? oldest++ : enabled->len - 1);
        if (!in_turn)
            g_array_set_size(enabled, enabled->len - 1);
        if (route[transition])
            steer_fire(steering, transition);
    }
    g_array_set_size(enabled, 0);
}

bool steering_is_stuck(const Steering *steering)
{
    for (Transition t = 0; t < steering->net->transition_count; t++) {
        if (steering->lacking[t] == 0)
            return false;
    }
    return true;
}
