#include "analyze/contain/reach.h"

uint32_t row_next(const Row *row, const Row *except, uint32_t bit)
{
    for (; bit < ROW_BITS; bit = (bit | 63) + 1) {
        const uint64_t left = (row->words[bit / 64] & ~except->words[bit / 64]) >> bit % 64;
        if (left != 0)
            return bit + (uint32_t)__builtin_ctzll(left);
    }
    return ROW_BITS;
}

static const uint32_t *components_of(const CheckModel *model, const bool *stops)
{
    g_autofree DirectedEdge *edges = g_new(DirectedEdge, model->edges.count + 1);
    uint32_t count = 0;
    FOR_EACH (edge, model->edges) {
        if (stops == nullptr || !stops[edge.to])
            edges[count++] = edge;
    }
    return strong_components(model->arena, model->nodes.count, edges, count);
}

Reach reach_new(const CheckModel *model, const bool *stops)
{
    Arena *arena = model->arena;
    const uint32_t count = model->nodes.count;
    Reach reach = {.node_count = count,
                   .predecessors = check_model_neighbours(model, false),
                   .stops = stops,
                   .component = components_of(model, stops),
                   .first_member = ARENA_NEW(arena, NodeId, count),
                   .next_member = ARENA_NEW(arena, NodeId, count),
                   .rows = ARENA_NEW(arena, Row, count),
                   .touched = ARENA_NEW(arena, uint64_t, count / 64 + 1),
                   .reached.items = ARENA_NEW(arena, NodeId, count)};
    for (NodeId node = 0; node < count; node++)
        reach.first_member[node] = NO_ELEMENT;
    for (NodeId node = count; node-- > 0;) {
        reach.next_member[node] = reach.first_member[reach.component[node]];
        reach.first_member[reach.component[node]] = node;
    }
    return reach;
}

/* The first from `component` on, or NO_ELEMENT. */
static uint32_t next_touched(const Reach *reach, uint32_t component)
{
    for (; component < reach->node_count; component = (component | 63) + 1) {
        const uint64_t left = reach->touched[component / 64] >> component % 64;
        if (left != 0)
            return component + (uint32_t)__builtin_ctzll(left);
    }
    return NO_ELEMENT;
}

static Row *touch(Reach *reach, uint32_t component)
{
    reach->touched[component / 64] |= UINT64_C(1) << component % 64;
    return &reach->rows[component];
}

void reach_clear(Reach *reach)
{
    for (uint32_t c = next_touched(reach, 0); c != NO_ELEMENT; c = next_touched(reach, c + 1))
        reach->rows[c] = (Row){};
    memset(reach->touched, 0, (reach->node_count / 64 + 1) * sizeof *reach->touched);
    reach->reached.count = 0;
}

void reach_add_targets(Reach *reach, NodeList targets, uint32_t bit)
{
    FOR_EACH (target, targets) {
        FOR_NEIGHBOURS (node, reach->predecessors, target)
            row_set(touch(reach, reach->component[node]), bit);
    }
}

void reach_spread(Reach *reach, uint32_t last)
{
    for (uint32_t c = next_touched(reach, 0); c != NO_ELEMENT && c <= last;
         c = next_touched(reach, c + 1)) {
        for (NodeId node = reach->first_member[c]; node != NO_ELEMENT;
             node = reach->next_member[node]) {
            reach->reached.items[reach->reached.count++] = node;
            if (reach->stops != nullptr && reach->stops[node])
                continue;
            FOR_NEIGHBOURS (earlier, reach->predecessors, node) {
                const uint32_t component = reach->component[earlier];
                if (component != c && component <= last)
                    row_add(touch(reach, component), &reach->rows[c]);
            }
        }
    }
}

Row reach_union(const Reach *reach, NodeList nodes)
{
    Row row = {};
    FOR_EACH (node, nodes)
        row_add(&row, reach_row(reach, node));
    return row;
}

bool reach_is_on_cycle(const Reach *reach, NodeId node)
{
    FOR_NEIGHBOURS (earlier, reach->predecessors, node) {
        if (reach->component[earlier] == reach->component[node])
            return true;
    }
    return false;
}
