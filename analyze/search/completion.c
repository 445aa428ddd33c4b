/* The two questions about how runs end: completion and relaxed soundness. */
#include "analyze/search/stubborn.h"
#include "analyze/search/symbolic/symbolic.h"

/* What a search may still spend once the verdict is known, or once it may never end. */
enum { FURTHER_WORK = 20'000'000, FURTHER_FACTOR = 4 };

enum { FIRST_TURN = 1 << 20, TURN_GROWTH = 4 };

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

static void note_flaw(Completion *result, FlawKind kind, const Space *space, State state)
{
    if (result->flaw.kind == FLAW_NONE)
        result->flaw = (Flaw){kind, space_run_to(space, state), 0};
}

/* Where nothing is dead and no final marking follows, any path runs into a cycle. */
static State first_on_cycle(const Space *space, State doomed)
{
    g_autofree bool *seen = g_new0(bool, space->store.count);
    while (!seen[doomed]) {
        seen[doomed] = true;
        doomed = g_array_index(space->edges, Edge, space_edges_of(space, doomed).begin).target;
    }
    return doomed;
}

static void seek_livelock(const Space *space, const GArray *finals, Completion *result)
{
    g_autofree bool *completes = space_reaching(space, finals);
    State doomed = 0;
    while (doomed < space->store.count && completes[doomed])
        doomed++;
    result->completes = answer_of(doomed == space->store.count);
    if (result->completes == ANSWER_NO)
        note_flaw(result, FLAW_LIVELOCK, space, first_on_cycle(space, doomed));
}

/* Goes on until the budget's work reaches the deadline. False if there is more to explore. */
static bool seek_dead_end(Space *space, Stubborn *stubborn, GArray *finals, uint64_t deadline,
                          Completion *result)
{
    const bool flaws_last = net_ends_for_good(space->net);
    while (space->pump.kind == FLAW_NONE && space_next(space)) {
        const bool improper = space_at_improper(space);
        if (improper) {
            result->proper = ANSWER_NO;
            note_flaw(result, FLAW_IMPROPER, space, space->current);
        }
        if (space_at_final(space)) {
            g_array_append_val(finals, space->current);
        } else if (space->enabled.count == 0 || (improper && flaws_last)) {
            result->completes = ANSWER_NO;
            note_flaw(result, FLAW_DEADLOCK, space, space->current);
            return true;
        }
        stubborn_expand(stubborn);
        if (space->budget->work >= deadline && space->pump.kind == FLAW_NONE)
            return false;
    }
    return !space->stopped || space->pump.kind != FLAW_NONE;
}

static void judge_graph(Space *space, SearchMode mode, const GArray *finals, Completion *result)
{
    if (space->pump.kind != FLAW_NONE) {
        result->completes = net_ends_for_good(space->net) ? ANSWER_NO : ANSWER_UNKNOWN;
        flaw_clear(&result->flaw);
        result->flaw = space->pump;
        space->pump.run = nullptr;
        return;
    }
    seek_livelock(space, finals, result);
    const bool seen_all = mode == SEARCH_FULL || result->completes == ANSWER_YES;
    if (seen_all && result->proper == ANSWER_UNKNOWN)
        result->proper = ANSWER_YES;
}

/* Stubborn sets and decision diagrams take ever longer turns. The search goes first: it is the
 * faster on small nets, and its runs are the shortest. */
static void decide_completes(const Net *net, SearchMode mode, Completion *result, Budget *budget)
{
    g_autoptr(Space) space = space_new(net, SPACE_WITH_EDGES, budget);
    Stubborn *stubborn = stubborn_new(space, mode);
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(State));
    Answer diagrams = mode == SEARCH_STUBBORN ? ANSWER_UNKNOWN : ANSWER_NO;
    for (uint64_t turn = FIRST_TURN;; turn *= TURN_GROWTH) {
        if (seek_dead_end(space, stubborn, finals, budget->work + turn, result))
            break;
        budget->set_aside = store_bytes(&space->store);
        if (diagrams == ANSWER_UNKNOWN && budget_spend(budget, 0))
            diagrams = symbolic_completion(net, result, turn, budget);
        budget->set_aside = 0;
        if (diagrams == ANSWER_YES ||
            (space->stopped && (diagrams == ANSWER_NO || !budget_spend(budget, 0))))
            return;
    }
    if (result->completes == ANSWER_UNKNOWN)
        judge_graph(space, mode, finals, result);
}

/* In a net that ends for good, the step that makes a marking improper raises a final place. */
static GArray *raisers_of_final_places(const Space *space)
{
    GArray *raisers = g_array_new(FALSE, FALSE, sizeof(Transition));
    for (Place p = 0; p < space->net->place_count; p++) {
        if (space->net->places[p].final_tokens == 0)
            continue;
        FOR_ARCS (arc, adjacent(&space->effects.raisers, p))
            g_array_append_val(raisers, arc->node);
    }
    return raisers;
}

/* To be improper is to cover one of a few markings, so this is decidable on unbounded nets too. */
static Answer decide_proper(const Net *net, SearchMode mode, uint64_t deadline, Budget *budget)
{
    g_autoptr(Space) space = space_new(net, SPACE_COVERING, budget);
    Stubborn *stubborn = stubborn_new(space, mode);
    g_autoptr(GArray) goals = raisers_of_final_places(space);
    while (space_next(space)) {
        if (space_at_improper(space))
            return ANSWER_NO;
        if (budget->work > deadline)
            return ANSWER_UNKNOWN;
        stubborn_expand_toward(stubborn, (Transitions){(Transition *)goals->data, goals->len},
                               AIM_LOOSELY);
    }
    return space->stopped ? ANSWER_UNKNOWN : ANSWER_YES;
}

Completion search_completion(const Net *net, SearchMode mode, Budget *budget)
{
    const uint64_t began = budget->work;
    mode = valid_mode(net, mode);
    Completion result = {};
    decide_completes(net, mode, &result, budget);
    if (result.proper == ANSWER_UNKNOWN && result.flaw.kind != FLAW_NONE)
        result.proper = decide_proper(net, mode, further_deadline(budget, began), budget);
    return result;
}

/* Notes the transitions on paths to final states. True if those are all. */
static bool note_completing(const Space *space, const GArray *finals, Answer *answers)
{
    g_autofree bool *completes = space_reaching(space, finals);
    for (uint32_t e = 0; e < space->edges->len; e++) {
        const Edge *edge = &g_array_index(space->edges, Edge, e);
        if (completes[edge->target])
            answers[edge->via] = ANSWER_YES;
    }
    for (Transition t = 0; t < space->net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN)
            return false;
    }
    return true;
}

/* True if no run to a final marking has been missed. */
static bool explore_completing(const Net *net, SearchMode mode, Answer *answers, Budget *budget)
{
    const uint64_t began = budget->work;
    g_autoptr(Space) space = space_new(net, SPACE_WITH_EDGES, budget);
    Stubborn *stubborn = stubborn_new(space, valid_mode(net, mode));
    g_autoptr(GArray) finals = g_array_new(FALSE, FALSE, sizeof(State));
    const bool flaws_last = net_ends_for_good(net);
    uint64_t deadline = UINT64_MAX;
    while (space_next(space)) {
        if (space_at_final(space))
            g_array_append_val(finals, space->current);
        if (!(flaws_last && space_at_improper(space)))
            stubborn_expand(stubborn);
        if (space->pump.kind != FLAW_NONE && deadline == UINT64_MAX)
            deadline = further_deadline(budget, began);
        if (budget->work > deadline) {
            budget->reached = LIMIT_WORK;
            space->stopped = true;
        }
        const bool is_round = (space->current & (space->current - 1)) == 0;
        if (is_round && finals->len > 0 && note_completing(space, finals, answers))
            return true;
    }
    return note_completing(space, finals, answers) || !space->stopped;
}

void search_relaxed(const Net *net, Answer *answers, SearchMode mode, Budget *budget)
{
    for (Transition t = 0; t < net->transition_count; t++)
        answers[t] = ANSWER_UNKNOWN;
    search_unmarkable(net, answers);
    if (explore_completing(net, mode, answers, budget))
        answers_deny_unknown(answers, net->transition_count);
}
