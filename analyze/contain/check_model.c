#include "analyze/contain/check_model.h"

uint32_t check_model_add(CheckModel *model, CheckNode node)
{
    if (node.kind == CHECK_PLUMBING)
        node = (CheckNode){};
    const char **texts[] = {&node.element.tag, &node.element.name, &node.element.id, &node.type,
                            &node.detail};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = arena_strdup(model->arena, *texts[i]);
    ARENA_PUSH(model->arena, model->nodes, node);
    return model->nodes.count - 1;
}

void check_model_connect(CheckModel *model, uint32_t from, uint32_t to)
{
    ARENA_PUSH(model->arena, model->edges, ((DirectedEdge){from, to}));
}

void check_model_guard(CheckModel *model, uint32_t from, uint32_t to, const char *guard,
                       uint32_t line)
{
    if (guard != nullptr) {
        const uint32_t node = check_model_add(
            model, (CheckNode){CHECK_GUARD, {"guard", guard, nullptr, line}, .type = "guard"});
        check_model_connect(model, from, node);
        from = node;
    }
    check_model_connect(model, from, to);
}

Neighbours check_model_neighbours(const CheckModel *model, bool forward)
{
    return neighbours_of(model->arena, model->nodes.count, model->edges.items, model->edges.count,
                         forward);
}

/* A place has the number that it has in the net. */
CheckModel check_model_of_net(Arena *arena, const Net *net)
{
    CheckModel model = {arena, arena_strdup(arena, net->source->file), .notation = "net"};
    for (Place p = 0; p < net->place_count; p++)
        check_model_add(&model, (CheckNode){});
    for (Transition t = 0; t < net->transition_count; t++) {
        const TransitionInfo *info = &net->transitions[t];
        const CheckNode step = {
            info->label != nullptr ? CHECK_ACTIVITY : CHECK_PLUMBING,
            {"transition", info->label, info->id, net_origin(net, info->origin)->line},
            .type = "transition"};
        const uint32_t node = check_model_add(&model, step);
        FOR_ARCS (arc, net_inputs(net, t))
            check_model_connect(&model, arc->node, node);
        FOR_ARCS (arc, net_outputs(net, t))
            check_model_connect(&model, node, arc->node);
    }
    return model;
}
