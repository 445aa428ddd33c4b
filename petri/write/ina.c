/* The .pnt format of the Integrated Net Analyzer: arcs by place, then two tables of names. Nodes
 * count from 1. Some parsers take no blank before the comma that follows a list. */
#include "petri/write/writers.h"

enum { NAME_WIDTH = 16 };

static void put_arcs(GString *out, Arcs arcs)
{
    FOR_ARCS (arc, arcs) {
        put(out, arc == arcs.begin ? "" : " ");
        put_number(out, arc->node + 1);
        if (arc->weight != 1) {
            put(out, ": ");
            put_number(out, arc->weight);
        }
    }
}

/* An id that is too long is cut, and ends in the node's number to stay unique. */
static void put_row(GString *out, uint32_t node, Slice id, const char *attributes)
{
    char name[NAME_WIDTH + 1];
    if (g_strlcpy(name, id.start, sizeof name) > NAME_WIDTH || !g_str_is_ascii(name)) {
        char number[NAME_WIDTH];
        const int length = g_snprintf(number, sizeof number, "-%u", node + 1);
        name[NAME_WIDTH - length] = '\0';
        g_strlcat(name, number, sizeof name);
        g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    }
    g_string_append_printf(out, "%8u: %-*s%s\n", node + 1, NAME_WIDTH, name, attributes);
}

void write_ina(GString *out, const Net *net, const NodeIds *ids)
{
    put(out, "P   M   PRE,POST  NETZ 1:net\n");
    for (Place p = 0; p < net->place_count; p++) {
        g_string_append_printf(out, "  %u %u    ", p + 1, net->places[p].tokens);
        put_arcs(out, net_producers(net, p));
        if (arcs_count(net_consumers(net, p)) > 0)
            put(out, ", ");
        put_arcs(out, net_consumers(net, p));
        put(out, "\n");
    }
    put(out, "@\nplace nr.             name capacity time\n");
    for (Place p = 0; p < net->place_count; p++)
        put_row(out, p, ids->places[p], "       oo    0");
    put(out, "@\ntrans nr.             name priority time\n");
    for (Transition t = 0; t < net->transition_count; t++)
        put_row(out, t, ids->transitions[t], "        0    0");
    put(out, "@\n");
}
