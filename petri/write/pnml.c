/* PNML by ISO/IEC 15909-2, and with the two additions that ProM and pm4py need. */
#include "petri/write/writers.h"

static void put_name(GString *out, const char *name)
{
    put(out, "<name><text>");
    put_xml_text(out, name);
    put(out, "</text></name>");
}

static void put_count(GString *out, uint32_t count)
{
    put(out, "<text>");
    put_number(out, count);
    put(out, "</text>");
}

static void put_place(GString *out, Slice id, uint32_t tokens)
{
    put_between(out, "<place id=\"", id, "\"");
    if (tokens == 0) {
        put(out, "/>\n");
        return;
    }
    put(out, "><initialMarking>");
    put_count(out, tokens);
    put(out, "</initialMarking></place>\n");
}

static void put_transition(GString *out, Slice id, const char *label, bool for_prom)
{
    put_between(out, "<transition id=\"", id, "\"");
    if (label != nullptr) {
        put(out, ">");
        put_name(out, label);
        put(out, "</transition>\n");
    } else if (for_prom) {
        put(out, "><toolspecific tool=\"ProM\" version=\"6.4\" activity=\"$invisible$\"/>"
                 "</transition>\n");
    } else {
        put(out, "/>\n");
    }
}

static void put_arc(GString *out, uint64_t number, Slice source, Slice target, uint32_t weight)
{
    put(out, "<arc id=\"a-");
    put_number(out, number);
    put_between(out, "\" source=\"", source, "\" target=\"");
    put_slice(out, target);
    if (weight == 1) {
        put(out, "\"/>\n");
        return;
    }
    put(out, "\"><inscription>");
    put_count(out, weight);
    put(out, "</inscription></arc>\n");
}

static void put_final_marking(GString *out, const Net *net, const NodeIds *ids)
{
    put(out, "<finalmarkings><marking>\n");
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].final_tokens == 0)
            continue;
        put_between(out, "<place idref=\"", ids->places[p], "\">");
        put_count(out, net->places[p].final_tokens);
        put(out, "</place>\n");
    }
    put(out, "</marking></finalmarkings>\n");
}

static void put_document(GString *out, const Net *net, const NodeIds *ids, bool for_prom)
{
    put(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
             "<pnml xmlns=\"http://www.pnml.org/version-2009/grammar/pnml\">\n"
             "<net id=\"net-1\" type=\"http://www.pnml.org/version-2009/grammar/ptnet\">");
    if (net->source->name != nullptr)
        put_name(out, net->source->name);
    put(out, "\n<page id=\"page-1\">\n");
    for (Place p = 0; p < net->place_count; p++)
        put_place(out, ids->places[p], net->places[p].tokens);
    for (Transition t = 0; t < net->transition_count; t++)
        put_transition(out, ids->transitions[t], net->transitions[t].label, for_prom);
    uint64_t arcs = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        FOR_ARCS (arc, net_inputs(net, t))
            put_arc(out, ++arcs, ids->places[arc->node], ids->transitions[t], arc->weight);
        FOR_ARCS (arc, net_outputs(net, t))
            put_arc(out, ++arcs, ids->transitions[t], ids->places[arc->node], arc->weight);
    }
    put(out, "</page>\n");
    if (for_prom && net->final_rule == FINAL_EXACT)
        put_final_marking(out, net, ids);
    put(out, "</net>\n</pnml>\n");
}

void write_pnml(GString *out, const Net *net, const NodeIds *ids)
{
    put_document(out, net, ids, false);
}

void write_prom(GString *out, const Net *net, const NodeIds *ids)
{
    put_document(out, net, ids, true);
}
