/* The ten behavioural anti-patterns of UP-ColBPIP, read in BPEL: exit is their Termination, flow
 * their And, a flow with conditional links their Or, if and pick their Xor, a parallel forEach
 * their Multiple Instances, and a scope whose handler exits their Cancel. */
#include "frontend/rules/checker.h"

#include <string.h>

/* What lies around an activity; each is the nearest, or nullptr. */
typedef struct {
    const Activity *branch;    /* the child of a parallel construct */
    const Activity *handler;   /* of a fault, event, termination or compensation */
    const Activity *following; /* what runs next if it completes: a successor, or a loop */
    bool conditional;          /* for a flow: a link of it has a transition condition */
} Surroundings;

enum { BATCH = 64 };

typedef struct {
    Checker *checker;
    Surroundings *around;
    const Activity *exits[BATCH]; /* those in parallel constructs that wait to be judged */
    uint32_t exit_count;
    uint64_t *precedes; /* for each node: the exits of the batch that come after it */
} Pass;

static bool runs_in_parallel(const Activity *activity)
{
    return (activity->kind == ACTIVITY_FLOW && activity->first_child->next != nullptr) ||
           (activity->kind == ACTIVITY_FOR_EACH && activity->counter->parallel);
}

static Surroundings surround(const Surroundings *outer, const Activity *activity)
{
    const Activity *parent = activity->parent;
    Surroundings around = {outer->branch, outer->handler, outer->following, false};
    if (runs_in_parallel(parent))
        around.branch = activity;
    if (activity_is_handler(activity) || activity_is_event_handler(activity)) {
        around.handler = activity;
        around.following = nullptr;
    }
    if (parent->kind == ACTIVITY_SEQUENCE && activity->next != nullptr)
        around.following = activity->next;
    else if (activity_is_loop(parent))
        around.following = parent;
    FOR_EACH (link, activity->links)
        around.conditional |= link->condition != nullptr;
    return around;
}

/* An exit that a link or a skip condition can bypass does not count as sure. */
static bool is_sure_exit(const Activity *activity)
{
    return activity->kind == ACTIVITY_EXIT && activity->targets.count == 0 &&
           activity->skip_condition == nullptr;
}

/* The exit that is this body or stands directly in its sequence; or nullptr. */
static const Activity *direct_exit(const Activity *body)
{
    if (body->kind != ACTIVITY_SEQUENCE || body->targets.count > 0)
        return is_sure_exit(body) ? body : nullptr;
    FOR_CHILDREN (child, body)
        if (is_sure_exit(child))
            return child;
    return nullptr;
}

static void check_choice(Checker *c, const Activity *choice, const Activity *following)
{
    FOR_CHILDREN (branch, choice)
        if (direct_exit(branch->body) == nullptr ||
            (branch->next == nullptr && branch->condition != nullptr))
            return;
    if (activity_contains(following, choice))
        REPORT(c, RULE_AP8, choice, "each branch exits, so the %s at line %u cannot repeat it",
               following->tag, following->line);
    else
        REPORT(c, RULE_AP8, choice, "each branch exits, so %s at line %u is not reached from here",
               describe(c, following), following->line);
}

static void check_loop(Checker *c, const Activity *loop)
{
    const Activity *exit = direct_exit(loop->body);
    if (exit != nullptr)
        REPORT(c, loop->kind == ACTIVITY_WHILE ? RULE_AP2 : RULE_AP3, exit,
               "this %s ends the %s at line %u in its first round", exit->tag, loop->tag,
               loop->line);
}

/* Another branch of the flow that need not have ended when the exit of this bit runs; or nullptr.
 */
static const Activity *branch_cut_off(const Pass *pass, const Activity *own, uint64_t bit)
{
    FOR_CHILDREN (branch, own->parent)
        if (branch != own && (pass->precedes[flow_end(branch)] & bit) == 0)
            return branch;
    return nullptr;
}

static void check_parallel_exit(const Pass *pass, const Activity *exit, uint64_t bit)
{
    Checker *c = pass->checker;
    const Activity *own = pass->around[exit->index].branch;
    const Activity *cut = nullptr;
    while (own != nullptr && own->parent->kind == ACTIVITY_FLOW &&
           (cut = branch_cut_off(pass, own, bit)) == nullptr)
        own = pass->around[own->parent->index].branch;
    if (own == nullptr)
        return;

    const Activity *handler = pass->around[exit->index].handler;
    bool cancels = handler != nullptr && activity_contains(own, handler);
    const char *cause = cancels ? arena_printf(c->arena, "by this %s, the %s at line %u", exit->tag,
                                               handler->tag, handler->line)
                                : arena_printf(c->arena, "this %s", exit->tag);
    if (cut == nullptr)
        REPORT(c, cancels ? RULE_AP10 : RULE_AP9, exit,
               "%s cuts off the other instances of the %s at line %u", cause, own->parent->tag,
               own->parent->line);
    else if (pass->around[own->parent->index].conditional)
        REPORT(c, cancels ? RULE_AP7 : RULE_AP5, exit, "%s can cut off the branch at line %u",
               cause, cut->line);
    else
        REPORT(c, cancels ? RULE_AP6 : RULE_AP4, exit, "%s cuts off the branch at line %u", cause,
               cut->line);
}

/* Only links can put one branch before another. One sweep follows them for a word of exits. */
static void judge_batch(Pass *pass)
{
    const FlowGraph *graph = &pass->checker->graph;
    if (pass->exit_count > 0 && pass->checker->process->links.count > 0) {
        memset(pass->precedes, 0, graph->node_count * sizeof *pass->precedes);
        for (uint32_t i = 0; i < pass->exit_count; i++)
            pass->precedes[flow_start(pass->exits[i])] = UINT64_C(1) << i;
        for (uint32_t i = graph->node_count; i-- > 0;) {
            uint32_t node = graph->order[i];
            for (uint32_t e = graph->first_edge[node]; e < graph->first_edge[node + 1]; e++)
                pass->precedes[node] |= pass->precedes[graph->edges[e].to];
        }
    }
    for (uint32_t i = 0; i < pass->exit_count; i++)
        check_parallel_exit(pass, pass->exits[i], UINT64_C(1) << i);
    pass->exit_count = 0;
}

static void check_exit(Pass *pass, const Activity *exit)
{
    Checker *c = pass->checker;
    g_assert(exit->parent != nullptr);
    if (is_sure_exit(exit) && exit->parent->kind == ACTIVITY_SEQUENCE && exit->next != nullptr)
        REPORT(c, RULE_AP1, exit, "this %s ends the process before %s at line %u", exit->tag,
               describe(c, exit->next), exit->next->line);
    if (pass->around[exit->index].branch != nullptr)
        pass->exits[pass->exit_count++] = exit;
    if (pass->exit_count == BATCH)
        judge_batch(pass);
}

void check_anti_patterns(Checker *c)
{
    Pass pass = {.checker = c,
                 .around = ARENA_NEW(c->arena, Surroundings, c->process->activity_count),
                 .precedes = ARENA_NEW(c->arena, uint64_t, c->graph.node_count)};
    FOR_ACTIVITIES (activity, c->process) {
        Surroundings *around = &pass.around[activity->index];
        if (activity->parent != nullptr)
            *around = surround(&pass.around[activity->parent->index], activity);
        if (activity->kind == ACTIVITY_EXIT)
            check_exit(&pass, activity);
        else if (activity->kind == ACTIVITY_WHILE || activity->kind == ACTIVITY_REPEAT_UNTIL)
            check_loop(c, activity);
        else if ((activity->kind == ACTIVITY_IF || activity->kind == ACTIVITY_PICK) &&
                 around->following != nullptr)
            check_choice(c, activity, around->following);
    }
    judge_batch(&pass);
}
