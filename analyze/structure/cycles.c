/* Two edges are equivalent if the same fundamental cycles of a spanning tree pass through them.
 * Each such cycle gets 128 pseudo-random bits, and each edge the XOR of its cycles (Pritchard and
 * Thurimella, "Fast computation of small cuts via cycle space sampling"). Two different sets get
 * the same label with a chance of 2^-128. */
#include "analyze/structure/cycles.h"

typedef struct {
    uint64_t low, high;
} Label;

typedef struct {
    Label cycles;        /* those that end here, and later those of its subtree too */
    uint32_t next_out;   /* the next edge to follow, or NO_INDEX */
    uint32_t entered_by; /* its edge of the spanning tree */
    enum { UNSEEN, OPEN, CLOSED } state;
} Visit;

/* SplitMix64. */
static uint64_t scramble(uint64_t counter)
{
    uint64_t bits = counter * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static void toggle(Label *label, Label other)
{
    label->low ^= other.low;
    label->high ^= other.high;
}

static Label add_cycle(Visit *visits, GateEdge edge, uint64_t number)
{
    const Label label = {scramble(2 * number + 1), scramble(2 * number + 2)};
    toggle(&visits[edge.from].cycles, label);
    toggle(&visits[edge.to].cycles, label);
    return label;
}

/* A tree edge is on the cycles that have exactly one end below it. */
static void label_tree_edges(const GateGraph *graph, const uint32_t *order, Visit *visits,
                             Label *labels)
{
    for (uint32_t i = graph->edge_count; i-- > 0;) {
        const GateEdge edge = graph->edges[order[i]];
        if (visits[edge.to].entered_by == order[i]) {
            labels[order[i]] = visits[edge.to].cycles;
            toggle(&visits[edge.from].cycles, labels[order[i]]);
        }
    }
}

static void walk(const GateGraph *graph, CycleClasses *classes, Label *labels)
{
    g_autofree Visit *visits = g_new(Visit, graph->node_count);
    g_autofree uint32_t *next_out = g_new(uint32_t, graph->edge_count);
    for (uint32_t node = 0; node < graph->node_count; node++)
        visits[node] = (Visit){.next_out = NO_INDEX};
    for (uint32_t edge = graph->edge_count; edge-- > 0;) {
        next_out[edge] = visits[graph->edges[edge].from].next_out;
        visits[graph->edges[edge].from].next_out = edge;
    }
    add_cycle(visits, (GateEdge){graph->stop, graph->start}, graph->edge_count);

    uint32_t met = 0;
    for (uint32_t node = graph->start; node != graph->start || met == 0;) {
        Visit *here = &visits[node];
        const uint32_t edge = here->next_out;
        if (edge == NO_INDEX) {
            here->state = CLOSED;
            node = graph->edges[here->entered_by].from;
            continue;
        }
        here->next_out = next_out[edge];
        classes->order[met++] = edge;
        Visit *there = &visits[graph->edges[edge].to];
        classes->closes_cycle[edge] = there->state == OPEN;
        if (there->state == UNSEEN) {
            there->state = OPEN;
            there->entered_by = edge;
            node = graph->edges[edge].to;
        } else {
            labels[edge] = add_cycle(visits, graph->edges[edge], edge);
        }
    }
    g_assert(met == graph->edge_count);
    label_tree_edges(graph, classes->order, visits, labels);
}

static void group_by_label(const GateGraph *graph, CycleClasses *classes, const Label *labels)
{
    const size_t mask = ((size_t)2 << g_bit_storage(graph->edge_count)) - 1;
    g_autofree uint32_t *table = g_new0(uint32_t, mask + 1); /* an edge plus 1 */
    for (uint32_t i = 0; i < graph->edge_count; i++) {
        const uint32_t edge = classes->order[i];
        size_t slot = labels[edge].low & mask;
        while (table[slot] != 0 &&
               memcmp(&labels[table[slot] - 1], &labels[edge], sizeof(Label)) != 0)
            slot = (slot + 1) & mask;
        if (table[slot] == 0)
            table[slot] = edge + 1;
        classes->class_of[edge] = table[slot] - 1;
    }
}

CycleClasses cycle_classes(const GateGraph *graph)
{
    CycleClasses classes = {
        .order = g_new(uint32_t, graph->edge_count),
        .class_of = g_new(uint32_t, graph->edge_count),
        .closes_cycle = g_new(bool, graph->edge_count),
    };
    g_autofree Label *labels = g_new(Label, graph->edge_count);
    walk(graph, &classes, labels);
    group_by_label(graph, &classes, labels);
    return classes;
}

void cycle_classes_clear(CycleClasses *classes)
{
    g_free(classes->order);
    g_free(classes->class_of);
    g_free(classes->closes_cycle);
}
