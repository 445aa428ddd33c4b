/* Which transitions can fire, and by which runs. */
#include "analyze/search/census.h"
#include "analyze/search/stubborn.h"
#include "analyze/search/symbolic/symbolic.h"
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

/* The wanted transitions that are not decided yet. */
typedef struct {
    Transition *items;
    uint32_t count;
    Answer *answers;
} Goals;

/* True if none is left. */
static bool drop_decided(Goals *goals, Budget *budget)
{
    budget_spend(budget, goals->count / 2);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < goals->count; i++) {
        if (goals->answers[goals->items[i]] == ANSWER_UNKNOWN)
            goals->items[kept++] = goals->items[i];
    }
    goals->count = kept;
    return kept == 0;
}

static void refute(Goals *goals)
{
    for (uint32_t i = 0; i < goals->count; i++) {
        if (goals->answers[goals->items[i]] == ANSWER_UNKNOWN)
            goals->answers[goals->items[i]] = ANSWER_NO;
    }
    goals->count = 0;
}

static bool note_enabled(const Space *space, Answer *answers)
{
    bool news = false;
    for (uint32_t i = 0; i < space->enabled.count; i++) {
        news |= answers[space->enabled.items[i]] == ANSWER_UNKNOWN;
        answers[space->enabled.items[i]] = ANSWER_YES;
    }
    return news;
}

/* Goes on with the search until the budget's work reaches the deadline. */
static void pursue(Space *space, Stubborn *stubborn, Goals *goals, uint64_t deadline)
{
    while (space->budget->work < deadline) {
        if (!space_next(space)) {
            if (!space->stopped)
                refute(goals);
            return;
        }
        if (note_enabled(space, goals->answers) && drop_decided(goals, space->budget))
            return;
        stubborn_expand_toward(stubborn, (Transitions){goals->items, goals->count}, AIM_CLOSELY);
    }
}

typedef Answer Survey(const Net *net, Answer *answers, uint64_t work, Budget *budget);

/* Gives a turn to a method that looks at all markings, unless it has said that it cannot finish. */
static Answer survey_for(Survey *survey, Answer so_far, const Net *net, Goals *goals, uint64_t work,
                         Budget *budget)
{
    if (drop_decided(goals, budget) || so_far != ANSWER_UNKNOWN || !budget_spend(budget, 0))
        return so_far;
    const Answer finished = survey(net, goals->answers, work, budget);
    if (finished == ANSWER_YES)
        refute(goals);
    return finished;
}

void search_diagrams(const Net *net, Answer *answers, uint64_t work)
{
    if (symbolic_firable(net, answers, work, &(Budget){}) == ANSWER_YES)
        answers_deny_unknown(answers, net->transition_count);
}

/* Stubborn sets win on loosely coupled nets, decision diagrams or the census where flags couple
 * everything, and random runs where a goal lies deep. No one can tell beforehand, so they take ever
 * longer turns. */
static void take_turns(const Net *net, Walker *walker, Goals *goals, Budget *budget)
{
    enum {
        FIRST_TURN = 1 << 16,
        GROWTH = 4,
        WALKS_SHARE = 4,
        DIAGRAM_FACTOR = 3,
        CENSUS_FACTOR = 2
    };
    g_autoptr(Space) space = space_new(net, SPACE_COVERING, budget);
    Stubborn *stubborn = stubborn_new(space, SEARCH_STUBBORN);
    Answer diagrams = ANSWER_UNKNOWN, census = ANSWER_UNKNOWN;
    for (uint64_t turn = FIRST_TURN; budget_spend(budget, 0); turn *= GROWTH) {
        if (space != nullptr)
            pursue(space, stubborn, goals, budget->work + turn);
        if (space != nullptr && space->stopped)
            g_clear_pointer(&space, space_free);
        if (goals->count > 0)
            walker_wander(walker, turn / WALKS_SHARE);
        budget->set_aside = space == nullptr ? 0 : store_bytes(&space->store);
        diagrams =
            survey_for(symbolic_firable, diagrams, net, goals, DIAGRAM_FACTOR * turn, budget);
        census = survey_for(census_firable, census, net, goals, CENSUS_FACTOR * turn, budget);
        budget->set_aside = 0;
        if (drop_decided(goals, budget) ||
            (space == nullptr && diagrams == ANSWER_NO && census == ANSWER_NO))
            return;
    }
}

bool search_firable(const Net *net, const bool *wanted, Answer *answers, SearchMode mode,
                    Budget *budget)
{
    g_autofree Transition *items = g_new(Transition, net->transition_count + 1);
    Goals goals = {items, 0, answers};
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_UNKNOWN && (wanted == nullptr || wanted[t]))
            items[goals.count++] = t;
    }
    if (goals.count == 0)
        return true;
    if (mode == SEARCH_FULL) {
        g_autoptr(Space) space = space_new(net, SPACE_COVERING, budget);
        pursue(space, stubborn_new(space, mode), &goals, UINT64_MAX);
        return goals.count == 0;
    }
    search_unmarkable(net, answers);
    g_autoptr(Walker) walker = walker_new(net, wanted, answers, nullptr, budget);
    walker_survey(walker);
    if (!drop_decided(&goals, budget) && budget_spend(budget, 0))
        search_exclusive(net, wanted, answers, budget);
    if (!drop_decided(&goals, budget) && budget_spend(budget, 0))
        take_turns(net, walker, &goals, budget);
    return goals.count == 0;
}

/* Breadth first, until the work reaches `deadline`. With a yes, the run enables the goal. */
static Answer seek_goal(const Net *net, Transition goal, SpaceKind kind, uint64_t deadline,
                        Run **run, Budget *budget)
{
    g_autoptr(Space) space = space_new(net, kind, budget);
    Stubborn *stubborn = stubborn_new(space, SEARCH_STUBBORN);
    while (space_next(space)) {
        const bool pumped = space->pump.kind != FLAW_NONE;
        if (space->lacking[goal] == 0) {
            if (kind != SPACE_COVERING || !pumped)
                *run = space_run_to(space, space->current);
            return ANSWER_YES;
        }
        if (budget->work > deadline)
            return ANSWER_UNKNOWN;
        const bool endless = pumped && kind != SPACE_COVERING;
        stubborn_expand_toward(stubborn, (Transitions){&goal, 1},
                               endless ? AIM_FAIRLY : AIM_CLOSELY);
    }
    return space->stopped ? ANSWER_UNKNOWN : ANSWER_NO;
}

/* The search gives the shortest runs, so it has a brief turn before the walks. */
Answer search_witness(const Net *net, Transition transition, Run **run, Budget *budget)
{
    enum { BRIEF_WORK = 1 << 18 };
    *run = nullptr;
    Answer answer =
        seek_goal(net, transition, SPACE_COVERING, budget->work + BRIEF_WORK, run, budget);
    if (*run == nullptr && answer != ANSWER_NO)
        *run = walk_to(net, transition, budget);
    if (*run == nullptr && answer == ANSWER_UNKNOWN)
        answer = seek_goal(net, transition, SPACE_COVERING, UINT64_MAX, run, budget);
    if (*run == nullptr && answer == ANSWER_YES)
        answer = seek_goal(net, transition, SPACE_WITH_EDGES, UINT64_MAX, run, budget);
    if (*run == nullptr)
        return answer;
    g_array_append_val(*run, transition);
    run_slice(net, *run);
    return ANSWER_YES;
}
