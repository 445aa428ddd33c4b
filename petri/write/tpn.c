/* Woflan's TPN. It has no escapes, and an arc's weight is how often the place is named. */
#include "petri/write/writers.h"

/* Some parsers demand the keyword of an empty list too. */
static void put_arcs(GString *out, const char *keyword, Arcs arcs, const NodeIds *ids)
{
    put(out, keyword);
    FOR_ARCS (arc, arcs) {
        for (uint32_t i = 0; i < arc->weight; i++)
            put_between(out, " \"", ids->places[arc->node], "\"");
    }
}

void write_tpn(GString *out, const Net *net, const NodeIds *ids)
{
    for (Place p = 0; p < net->place_count; p++) {
        put_between(out, "place \"", ids->places[p], "\"");
        if (net->places[p].tokens > 0) {
            put(out, " init ");
            put_number(out, net->places[p].tokens);
        }
        put(out, ";\n");
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        const char *label = net->transitions[t].label;
        put_between(out, "trans \"", ids->transitions[t], "\"");
        if (label != nullptr && label[0] != '\0') {
            put(out, "~\"");
            put_escaped(out, label, "\"\\", (const char *const[]){"'", "/"});
            put(out, "\"");
        }
        put_arcs(out, "\n  in", net_inputs(net, t), ids);
        put_arcs(out, "\n  out", net_outputs(net, t), ids);
        put(out, ";\n");
    }
}
