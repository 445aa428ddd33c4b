/* What a node of a finished graph does, where that depends on its edges and its neighbours. */
#pragma once

#include "frontend/graph/graph.h"

/* The join and split that the node's edges leave of its own: LOGIC_ONE if there is just one edge,
 * or if an inclusive split can only ever take one; LOGIC_ALL if it must take all. */
Logic node_join(const Node *node);
Logic node_split(const Graph *graph, const Node *node);

/* May an inclusive split leave out this edge, other than as its default? */
bool edge_is_conditional(const Edge *edge);

/* Does its parent give it a token when it starts? */
bool node_is_initial(const Node *node);

/* Do all its initial nodes get a token, rather than one? Not where each waits for a message that
 * starts the process. */
bool scope_starts_together(const Graph *graph, const Node *scope);

/* Is it a process or a subprocess with nodes inside? */
static inline bool node_is_scope(const Node *node)
{
    return node->children.count > 0;
}

/* A task, or a subprocess with nothing inside. */
bool node_is_visible(const Node *node);

/* A compensation, or an event subprocess that is not drawn out: it gets no part in the net. */
bool node_is_left_out(const Node *node);
/* For each node: is it such a one, or inside or on one? Free it with g_free. */
bool *graph_left_out(const Graph *graph);

/* An error, an escalation or a cancellation: it goes to a handler around the event. */
bool trigger_is_thrown(Trigger trigger);
bool node_throws(const Node *node);
bool node_terminates(const Node *node);
/* Is it an end that takes all other tokens of its scope along? */
bool node_ends_scope(const Node *node);

/* Is it a boundary event, or the start event of an event subprocess? */
bool node_is_handler(const Graph *graph, const Node *node);

/* The activity or scope during which a handler waits. */
NodeId handler_scope(const Graph *graph, const Node *handler);

/* The nearest handler around the node that catches what it throws, or NO_ELEMENT. */
NodeId node_catcher(const Graph *graph, NodeId thrower);

/* Does a message flow tie it to another node of the model? */
bool node_sends(const Graph *graph, const Node *node);
bool node_receives(const Graph *graph, const Node *node);

/* Can nothing but such a message make it go on? */
bool node_waits(const Graph *graph, const Node *node);

bool graph_has_messages(const Graph *graph);

/* The process that it is in. */
NodeId node_process(const Graph *graph, NodeId node);
