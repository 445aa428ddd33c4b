#include "analyze/process/trace.h"

typedef struct {
    const Subject *subject;
    const Run *run;
    uint32_t at; /* in the run */
    TraceStep *items;
    uint32_t count;
    const Step *stopped; /* the fork that the last signal has stopped, until a handler takes over */
} Trace;

static void add(Trace *trace, const Activity *activity, const char *detail)
{
    Arena *arena = trace->subject->arena;
    ARENA_PUSH(arena, *trace,
               ((TraceStep){activity_label(arena, activity), activity->line, .detail = detail,
                            .element = element_number(activity->index)}));
}

static const Meaning *meaning_at(const Subject *subject, const Run *run, uint32_t index)
{
    return &subject->meanings[run_step(run, index)];
}

/* The first handler of the process's own that starts after the index for a fault of the step. */
static const Step *next_handler(const Subject *subject, const Run *run, uint32_t index,
                                const Step *step)
{
    for (uint32_t i = index + 1; i < run->len; i++) {
        const Meaning *later = meaning_at(subject, run, i);
        if (later->event == EVENT_HANDLE && step_is_fault_handler(later->step) &&
            !later->step->implicit && step_contains(later->step->parent->body, step))
            return later->step;
    }
    return nullptr;
}

static bool looks_for(const Activity *handler, const Fault *fault)
{
    if (handler->kind != ACTIVITY_CATCH)
        return false;
    return handler->fault->name.local != nullptr
               ? qname_equal(handler->fault->name, fault->name)
               : qname_equal(handler->fault->message_type, fault->message_type) ||
                     qname_equal(handler->fault->element, fault->element);
}

/* The first catch around the activity that looks for the fault, up to the scope of `last`. */
static const Activity *catch_for(const Activity *activity, const Fault *fault, const Step *last)
{
    for (; activity->scope != nullptr; activity = activity->scope) {
        FOR_CHILDREN (handler, activity->scope) {
            if (!activity_is_in_own_handler(activity) && looks_for(handler, fault))
                return handler;
        }
        if (last != nullptr && activity->scope == last->activity->parent)
            break;
    }
    return nullptr;
}

/* One transition stands for all the faults of a step; where the run goes on tells them apart. */
static const char *fault_of_failure(const Meaning *meaning, const Step *handler)
{
    const Activity *activity = meaning->step->activity;
    const Activity *catcher =
        handler != nullptr && handler->kind == ACTIVITY_CATCH ? handler->activity : nullptr;
    FOR_EACH (fault, meaning->signal->faults) {
        if (catcher != nullptr && qname_equal(catcher->fault->name, fault->name))
            return fault->name.local;
    }
    for (uint32_t i = 0; activity->kind == ACTIVITY_INVOKE && i < activity->message->fault_count;
         i++) {
        if (catch_for(activity, &activity->message->faults[i], handler) == catcher)
            return activity->message->faults[i].name.local;
    }
    return meaning->signal->faults.count == 1 ? meaning->signal->faults.items[0]->name.local
                                              : nullptr;
}

/* That of the last step in the handler's scope that raised one. */
static const char *fault_rethrown(const Subject *subject, const Run *run, uint32_t index,
                                  const Step *handler)
{
    if (handler->kind == ACTIVITY_CATCH && handler->activity->fault->name.local != nullptr)
        return handler->activity->fault->name.local;
    while (index-- > 0) {
        const Meaning *earlier = meaning_at(subject, run, index);
        if (meaning_raises_fault(earlier) && step_contains(handler->parent->body, earlier->step))
            return fault_raised(subject, run, index, earlier);
    }
    return nullptr;
}

const char *fault_raised(const Subject *subject, const Run *run, uint32_t index,
                         const Meaning *meaning)
{
    const Step *step = meaning->step;
    if (meaning->event == EVENT_JOIN_FALSE)
        return "joinFailure";
    if (meaning->event == EVENT_FAIL)
        return fault_of_failure(meaning, next_handler(subject, run, index, step));
    if (step->kind == ACTIVITY_FOR_EACH)
        return step->rounds->invalid != nullptr ? step->rounds->invalid
                                                : "completionConditionFailure";
    if (step->kind == ACTIVITY_RETHROW)
        return step->target == nullptr ? nullptr
                                       : fault_rethrown(subject, run, index, step->target);
    return step->activity->fault == nullptr ? nullptr : step->activity->fault->name.local;
}

static const char *describe_signal(const Trace *trace, const Meaning *meaning)
{
    if (meaning->signal != nullptr && meaning->signal->kind == SIGNAL_EXIT)
        return "ends the process";
    if (!meaning_raises_fault(meaning))
        return nullptr;
    const char *name = fault_raised(trace->subject, trace->run, trace->at, meaning);
    return arena_printf(trace->subject->arena,
                        meaning->event == EVENT_FAIL ? "fails with %s" : "raises %s",
                        name != nullptr ? name : "a fault");
}

static bool has_a_round(const Trace *trace, const Step *loop)
{
    for (uint32_t i = trace->at + 1; i < trace->run->len; i++) {
        const Step *step = meaning_at(trace->subject, trace->run, i)->step;
        if (step != nullptr && step != loop && step_contains(loop, step))
            return true;
    }
    return trace->at + 1 == trace->run->len;
}

static void add_loop(Trace *trace, const Meaning *meaning)
{
    const Activity *loop = meaning->step->activity;
    const bool holds = (meaning->event == EVENT_REPEAT) == (loop->kind == ACTIVITY_WHILE);
    if (loop->condition != nullptr)
        add(trace, loop,
            arena_printf(trace->subject->arena, holds ? "%s holds" : "%s does not hold",
                         expression_text(loop->condition)));
    else if (!has_a_round(trace, meaning->step))
        add(trace, loop, "has no rounds");
}

static void add_branch(Trace *trace, const Step *branch)
{
    const Activity *activity = branch->activity;
    if (activity->kind == ACTIVITY_BRANCH && activity->condition != nullptr)
        add(trace, activity,
            arena_printf(trace->subject->arena, "%s holds", expression_text(activity->condition)));
    else if (activity->kind == ACTIVITY_BRANCH || activity->kind == ACTIVITY_IF)
        add(trace, activity, "no condition holds");
    else if (activity->skip_condition != nullptr && branch->body == nullptr)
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
        if (link->condition == nullptr)
            continue;
        const char *value = place->leader == arc->node ? "link is true" : "link is false";
        ARENA_PUSH(trace->subject->arena, *trace,
                   ((TraceStep){link->name, link->line, .detail = value,
                                .element = element_number(place->origin)}));
    }
}

static void note_stop(Trace *trace, const Meaning *meaning)
{
    const Step *step = meaning->step;
    if (meaning->event == EVENT_HANDLE) {
        if (trace->stopped != nullptr && step_contains(step->parent, trace->stopped))
            trace->stopped = nullptr;
    } else if (step != nullptr && meaning->signal != nullptr &&
               meaning->signal->kind != SIGNAL_JUMP) {
        const Flag *flag =
            meaning->signal->kind == SIGNAL_EXIT ? step->stops.exit : step->stops.own;
        trace->stopped = flag != nullptr ? flag->owner : trace->stopped;
    }
}

/* A stopped fork winds down by skipping what is left, which the reader need not see. */
static void add_false_join(Trace *trace, const Meaning *meaning)
{
    if (meaning->signal != nullptr)
        add(trace, meaning->step->activity, describe_signal(trace, meaning));
    else if (trace->stopped == nullptr || !step_contains(trace->stopped, meaning->step))
        add(trace, meaning->step->activity, "is skipped: its join condition is false");
}

static void add_transition(Trace *trace, Transition t)
{
    const Meaning *meaning = &trace->subject->meanings[t];
    note_stop(trace, meaning);
    switch (meaning->event) {
    case EVENT_PERFORM:
    case EVENT_RAISE:
    case EVENT_FAIL:
        add(trace, meaning->step->activity, describe_signal(trace, meaning));
        break;
    case EVENT_ANSWER:
        add(trace, meaning->step->activity, nullptr);
        break;
    case EVENT_BRANCH:
        add_branch(trace, meaning->step);
        break;
    case EVENT_REPEAT:
    case EVENT_LEAVE:
        add_loop(trace, meaning);
        break;
    case EVENT_LINKS:
        add_links(trace, t);
        break;
    case EVENT_JOIN_FALSE:
        add_false_join(trace, meaning);
        break;
    case EVENT_HANDLE:
        if (!meaning->step->implicit)
            add(trace, meaning->step->activity, "starts");
        break;
    default:
        break;
    }
}

TraceStep trace_step(const Subject *subject, Transition transition)
{
    g_autoptr(Run) run = run_new();
    Trace trace = {.subject = subject, .run = g_array_append_val(run, transition)};
    add_transition(&trace, transition);
    return trace.count > 0 ? trace.items[0] : (TraceStep){};
}

void attach_trace(const Subject *subject, const Run *run, Findings *findings, Finding *finding)
{
    Trace trace = {.subject = subject, .run = run};
    for (; trace.at < run->len; trace.at++)
        add_transition(&trace, run_step(run, trace.at));
    findings_set_trace(findings, finding, trace.items, trace.count);
}
