/* The process tree to steps. Whatever can overlap with itself is copied, calls are expanded, and
 * what BPEL and its extensions imply is spelled out with the ordinary kinds of step. */
#include "frontend/context/links.h"
#include "frontend/context/passes.h"
#include "frontend/context/rounds.h"
#include "frontend/vocabulary.h"

enum {
    MOST_ADDED_STEPS = 500'000,
    STEPS_PER_ACTIVITY = 10, /* more than one copy of an activity ever takes */
    MOST_DEPTH = 2000,
    MOST_NESTED_COPIES = 16, /* beyond this, inner instances do not overlap */
};

typedef enum { JUMP_BREAK = 1, JUMP_CONTINUE = 2, JUMP_REPLAY = 4 } Jump;

typedef struct {
    Plan *plan;
    Findings *findings;
    LinkTable *links;
    uint8_t *jumps;   /* for each activity, the kinds of jump that aim at it */
    Steps last_child; /* for each step */
    uint64_t copies;  /* of the code that is being unfolded */
    bool too_large;
} Unfolder;

static Step *unfold(Unfolder *u, const Activity *activity, Step *parent);

static void refuse(Unfolder *u, const Step *step, const char *cause, int limit)
{
    if (!u->too_large)
        findings_add(u->findings, RULE_UNREADABLE, SEVERITY_ERROR,
                     (Position){u->plan->process->file, step->activity->line}, "%s %d", cause,
                     limit);
    u->too_large = true;
}

static Step *add_step(Unfolder *u, ActivityKind kind, const Activity *activity, Step *parent)
{
    Plan *plan = u->plan;
    Step *step = ARENA_NEW(plan->arena, Step, 1);
    step->kind = kind;
    step->activity = activity;
    step->index = plan->steps.count;
    step->parent = parent;
    step->possible = true;
    ARENA_PUSH(plan->arena, plan->steps, step);
    ARENA_PUSH(plan->arena, u->last_child, nullptr);
    if (parent != nullptr) {
        Step **last = &u->last_child.items[parent->index];
        *(*last == nullptr ? &parent->first_child : &(*last)->next) = step;
        *last = step;
        step->depth = parent->depth + 1;
    }
    const uint64_t most = (uint64_t)plan->process->activity_count * STEPS_PER_ACTIVITY;
    if (step->depth > MOST_DEPTH)
        refuse(u, step, "activities are nested deeper than the limit of", MOST_DEPTH);
    if (step->index > most + MOST_ADDED_STEPS)
        refuse(u, step, "calls and overlapping instances add more activities than the limit of",
               MOST_ADDED_STEPS);
    return step;
}

static Step *add_implicit(Unfolder *u, ActivityKind kind, Step *parent)
{
    Step *step = add_step(u, kind, parent->activity, parent);
    step->implicit = true;
    return step;
}

/* A step around the activity, on which jumps of one kind end. Gives the parent if there are none.
 */
static Step *add_landing(Unfolder *u, const Activity *activity, Jump jump, Step *parent)
{
    if ((u->jumps[activity->index] & jump) == 0)
        return parent;
    Step *landing = add_step(u, ACTIVITY_SEQUENCE, activity, parent);
    landing->landing = jump == JUMP_REPLAY ? LANDING_BEFORE : LANDING_AFTER;
    return landing;
}

static Step *unfold_round(Unfolder *u, const Activity *loop, Step *parent)
{
    Step *landing = add_landing(u, loop, JUMP_CONTINUE, parent);
    Step *body = unfold(u, loop->body, landing);
    Step *round = landing == parent ? body : landing;
    round->repeats = parent->kind != ACTIVITY_FLOW;
    return round;
}

/* How many instances of the activity the net keeps apart, if `wanted` can overlap. */
static uint32_t instance_count(Unfolder *u, const Activity *activity, uint32_t wanted)
{
    uint32_t count = MIN(wanted, u->plan->semantics.instances);
    if (u->copies > 1 && u->copies * count > MOST_NESTED_COPIES)
        count = 1;
    if (count < wanted)
        findings_assume(u->findings, "at most %u %s of the %s at line %u %s at a time", count,
                        count == 1 ? "instance" : "instances", activity->tag, activity->line,
                        count == 1 ? "runs" : "run");
    return count;
}

static void unfold_for_each(Unfolder *u, Step *step)
{
    const Activity *loop = step->activity;
    const Rounds rounds = rounds_of(loop, u->findings);
    const uint32_t overlap = rounds.exact ? MAX(rounds.least, 1) : UINT32_MAX;
    const bool parallel = loop->counter->parallel && rounds.invalid == nullptr;
    const uint32_t lanes = parallel ? instance_count(u, loop, overlap) : 1;
    if (parallel && rounds.exact && rounds.least == lanes && !rounds.quota && !rounds.may_end_early)
        step->kind = ACTIVITY_FLOW;
    else
        step->rounds = arena_copy(u->plan->arena, &rounds, sizeof rounds);
    step->forks = parallel;
    u->copies *= lanes;
    for (uint32_t i = 0; i < lanes && !u->too_large; i++)
        unfold_round(u, loop, step);
    u->copies /= lanes;
    step->body = step->first_child;
}

/* A branch is possible if its condition can hold while all before it fail. */
static void find_possible_branches(Unfolder *u, Step *choice, const Expression *const *conditions,
                                   uint32_t count)
{
    g_autofree bool *can_be_first = g_new0(bool, count + 1);
    const ConditionGroups groups = conditions_relate(u->plan->arena, conditions, count);
    uint32_t reach = count;
    FOR_EACH (group, groups) {
        uint32_t group_reach = 0;
        for (uint32_t c = 0; c < group.case_count; c++) {
            const bool *values = &group.values[(size_t)c * group.member_count];
            uint32_t m = 0;
            while (m < group.member_count && !values[m])
                m++;
            const uint32_t first = m < group.member_count ? group.members[m] : count;
            can_be_first[first] = true;
            group_reach = MAX(group_reach, first);
        }
        reach = MIN(reach, group_reach);
    }
    uint32_t i = 0;
    FOR_CHILDREN (branch, choice) {
        branch->possible = can_be_first[i] && i <= reach;
        i++;
    }
    if (reach == count)
        add_implicit(u, ACTIVITY_BRANCH, choice);
}

static void unfold_if(Unfolder *u, Step *step)
{
    struct {
        const Expression **items;
        uint32_t count;
    } conditions = {};
    FOR_CHILDREN (branch, step->activity) {
        ARENA_PUSH(u->plan->arena, conditions, branch->condition);
        unfold(u, branch, step);
    }
    if (!u->too_large)
        find_possible_branches(u, step, conditions.items, conditions.count);
}

static bool has_start_activity(const Process *process, const Activity *root)
{
    for (uint32_t i = root->index; i < root->end; i++) {
        if (process->activities[i]->creates_instance)
            return true;
    }
    return false;
}

static void unfold_event_handler(Unfolder *u, const Activity *event, Step *flow, bool awaits_start)
{
    const bool repeats = event->kind == ACTIVITY_ON_MESSAGE || event->repeats;
    const uint32_t count = repeats ? instance_count(u, event, UINT32_MAX) : 1;
    u->copies *= count;
    for (uint32_t i = 0; i < count && !u->too_large; i++) {
        Step *copy = unfold(u, event, flow);
        copy->repeats = repeats;
        copy->awaits_start = awaits_start;
    }
    u->copies /= count;
    u->plan->awaits_start |= awaits_start;
}

/* Event handlers run beside the body, and count as normal behaviour (E1, E7). */
static void unfold_scope_body(Unfolder *u, Step *step)
{
    const Activity *scope = step->activity;
    const Activity *first_event = scope->first_child;
    while (first_event != nullptr && !activity_is_event_handler(first_event))
        first_event = first_event->next;
    Step *parent = first_event == nullptr ? step : add_implicit(u, ACTIVITY_FLOW, step);
    unfold(u, scope->body, parent);
    step->body = step->first_child;
    const bool awaits_start = first_event && has_start_activity(u->plan->process, scope->body);
    for (const Activity *part = first_event; part != nullptr; part = part->next) {
        if (activity_is_event_handler(part))
            unfold_event_handler(u, part, parent, awaits_start);
    }
}

/* Each compensates, and the one for faults then rethrows (F7, F8). */
static void add_default_handler(Unfolder *u, Step *scope, ActivityKind kind)
{
    FOR_CHILDREN (part, scope) {
        if (part->kind == kind)
            return;
    }
    Step *handler = add_implicit(u, kind, scope);
    if (kind != ACTIVITY_CATCH_ALL) {
        handler->body = add_implicit(u, ACTIVITY_COMPENSATE, handler);
        return;
    }
    handler->body = add_implicit(u, ACTIVITY_SEQUENCE, handler);
    add_implicit(u, ACTIVITY_COMPENSATE, handler->body);
    add_implicit(u, ACTIVITY_RETHROW, handler->body);
}

/* The scope in whose body the step lies. A scope in a handler has none (C14). */
static Step *owner_of(Step *step)
{
    while (step->parent != nullptr && step->parent->kind != ACTIVITY_SCOPE)
        step = step->parent;
    return step->parent != nullptr && step->parent->first_child == step ? step->parent : nullptr;
}

static void unfold_scope(Unfolder *u, Step *step)
{
    ScopePlan *scope = step->scope = ARENA_NEW(u->plan->arena, ScopePlan, 1);
    scope->owner = owner_of(step);
    unfold_scope_body(u, step);
    FOR_CHILDREN (part, step->activity) {
        if (part != step->activity->body && !activity_is_event_handler(part) &&
            part->kind != ACTIVITY_SUBPROCESS)
            unfold(u, part, step);
    }
    if (scope->compensable.count > 0 || u->plan->semantics.patterns == PATTERNS_GENERIC) {
        add_default_handler(u, step, ACTIVITY_CATCH_ALL);
        add_default_handler(u, step, ACTIVITY_TERMINATION_HANDLER);
        add_default_handler(u, step, ACTIVITY_COMPENSATION_HANDLER);
    }
    FOR_CHILDREN (part, step) {
        if (part->kind == ACTIVITY_COMPENSATION_HANDLER)
            scope->on_compensation = part;
    }
    if (scope->on_compensation != nullptr && scope->owner != nullptr)
        ARENA_PUSH(u->plan->arena, scope->owner->scope->compensable, step);
}

/* An expanded call is a sequence; the choice of a skip condition has the same activity. */
static bool is_inside_call_of(const Step *step, const Activity *subprocess)
{
    for (step = step->parent; step != nullptr; step = step->parent) {
        if (step->kind == ACTIVITY_SEQUENCE && step->activity->target == subprocess)
            return true;
    }
    return false;
}

static void unfold_call(Unfolder *u, Step *step)
{
    const Activity *subprocess = step->activity->target;
    if (is_inside_call_of(step, subprocess)) {
        step->kind = ACTIVITY_EXTENSION;
        findings_assume(u->findings, "the call at line %u is one step: its subprocess is recursive",
                        step->activity->line);
        return;
    }
    step->kind = ACTIVITY_SEQUENCE;
    unfold(u, subprocess->body, step);
}

static void find_landing(Unfolder *u, Step *step)
{
    const Activity *jump = step->activity;
    const bool to_inner = jump->kind != ACTIVITY_BREAK;
    for (const Step *around = step; around != nullptr; around = around->parent) {
        if (around->kind == ACTIVITY_COMPENSATION_HANDLER)
            break;
        const bool restarts = around->landing == LANDING_BEFORE;
        const bool holds_loop =
            around->first_child && around->first_child->activity == jump->target;
        if (around->landing != LANDING_NONE && around->activity == jump->target &&
            (restarts || holds_loop != to_inner)) {
            step->target = around;
            return;
        }
    }
    step->kind = ACTIVITY_EXTENSION;
    findings_assume(u->findings, "the %s at line %u is a plain step: it has nothing to jump to",
                    jump->tag, jump->line);
}

static void unfold_children(Unfolder *u, Step *step)
{
    switch (step->kind) {
    case ACTIVITY_IF:
        unfold_if(u, step);
        break;
    case ACTIVITY_WHILE:
    case ACTIVITY_REPEAT_UNTIL:
        step->body = unfold_round(u, step->activity, step);
        break;
    case ACTIVITY_FOR_EACH:
        unfold_for_each(u, step);
        break;
    case ACTIVITY_SCOPE:
        unfold_scope(u, step);
        break;
    case ACTIVITY_CALL:
        unfold_call(u, step);
        break;
    case ACTIVITY_BREAK:
    case ACTIVITY_CONTINUE:
    case ACTIVITY_REPLAY:
        find_landing(u, step);
        break;
    default:
        link_table_declare(u->links, step);
        FOR_CHILDREN (child, step->activity)
            unfold(u, child, step);
        if (step->activity->body != nullptr)
            step->body = step->first_child;
    }
}

/* skipCondition: an `if` around the activity. Gives the branch that runs it. */
static Step *add_skip_choice(Unfolder *u, const Activity *activity, Step *parent)
{
    Step *choice = add_step(u, ACTIVITY_IF, activity, parent);
    choice->implicit = true;
    Step *branch = add_implicit(u, ACTIVITY_BRANCH, choice);
    branch->possible = condition_value(activity->skip_condition) != ANSWER_YES;
    return branch;
}

static void finish_skip_choice(Unfolder *u, Step *branch)
{
    branch->body = branch->first_child;
    if (condition_value(branch->activity->skip_condition) != ANSWER_NO)
        add_implicit(u, ACTIVITY_BRANCH, branch->parent);
}

/* Gives the outermost of the steps that stand for the activity; that one has its links. */
static Step *unfold(Unfolder *u, const Activity *activity, Step *parent)
{
    const uint32_t outermost = u->plan->steps.count;
    Step *skip_branch = activity->skip_condition ? add_skip_choice(u, activity, parent) : nullptr;
    Step *around = skip_branch != nullptr ? skip_branch : parent;
    around = add_landing(u, activity, JUMP_BREAK, around);
    around = add_landing(u, activity, JUMP_REPLAY, around);
    Step *step = add_step(u, activity->kind, activity, around);
    step->implicit = activity->implicit;
    step->repeats = around != parent && around->landing == LANDING_BEFORE;
    if (!u->too_large)
        unfold_children(u, step);
    if (skip_branch != nullptr)
        finish_skip_choice(u, skip_branch);
    link_table_attach(u->links, u->plan->steps.items[outermost]);
    return u->plan->steps.items[outermost];
}

static void find_jumps(Unfolder *u, bool *restarted)
{
    const Process *process = u->plan->process;
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        const ActivityKind kind = activity->kind;
        if (activity->target == nullptr)
            continue;
        u->jumps[activity->target->index] |= kind == ACTIVITY_BREAK      ? JUMP_BREAK
                                             : kind == ACTIVITY_CONTINUE ? JUMP_CONTINUE
                                             : kind == ACTIVITY_REPLAY   ? JUMP_REPLAY
                                                                         : 0;
        restarted[activity->target->index] |= kind == ACTIVITY_REPLAY;
    }
}

/* In BPEL 1.1 a finished process may be compensated from outside (V9). */
static bool is_compensated_from_outside(const Process *process)
{
    return is_yes(process->root->element, "enableInstanceCompensation");
}

/* A scope around the process, which compensates it in its own fault handler, or does not. */
static Step *unfold_with_outside(Unfolder *u, const Activity *process)
{
    Step *outside = add_step(u, ACTIVITY_SCOPE, process, nullptr);
    outside->implicit = true;
    outside->scope = ARENA_NEW(u->plan->arena, ScopePlan, 1);
    outside->body = add_implicit(u, ACTIVITY_SEQUENCE, outside);
    unfold(u, process, outside->body);
    Step *choice = add_implicit(u, ACTIVITY_IF, outside->body);
    add_implicit(u, ACTIVITY_BRANCH, choice);
    Step *asked = add_implicit(u, ACTIVITY_BRANCH, choice);
    asked->body = add_implicit(u, ACTIVITY_RETHROW, asked);
    add_default_handler(u, outside, ACTIVITY_CATCH_ALL);
    return outside;
}

bool plan_unfold(Plan *plan, Findings *findings)
{
    const Process *process = plan->process;
    bool *restarted = ARENA_NEW(plan->arena, bool, process->activity_count);
    Unfolder u = {
        .plan = plan,
        .findings = findings,
        .jumps = ARENA_NEW(plan->arena, uint8_t, process->activity_count),
        .copies = 1,
    };
    find_jumps(&u, restarted);
    u.links = link_table_new(plan, restarted, findings);
    plan->root = is_compensated_from_outside(process) ? unfold_with_outside(&u, process->root)
                                                      : unfold(&u, process->root, nullptr);
    if (u.too_large)
        return false;
    for (uint32_t i = plan->steps.count; i-- > 0;) {
        const Step *last = u.last_child.items[i];
        plan->steps.items[i]->end = last == nullptr ? i + 1 : last->end;
    }
    return true;
}
