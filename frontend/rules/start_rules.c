/* Rules on the activities that create the instance. */
#include "frontend/rules/checker.h"

static bool is_start_message(const Activity *activity)
{
    return activity->message != nullptr &&
           (activity->creates_instance ||
            (activity->kind == ACTIVITY_ON_MESSAGE && activity->parent->creates_instance));
}

static bool only_arranges(const Activity *activity)
{
    return activity->kind == ACTIVITY_SEQUENCE || activity->kind == ACTIVITY_FLOW ||
           activity->kind == ACTIVITY_SCOPE || activity->kind == ACTIVITY_EXTENSION;
}

/* For each node, a start activity that has taken its message by then; or nullptr. */
static const Activity **find_preceding_starts(Checker *c)
{
    const FlowGraph *graph = &c->graph;
    const Activity **started = ARENA_NEW(c->arena, const Activity *, graph->node_count);
    for (uint32_t i = 0; i < graph->node_count; i++) {
        uint32_t node = graph->order[i];
        const Activity *activity = flow_activity(c->process, node);
        const Activity *start =
            started[node] == nullptr && activity->creates_instance ? activity : started[node];
        for (uint32_t e = graph->first_edge[node];
             start != nullptr && e < graph->first_edge[node + 1]; e++)
            started[graph->edges[e].to] = start;
    }
    return started;
}

static const Activity *enclosing_handler(const Activity *activity)
{
    while (activity != nullptr && !activity_is_handler(activity) &&
           !activity_is_event_handler(activity) && activity->kind != ACTIVITY_SUBPROCESS)
        activity = activity->parent;
    return activity;
}

static void check_order(Checker *c, const GPtrArray *starts)
{
    const Activity **started = find_preceding_starts(c);
    bool misplaced = false;
    for (guint i = 0; i < starts->len; i++) {
        const Activity *start = starts->pdata[i];
        const Activity *handler = enclosing_handler(start);
        const Activity *before = started[flow_start(start)];
        if (handler != nullptr)
            REPORT(c, RULE_SA00056, start, "%s creates the instance inside the %s at line %u",
                   describe(c, start), handler->tag, handler->line);
        else if (before != nullptr)
            REPORT(c, RULE_SA00056, start,
                   "%s creates the instance, but runs after the start activity at line %u",
                   describe(c, start), before->line);
        misplaced |= handler != nullptr || before != nullptr;
    }
    FOR_ACTIVITIES (activity, c->process) {
        if (misplaced || started[flow_start(activity)] != nullptr || activity->creates_instance ||
            only_arranges(activity) || enclosing_handler(activity) != nullptr)
            continue;
        REPORT(c, RULE_SA00056, activity,
               "%s can run before the start activity at line %u has created the instance",
               describe(c, activity), ((const Activity *)starts->pdata[0])->line);
        return;
    }
}

static void check_shared_sets(Checker *c)
{
    uint32_t *uses = ARENA_NEW(c->arena, uint32_t, c->process->declarations.count);
    g_autoptr(GPtrArray) correlations = g_ptr_array_new();
    uint32_t message_count = 0;
    FOR_ACTIVITIES (activity, c->process) {
        if (!is_start_message(activity))
            continue;
        message_count++;
        for (uint32_t i = 0; i < activity->message->correlation_count; i++) {
            const Correlation *correlation = &activity->message->correlations[i];
            if (correlation->set == nullptr)
                return;
            uses[correlation->set->index]++;
            g_ptr_array_add(correlations, (void *)correlation);
        }
    }
    bool shares = false;
    for (guint i = 0; i < correlations->len; i++) {
        const Correlation *correlation = correlations->pdata[i];
        if (uses[correlation->set->index] < message_count)
            continue;
        shares = true;
        if (correlation->initiate != INITIATE_JOIN && c->process->dialect == DIALECT_2_0)
            REPORT(c, RULE_SA00057, correlation->element,
                   "the start activities share the set '%s', but this one does not join it",
                   correlation->name);
    }
    if (!shares && correlations->len > 0)
        REPORT(c, RULE_SA00057, ((const Correlation *)correlations->pdata[0])->element,
               "no correlation set is shared by all start activities");
}

void check_starts(Checker *c)
{
    g_autoptr(GPtrArray) starts = g_ptr_array_new();
    const Activity *extension = nullptr;
    FOR_ACTIVITIES (activity, c->process) {
        if (activity->creates_instance)
            g_ptr_array_add(starts, (void *)activity);
        if (activity->kind == ACTIVITY_EXTENSION && is_yes(activity->element, "createInstance"))
            extension = activity;
        if (activity->kind == ACTIVITY_ON_ALARM && activity->parent->creates_instance)
            REPORT(c, RULE_SA00062, activity, "no instance exists yet for this alarm to go off in");
    }
    if (extension != nullptr)
        return;
    if (starts->len == 0)
        REPORT(c, RULE_SA00015, c->process->root, "no receive or pick creates the instance");
    else
        check_order(c, starts);
    if (starts->len > 1)
        check_shared_sets(c);
}
