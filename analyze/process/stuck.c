#include "analyze/process/stuck.h"

#include "analyze/process/trace.h"

/* The first step that has its turn and lacks a link, or nullptr. */
static const Step *waiting_step(const Subject *subject, const uint32_t *marking)
{
    const Step *first = nullptr;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Meaning meaning = subject->meanings[t];
        if (meaning.event == EVENT_JOIN && marking[net_inputs(subject->net, t).begin->node] > 0 &&
            (first == nullptr || meaning.step->index < first->index))
            first = meaning.step;
    }
    return first;
}

/* The links of a join are used up in turn, so the one that it lacks may be any whose places are
 * empty. Of those, the source that has not acted is the cause. */
static const Link *missing_link(const Subject *subject, const Step *step, const Run *run)
{
    const uint32_t first_link = subject->process->activity_count;
    g_autofree bool *has_value = g_new0(bool, subject->process->links.count);
    for (uint32_t i = 0; i < run->len; i++) {
        FOR_ARCS (arc, net_outputs(subject->net, run_step(run, i))) {
            const OriginId origin = subject->net->places[arc->node].origin;
            if (origin >= first_link)
                has_value[origin - first_link] = true;
        }
    }
    const Link *missing = nullptr;
    FOR_EACH (link, step->targets->links) {
        if (link != nullptr && (missing == nullptr || has_value[missing->index]))
            missing = link->link;
    }
    return missing;
}

static bool is_endless(const Activity *activity)
{
    if (activity->kind != ACTIVITY_WHILE && activity->kind != ACTIVITY_REPEAT_UNTIL)
        return false;
    return condition_value(activity->condition) == answer_of(activity->kind == ACTIVITY_WHILE);
}

/* The innermost loop with a constant condition around a token, or nullptr. */
static const Activity *endless_loop(const Subject *subject, const uint32_t *marking)
{
    const Process *process = subject->process;
    for (Place p = 0; p < subject->net->place_count; p++) {
        const PlaceInfo *place = &subject->net->places[p];
        if (marking[p] == 0 || place->claim != CLAIM_NONE)
            continue;
        FOR_ARCS (arc, net_consumers(subject->net, p)) {
            const Activity *at = process->activities[subject->net->transitions[arc->node].origin];
            while (at != nullptr && !is_endless(at))
                at = at->parent;
            if (at != nullptr)
                return at;
        }
    }
    return nullptr;
}

static const Activity *first_replay(const Subject *subject)
{
    FOR_EACH (step, subject->plan->steps) {
        if (step->kind == ACTIVITY_REPLAY)
            return step->activity;
    }
    return nullptr;
}

static Finding *add_error(const Subject *subject, Findings *findings, Rule rule, const Activity *at,
                          const char *what, const char *hint)
{
    Finding *finding = findings_add(findings, rule, SEVERITY_ERROR, subject_position(subject, at),
                                    "%s %s", subject_describe(subject, at), what);
    finding->hint = hint;
    return finding;
}

static Finding *explain(const Subject *subject, const Flaw *flaw, Findings *findings)
{
    g_autofree uint32_t *marking = run_replay(subject->net, flaw->run);
    const Activity *root = subject->process->root;
    if (flaw->kind == FLAW_IMPROPER || flaw->kind == FLAW_UNBOUNDED)
        return add_error(subject, findings, RULE_IMPROPER_COMPLETION, root,
                         "can end with work left", nullptr);

    const Activity *loop = flaw->kind == FLAW_LIVELOCK ? endless_loop(subject, marking) : nullptr;
    if (loop != nullptr)
        return add_error(
            subject, findings, RULE_LIVELOCK, loop,
            "never ends: its condition is constant, and nothing leaves it",
            "let the condition depend on data, or leave the loop by a fault or an exit");
    const Step *waiting = waiting_step(subject, marking);
    if (waiting != nullptr) {
        const Link *link = missing_link(subject, waiting, flaw->run);
        const char *what =
            arena_printf(subject->arena, "waits for ever for the link '%s' from %s at line %u",
                         link->name, subject_describe(subject, link->source), link->source->line);
        return add_error(subject, findings, RULE_DEADLOCK, waiting->activity, what,
                         "look for a cycle of links, sequences and nesting");
    }
    const Activity *replay = flaw->kind == FLAW_LIVELOCK ? first_replay(subject) : nullptr;
    if (replay != nullptr)
        return add_error(subject, findings, RULE_LIVELOCK, replay,
                         "restarts a scope that can never end", "replay under a condition");
    return add_error(subject, findings, flaw->kind == FLAW_LIVELOCK ? RULE_LIVELOCK : RULE_DEADLOCK,
                     root, "can get to where it never ends", nullptr);
}

void report_flaw(const Subject *subject, const Flaw *flaw, Severity severity, Findings *findings)
{
    Finding *finding = explain(subject, flaw, findings);
    finding->severity = severity;
    attach_trace(subject, flaw->run, findings, finding);
}
