/* A guideline has millions of edges, so the JSON is streamed and not built as a tree. */
#include "report/guideline.h"

#include "petri/write/writers.h"
#include "report/json_parts.h"

static bool is_possible(const Guideline *guideline, uint32_t node, Letter letter)
{
    return letter == guideline->alphabet.count ||
           guideline_follow(guideline, node, letter) != FORBIDDEN;
}

static void put_json_needs(GString *out, const Guideline *guideline, uint32_t node)
{
    const Tuple formula =
        tuples_get(&guideline->formulas, guideline_node(guideline, node)->formula);
    put(out, ",\"needs\":[");
    for (uint32_t i = 0; i < formula.count; i++) {
        const Tuple letters = tuples_get(&guideline->clauses, formula.items[i]);
        put(out, i == 0 ? "[" : ",[");
        const size_t start = out->len;
        FOR_EACH (letter, letters) {
            if (!is_possible(guideline, node, letter))
                continue;
            put(out, out->len > start ? "," : "");
            if (letter == guideline->alphabet.count)
                put(out, "\"final\"");
            else
                put_number(out, letter);
        }
        put(out, "]");
    }
    put(out, "]");
}

static void put_json_node(GString *out, const Depiction *depiction, uint32_t node)
{
    const Guideline *guideline = depiction->guideline;
    put(out, guideline_node(guideline, node)->final ? "{\"final\":true,\"edges\":["
                                                    : "{\"final\":false,\"edges\":[");
    const size_t start = out->len;
    FOR_EACH (turn, guideline_turns(guideline, node)) {
        if (turn.target == FORBIDDEN && !depiction->annotated)
            continue;
        put(out, out->len > start ? ",[" : "[");
        put_number(out, turn.letter);
        put(out, turn.target == FORBIDDEN ? ",null" : ",");
        if (turn.target != FORBIDDEN)
            put_number(out, turn.target);
        put(out, "]");
    }
    put(out, "]");
    if (depiction->annotated)
        put_json_needs(out, guideline, node);
    put(out, "}");
}

void guideline_write_json(GString *out, const Depiction *depiction)
{
    static const char *const actions[] = {"send", "receive", "synchronize"};
    const Guideline *guideline = depiction->guideline;
    json_t *events = json_array();
    FOR_EACH (channel, guideline->alphabet)
        json_array_append_new(events,
                              json_pack("{so ss so}", "channel", json_text(channel.name), "action",
                                        actions[channel.kind], "line", line_json(channel.line)));
    put(out, "{\"service\": ");
    json_put(out, json_text(open_net_name(depiction->service)));
    g_string_append_printf(out, ", \"bound\": %u, \"criterion\": \"%s\",\n\"events\": ",
                           depiction->terms.bound, criterion_name(depiction->terms.criterion));
    json_put(out, events);
    put(out, ",\n\"nodes\": [");
    for (uint32_t node = 0; node < guideline->nodes->len; node++) {
        put(out, node == 0 ? "\n" : ",\n");
        put_json_node(out, depiction, node);
    }
    put(out, "\n]}\n");
}

static void put_dot_letter(GString *out, const Guideline *guideline, Letter letter)
{
    static const char *const signs[] = {"!", "?", "#"};
    if (letter == guideline->alphabet.count) {
        put(out, "final");
        return;
    }
    put(out, signs[guideline->alphabet.items[letter].kind]);
    put_dot_text(out, guideline->alphabet.items[letter].name);
}

/* One line for each clause. */
static void put_dot_formula(GString *out, const Guideline *guideline, uint32_t node)
{
    const Tuple formula =
        tuples_get(&guideline->formulas, guideline_node(guideline, node)->formula);
    put(out, formula.count == 0 ? "true" : "");
    for (uint32_t i = 0; i < formula.count; i++) {
        put(out, i == 0 ? "" : "\\nand ");
        const size_t start = out->len;
        FOR_EACH (turn, guideline_turns(guideline, node)) {
            if (guideline_sends(guideline, turn.letter))
                put_dot_letter(g_string_append(out, out->len > start ? " | " : ""), guideline,
                               turn.letter);
        }
        const Tuple letters = tuples_get(&guideline->clauses, formula.items[i]);
        FOR_EACH (letter, letters) {
            if (is_possible(guideline, node, letter))
                put_dot_letter(g_string_append(out, out->len > start ? " | " : ""), guideline,
                               letter);
        }
    }
}

void guideline_write_dot(GString *out, const Depiction *depiction)
{
    const Guideline *guideline = depiction->guideline;
    put(out, "digraph partner {\n"
             "node [fontname=Helvetica, fontsize=10, shape=box, style=rounded];\n"
             "edge [fontname=Helvetica, fontsize=10];\n"
             "start [shape=point];\nstart -> q0;\n");
    for (uint32_t node = 0; node < guideline->nodes->len; node++) {
        g_string_append_printf(out, "q%u [%slabel=\"q%u", node,
                               guideline_node(guideline, node)->final ? "peripheries=2, " : "",
                               node);
        if (depiction->annotated)
            put_dot_formula(g_string_append(out, "\\n"), guideline, node);
        put(out, "\"];\n");
        FOR_EACH (turn, guideline_turns(guideline, node)) {
            if (turn.target != FORBIDDEN)
                g_string_append_printf(out, "q%u -> q%u [label=\"", node, turn.target);
            else if (depiction->annotated)
                g_string_append_printf(out, "q%u -> forbidden [color=red, style=dashed, label=\"",
                                       node);
            else
                continue;
            put_dot_letter(out, guideline, turn.letter);
            put(out, "\"];\n");
        }
    }
    put(out, "}\n");
}

void guideline_write_owfn(GString *out, const Depiction *depiction)
{
    g_autoptr(OpenNet) partner = guideline_partner(depiction->guideline, depiction->service);
    g_auto(NodeIds) ids = node_ids_new(partner->inner);
    write_open_net(out, partner, &ids);
}
