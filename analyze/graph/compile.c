#include "analyze/graph/graph_check.h"
#include "analyze/graph/judgement.h"
#include "analyze/trim.h"
#include "frontend/graph/rules.h"
#include "petri/builder.h"

/* Keeps what may fire, and one transition of each dead task. */
static bool *transitions_to_keep(const Net *net, const Answer *firable)
{
    bool *keep = g_new0(bool, net->transition_count + 1);
    g_autofree bool *is_shown = g_new0(bool, net->source->origins->len);
    for (Transition t = 0; t < net->transition_count; t++) {
        keep[t] = firable[t] != ANSWER_NO;
        is_shown[net->transitions[t].origin] |= keep[t] && net->transitions[t].label != nullptr;
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        if (net->transitions[t].label != nullptr && !is_shown[net->transitions[t].origin])
            keep[t] = is_shown[net->transitions[t].origin] = true;
    }
    return keep;
}

/* The origins of the models follow one another, as their transitions do. */
static void name_overflows(Graphs models, const GraphNet *compiled, const Answer *firable,
                           Findings *findings)
{
    uint32_t model = 0, first_origin = 0;
    for (Transition t = 0; t < compiled->net->transition_count; t++) {
        while (compiled->net->transitions[t].origin >=
               first_origin + models.items[model]->nodes.count)
            first_origin += models.items[model++]->nodes.count;
        const Sense sense = sense_at(compiled->transitions, t);
        if (sense.kind == SENSE_OVERFLOW && firable[t] != ANSWER_NO)
            name_overflow(models.items[model], sense.edge, findings);
    }
}

/* A node that lacks an edge may leave no mark on the net. This gives it one: a step that is dead.
 */
static Net *with_dead_step(const Net *net)
{
    NetBuilder *builder = builder_copy(net);
    const Place never = builder_add_place(builder, (PlaceInfo){.role = "missing_edge"});
    const Transition step = builder_add_transition(builder, (TransitionInfo){.role = "lacks_edge"});
    builder_add_input(builder, step, never, 1);
    builder_add_output(builder, step, never, 1);
    return builder_finish(builder);
}

Net *graphs_compile(Graphs models, Semantics semantics, Findings *findings)
{
    bool is_whole = true;
    FOR_EACH (graph, models) {
        g_autoptr(Findings) lacks = findings_new();
        is_whole &= graph_check_edges(graph, lacks);
        graph_name_assumptions(graph, findings);
    }
    if (models.count > 1)
        findings_assume(findings, "the net runs one of the file's %u models", models.count);
    g_auto(GraphNet) compiled =
        graph_net((const Graph *const *)models.items, models.count, semantics, SINKS_ONE);
    g_autofree Answer *firable = g_new0(Answer, compiled.net->transition_count);
    Budget budget = budget_for_details(&(Budget){}, compiled.net->transition_count);
    search_firable(compiled.net, nullptr, firable, SEARCH_STUBBORN, &budget);
    note_undecided(compiled.net, firable, findings);
    name_overflows(models, &compiled, firable, findings);
    g_autofree bool *keep = transitions_to_keep(compiled.net, firable);
    if (is_whole)
        return net_trim(compiled.net, keep);
    g_autoptr(Net) marked = with_dead_step(compiled.net);
    keep[compiled.net->transition_count] = true;
    return net_trim(marked, keep);
}
