#include "reduce/reduce.h"

#include "petri/builder.h"
#include "petri/workflow.h"
#include "reduce/cover.h"

/* Effort for each arc of the net. */
enum { FUSION_EFFORT = 64, SEARCH_EFFORT = 64 };

/* A change to a transition of at most this many arcs can open a rule at any of its places. */
enum { NEARBY = 6 };

enum { NODE_WORK = 16 };

struct Reduction {
    Net *net;
    Recipe *recipe_of; /* for each transition of the small net */
    History history;
};

static bool communicates(const Net *net, const TransitionInfo *info)
{
    static const char *const kinds[] = {"receive",   "reply",   "invoke",
                                        "onMessage", "onEvent", nullptr};
    return info->origin != NO_NODE && g_strv_contains(kinds, net_origin(net, info->origin)->kind);
}

static bool is_kept(const Net *net, Transition transition, ReduceGoal goal)
{
    const TransitionInfo *info = &net->transitions[transition];
    return info->label != nullptr &&
           (goal == GOAL_VISIBLE || (goal == GOAL_COMMUNICATION && communicates(net, info)));
}

static void examine_transition(Reducer *reducer, Node transition)
{
    Draft *draft = &reducer->draft;
    if (try_remove_idle_transition(reducer, transition) || try_remove_twin(reducer, transition))
        return;
    for (Side side = IN; side <= OUT; side++) {
        if (draft->nodes[transition].degree[side] > 1 && draft_degree(draft, transition) > NEARBY)
            continue;
        FOR_DRAFT_ARCS (arc, draft, transition, side)
            draft_enqueue(draft, draft_across(draft, arc, side), 0);
    }
}

static void examine_place(Reducer *reducer, Node place, uint32_t level)
{
    if (level < LEVEL_COMPARE) {
        if (!try_remove_dead(reducer, place) && !try_agglomerate(reducer, place, level) &&
            !try_remove_spare_end(reducer, place) && !try_remove_twin(reducer, place))
            draft_enqueue(&reducer->draft, place, LEVEL_COMPARE);
    } else if (level == LEVEL_COMPARE) {
        if (!try_fuse_equivalent(reducer, place))
            draft_enqueue(&reducer->draft, place, LEVEL_SEARCH);
    } else if (!reducer->keep_paths && reducer->search_effort > 0) {
        if (!try_remove_implicit(reducer, place) && !try_fuse_bypasses(reducer, place))
            try_drop_tests(reducer, place);
    }
}

static void copy_transition(NetBuilder *builder, const Draft *draft, Node node,
                            const Place *renamed)
{
    TransitionInfo info = draft->net->transitions[draft->nodes[node].identity];
    if (!draft->nodes[node].kept)
        info.label = nullptr;
    const Transition copy = builder_add_transition(builder, info);
    FOR_DRAFT_ARCS (arc, draft, node, IN)
        builder_add_input(builder, copy, renamed[draft_across(draft, arc, IN)],
                          draft->arcs[arc].weight);
    FOR_DRAFT_ARCS (arc, draft, node, OUT)
        builder_add_output(builder, copy, renamed[draft_across(draft, arc, OUT)],
                           draft->arcs[arc].weight);
}

static void freeze(Reduction *reduction, const Draft *draft)
{
    const Net *net = draft->net;
    NetBuilder *builder = builder_derive(net);
    g_autofree Place *renamed = g_new(Place, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        if (draft->nodes[p].removed)
            continue;
        PlaceInfo info = net->places[p];
        info.claim = CLAIM_NONE;
        renamed[p] = builder_add_place(builder, info);
    }
    reduction->recipe_of = g_new(Recipe, net->transition_count);
    for (Node node = net->place_count; node < net_node_count(net); node++) {
        if (draft->nodes[node].removed)
            continue;
        reduction->recipe_of[builder_transition_count(builder)] = draft->nodes[node].recipe;
        copy_transition(builder, draft, node, renamed);
    }
    reduction->net = builder_finish(builder);
}

static void work_off(Reducer *reducer, const Budget *clock)
{
    Budget time = clock != nullptr ? *clock : (Budget){};
    time.limits.work = time.next_look = 0;
    Draft *draft = &reducer->draft;
    uint32_t level = 0;
    for (Node node; (node = draft_dequeue(draft, &level)) != NO_NODE;) {
        const int64_t effort = reducer->fusion_effort + reducer->search_effort;
        if (draft_is_place(draft, node))
            examine_place(reducer, node, level);
        else
            examine_transition(reducer, node);
        const int64_t spent = effort - reducer->fusion_effort - reducer->search_effort;
        if (!budget_spend(&time, NODE_WORK + (uint64_t)spent))
            return;
    }
}

static Reduction *apply_rules(const Net *net, ReduceGoal goal, bool keep_paths, const Budget *clock)
{
    Reduction *reduction = g_new0(Reduction, 1);
    reduction->history = (History){
        .recipes = {.net = net},
        .postponed = g_array_new(FALSE, FALSE, sizeof(Postponed)),
        .arena = arena_new(),
    };
    Reducer reducer = {
        .history = &reduction->history,
        .goal = goal,
        .keep_paths = keep_paths,
        .twins = twins_new(net_node_count(net)),
        .cover = cover_new(net_node_count(net)),
    };
    Draft *draft = &reducer.draft;
    draft_init(draft, net);
    reducer.arc_limit = 2 * draft->arc_count;
    reducer.fusion_effort = FUSION_EFFORT * (int64_t)draft->arc_count;
    reducer.search_effort = SEARCH_EFFORT * (int64_t)draft->arc_count;
    for (Transition t = 0; t < net->transition_count; t++)
        draft->nodes[net->place_count + t].kept = is_kept(net, t, goal);

    work_off(&reducer, clock);
    freeze(reduction, draft);
    twins_free(reducer.twins);
    cover_free(reducer.cover);
    draft_clear(draft);
    return reduction;
}

static bool has_lost_shape(const Net *net, const Net *small)
{
    return (!net_is_workflow(small) || (!net_ends_in_sinks(small) && net_ends_in_sinks(net))) &&
           net_is_workflow(net);
}

Reduction *reduction_new(const Net *net, ReduceGoal goal, const Budget *clock)
{
    Reduction *reduction = apply_rules(net, goal, false, clock);
    /* In an unsound net, a node's only path to the sink can lead over an arc that has no effect. */
    if (goal != GOAL_COMPLETION && has_lost_shape(net, reduction->net)) {
        reduction_free(reduction);
        return apply_rules(net, goal, true, clock);
    }
    return reduction;
}

void reduction_free(Reduction *reduction)
{
    net_free(reduction->net);
    g_free(reduction->recipe_of);
    g_free(reduction->history.recipes.pairs);
    g_free(reduction->history.recipes.next_member);
    g_array_unref(reduction->history.postponed);
    arena_free(reduction->history.arena);
    g_free(reduction);
}

const Net *reduction_net(const Reduction *reduction)
{
    return reduction->net;
}

bool reduction_fuses_places(const Reduction *reduction)
{
    return reduction->history.recipes.next_member != nullptr;
}

Net *net_reduce(const Net *net, ReduceGoal goal, const Budget *clock)
{
    g_autoptr(Reduction) reduction = reduction_new(net, goal, clock);
    return g_steal_pointer(&reduction->net);
}

Run *reduction_lift(const Reduction *reduction, const Run *run, uint32_t *position)
{
    const Recipes *recipes = &reduction->history.recipes;
    g_autofree uint32_t *marking = marking_initial(recipes->net);
    Run *lifted = run_new();
    uint32_t moved = 0;
    for (uint32_t i = 0; i < run->len; i++) {
        recipe_follow(recipes, reduction->recipe_of[run_step(run, i)], marking, lifted);
        if (position != nullptr && i < *position)
            moved = lifted->len;
    }
    if (position != nullptr)
        *position = moved;
    return lifted;
}

static bool is_due(const History *history, const Postponed *step, const uint32_t *marking)
{
    for (uint32_t i = 0; i < step->input_count; i++) {
        if (!place_set_is_marked(&history->recipes, step->inputs[i], marking))
            return false;
    }
    return true;
}

/* Undoes the postponements from the last to the first, so that each is judged in the net in which
 * it was made. */
void reduction_catch_up(const Reduction *reduction, Run *lifted)
{
    const History *history = &reduction->history;
    g_autofree uint32_t *marking = run_replay(history->recipes.net, lifted);
    for (uint32_t i = history->postponed->len; i-- > 0;) {
        const Postponed *step = &g_array_index(history->postponed, Postponed, i);
        while (is_due(history, step, marking))
            recipe_follow(&history->recipes, step->recipe, marking, lifted);
    }
}
