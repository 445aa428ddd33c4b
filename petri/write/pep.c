/* PEP's low-level net format. Nodes count from 1, and each needs a position. */
#include "petri/write/writers.h"

static void put_node(GString *out, uint32_t node, Slice id)
{
    put_number(out, node + 1);
    put_between(out, "\"", id, "\"0@0");
}

static void put_arc(GString *out, uint32_t source, const char *sign, const Arc *arc)
{
    put_number(out, source + 1);
    put(out, sign);
    put_number(out, arc->node + 1);
    if (arc->weight != 1) {
        put(out, "w");
        put_number(out, arc->weight);
    }
    put(out, "\n");
}

void write_pep(GString *out, const Net *net, const NodeIds *ids)
{
    put(out, "PEP\nPTNet\nFORMAT_N\nPL\n");
    for (Place p = 0; p < net->place_count; p++) {
        put_node(out, p, ids->places[p]);
        if (net->places[p].tokens > 0) {
            put(out, "M");
            put_number(out, net->places[p].tokens);
        }
        put(out, "\n");
    }
    put(out, "TR\n");
    for (Transition t = 0; t < net->transition_count; t++) {
        put_node(out, t, ids->transitions[t]);
        put(out, "\n");
    }
    put(out, "TP\n");
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, net_outputs(net, t))
            put_arc(out, t, "<", arc);
    }
    put(out, "PT\n");
    for (Place p = 0; p < net->place_count; p++) {
        FOR_ARCS (arc, net_consumers(net, p))
            put_arc(out, p, ">", arc);
    }
}
