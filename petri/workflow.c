#include "petri/workflow.h"

static uint32_t *distances(const Net *net, const Adjacency *of_places,
                           const Adjacency *of_transitions, const Place *places, uint32_t count)
{
    uint32_t *distance = g_new(uint32_t, net_node_count(net) + 1);
    g_autofree uint32_t *queue = g_new(uint32_t, net_node_count(net) + 1);
    for (uint32_t node = 0; node < net_node_count(net); node++)
        distance[node] = NO_NODE;
    uint32_t end = 0;
    for (; end < count; end++) {
        queue[end] = places[end];
        distance[places[end]] = 0;
    }
    for (uint32_t next = 0; next < end; next++) {
        const uint32_t node = queue[next];
        const bool is_place = node < net->place_count;
        const Arcs arcs = is_place ? adjacent(of_places, node)
                                   : adjacent(of_transitions, node - net->place_count);
        FOR_ARCS (arc, arcs) {
            const uint32_t other = arc->node + (is_place ? net->place_count : 0);
            if (distance[other] == NO_NODE) {
                distance[other] = distance[node] + 1;
                queue[end++] = other;
            }
        }
    }
    return distance;
}

uint32_t *net_distances_from(const Net *net, const Place *places, uint32_t count)
{
    return distances(net, &net->consumers, &net->outputs, places, count);
}

uint32_t *net_distances_to(const Net *net, const Place *places, uint32_t count)
{
    return distances(net, &net->producers, &net->inputs, places, count);
}

static GArray *places_without(const Net *net, const Adjacency *lists)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    for (Place p = 0; p < net->place_count; p++) {
        if (arcs_count(adjacent(lists, p)) == 0)
            g_array_append_val(places, p);
    }
    return places;
}

GArray *net_sources(const Net *net)
{
    return places_without(net, &net->producers);
}

GArray *net_sinks(const Net *net)
{
    return places_without(net, &net->consumers);
}

bool net_is_workflow(const Net *net)
{
    g_autoptr(GArray) sources = net_sources(net);
    if (sources->len != 1)
        return false;
    const Place source = g_array_index(sources, Place, 0);
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens != (p == source))
            return false;
    }
    g_autoptr(GArray) sinks = net_sinks(net);
    g_autofree uint32_t *from = net_distances_from(net, &source, 1);
    g_autofree uint32_t *to = net_distances_to(net, (void *)sinks->data, sinks->len);
    for (uint32_t node = 0; node < net_node_count(net); node++) {
        if (from[node] == NO_NODE || to[node] == NO_NODE)
            return false;
    }
    return true;
}

bool net_ends_in_sinks(const Net *net)
{
    uint32_t sinks = 0;
    for (Place p = 0; p < net->place_count; p++) {
        const bool is_sink = arcs_count(net_consumers(net, p)) == 0;
        if (net->places[p].final_tokens != is_sink)
            return false;
        sinks += is_sink;
    }
    return sinks == 1 || net->final_rule == FINAL_SINKS;
}

static bool all_weigh_one(const Net *net, const Adjacency *lists)
{
    for (uint32_t i = 0; i < lists->start[net->transition_count]; i++) {
        if (lists->arcs[i].weight != 1)
            return false;
    }
    return true;
}

bool net_is_ordinary(const Net *net)
{
    return all_weigh_one(net, &net->inputs) && all_weigh_one(net, &net->outputs);
}

/* Consumers are listed in the order of their numbers. So if all inputs of a transition have the
 * same first consumer, its inputs are among that one's, and equal if they are as many. */
bool net_is_free_choice(const Net *net)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        const Arcs inputs = net_inputs(net, t);
        FOR_ARCS (arc, inputs) {
            const Transition first = net_consumers(net, arc->node).begin->node;
            if (first != net_consumers(net, inputs.begin->node).begin->node ||
                arcs_count(net_inputs(net, first)) != arcs_count(inputs))
                return false;
        }
    }
    return net_is_ordinary(net);
}

Position net_node_position(const Net *net, uint32_t node)
{
    const OriginId origin = node == NO_NODE ? NO_NODE : net_node_origin(net, node);
    return (Position){net->source->file, origin == NO_NODE ? 0 : net_origin(net, origin)->line};
}

const char *net_node_name(const Net *net, uint32_t node)
{
    const OriginId id = net_node_origin(net, node);
    const Origin *origin = id == NO_NODE ? &(Origin){.kind = "net"} : net_origin(net, id);
    const bool is_place = node < net->place_count;
    const char *const names[] = {
        is_place ? origin->name : net->transitions[node - net->place_count].label,
        is_place ? net->places[node].id : net->transitions[node - net->place_count].id,
        origin->name,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i] != nullptr && *names[i] != '\0')
            return names[i];
    }
    return origin->kind;
}

bool net_owns_inputs(const Net *net, Transition transition)
{
    FOR_ARCS (arc, net_inputs(net, transition)) {
        if (arcs_count(net_consumers(net, arc->node)) > 1)
            return false;
    }
    return true;
}
