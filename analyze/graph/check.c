#include "analyze/graph/condense.h"
#include "analyze/graph/graph_check.h"
#include "analyze/graph/judgement.h"
#include "frontend/graph/rules.h"

static Budget details_of(const Graph *graph, const Budget *budget)
{
    return budget_for_details(budget, graph->nodes.count + graph->edges.count);
}

/* The condensed graph decides. A flaw is then looked for in the graph itself, whose runs show every
 * step, unless that takes long. Condensing does not keep relaxed soundness. */
static Judgement *judge(const Graph *graph, Semantics semantics, const CheckOptions *options,
                        Budget *budget)
{
    const bool may_condense = semantics.patterns == PATTERNS_TAILORED &&
                              (options->method == 0 || options->method == METHOD_DECOMPOSITION);
    const Graph *small = may_condense ? graph_condense(graph) : graph;
    if (small == graph)
        return graph_judge(graph, semantics, options, budget);
    const CheckOptions strict = {.method = options->method};
    g_autoptr(Judgement) condensed = graph_judge(small, semantics, &strict, budget);
    condensed->diagnosis.methods |= METHOD_DECOMPOSITION;
    const Verdict verdict = condensed->diagnosis.verdict;
    if (options->relaxed && verdict != VERDICT_SOUND)
        return graph_judge(graph, semantics, options, budget);
    if (verdict != VERDICT_UNSOUND)
        return g_steal_pointer(&condensed);
    Budget details = details_of(graph, budget);
    g_autoptr(Judgement) whole = graph_judge(graph, semantics, options, &details);
    return whole->diagnosis.verdict != VERDICT_UNDECIDED ? g_steal_pointer(&whole)
                                                         : g_steal_pointer(&condensed);
}

static Verdict worse(Verdict a, Verdict b)
{
    return a == VERDICT_UNSOUND || b == VERDICT_SOUND ? a : b;
}

static Verdict check_model(const Graph *graph, Semantics semantics, const CheckOptions *options,
                           Budget *budget, Outcome *outcome)
{
    Findings *findings = outcome->findings;
    const bool is_whole = graph_check_edges(graph, findings);
    graph_check_anti_patterns(graph, findings);
    graph_name_assumptions(graph, findings);
    Budget details = details_of(graph, budget);
    g_autoptr(Judgement) judgement = judge(graph, semantics, options, is_whole ? budget : &details);
    const Diagnosis *diagnosis = &judgement->diagnosis;
    g_autoptr(GPtrArray) dead = g_ptr_array_new();
    /* One step of a condensed graph stands for many tasks. */
    if (!judgement_explain(judgement, outcome, dead) ||
        (judgement->graph != graph && dead->len > 0))
        g_clear_pointer(&outcome->dead, g_ptr_array_unref);
    if (outcome->dead != nullptr)
        g_ptr_array_extend(outcome->dead, dead, nullptr, nullptr);
    outcome->completes = answer_and(outcome->completes, diagnosis->completes);
    outcome->proper = answer_and(outcome->proper, diagnosis->proper);
    outcome->methods |= diagnosis->methods;
    if (is_whole && diagnosis->verdict == VERDICT_UNDECIDED)
        explain_undecided((Position){graph->file, graph->element.line}, budget, findings);
    return is_whole ? diagnosis->verdict : VERDICT_UNSOUND;
}

void graphs_check(Graphs models, Semantics semantics, const CheckOptions *options, Budget *budget,
                  Outcome *outcome)
{
    Arena *arena = outcome->findings->arena;
    outcome->verdict = VERDICT_SOUND;
    outcome->completes = outcome->proper = ANSWER_YES;
    outcome->dead = g_ptr_array_new();
    FOR_EACH (graph, models) {
        const ModelVerdict model = {
            arena_strdup(arena, element_label(graph->arena, &graph->element)), graph->element.line,
            check_model(graph, semantics, options, budget, outcome)};
        ARENA_PUSH(arena, outcome->models, model);
        outcome->verdict = worse(outcome->verdict, model.verdict);
    }
}
