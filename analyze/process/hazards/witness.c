/* A question becomes a transition of a copy of the net, and a fact a pair of places. */
#include "analyze/process/hazards/reliance.h"
#include "analyze/process/hazards/timing.h"
#include "analyze/process/trace.h"
#include "frontend/data.h"
#include "petri/builder.h"

enum { WORK_PER_SEARCH = 5'000'000, WORK_PER_TRANSITION = 200, WORK_TO_COPY = 40 };
enum { WORK_ON_TIME = 20'000'000, MOST_WAYPOINTS = 3 };

/* Each comes with a run, so a process full of them would give output of quadratic size. */
enum { MOST_OF_A_RULE = 50 };

typedef enum { EFFECT_NONE, EFFECT_SET, EFFECT_CLEAR, EFFECT_LEAVE_OUT } Effect;

typedef struct {
    const Net *net;
    NetBuilder *builder;
    Place is_true, is_false, found;
    GArray *originals; /* for each transition its original, or the index of its question */
} Monitor;

static bool is_spent(Inquiry *inquiry)
{
    return !budget_look(&inquiry->budget);
}

bool inquiry_takes(Inquiry *inquiry, Rule rule)
{
    const bool takes = inquiry->tally[rule] < MOST_OF_A_RULE && !is_spent(inquiry);
    inquiry->incomplete |= !takes;
    return takes;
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
        if (!inquiry_may_fire(inquiry, t) || !may_rely_on(inquiry, t, reliance))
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

static void add_question(Monitor *m, Question question, uint32_t index, Place value)
{
    const Transition ask = add_with_inputs(m, question.transition, index, value);
    builder_add_output(m->builder, ask, m->found, 1);
    if (question.other == NO_NODE)
        return;
    FOR_ARCS (arc, net_inputs(m->net, question.other)) {
        if (arcs_weight(net_inputs(m->net, question.transition), arc->node) == 0)
            builder_add_input(m->builder, ask, arc->node, arc->weight);
    }
}

/* Its last transition can fire just after a question holds while the fact has this value. */
static Monitored monitored_net(const Inquiry *inquiry, const Fact *fact, bool value,
                               Questions questions, Reliance reliance)
{
    const Net *net = inquiry->subject->net;
    Monitor m = {net, builder_derive(net), .originals = run_new()};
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
    const Transition first_question = m.originals->len;
    for (uint32_t i = 0; i < questions.count; i++)
        add_question(&m, questions.items[i], i, value ? m.is_true : m.is_false);
    builder_add_input(m.builder,
                      builder_add_transition(m.builder, (TransitionInfo){.role = "report"}),
                      m.found, 1);
    return (Monitored){builder_finish(m.builder), m.originals, first_question,
                       !value && fact->clears.count == 0 ? m.is_true : NO_NODE};
}

static void monitored_clear(Monitored *monitored)
{
    net_free(monitored->net);
    g_array_unref(monitored->originals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Monitored, monitored_clear)

/* Gives a run in which timers expire on time, or nullptr if there is none. Where that is too hard
 * to tell, the given run stands. Takes that run. */
static Run *keep_time(Inquiry *inquiry, const Monitored *monitored, Run *run)
{
    bool waits = false;
    for (uint32_t i = 0; run_step(run, i) < monitored->first_question; i++)
        waits |= is_expiry(
            &inquiry->subject->meanings[run_step(monitored->originals, run_step(run, i))]);
    if (!waits)
        return run;
    Budget budget = budget_start((Limits){.work = WORK_ON_TIME});
    Run *timed = nullptr;
    const Answer answer = search_on_time(inquiry->subject, monitored, &timed, &budget);
    budget_spend(&inquiry->budget, budget.work / 4);
    if (answer == ANSWER_UNKNOWN)
        return run;
    g_array_unref(run);
    return timed;
}

static Answer search_to(Inquiry *inquiry, const Net *net, Transition goal, Run **run)
{
    const uint64_t size = inquiry->subject->net->transition_count;
    if (is_spent(inquiry))
        return ANSWER_UNKNOWN;
    Budget budget = work_on_clock(&inquiry->budget, WORK_PER_SEARCH + WORK_PER_TRANSITION * size);
    const Answer answer = search_witness(net, goal, run, &budget);
    budget_spend(&inquiry->budget, budget.work + WORK_TO_COPY * size);
    return answer;
}

/* A run to the net's last transition that passes the waypoint, or nullptr. */
static Run *search_by_way_of(Inquiry *inquiry, Net *net, Transition waypoint)
{
    g_autoptr(Run) there = nullptr;
    g_autoptr(Run) onward = nullptr;
    search_to(inquiry, net, waypoint, &there);
    if (there == nullptr)
        return nullptr;
    g_autofree uint32_t *initial = marking_initial(net);
    g_autofree uint32_t *reached = run_replay(net, there);
    for (Place p = 0; p < net->place_count; p++)
        net->places[p].tokens = reached[p];
    search_to(inquiry, net, net->transition_count - 1, &onward);
    for (Place p = 0; p < net->place_count; p++)
        net->places[p].tokens = initial[p];
    return onward == nullptr
               ? nullptr
               : g_array_append_vals(g_steal_pointer(&there), onward->data, onward->len);
}

/* A guided run misses a choice that pays off only much later, so it is led to a step that gives
 * the fact its value. */
static Run *search_in_stages(Inquiry *inquiry, const Monitored *monitored, Indices changes)
{
    Run *run = nullptr;
    for (uint32_t i = 0; run == nullptr && i < MIN(changes.count, MOST_WAYPOINTS); i++) {
        Transition copy = 0;
        while (copy < monitored->first_question &&
               run_step(monitored->originals, copy) != changes.items[i])
            copy++;
        if (copy < monitored->first_question)
            run = search_by_way_of(inquiry, monitored->net, copy);
    }
    return run;
}

static Answer search(Inquiry *inquiry, const Fact *fact, bool value, Questions questions,
                     Reliance reliance, Witness *witness)
{
    if (is_spent(inquiry))
        return ANSWER_UNKNOWN;
    g_auto(Monitored) monitored = monitored_net(inquiry, fact, value, questions, reliance);
    Run *run = nullptr;
    const Answer answer =
        search_to(inquiry, monitored.net, monitored.net->transition_count - 1, &run);
    if (run == nullptr && answer != ANSWER_NO)
        run = search_in_stages(inquiry, &monitored, value ? fact->sets : fact->clears);
    if (run == nullptr)
        return answer == ANSWER_NO ? ANSWER_NO : ANSWER_UNKNOWN;

    run = keep_time(inquiry, &monitored, run);
    if (run == nullptr)
        return ANSWER_NO;

    /* The first question in the run ends it. */
    const Transition first_question = monitored.first_question;
    uint32_t length = 0;
    for (; run_step(run, length) < first_question; length++)
        g_array_index(run, Transition, length) =
            run_step(monitored.originals, run_step(run, length));
    *witness = (Witness){run, questions.items[run_step(run, length) - first_question]};
    g_array_set_size(run, length);
    g_autofree uint32_t *marking = run_replay(inquiry->subject->net, run);
    g_assert(marking != nullptr &&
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

Witness find_witness(Inquiry *inquiry, Rule rule, const Fact *fact, Questions questions,
                     Reliance reliance)
{
    Witness witness = {}, plainer = {};
    const Fact none = {};
    fact = fact == nullptr ? &none : fact;
    if (questions.count == 0 || !inquiry_takes(inquiry, rule))
        return witness;
    inquiry->incomplete |=
        search(inquiry, fact, false, questions, reliance, &witness) == ANSWER_UNKNOWN;
    if (witness.run == nullptr || !has_event(inquiry->subject, witness.run, EVENT_FAIL) ||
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
    g_auto(Witness) harmless = {};
    if (fact->obscures.count > 0 || run_depends_on_data(inquiry->subject, witness->run))
        return SEVERITY_WARNING;
    const Answer can_go_well =
        search(inquiry, fact, true, (Questions){&question, 1}, RELY_ON_ALL, &harmless);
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
    inquiry->tally[hazard.rule]++;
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
    if (declaration != nullptr && step_is_event(user) && user->body->activity == declaration->owner)
        return user->body;
    for (; user->parent != nullptr; user = user->parent) {
        const Activity *activity = user->activity;
        if (declaration != nullptr && activity == declaration->owner &&
            user->parent->activity != activity)
            break;
    }
    return user;
}
