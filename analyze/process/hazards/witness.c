/* A question becomes a transition of a copy of the net, and a fact a pair of places. */
#include "analyze/process/hazards/inquiry.h"
#include "analyze/process/trace.h"
#include "frontend/data.h"
#include "petri/builder.h"

enum { WORK_PER_SEARCH = 5 * 1000 * 1000, WORK_PER_TRANSITION = 200, WORK_TO_COPY = 40 };

typedef enum { EFFECT_NONE, EFFECT_SET, EFFECT_CLEAR, EFFECT_LEAVE_OUT } Effect;

typedef struct {
    const Net *net;
    NetBuilder *builder;
    Place is_true, is_false, found;
    GArray *originals; /* for each transition its original, or the index of its question */
} Monitor;

static bool names_a_fault(const Signal *signal)
{
    FOR_EACH (fault, signal->faults) {
        if (fault->name.local != NULL || fault->has_data)
            return true;
    }
    return false;
}

static bool may_rely_on(const Meaning *meaning, Reliance reliance)
{
    if (meaning->event != EVENT_FAIL)
        return true;
    const ActivityKind kind = meaning->step->kind;
    if (reliance == RELY_ON_NONE || kind == ACTIVITY_RECEIVE || kind == ACTIVITY_ON_MESSAGE ||
        kind == ACTIVITY_REPLY)
        return false;
    return reliance == RELY_ON_ANY || kind == ACTIVITY_INVOKE || kind == ACTIVITY_EXTENSION ||
           names_a_fault(meaning->signal);
}

static Effect *effects_of(const Inquiry *inquiry, const Fact *fact, Reliance reliance)
{
    const Subject *subject = inquiry->subject;
    Effect *effects = g_new0(Effect, subject->net->transition_count);
    FOR_EACH (t, fact->sets)
        effects[t] = EFFECT_SET;
    FOR_EACH (t, fact->clears)
        effects[t] = EFFECT_CLEAR;
    FOR_EACH (t, fact->obscures)
        effects[t] = EFFECT_LEAVE_OUT;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        if (!inquiry_may_fire(inquiry, t) || !may_rely_on(&subject->meanings[t], reliance))
            effects[t] = EFFECT_LEAVE_OUT;
    }
    return effects;
}

static Transition add_with_inputs(Monitor *m, Transition original, uint32_t stands_for, Place also)
{
    const Transition added = builder_add_transition(m->builder, m->net->transitions[original]);
    g_array_append_val(m->originals, stands_for);
    FOR_ARCS (arc, net_inputs(m->net, original))
        builder_add_input(m->builder, added, arc->node, arc->weight);
    if (also != NO_NODE)
        builder_add_input(m->builder, added, also, 1);
    return added;
}

static void copy_transition(Monitor *m, Transition t, Place before, Place after)
{
    const Transition copy = add_with_inputs(m, t, t, before);
    FOR_ARCS (arc, net_outputs(m->net, t))
        builder_add_output(m->builder, copy, arc->node, arc->weight);
    if (after != NO_NODE)
        builder_add_output(m->builder, copy, after, 1);
}

static void copy_with_effect(Monitor *m, Transition t, Effect effect, bool alternates)
{
    if (effect == EFFECT_NONE)
        copy_transition(m, t, NO_NODE, NO_NODE);
    if (effect != EFFECT_SET && effect != EFFECT_CLEAR)
        return;
    const Place after = effect == EFFECT_SET ? m->is_true : m->is_false;
    copy_transition(m, t, effect == EFFECT_SET ? m->is_false : m->is_true, after);
    if (!alternates)
        copy_transition(m, t, after, after);
}

static bool takes_from(const Net *net, Transition t, Place place)
{
    FOR_ARCS (arc, net_inputs(net, t)) {
        if (arc->node == place)
            return true;
    }
    return false;
}

static void add_question(Monitor *m, Question question, uint32_t index, Place value)
{
    const Transition ask = add_with_inputs(m, question.transition, index, value);
    builder_add_output(m->builder, ask, m->found, 1);
    if (question.other == NO_NODE)
        return;
    FOR_ARCS (arc, net_inputs(m->net, question.other)) {
        if (!takes_from(m->net, question.transition, arc->node))
            builder_add_input(m->builder, ask, arc->node, arc->weight);
    }
}

/* Its last transition can fire just after a question holds while the fact has this value. */
static Net *monitored_net(const Inquiry *inquiry, const Fact *fact, bool value, Questions questions,
                          Reliance reliance, GArray *originals)
{
    const Net *net = inquiry->subject->net;
    Monitor m = {net, builder_derive(net), .originals = originals};
    for (Place p = 0; p < net->place_count; p++)
        builder_add_place(m.builder, net->places[p]);
    m.is_true =
        builder_add_place(m.builder, (PlaceInfo){.role = "true", .tokens = fact->initially});
    m.is_false =
        builder_add_place(m.builder, (PlaceInfo){.role = "false", .tokens = !fact->initially});
    m.found = builder_add_place(m.builder, (PlaceInfo){.role = "found"});
    g_autofree Effect *effects = effects_of(inquiry, fact, reliance);
    for (Transition t = 0; t < net->transition_count; t++)
        copy_with_effect(&m, t, effects[t], fact->alternates);
    for (uint32_t i = 0; i < questions.count; i++)
        add_question(&m, questions.items[i], i, value ? m.is_true : m.is_false);
    builder_add_input(m.builder,
                      builder_add_transition(m.builder, (TransitionInfo){.role = "report"}),
                      m.found, 1);
    return builder_finish(m.builder);
}

static Answer search(Inquiry *inquiry, const Fact *fact, bool value, Questions questions,
                     Reliance reliance, Witness *witness)
{
    const uint64_t size = inquiry->subject->net->transition_count;
    if (inquiry->work_left == 0)
        return ANSWER_UNKNOWN;
    g_autoptr(GArray) originals = g_array_new(FALSE, FALSE, sizeof(Transition));
    g_autoptr(Net) net = monitored_net(inquiry, fact, value, questions, reliance, originals);
    Budget budget = budget_start((Limits){.work = WORK_PER_SEARCH + WORK_PER_TRANSITION * size});
    Run *run = NULL;
    const Answer answer = search_witness(net, net->transition_count - 1, &run, &budget);
    inquiry->work_left -= MIN(inquiry->work_left, budget.work + WORK_TO_COPY * size);
    if (run == NULL)
        return answer == ANSWER_NO ? ANSWER_NO : ANSWER_UNKNOWN;

    /* The first question in the run ends it. */
    const Transition first_question = net->transition_count - 1 - questions.count;
    uint32_t length = 0;
    for (; run_step(run, length) < first_question; length++)
        g_array_index(run, Transition, length) = run_step(originals, run_step(run, length));
    *witness = (Witness){run, questions.items[run_step(run, length) - first_question]};
    g_array_set_size(run, length);
    g_autofree uint32_t *marking = run_replay(inquiry->subject->net, run);
    g_assert(marking != NULL &&
             marking_enables(inquiry->subject->net, marking, witness->question.transition));
    return ANSWER_YES;
}

static bool has_event(const Subject *subject, const Run *run, Event event)
{
    for (uint32_t i = 0; i < run->len; i++) {
        if (subject->meanings[run_step(run, i)].event == event)
            return true;
    }
    return false;
}

Witness find_witness(Inquiry *inquiry, const Fact *fact, Questions questions, Reliance reliance)
{
    Witness witness = {0}, plainer = {0};
    const Fact none = {0};
    fact = fact == NULL ? &none : fact;
    if (questions.count == 0)
        return witness;
    inquiry->incomplete |=
        search(inquiry, fact, false, questions, reliance, &witness) == ANSWER_UNKNOWN;
    if (witness.run == NULL || !has_event(inquiry->subject, witness.run, EVENT_FAIL) ||
        search(inquiry, fact, false, questions, RELY_ON_NONE, &plainer) != ANSWER_YES)
        return witness;
    witness_clear(&witness);
    return plainer;
}

void witness_clear(Witness *witness)
{
    g_clear_pointer(&witness->run, g_array_unref);
}

static bool is_decision(const Subject *subject, Transition t)
{
    const Meaning meaning = subject->meanings[t];
    switch (meaning.event) {
    case EVENT_FAIL:
        return true;
    case EVENT_RAISE:
        return meaning.step->kind != ACTIVITY_THROW && meaning.step->kind != ACTIVITY_EXIT;
    case EVENT_PERFORM:
        return step_is_event(meaning.step);
    case EVENT_BRANCH:
        FOR_CHILDREN (branch, meaning.step->parent) {
            if (branch != meaning.step && branch->possible)
                return true;
        }
        return false;
    case EVENT_REPEAT:
    case EVENT_LEAVE:
        return true;
    case EVENT_LINKS:
        FOR_EACH (link, meaning.step->sources) {
            if (condition_value(link->link->condition) == ANSWER_UNKNOWN)
                return true;
        }
        return false;
    default:
        return false;
    }
}

bool run_depends_on_data(const Subject *subject, const Run *run)
{
    for (uint32_t i = 0; i < run->len; i++) {
        if (is_decision(subject, run_step(run, i)))
            return true;
    }
    return false;
}

Severity severity_of(Inquiry *inquiry, const Fact *fact, const Witness *witness)
{
    Question question = witness->question;
    g_auto(Witness) harmless = {0};
    if (fact->obscures.count > 0 || run_depends_on_data(inquiry->subject, witness->run))
        return SEVERITY_WARNING;
    const Answer can_go_well =
        search(inquiry, fact, true, (Questions){&question, 1}, RELY_ON_ANY, &harmless);
    return can_go_well == ANSWER_NO ? SEVERITY_ERROR : SEVERITY_WARNING;
}

void report_witness(Inquiry *inquiry, Witness *witness, Hazard hazard, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(inquiry->arena, format, arguments);
    va_end(arguments);
    if (!g_hash_table_add(inquiry->reported,
                          arena_printf(inquiry->arena, "%u %s", hazard.at->index, message)))
        return;
    Finding *finding = findings_add(inquiry->findings, hazard.rule, hazard.severity,
                                    subject_position(inquiry->subject, hazard.at), "%s", message);
    finding->hint = hazard.hint;
    finding->topic = arena_strdup(inquiry->findings->arena, hazard.topic);
    g_array_append_val(witness->run, witness->question.transition);
    attach_trace(inquiry->subject, witness->run, inquiry->findings, finding);
}

const Step *declaring_step(const Step *user, const Declaration *declaration)
{
    /* An onEvent looks into its own scope first (E9). */
    if (declaration != NULL && step_is_event(user) && user->body->activity == declaration->owner)
        return user->body;
    for (; user->parent != NULL; user = user->parent) {
        const Activity *activity = user->activity;
        const bool calls_owner = activity->kind == ACTIVITY_CALL && declaration != NULL &&
                                 activity->target == declaration->owner;
        const bool is_owner = declaration != NULL && activity == declaration->owner &&
                              user->parent->activity != activity;
        if (is_owner || calls_owner)
            break;
    }
    return user;
}
