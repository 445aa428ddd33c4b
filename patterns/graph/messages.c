/* A message flow is a counter in unary: place i is marked while more than i messages are on their
 * way. The last place stands for any greater number. */
#include "patterns/graph/loom.h"

/* Counters grow with the number, and no model needs them longer. */
enum { MOST_COUNTED = 64 };

void counter_places(Loom *loom, EdgeId message)
{
    const NodeId target = graph_edge(loom->graph, message)->target;
    for (uint32_t i = 0; i <= MIN(loom->semantics.instances, MOST_COUNTED); i++) {
        const Place place = flag_place(loom, target, "message");
        ARENA_PUSH(loom->arena, loom->on_edge[message], place);
    }
}

static void send_pattern(Loom *loom, NodeId node, EdgeId message, Place from, Place then)
{
    const Places counter = loom->on_edge[message];
    for (uint32_t i = 0; i <= counter.count; i++) {
        const Place below = i > 0 ? counter.items[i - 1] : NO_NODE;
        const Place raised = i < counter.count ? counter.items[i] : NO_NODE;
        const SenseKind kind = i + 1 == counter.count ? SENSE_OVERFLOW : SENSE_PLUMBING;
        add_move(loom, (Move){"send",
                              {kind, node, message},
                              .take = PLACES(from),
                              PLACES(then, raised),
                              PLACES(below),
                              PLACES(raised)});
    }
}

Place sending(Loom *loom, NodeId node, Place then)
{
    FOR_EACH (message, graph_node(loom->graph, node)->sent) {
        if (!edge_is_inside(graph_edge(loom->graph, message)))
            continue;
        const Place from = node_place(loom, node, "sending");
        send_pattern(loom, node, message, from, then);
        then = from;
    }
    return then;
}

static void receive_pattern(Loom *loom, Places counter, const Move *move)
{
    for (uint32_t i = 0; i < counter.count; i++) {
        Move lowering = *move;
        lowering.take = places_plus(loom, move->take, PLACES(counter.items[i]));
        if (i + 1 < counter.count)
            lowering.empty = places_plus(loom, move->empty, PLACES(counter.items[i + 1]));
        add_move(loom, lowering);
    }
    Move one_of_many = *move;
    one_of_many.read = places_plus(loom, move->read, PLACES(counter.items[counter.count - 1]));
    add_move(loom, one_of_many);
}

void add_receiving(Loom *loom, NodeId id, Move move)
{
    const Node *node = graph_node(loom->graph, id);
    FOR_EACH (message, node->received) {
        if (edge_is_inside(graph_edge(loom->graph, message)))
            receive_pattern(loom, loom->on_edge[message], &move);
    }
    if (!node_waits(loom->graph, node))
        add_move(loom, move);
}

void drop_leftovers(Loom *loom, EdgeId message, Place closing)
{
    const Sense sense = {SENSE_LEFTOVER, graph_edge(loom->graph, message)->target, message};
    const Places counter = loom->on_edge[message];
    for (uint32_t i = 0; i < counter.count; i++) {
        const Place above = i + 1 < counter.count ? counter.items[i + 1] : NO_NODE;
        add_move(loom, (Move){"drop", sense, .take = PLACES(counter.items[i]),
                              .read = PLACES(closing), .empty = PLACES(above)});
    }
}
