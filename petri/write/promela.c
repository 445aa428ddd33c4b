/* Promela: one process that fires one transition in each turn of a loop, so that a state of Spin
 * is a marking. Leaving the loop adds one state for each reachable final marking. A deadlock is
 * an invalid end state, and improper completion fails an assertion. */
#include "petri/write/conditions.h"
#include "petri/write/writers.h"

enum { LONGEST_VARIABLE = 48, FEW_TOKENS = 64 };

/* The number keeps a name unique and apart from the keywords of Promela and C. */
static Slice *name_variables(Arena *arena, const Net *net, const NodeIds *ids)
{
    Slice *variables = ARENA_NEW(arena, Slice, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        char *name = arena_printf(arena, "p%u_%.*s", p, LONGEST_VARIABLE, ids->places[p].start);
        variables[p] = slice_of(g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'));
    }
    return variables;
}

static bool has_few_tokens(const Net *net)
{
    uint64_t tokens = 0;
    for (Place p = 0; p < net->place_count; p++) {
        tokens += net->places[p].tokens;
        FOR_ARCS (arc, net_producers(net, p))
            tokens += arc->weight - 1;
    }
    return tokens <= FEW_TOKENS;
}

static void put_update(GString *out, Slice variable, const char *sign, uint32_t weight)
{
    put_between(out, "; ", variable, " = ");
    put_between(out, "", variable, sign);
    put_number(out, weight);
}

static void put_transition(GString *out, const Net *net, Transition t, const Slice *variables)
{
    const Arcs inputs = net_inputs(net, t);
    put(out, arcs_count(inputs) == 0 ? "    :: atomic { true" : "    :: atomic { ");
    FOR_ARCS (arc, inputs) {
        put_between(out, arc == inputs.begin ? "" : " && ", variables[arc->node], " >= ");
        put_number(out, arc->weight);
    }
    FOR_ARCS (arc, inputs)
        put_update(out, variables[arc->node], " - ", arc->weight);
    FOR_ARCS (arc, net_outputs(net, t)) {
        put_between(out, "; assert(", variables[arc->node], " <= MOST_TOKENS - ");
        put_number(out, arc->weight);
        put(out, ")");
        put_update(out, variables[arc->node], " + ", arc->weight);
    }
    put(out, " }");
}

void write_promela(GString *out, const Net *net, const NodeIds *ids)
{
    static const Syntax syntax = {" == ", " && ", " || ", "true", "false"};
    g_autoptr(Arena) arena = arena_new();
    const Slice *variables = name_variables(arena, net, ids);

    put(out, "/* A place that would overflow fails an assertion. */\n");
    put(out, has_few_tokens(net) ? "#define TOKENS byte\n#define MOST_TOKENS 255\n\n"
                                 : "#define TOKENS int\n#define MOST_TOKENS 2147483647\n\n");
    for (Place p = 0; p < net->place_count; p++) {
        put_between(out, "TOKENS ", variables[p], " = ");
        put_number(out, net->places[p].tokens);
        put(out, ";\n");
    }
    put(out, "\nactive proctype net()\n{\n    do\n");
    for (Transition t = 0; t < net->transition_count; t++) {
        put_transition(out, net, t, variables);
        put_between(out, " /* ", ids->transitions[t], " */\n");
    }
    put(out, "    /* Improper completion. */\n    :: atomic { ");
    put_is_improper(out, net, variables, &syntax);
    put(out, " -> assert(false) }\n    /* A final marking. */\n    :: ");
    put_is_final(out, net, variables, &syntax);
    put(out, " -> break\n    od;\nend_completed:\n    false\n}\n");
}
