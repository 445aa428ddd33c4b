/* The two questions about how runs end: completion and relaxed soundness. */
#include "analyze/search/stubborn.h"

/* What a search may still spend once the verdict is known, or once it may never end. */
enum { FURTHER_WORK = 20 * 1000 * 1000, FURTHER_FACTOR = 4 };

void flaw_clear(Flaw *flaw)
{
    g_clear_pointer(&flaw->run, g_array_unref);
    flaw->kind = FLAW_NONE;
}

void completion_clear(Completion *completion)
{
    flaw_clear(&completion->flaw);
}

static uint64_t further_deadline(const Budget *budget, uint64_t began)
{
    return budget->work + FURTHER_WORK + FURTHER_FACTOR * (budget->work - began);
}

/* Stubborn sets keep the dead markings, so they serve only where the final ones are dead. */
static SearchMode valid_mode(const Net *net, SearchMode mode)
{
    return net_ends_for_good(net) ? mode : SEARCH_FULL;
}

static void note_flaw(Completion *result, FlawKind kind, const Graph *graph, State state)
{
    if (result->flaw.kind == FLAW_NONE)
        result->flaw = (Flaw){kind, graph_run_to(graph, state), 0};
}

/* Where nothing is dead and no final marking follows, any path runs into a cycle. */
static State first_on_cycle(const Graph *graph, State doomed)
{
    g_autofree bool *seen = g_new0(bool, graph->store.count);
    while (!seen[doomed]) {
        seen[doomed] = true;
        doomed = g_array_index(graph->edges, Edge, graph_edges_of(graph, doomed).begin).target;
    }
    return doomed;
}

static void seek_livelock(const Graph *graph, const GArray *finals, Completion *result)
{
    g_autofree bool *completes = graph_reaching(graph, finals);
    State doomed = 0;
    while (doomed < graph->store.count && completes[doomed])
        doomed++;
    result->completes = doomed == graph->store.count ? ANSWER_YES : ANSWER_NO;
    if (result->completes == ANSWER_NO)
        note_flaw(result, FLAW_LIVELOCK, graph, first_on_cycle(graph, doomed));
}

static void decide_completes(const Net *net, SearchMode mode, Completion *result, Budget *budget)
{
    g_autoptr(Graph) graph = graph_new(net, GRAPH_WITH_EDGES, budget);
    Stubborn *stubborn = stubborn_new(graph, mode);
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(State));
    const bool flaws_last = net_ends_for_good(net);
    while (graph->pump.kind == FLAW_NONE && graph_next(graph)) {
        const bool improper = graph_at_improper(graph);
        if (improper) {
            result->proper = ANSWER_NO;
            note_flaw(result, FLAW_IMPROPER, graph, graph->current);
        }
        if (graph_at_final(graph)) {
            g_array_append_val(finals, graph->current);
        } else if (graph->enabled.count == 0 || (improper && flaws_last)) {
            result->completes = ANSWER_NO;
            note_flaw(result, FLAW_DEADLOCK, graph, graph->current);
            return;
        }
        stubborn_expand(stubborn);
    }
    if (graph->pump.kind != FLAW_NONE) {
        result->completes = flaws_last ? ANSWER_NO : ANSWER_UNKNOWN;
        flaw_clear(&result->flaw);
        result->flaw = graph->pump;
        graph->pump.run = NULL;
    } else if (!graph->stopped) {
        seek_livelock(graph, finals, result);
        const bool seen_all = mode == SEARCH_FULL || result->completes == ANSWER_YES;
        if (seen_all && result->proper == ANSWER_UNKNOWN)
            result->proper = ANSWER_YES;
    }
}

/* In a net that ends for good, the step that makes a marking improper raises a final place. */
static GArray *raisers_of_final_places(const Graph *graph)
{
    GArray *raisers = g_array_new(FALSE, FALSE, sizeof(Transition));
    for (Place p = 0; p < graph->net->place_count; p++) {
        if (graph->net->places[p].final_tokens == 0)
            continue;
        FOR_ARCS (arc, adjacent(&graph->effects.raisers, p))
            g_array_append_val(raisers, arc->node);
    }
    return raisers;
}

/* To be improper is to cover one of a few markings, so this is decidable on unbounded nets too. */
static Answer decide_proper(const Net *net, SearchMode mode, uint64_t deadline, Budget *budget)
{
    g_autoptr(Graph) graph = graph_new(net, GRAPH_COVERING, budget);
    Stubborn *stubborn = stubborn_new(graph, mode);
    g_autoptr(GArray) goals = raisers_of_final_places(graph);
    while (graph_next(graph)) {
        if (graph_at_improper(graph))
            return ANSWER_NO;
        if (budget->work > deadline)
            return ANSWER_UNKNOWN;
        stubborn_expand_toward(stubborn, (Transitions){(Transition *)goals->data, goals->len},
                               AIM_LOOSELY);
    }
    return graph->stopped ? ANSWER_UNKNOWN : ANSWER_YES;
}

Completion search_completion(const Net *net, SearchMode mode, Budget *budget)
{
    const uint64_t began = budget->work;
    mode = valid_mode(net, mode);
    Completion result = {0};
    decide_completes(net, mode, &result, budget);
    if (result.proper == ANSWER_UNKNOWN && result.flaw.kind != FLAW_NONE)
        result.proper = decide_proper(net, mode, further_deadline(budget, began), budget);
    return result;
}

/* Notes the transitions on paths to final states. True if those are all. */
static bool note_completing(const Graph *graph, const GArray *finals, Answer *answers)
{
    g_autofree bool *completes = graph_reaching(graph, finals);
    for (uint32_t e = 0; e < graph->edges->len; e++) {
        const Edge *edge = &g_array_index(graph->edges, Edge, e);
        if (completes[edge->target])
            answers[edge->via] = ANSWER_YES;
    }
    for (Transition t = 0; t < graph->net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN)
            return false;
    }
    return true;
}

/* True if no run to a final marking has been missed. */
static bool explore_completing(const Net *net, SearchMode mode, Answer *answers, Budget *budget)
{
    const uint64_t began = budget->work;
    g_autoptr(Graph) graph = graph_new(net, GRAPH_WITH_EDGES, budget);
    Stubborn *stubborn = stubborn_new(graph, valid_mode(net, mode));
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(State));
    const bool flaws_last = net_ends_for_good(net);
    uint64_t deadline = UINT64_MAX;
    while (graph_next(graph)) {
        if (graph_at_final(graph))
            g_array_append_val(finals, graph->current);
        if (!(flaws_last && graph_at_improper(graph)))
            stubborn_expand(stubborn);
        if (graph->pump.kind != FLAW_NONE && deadline == UINT64_MAX)
            deadline = further_deadline(budget, began);
        if (budget->work > deadline) {
            budget->reached = LIMIT_WORK;
            graph->stopped = true;
        }
        const bool is_round = (graph->current & (graph->current - 1)) == 0;
        if (is_round && finals->len > 0 && note_completing(graph, finals, answers))
            return true;
    }
    return note_completing(graph, finals, answers) || !graph->stopped;
}

void search_relaxed(const Net *net, Answer *answers, SearchMode mode, Budget *budget)
{
    for (Transition t = 0; t < net->transition_count; t++)
        answers[t] = ANSWER_UNKNOWN;
    search_unmarkable(net, answers);
    if (!explore_completing(net, mode, answers, budget))
        return;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN)
            answers[t] = ANSWER_NO;
    }
}
