#include "analyze/process/trace.h"

typedef struct {
    const Subject *subject;
    TraceStep *items;
    uint32_t count;
} Trace;

static void add(Trace *trace, const Activity *activity, const char *detail)
{
    Arena *arena = trace->subject->arena;
    ARENA_PUSH(arena, *trace,
               ((TraceStep){activity_label(arena, activity), activity->line, detail}));
}

/* The net does not carry a fault's name unless a handler needs it, but the source may have it. */
static const char *fault_name(const Meaning *meaning)
{
    const Activity *activity = meaning->step->activity;
    if (meaning->event == EVENT_RAISE && activity->fault != NULL &&
        activity->fault->name.local != NULL)
        return activity->fault->name.local;
    if (meaning->event == EVENT_JOIN_FALSE)
        return "joinFailure";
    const Faults faults = meaning->signal->faults;
    return faults.count == 1 && faults.items[0]->name.local != NULL ? faults.items[0]->name.local
                                                                    : "a fault";
}

static const char *describe_signal(const Subject *subject, const Meaning *meaning)
{
    if (meaning->signal == NULL || meaning->signal->kind == SIGNAL_JUMP ||
        meaning->signal->kind == SIGNAL_TERMINATED)
        return NULL;
    if (meaning->signal->kind == SIGNAL_EXIT)
        return "ends the process";
    return arena_printf(subject->arena,
                        meaning->event == EVENT_FAIL ? "fails with %s" : "raises %s",
                        fault_name(meaning));
}

static void add_branch(Trace *trace, const Step *branch)
{
    const Activity *activity = branch->activity;
    if (activity->kind == ACTIVITY_BRANCH && activity->condition != NULL)
        add(trace, activity,
            arena_printf(trace->subject->arena, "%s holds", expression_text(activity->condition)));
    else if (activity->kind == ACTIVITY_BRANCH || activity->kind == ACTIVITY_IF)
        add(trace, activity, "no condition holds");
    else if (activity->skip_condition != NULL && branch->body == NULL)
        add(trace, activity, "is skipped: its skipCondition holds");
}

static void add_links(Trace *trace, Transition t)
{
    const Net *net = trace->subject->net;
    const Process *process = trace->subject->process;
    FOR_ARCS (arc, net_outputs(net, t)) {
        const PlaceInfo *place = &net->places[arc->node];
        if (place->origin < process->activity_count)
            continue;
        const Link *link = process->links.items[place->origin - process->activity_count];
        if (link->condition == NULL)
            continue;
        const char *value = place->leader == arc->node ? "link is true" : "link is false";
        ARENA_PUSH(trace->subject->arena, *trace, ((TraceStep){link->name, link->line, value}));
    }
}

static void add_transition(Trace *trace, Transition t)
{
    const Meaning *meaning = &trace->subject->meanings[t];
    switch (meaning->event) {
    case EVENT_PERFORM:
    case EVENT_RAISE:
    case EVENT_FAIL:
        add(trace, meaning->step->activity, describe_signal(trace->subject, meaning));
        break;
    case EVENT_BRANCH:
        add_branch(trace, meaning->step);
        break;
    case EVENT_LINKS:
        add_links(trace, t);
        break;
    case EVENT_JOIN_FALSE:
        add(trace, meaning->step->activity,
            meaning->signal == NULL ? "is skipped: its join condition is false"
                                    : describe_signal(trace->subject, meaning));
        break;
    case EVENT_HANDLE:
        if (!meaning->step->implicit)
            add(trace, meaning->step->activity, "starts");
        break;
    default:
        break;
    }
}

void attach_trace(const Subject *subject, const Run *run, Findings *findings, Finding *finding)
{
    Trace trace = {.subject = subject};
    for (uint32_t i = 0; i < run->len; i++)
        add_transition(&trace, run_step(run, i));
    findings_set_trace(findings, finding, trace.items, trace.count);
}
