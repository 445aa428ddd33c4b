#include "analyze/graph/judgement.h"

#include "analyze/graph/escapes.h"
#include "frontend/graph/roles.h"
#include "petri/workflow.h"

/* In the budget's steps: about a tenth of a second, and more for a large model. */
enum { DETAIL_WORK = 20'000'000, DETAIL_WORK_PER_ELEMENT = 2000 };

Budget budget_for_details(const Budget *budget, uint64_t size)
{
    return budget_share(budget, DETAIL_WORK + DETAIL_WORK_PER_ELEMENT * size);
}

static bool is_happening(Sense sense)
{
    return sense.kind == SENSE_STEP && sense.edge == NO_ELEMENT;
}

/* From an answer for each transition, one for each node. What is left out counts as a yes. */
static Answer *by_node(const Judgement *judgement, const Answer *answers)
{
    const Graph *graph = judgement->graph;
    g_autofree bool *is_left_out = graph_left_out(graph);
    Answer *nodes = g_new0(Answer, graph->nodes.count);
    for (NodeId n = 0; n < graph->nodes.count; n++)
        nodes[n] = answer_of(is_left_out[n]);
    for (Transition t = 0; t < judgement->compiled.net->transition_count; t++) {
        const Sense sense = sense_at(judgement->compiled.transitions, t);
        if (!is_happening(sense))
            continue;
        nodes[sense.node] = answer_or(nodes[sense.node], answers[t]);
        const NodeId catcher = node_throws(graph_node(graph, sense.node))
                                   ? node_catcher(graph, sense.node)
                                   : NO_ELEMENT;
        if (catcher != NO_ELEMENT)
            nodes[catcher] = answer_or(nodes[catcher], answers[t]);
    }
    return nodes;
}

static Answer for_all_tasks(const Graph *graph, const Answer *answers)
{
    Answer all = ANSWER_YES;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (node_is_visible(graph_node(graph, n)))
            all = answer_and(all, answers[n]);
    }
    return all;
}

static Answer can_clash(const Judgement *judgement)
{
    Answer any = ANSWER_NO;
    for (Transition t = 0; t < judgement->compiled.net->transition_count; t++) {
        if (sense_at(judgement->compiled.transitions, t).kind == SENSE_CLASH)
            any = answer_or(any, judgement->diagnosis.firable[t]);
    }
    return any;
}

/* Briefly, for all that is worth a finding. */
static void find_firable(const Judgement *judgement, const Budget *budget)
{
    const Net *net = judgement->compiled.net;
    g_autofree bool *wanted = g_new(bool, net->transition_count + 1);
    for (Transition t = 0; t < net->transition_count; t++) {
        const Sense sense = sense_at(judgement->compiled.transitions, t);
        wanted[t] =
            sense.kind != SENSE_PLUMBING && (sense.kind != SENSE_STEP || is_happening(sense));
    }
    Budget details = budget_for_details(budget, net->transition_count);
    search_firable(net, wanted, judgement->diagnosis.firable, SEARCH_STUBBORN, &details);
}

static void decide_tasks(const Judgement *judgement, Budget *budget)
{
    const Net *net = judgement->compiled.net;
    Answer *firable = judgement->diagnosis.firable;
    g_autofree Answer *happens = by_node(judgement, firable);
    if (for_all_tasks(judgement->graph, happens) == ANSWER_YES)
        return;
    g_autofree bool *wanted = g_new(bool, net->transition_count + 1);
    for (Transition t = 0; t < net->transition_count; t++)
        wanted[t] = net->transitions[t].label != nullptr &&
                    happens[sense_at(judgement->compiled.transitions, t).node] == ANSWER_UNKNOWN;
    search_firable(net, wanted, firable, SEARCH_STUBBORN, budget);
}

/* Runs end at a clash, so a task that none of them gets to may need that second token. */
static void doubt_dead_behind_clashes(const Judgement *judgement)
{
    const Net *net = judgement->compiled.net;
    Answer *firable = judgement->diagnosis.firable;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (firable[t] == ANSWER_NO && is_happening(sense_at(judgement->compiled.transitions, t)))
            firable[t] = ANSWER_UNKNOWN;
    }
    search_unmarkable(net, firable);
}

static void add_defect(Judgement *judgement, Flaw flaw)
{
    Defect defect = defect_locate(judgement->compiled.net, &flaw);
    defect.flaw = flaw;
    g_array_append_val(judgement->diagnosis.defects, defect);
}

static bool find_hidden_deadlock(Judgement *judgement, const CheckOptions *options,
                                 const Budget *budget)
{
    Budget brief = budget_for_details(budget, judgement->compiled.net->transition_count);
    const Flaw flaw = deadlock_past_escapes(judgement->graph, &judgement->compiled, options, &brief,
                                            &judgement->diagnosis.methods);
    if (flaw.kind == FLAW_NONE)
        return false;
    judgement->diagnosis.completes = ANSWER_NO;
    add_defect(judgement, flaw);
    return true;
}

/* False if the budget does not suffice. */
static bool find_completion(Judgement *judgement, const CheckOptions *options, Budget *budget)
{
    const Net *net = judgement->compiled.net;
    Diagnosis *diagnosis = &judgement->diagnosis;
    const Completion completion = decide_completion(net, options, budget, &diagnosis->methods);
    diagnosis->completes = completion.completes;
    diagnosis->proper = completion.proper;
    if (completion.flaw.kind != FLAW_NONE) {
        add_defect(judgement, completion.flaw);
        return true;
    }
    for (Transition t = 0; completion.completes == ANSWER_YES && t < net->transition_count; t++) {
        if (sense_at(judgement->compiled.transitions, t).kind == SENSE_CLASH)
            diagnosis->firable[t] = ANSWER_NO;
    }
    return answer_and(completion.completes, completion.proper) == ANSWER_YES;
}

/* A net that tests for zero is full of plumbing that may be dead, so only its tasks count. A clash
 * is far easier to reach than to prove fatal, so it is looked for before a long search. */
static void diagnose_watched(Judgement *judgement, const CheckOptions *options, Budget *budget)
{
    const Net *net = judgement->compiled.net;
    Diagnosis *diagnosis = &judgement->diagnosis;
    diagnosis->defects = defects_new();
    diagnosis->firable = g_new0(Answer, net->transition_count + 1);
    Budget brief = budget_for_details(budget, net->transition_count);
    const bool is_decided = find_completion(judgement, options, &brief);
    find_firable(judgement, budget);
    if (!is_decided && can_clash(judgement) != ANSWER_YES &&
        !find_hidden_deadlock(judgement, options, budget))
        find_completion(judgement, options, budget);

    const Answer clashes = can_clash(judgement);
    diagnosis->proper = answer_and(diagnosis->proper, answer_not(clashes));
    if (clashes == ANSWER_YES)
        diagnosis->completes = ANSWER_NO;
    else if (diagnosis->defects->len == 0)
        decide_tasks(judgement, budget);
    if (clashes != ANSWER_NO)
        doubt_dead_behind_clashes(judgement);
}

static void relax(Judgement *judgement, Budget *budget)
{
    const Net *net = judgement->compiled.net;
    g_autofree Answer *useful = g_new0(Answer, net->transition_count + 1);
    search_relaxed(net, useful, SEARCH_STUBBORN, budget);
    judgement->completes = by_node(judgement, useful);
    judgement->diagnosis.methods |= METHOD_SEARCH;
    Answer can_complete = ANSWER_NO;
    for (Transition t = 0; t < net->transition_count; t++)
        can_complete = answer_or(can_complete, useful[t]);
    judgement->diagnosis.verdict = verdict_from(
        answer_and(can_complete, for_all_tasks(judgement->graph, judgement->completes)));
}

Judgement *graph_judge(const Graph *graph, Semantics semantics, const CheckOptions *options,
                       Budget *budget)
{
    Judgement *judgement = g_new0(Judgement, 1);
    judgement->graph = graph;
    judgement->compiled = graph_net(&graph, 1, semantics, SINKS_PER_END);
    const CheckOptions strict = {.method = options->method};
    if (judgement->compiled.is_plain && net_is_workflow(judgement->compiled.net))
        judgement->diagnosis = diagnose(judgement->compiled.net, &strict, budget);
    else
        diagnose_watched(judgement, &strict, budget);

    Diagnosis *diagnosis = &judgement->diagnosis;
    judgement->happens = by_node(judgement, diagnosis->firable);
    const Answer ends_well = diagnosis->defects->len > 0
                                 ? ANSWER_NO
                                 : answer_and(diagnosis->completes, diagnosis->proper);
    diagnosis->verdict =
        verdict_from(answer_and(ends_well, for_all_tasks(graph, judgement->happens)));
    if (options->relaxed && diagnosis->verdict != VERDICT_SOUND)
        relax(judgement, budget);
    return judgement;
}

void judgement_free(Judgement *judgement)
{
    graph_net_clear(&judgement->compiled);
    diagnosis_clear(&judgement->diagnosis);
    g_free(judgement->happens);
    g_free(judgement->completes);
    g_free(judgement);
}
