/* Splits and joins, of gateways and of any other node. */
#include "patterns/graph/loom.h"

/* An event-based split has one place, from which each of its targets can start. */
bool flow_is_raced(const Graph *graph, EdgeId flow)
{
    const Edge *edge = graph_edge(graph, flow);
    const Node *target = graph_node(graph, edge->target);
    const Node *source = graph_node(graph, edge->source);
    return source->split == LOGIC_EVENT && source->out.count > 1 &&
           node_join(target) == LOGIC_ONE && target->kind != NODE_GATEWAY;
}

Places places_of_flows(const Loom *loom, EdgeList flows)
{
    Places places = {};
    FOR_EACH (flow, flows)
        ARENA_PUSH(loom->arena, places, place_of_flow(loom, flow));
    return places;
}

Sense step_if_gateway(const Loom *loom, NodeId node)
{
    const bool is_gateway = graph_node(loom->graph, node)->kind == NODE_GATEWAY;
    return sense_of(is_gateway ? SENSE_STEP : SENSE_PLUMBING, node);
}

static Place deciding_place(Loom *loom, NodeId node)
{
    const Place place = node_place(loom, node, "deciding");
    ARENA_PUSH(loom->arena, loom->ports[node].deciding, place);
    return place;
}

/* Goes through the conditional flows in turn. Each is passed by, taken, or taken as the last. */
static void choose_some(Loom *loom, NodeId node, EdgeList flows, Place stage)
{
    for (uint32_t i = 0; i < flows.count; i++) {
        const Sense taken = {SENSE_STEP, node, flows.items[i]};
        const Place flow = place_of_flow(loom, flows.items[i]);
        add_move(loom, (Move){"take_last", taken, .take = PLACES(stage), PLACES(flow)});
        if (i + 1 == flows.count)
            return;
        const Place next = deciding_place(loom, node);
        add_move(loom, (Move){"take", taken, .take = PLACES(stage), PLACES(next, flow)});
        add_pass(loom, node, "pass_by", stage, next);
        stage = next;
    }
}

static void inclusive_split(Loom *loom, NodeId node, Place leaving)
{
    EdgeList conditional = {};
    Places always = {}, otherwise = {};
    Sense none = sense_of(SENSE_PLUMBING, node);
    FOR_EACH (flow, graph_node(loom->graph, node)->out) {
        if (edge_is_conditional(graph_edge(loom->graph, flow))) {
            ARENA_PUSH(loom->arena, conditional, flow);
        } else if (graph_edge(loom->graph, flow)->is_default) {
            ARENA_PUSH(loom->arena, otherwise, place_of_flow(loom, flow));
            none = (Sense){SENSE_STEP, node, flow};
        } else {
            ARENA_PUSH(loom->arena, always, place_of_flow(loom, flow));
        }
    }
    if (always.count + otherwise.count > 0)
        add_move(loom, (Move){"take_none", none, .take = PLACES(leaving),
                              places_plus(loom, always, otherwise)});
    const Place first = deciding_place(loom, node);
    add_move(loom, (Move){"take_some", sense_of(SENSE_PLUMBING, node), .take = PLACES(leaving),
                          places_plus(loom, PLACES(first), always)});
    choose_some(loom, node, conditional, first);
}

void node_split_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    const Place leaving = loom->ports[id].leaving;
    const Logic split = node_split(loom->graph, node);
    if (split == LOGIC_SOME) {
        inclusive_split(loom, id, leaving);
    } else if (split == LOGIC_ALL) {
        add_move(loom, (Move){"fork", step_if_gateway(loom, id), .take = PLACES(leaving),
                              places_of_flows(loom, node->out)});
    } else if (node->out.count > 1) {
        FOR_EACH (flow, node->out) {
            if (!flow_is_raced(loom->graph, flow))
                add_move(loom, (Move){"choose",
                                      {SENSE_STEP, id, flow},
                                      .take = PLACES(leaving),
                                      PLACES(place_of_flow(loom, flow))});
        }
    }
}

void node_join_pattern(Loom *loom, NodeId id)
{
    const Node *node = graph_node(loom->graph, id);
    Ports *ports = &loom->ports[id];
    const Logic join = node_join(node);
    if (join == LOGIC_ALL) {
        add_move(loom, (Move){"join", step_if_gateway(loom, id),
                              .take = places_of_flows(loom, node->in), PLACES(ports->ready)});
    } else if (join == LOGIC_ONE) {
        FOR_EACH (flow, node->in)
            add_pass(loom, id, "merge", place_of_flow(loom, flow), ports->ready);
    } else if (join_is_wide(node)) {
        for (uint32_t i = 0; i < node->in.count; i++) {
            const Place stage = node_place(loom, id, "collecting");
            ARENA_PUSH(loom->arena, ports->collecting, stage);
        }
    }
}
