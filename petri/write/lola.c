/* LoLA's net format, as versions 1 and 2 read it, and LoLA 2's formulas. */
#include "petri/write/conditions.h"
#include "petri/write/writers.h"

static void put_item(GString *out, bool first, Slice place, uint32_t count)
{
    if (!first)
        put(out, ",");
    put_between(out, " ", place, ":");
    put_number(out, count);
}

static void put_arcs(GString *out, Arcs arcs, const NodeIds *ids)
{
    FOR_ARCS (arc, arcs)
        put_item(out, arc == arcs.begin, ids->places[arc->node], arc->weight);
}

void write_lola(GString *out, const Net *net, const NodeIds *ids)
{
    put(out, "PLACE");
    for (Place p = 0; p < net->place_count; p++)
        put_between(out, p == 0 ? "\n  " : ",\n  ", ids->places[p], "");
    put(out, ";\n\nMARKING");
    uint32_t marked = 0;
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            put_item(out, marked++ == 0, ids->places[p], net->places[p].tokens);
    }
    put(out, ";\n");
    for (Transition t = 0; t < net->transition_count; t++) {
        put_between(out, "\nTRANSITION ", ids->transitions[t], "\n  CONSUME");
        put_arcs(out, net_inputs(net, t), ids);
        put(out, ";\n  PRODUCE");
        put_arcs(out, net_outputs(net, t), ids);
        put(out, ";\n");
    }
}

static GString *add_formula(GTree *files, const char *prefix, const char *name, const char *start)
{
    GString *formula = g_string_new(start);
    g_tree_insert(files, g_strconcat(prefix, name, ".formula", nullptr), formula);
    return formula;
}

/* Each formula holds in a sound net. */
void write_lola_formulas(GTree *files, const Net *net, const NodeIds *ids)
{
    static const Syntax syntax = {" = ", " AND ", " OR ", "TRUE", "FALSE"};
    GString *completion = add_formula(files, "", "completion", "AG EF ");
    put_is_final(completion, net, ids->places, &syntax);
    put(completion, "\n");

    GString *proper = add_formula(files, "", "proper-completion", "AG NOT (");
    put_is_improper(proper, net, ids->places, &syntax);
    put(proper, ")\n");

    for (Transition t = 0; t < net->transition_count; t++) {
        if (!is_activity(&net->transitions[t]))
            continue;
        GString *runs = add_formula(files, "activity-", ids->transitions[t].start, "EF ");
        put_between(runs, "FIREABLE(", ids->transitions[t], ")\n");
    }
}
