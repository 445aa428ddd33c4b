#include "analyze/structure/checker.h"

#include "analyze/structure/rank.h"
#include "petri/workflow.h"
#include "reduce/reduce.h"

/* In a net of more transitions, random runs look for a deadlock before the search does. In a
 * smaller one the search is as fast, and its run is shorter. */
enum { FEW_TRANSITIONS = 24 };

static bool leads_to_the_end(const Net *net, Transition transition, uint64_t final_tokens)
{
    const Arcs inputs = net_inputs(net, transition);
    if (arcs_count(inputs) != 1 || inputs.begin->weight != 1)
        return false;
    const PlaceInfo *source = &net->places[inputs.begin->node];
    uint64_t given = 0;
    FOR_ARCS (arc, net_outputs(net, transition)) {
        if (arc->weight > net->places[arc->node].final_tokens)
            return false;
        given += arc->weight;
    }
    return source->tokens == 1 && source->final_tokens == 0 && given > 0 &&
           (given == final_tokens || net->final_rule == FINAL_SINKS);
}

bool is_fully_reduced(const Net *net)
{
    uint64_t tokens = 0, final_tokens = 0;
    for (Place p = 0; p < net->place_count; p++) {
        tokens += net->places[p].tokens;
        final_tokens += net->places[p].final_tokens;
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!leads_to_the_end(net, t, final_tokens))
            return false;
    }
    return tokens == 1 && net->transition_count > 0;
}

static Completion walk_into_deadlock(Checker *checker, const Net *net)
{
    Completion result = {};
    g_autofree Answer *firable = g_new0(Answer, net->transition_count + 1);
    search_walks(net, nullptr, firable, &result.flaw, checker->budget);
    if (result.flaw.kind == FLAW_NONE)
        return result;
    checker->used |= METHOD_RANDOM_RUNS;
    result.completes = ANSWER_NO;
    g_autofree uint32_t *end = run_replay(net, result.flaw.run);
    if (marking_is_improper(net, end)) {
        result.proper = ANSWER_NO;
        result.flaw.kind = FLAW_IMPROPER;
    }
    return result;
}

static Completion explore(Checker *checker, const Net *net)
{
    if (checker->forced == METHOD_RANDOM_RUNS ||
        (checker->forced == 0 && net->transition_count > FEW_TRANSITIONS)) {
        const Completion result = walk_into_deadlock(checker, net);
        if (is_decided(&result))
            return result;
    }
    if (!checker_allows(checker, METHOD_SEARCH))
        return (Completion){};
    checker->used |= METHOD_SEARCH;
    return search_completion(net, SEARCH_STUBBORN, checker->budget);
}

static void lift_flaw(const Net *net, const Reduction *reduction, Flaw *flaw)
{
    if (flaw->kind == FLAW_NONE)
        return;
    g_autoptr(Run) small_run = flaw->run;
    flaw->run = reduction_lift(reduction, small_run, &flaw->pump);
    if (flaw->kind != FLAW_DEADLOCK)
        return;
    reduction_catch_up(reduction, flaw->run);
    g_autofree uint32_t *end = run_replay(net, flaw->run);
    if (!marking_is_dead(net, end))
        flaw->kind = FLAW_LIVELOCK;
}

Completion check_reduced(Checker *checker, const Net *net, CheckStep *then, bool *any_tokens)
{
    checker->used |= METHOD_REDUCTION;
    for (ReduceGoal goal = GOAL_COMPLETION;; goal = GOAL_SOUNDNESS) {
        g_autoptr(Reduction) reduction = reduction_new(net, goal, checker->budget);
        const Net *small = reduction_net(reduction);
        if (any_tokens != nullptr)
            *any_tokens = net_is_free_choice(small) && net_is_workflow(small);
        Completion result = is_fully_reduced(small) ? COMPLETES_PROPERLY : then(checker, small);
        if (result.flaw.kind != FLAW_UNBOUNDED || !reduction_fuses_places(reduction)) {
            lift_flaw(net, reduction, &result.flaw);
            return result;
        }
        /* In the large net, those steps might shift a token between fused places, and not repeat.
         */
        completion_clear(&result);
    }
}

Completion find_promised_flaw(const Checker *checker, const Net *net)
{
    Checker unforced = {.budget = checker->budget};
    const Completion result = check_reduced(&unforced, net, explore, nullptr);
    return result.flaw.kind == FLAW_NONE ? (Completion){} : result;
}

Completion check_directly(Checker *checker, const Net *net)
{
    const Answer sound = checker_allows(checker, METHOD_RANK_THEOREM)
                             ? rank_theorem(net, checker->budget)
                             : ANSWER_UNKNOWN;
    if (sound != ANSWER_UNKNOWN)
        checker->used |= METHOD_RANK_THEOREM;
    if (sound == ANSWER_YES)
        return COMPLETES_PROPERLY;
    if (sound == ANSWER_NO && checker->forced != 0)
        return find_promised_flaw(checker, net);
    return explore(checker, net);
}
