/* Which transitions can fire, and by which runs. */
#include "analyze/search/stubborn.h"
#include "analyze/search/walks.h"

typedef struct {
    const Net *net;
    bool *markable;
    uint32_t *lacking;
    Transition *pending;
    uint32_t pending_count;
} Spread;

static void mark(Spread *spread, Place place)
{
    if (spread->markable[place])
        return;
    spread->markable[place] = true;
    FOR_ARCS (arc, net_consumers(spread->net, place)) {
        if (--spread->lacking[arc->node] == 0)
            spread->pending[spread->pending_count++] = arc->node;
    }
}

void search_unmarkable(const Net *net, Answer *answers)
{
    g_autofree bool *markable = g_new0(bool, net->place_count + 1);
    g_autofree uint32_t *lacking = g_new0(uint32_t, net->transition_count + 1);
    g_autofree Transition *pending = g_new(Transition, net->transition_count + 1);
    Spread spread = {net, markable, lacking, pending, 0};
    for (Transition t = 0; t < net->transition_count; t++) {
        lacking[t] = arcs_count(net_inputs(net, t)) + (answers[t] == ANSWER_NO);
        if (lacking[t] == 0)
            pending[spread.pending_count++] = t;
    }
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            mark(&spread, p);
    }
    while (spread.pending_count > 0) {
        const Arcs outputs = net_outputs(net, pending[--spread.pending_count]);
        FOR_ARCS (arc, outputs)
            mark(&spread, arc->node);
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        if (lacking[t] > 0 && answers[t] == ANSWER_UNKNOWN)
            answers[t] = ANSWER_NO;
    }
}

/* Returns how many of the goals are still open, and keeps only those. */
static uint32_t keep_open(Transition *goals, uint32_t count, const Answer *answers)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (answers[goals[i]] == ANSWER_UNKNOWN)
            goals[kept++] = goals[i];
    }
    return kept;
}

static bool note_enabled(const Graph *graph, Answer *answers)
{
    bool news = false;
    for (uint32_t i = 0; i < graph->enabled.count; i++) {
        news |= answers[graph->enabled.items[i]] == ANSWER_UNKNOWN;
        answers[graph->enabled.items[i]] = ANSWER_YES;
    }
    return news;
}

static bool decide_goals(const Net *net, Transition *goals, uint32_t count, Answer *answers,
                         SearchMode mode, Budget *budget)
{
    g_autoptr(Graph) graph = graph_new(net, GRAPH_COVERING, budget);
    Stubborn *stubborn = stubborn_new(graph, mode);
    while (graph_next(graph)) {
        if (note_enabled(graph, answers)) {
            budget_spend(budget, count / 2);
            count = keep_open(goals, count, answers);
        }
        if (count == 0)
            return true;
        stubborn_expand_toward(stubborn, (Transitions){goals, count}, AIM_CLOSELY);
    }
    for (uint32_t i = 0; i < count && !graph->stopped; i++)
        answers[goals[i]] = ANSWER_NO;
    return !graph->stopped;
}

bool search_firable(const Net *net, const bool *wanted, Answer *answers, SearchMode mode,
                    Budget *budget)
{
    if (mode == SEARCH_STUBBORN) {
        search_unmarkable(net, answers);
        search_walks(net, wanted, answers, NULL, budget);
    }
    g_autofree Transition *goals = g_new(Transition, net->transition_count + 1);
    uint32_t count = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN && (wanted == NULL || wanted[t]))
            goals[count++] = t;
    }
    return count == 0 ||
           (budget_spend(budget, 0) && decide_goals(net, goals, count, answers, mode, budget));
}

static bool is_needed(const Net *net, const uint32_t *before, const uint32_t *needed,
                      Transition step)
{
    FOR_ARCS (arc, net_outputs(net, step)) {
        if (before[arc->node] < needed[arc->node])
            return true;
    }
    return false;
}

/* Drops the steps that the last one does not depend on. Going backwards, `needed` is the least
 * marking that enables the steps kept; the run's own marking at that point always covers it. */
static void slice(const Net *net, Run *run)
{
    g_autofree uint32_t *marking = run_replay(net, run);
    g_autofree uint32_t *needed = g_new0(uint32_t, net->place_count + 1);
    uint32_t first_kept = run->len;
    for (uint32_t i = run->len; i-- > 0;) {
        const Transition step = run_step(run, i);
        FOR_ARCS (arc, net_outputs(net, step))
            marking[arc->node] -= arc->weight;
        FOR_ARCS (arc, net_inputs(net, step))
            marking[arc->node] += arc->weight;
        if (i + 1 < run->len && !is_needed(net, marking, needed, step))
            continue;
        FOR_ARCS (arc, net_outputs(net, step))
            needed[arc->node] -= MIN(needed[arc->node], arc->weight);
        FOR_ARCS (arc, net_inputs(net, step))
            needed[arc->node] += arc->weight;
        g_array_index(run, Transition, --first_kept) = step;
    }
    g_array_remove_range(run, 0, first_kept);
}

/* Breadth first, until the work reaches `deadline`. With a yes, the run enables the goal. */
static Answer seek_goal(const Net *net, Transition goal, GraphKind kind, uint64_t deadline,
                        Run **run, Budget *budget)
{
    g_autoptr(Graph) graph = graph_new(net, kind, budget);
    Stubborn *stubborn = stubborn_new(graph, SEARCH_STUBBORN);
    while (graph_next(graph)) {
        const bool pumped = graph->pump.kind != FLAW_NONE;
        if (graph->lacking[goal] == 0) {
            if (kind != GRAPH_COVERING || !pumped)
                *run = graph_run_to(graph, graph->current);
            return ANSWER_YES;
        }
        if (budget->work > deadline)
            return ANSWER_UNKNOWN;
        const bool endless = pumped && kind != GRAPH_COVERING;
        stubborn_expand_toward(stubborn, (Transitions){&goal, 1},
                               endless ? AIM_FAIRLY : AIM_CLOSELY);
    }
    return graph->stopped ? ANSWER_UNKNOWN : ANSWER_NO;
}

/* The search gives the shortest runs, so it has a brief turn before the walks. */
Answer search_witness(const Net *net, Transition transition, Run **run, Budget *budget)
{
    enum { BRIEF_WORK = 1 << 18 };
    *run = NULL;
    Answer answer =
        seek_goal(net, transition, GRAPH_COVERING, budget->work + BRIEF_WORK, run, budget);
    if (*run == NULL && answer != ANSWER_NO)
        *run = walk_to(net, transition, budget);
    if (*run == NULL && answer == ANSWER_UNKNOWN)
        answer = seek_goal(net, transition, GRAPH_COVERING, UINT64_MAX, run, budget);
    if (*run == NULL && answer == ANSWER_YES)
        answer = seek_goal(net, transition, GRAPH_WITH_EDGES, UINT64_MAX, run, budget);
    if (*run == NULL)
        return answer;
    g_array_append_val(*run, transition);
    slice(net, *run);
    return ANSWER_YES;
}
