/* Attaches channels to the compiled net, by what each transition means. That net is pruned as if
 * every message were always there, so what it lacks is dead with any partner. */
#include "analyze/open/service.h"

#include "analyze/open/caller.h"
#include "analyze/open/interface.h"
#include "analyze/process/trace.h"

/* An invoke that can be stopped while it waits. The engine then discards the answer (T4). */
typedef struct {
    Place calm, abandoned;
    Uses answers;
} Wait;

typedef struct {
    const Subject *subject;
    const Net *closed;
    const Transition *sources; /* for each of its transitions, that of the subject or NO_NODE */
    NetBuilder *builder;
    Arena *arena;
    OpenNet *open;
    Interface interface;
    StepChannels *channels;
    Wait **waits; /* by the place on which an invoke waits */
    struct {
        TraceStep *items;
        uint32_t count;
    } steps;
} Opener;

static const Meaning *meaning_of(const Opener *o, Transition t)
{
    static const Meaning none = {};
    return o->sources[t] != NO_NODE ? &o->subject->meanings[o->sources[t]] : &none;
}

static const char *fault_of(const Signal *signal)
{
    return signal->faults.items[0]->name.local;
}

static bool catches_unnamed_faults(const Activity *activity)
{
    for (const Activity *scope = activity->scope; scope != nullptr; scope = scope->scope) {
        FOR_CHILDREN (part, scope) {
            if (part->kind == ACTIVITY_CATCH_ALL ||
                (part->kind == ACTIVITY_CATCH && part->fault->name.local == nullptr))
                return true;
        }
    }
    return false;
}

static bool is_unforeseen(const Meaning *meaning)
{
    return meaning->event == EVENT_ANSWER && meaning->signal != nullptr &&
           fault_of(meaning->signal) == nullptr &&
           meaning->step->activity->message->definition == nullptr &&
           !catches_unnamed_faults(meaning->step->activity);
}

static bool has_own_signal(const Step *invoke, const char *fault)
{
    FOR_EACH (signal, invoke->answer_raises) {
        if (g_strcmp0(fault_of(signal), fault) == 0)
            return true;
    }
    return false;
}

/* One signal stands for all declared faults that no handler tells apart. */
static Uses answer_channels(Opener *o, const Meaning *meaning)
{
    const Activity *invoke = meaning->step->activity;
    const Message *message = invoke->message;
    const char *fault = meaning->signal != nullptr ? fault_of(meaning->signal) : nullptr;
    Uses channels = {};
    if (meaning->signal != nullptr && fault == nullptr && message->definition != nullptr) {
        for (uint32_t i = 0; i < message->fault_count; i++) {
            fault = message->faults[i].name.local;
            if (!has_own_signal(meaning->step, fault))
                ARENA_PUSH(
                    o->arena, channels,
                    ((Arc){interface_answer(&o->interface, invoke, CARRIES_FAULT, fault), 1}));
        }
        return channels;
    }
    const uint32_t known = o->open->channels.count;
    const uint32_t channel = interface_answer(
        &o->interface, invoke, meaning->signal != nullptr ? CARRIES_FAULT : CARRIES_ANSWER, fault);
    bool *optional = &o->open->channels.items[channel].optional;
    *optional = (channel == known || *optional) && is_unforeseen(meaning);
    ARENA_PUSH(o->arena, channels, ((Arc){channel, 1}));
    return channels;
}

static Transition add_transition(Opener *o, TransitionInfo info, const Arc *use, TraceStep step)
{
    Uses uses = {};
    if (use != nullptr)
        ARENA_PUSH(o->arena, uses, *use);
    ARENA_PUSH(o->arena, o->open->uses, uses);
    step.name = arena_strdup(o->arena, step.name);
    step.detail = arena_strdup(o->arena, step.detail);
    ARENA_PUSH(o->arena, o->steps, step);
    return builder_add_transition(o->builder, info);
}

static Transition copy_transition(Opener *o, Transition t, const Arc *use)
{
    const TraceStep step =
        o->sources[t] != NO_NODE ? trace_step(o->subject, o->sources[t]) : (TraceStep){};
    const Transition copy = add_transition(o, o->closed->transitions[t], use, step);
    FOR_ARCS (arc, net_inputs(o->closed, t))
        builder_add_input(o->builder, copy, arc->node, arc->weight);
    FOR_ARCS (arc, net_outputs(o->closed, t))
        builder_add_output(o->builder, copy, arc->node, arc->weight);
    return copy;
}

static void add_move(Opener *o, Transition t, Place from, Place to)
{
    builder_add_input(o->builder, t, from, 1);
    builder_add_output(o->builder, t, to, 1);
}

static Place thread_of(const Net *net, Transition t)
{
    return net_inputs(net, t).begin->node;
}

static void find_waits(Opener *o)
{
    const Net *net = o->closed;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (meaning_of(o, t)->event != EVENT_ANSWER || o->waits[thread_of(net, t)] != nullptr)
            continue;
        bool can_be_stopped = false;
        FOR_ARCS (arc, net_consumers(net, thread_of(net, t)))
            can_be_stopped |=
                o->sources[arc->node] != NO_NODE && meaning_of(o, arc->node)->event != EVENT_ANSWER;
        if (!can_be_stopped)
            continue;
        const OriginId origin = net->transitions[t].origin;
        Wait *wait = o->waits[thread_of(net, t)] = ARENA_NEW(o->subject->arena, Wait, 1);
        wait->calm = builder_add_place(
            o->builder,
            (PlaceInfo){.role = "calm", .origin = origin, .tokens = 1, .final_tokens = 1});
        wait->abandoned =
            builder_add_place(o->builder, (PlaceInfo){.role = "abandoned", .origin = origin});
    }
}

static void open_transition(Opener *o, Transition t)
{
    const Meaning *meaning = meaning_of(o, t);
    Wait *wait = o->sources[t] != NO_NODE ? o->waits[thread_of(o->closed, t)] : nullptr;
    if (meaning->event == EVENT_ANSWER) {
        const Uses channels = answer_channels(o, meaning);
        FOR_EACH (use, channels) {
            copy_transition(o, t, &use);
            if (meaning->signal == nullptr)
                o->channels[meaning->step->index].answer = use.node;
            if (wait != nullptr)
                ARENA_PUSH(o->arena, wait->answers, use);
        }
    } else if (wait != nullptr) {
        add_move(o, copy_transition(o, t, nullptr), wait->calm, wait->abandoned);
        add_move(o, copy_transition(o, t, nullptr), wait->abandoned, wait->abandoned);
    } else if (meaning->event == EVENT_PERFORM && meaning->step->activity->message != nullptr) {
        const uint32_t channel = interface_channel(&o->interface, meaning->step->activity);
        o->channels[meaning->step->index].own = channel;
        copy_transition(o, t, &(Arc){channel, 1});
    } else {
        copy_transition(o, t, nullptr);
    }
}

/* The process may end with an answer outstanding. */
static void discard_late_answers(Opener *o, Findings *findings)
{
    const Net *net = o->closed;
    Ending *ending = ending_new(o->arena, ENDING_ALL);
    for (Place p = 0; p < net->place_count; p++) {
        const Wait *wait = o->waits[p];
        if (net->places[p].final_tokens > 0)
            ending_add(o->arena, ending, ending_between(o->arena, p, 1, 1));
        if (wait == nullptr)
            continue;
        const OriginId origin = net->places[p].origin;
        const Activity *invoke = o->subject->process->activities[origin];
        const TraceStep step = {.name = activity_label(o->arena, invoke),
                                .line = invoke->line,
                                .detail = "was stopped: its answer is discarded"};
        FOR_EACH (use, wait->answers)
            add_move(o,
                     add_transition(o, (TransitionInfo){.role = "discard", .origin = origin}, &use,
                                    step),
                     wait->abandoned, wait->calm);
        ending_add(o->arena, ending, ending_between(o->arena, wait->calm, 0, 1));
        ending_add(o->arena, ending, ending_between(o->arena, wait->abandoned, 0, 1));
        findings_assume(findings, "an invoke that is stopped discards at most one late answer");
    }
    o->open->ending = ending_close(o->arena, ending, builder_place_count(o->builder));
}

static bool creates_instance(const Meaning *meaning)
{
    if (meaning->event != EVENT_PERFORM || meaning->step->activity->message == nullptr)
        return false;
    const Activity *activity = meaning->step->activity;
    return (activity->kind == ACTIVITY_ON_MESSAGE ? activity->parent : activity)->creates_instance;
}

/* The marking in which the net waits for the message that creates the instance. nullptr if anything
 * visible can happen before that. */
static uint32_t *marking_before_start(const Opener *o)
{
    const Net *net = o->closed;
    g_autofree uint32_t *marking = marking_initial(net);
    g_autofree bool *fired = g_new0(bool, net->transition_count);
    for (bool moved = true; moved;) {
        moved = false;
        for (Transition t = 0; t < net->transition_count; t++) {
            if (!marking_enables(net, marking, t) || creates_instance(meaning_of(o, t)))
                continue;
            if (net->transitions[t].label != nullptr || fired[t])
                return nullptr;
            marking_fire(net, marking, t);
            moved = fired[t] = true;
        }
    }
    return g_steal_pointer(&marking);
}

static void find_unborn(Opener *o)
{
    g_autofree uint32_t *marking = marking_before_start(o);
    if (marking == nullptr)
        return;
    bool waits = false;
    for (Transition t = 0; t < o->closed->transition_count; t++) {
        if (!creates_instance(meaning_of(o, t)) || !marking_enables(o->closed, marking, t))
            continue;
        const uint32_t channel = interface_channel(&o->interface, meaning_of(o, t)->step->activity);
        waits = o->open->channels.items[channel].creates_instance = true;
    }
    const uint32_t place_count = builder_place_count(o->builder);
    Ending *unborn = ending_new(o->arena, ENDING_ALL);
    for (Place p = 0; p < place_count; p++) {
        const uint32_t tokens =
            p < o->closed->place_count ? marking[p] : builder_place(o->builder, p)->tokens;
        if (tokens > 0)
            ending_add(o->arena, unborn, ending_between(o->arena, p, tokens, tokens));
    }
    o->open->unborn = waits ? ending_close(o->arena, unborn, place_count) : nullptr;
}

/* Builds the open net from the closed one. */
static void attach_channels(Opener *o, Findings *findings)
{
    const Net *closed = o->closed;
    o->interface = interface_start(o->open, o->arena, o->subject->process);
    for (uint32_t i = 0; i < o->subject->plan->steps.count; i++)
        o->channels[i] = (StepChannels){NO_NODE, NO_NODE};
    for (Place p = 0; p < closed->place_count; p++)
        builder_add_place(o->builder, closed->places[p]);
    find_waits(o);
    for (Transition t = 0; t < closed->transition_count; t++)
        open_transition(o, t);
    discard_late_answers(o, findings);
    find_unborn(o);
    interface_clear(&o->interface);
    o->open->steps = o->steps.items;
    o->open->inner = builder_finish(o->builder);
}

OpenNet *process_open(const Process *process, Semantics semantics, Company company,
                      Findings *findings)
{
    semantics.open = true;
    g_autoptr(Subject) subject = subject_new(process, semantics, findings);
    if (subject == nullptr)
        return nullptr;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        if (company != COMPANY_GIVEN && is_unforeseen(&subject->meanings[t]))
            subject->firable[t] = ANSWER_NO;
    }
    Transition *sources = ARENA_NEW(subject->arena, Transition, subject->net->transition_count + 1);
    g_autoptr(Net) closed = subject_compile(subject, sources, findings);
    Opener o = {
        .subject = subject,
        .closed = closed,
        .sources = sources,
        .builder = builder_derive(closed),
        .arena = closed->source->arena,
        .open = g_new0(OpenNet, 1),
        .channels = ARENA_NEW(subject->arena, StepChannels, subject->plan->steps.count),
        .waits = ARENA_NEW(subject->arena, Wait *, closed->place_count),
    };
    attach_channels(&o, findings);
    if (company == COMPANY_SOUGHT)
        o.open->responses = prove_responses(subject, o.channels, o.open);
    findings_assume(findings, "a process has one instance, and an operation one channel, whatever "
                              "the correlation sets");
    if (semantics.faults == FAULTS_HANDLED)
        findings_assume(findings, "faults are thrown or come as messages; --faults all adds the "
                                  "engine's");
    return o.open;
}
