/* A net as a graph of nodes, and what its arcs alone say about it. */
#pragma once

#include "petri/net.h"
#include "support/finding.h"

/* Places and transitions in one range: place p is node p, and the transitions follow. */
static inline uint32_t net_node_count(const Net *net)
{
    return net->place_count + net->transition_count;
}

static inline OriginId net_node_origin(const Net *net, uint32_t node)
{
    return node < net->place_count ? net->places[node].origin
                                   : net->transitions[node - net->place_count].origin;
}

/* For messages. The position of NO_NODE is the whole file. */
const char *net_node_name(const Net *net, uint32_t node);
Position net_node_position(const Net *net, uint32_t node);

/* For each node, the number of arcs on a shortest path from one of the places, or to one of them;
 * NO_NODE if there is no path. Free it with g_free. */
uint32_t *net_distances_from(const Net *net, const Place *places, uint32_t count);
uint32_t *net_distances_to(const Net *net, const Place *places, uint32_t count);

/* The places without producers, and those without consumers: arrays of Place. */
GArray *net_sources(const Net *net);
GArray *net_sinks(const Net *net);

/* One source, which holds the only token, and every node on a path from there to a sink. */
bool net_is_workflow(const Net *net);

/* Is the final marking the usual one: a token on the only sink, or at most one on each sink? */
bool net_ends_in_sinks(const Net *net);

/* Are all weights 1? */
bool net_is_ordinary(const Net *net);

/* Ordinary, and transitions that share an input share all their inputs. */
bool net_is_free_choice(const Net *net);

/* Does no other transition take from its inputs? */
bool net_owns_inputs(const Net *net, Transition transition);
