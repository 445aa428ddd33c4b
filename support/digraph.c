#include "support/digraph.h"

Neighbours neighbours_of(Arena *arena, uint32_t node_count, const DirectedEdge *edges,
                         uint32_t edge_count, bool forward)
{
    uint32_t *first = ARENA_NEW(arena, uint32_t, node_count + 1);
    uint32_t *items = ARENA_NEW(arena, uint32_t, edge_count);
    for (uint32_t i = 0; i < edge_count; i++)
        first[forward ? edges[i].from : edges[i].to]++;
    for (uint32_t node = 0; node < node_count; node++)
        first[node + 1] += first[node];
    for (uint32_t i = edge_count; i-- > 0;) {
        const DirectedEdge edge = edges[i];
        items[--first[forward ? edge.from : edge.to]] = forward ? edge.to : edge.from;
    }
    return (Neighbours){first, items};
}

/* Tarjan's algorithm, with its own stack. Components are numbered as they are finished. */
const uint32_t *strong_components(Arena *arena, uint32_t node_count, const DirectedEdge *edges,
                                  uint32_t edge_count)
{
    typedef struct {
        uint32_t number, low, next_edge, caller, below;
    } Visit;
    const Neighbours successors = neighbours_of(arena, node_count, edges, edge_count, true);
    const uint32_t none = UINT32_MAX;
    g_autofree Visit *visits = g_new0(Visit, node_count);
    uint32_t *component = ARENA_NEW(arena, uint32_t, node_count);
    uint32_t visited = 0, finished = 0;
    uint32_t top = none;

    for (uint32_t root = 0; root < node_count; root++) {
        for (uint32_t node = visits[root].number == 0 ? root : none; node != none;) {
            Visit *visit = &visits[node];
            if (visit->number == 0) {
                visited++;
                *visit = (Visit){visited, visited, successors.first[node],
                                 node == root ? none : visit->caller, top};
                top = node;
            }
            if (visit->next_edge < successors.first[node + 1]) {
                uint32_t next = successors.items[visit->next_edge];
                if (visits[next].number == 0) {
                    visits[next].caller = node;
                    node = next;
                } else {
                    visit->low = MIN(visit->low, visits[next].low);
                    visit->next_edge++;
                }
                continue;
            }
            finished += visit->low == visit->number;
            while (visit->low == visit->number) {
                component[top] = finished - 1;
                visits[top].low = none;
                top = visits[top].below;
            }
            node = visit->caller;
        }
    }
    return component;
}
