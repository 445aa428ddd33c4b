#include "analyze/open/services.h"

#include "analyze/open/together.h"

OpenNet *service_load(const char *file, const ModelOptions *options, Company company,
                      Findings *findings)
{
    const guint known = findings->items->len;
    g_auto(Model) model = model_load(file, &options->read, findings);
    if (model.process != nullptr)
        return process_open(model.process, options->semantics, company, findings);
    Net *net = g_steal_pointer(&model.net);
    if (net != nullptr)
        return model.open != nullptr ? g_steal_pointer(&model.open) : open_net_of(net);
    if (model.graphs.count > 0 || findings->items->len == known)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, 0},
                     "the file is neither a BPEL process nor a net, and only those are services");
    return nullptr;
}

Wiring *services_load(const char *const *files, const ModelOptions *options,
                      const WiringOptions *wiring, Findings *findings)
{
    g_autoptr(GPtrArray) nets = g_ptr_array_new();
    bool all_read = true;
    for (const char *const *file = files; *file != nullptr; file++) {
        g_ptr_array_add(nets, service_load(*file, options, COMPANY_GIVEN, findings));
        all_read &= nets->pdata[nets->len - 1] != nullptr;
    }
    if (all_read)
        return wiring_new((OpenNet **)nets->pdata, nets->len, wiring, findings);
    for (guint i = 0; i < nets->len; i++)
        open_net_free(nets->pdata[i]);
    return nullptr;
}

static void conclude(Outcome *outcome, Answer holds, Criterion criterion)
{
    outcome->verdict = verdict_from(holds);
    outcome->methods = METHOD_SEARCH;
    if (holds == ANSWER_UNKNOWN)
        return;
    const GPtrArray *items = outcome->findings->items;
    const Finding *cause = holds == ANSWER_NO ? items->pdata[items->len - 1] : nullptr;
    if (cause == nullptr) {
        outcome->completes = criterion == CRITERION_LIVELOCK_FREE ? ANSWER_YES : ANSWER_UNKNOWN;
        outcome->proper = ANSWER_YES;
    } else if (cause->rule != RULE_BUFFER_OVERFLOW) {
        outcome->completes = ANSWER_NO;
        outcome->proper = cause->rule == RULE_UNCONSUMED_MESSAGE ? ANSWER_NO : ANSWER_UNKNOWN;
    }
}

Outcome *services_check(const char *const *files, const ModelOptions *options,
                        const WiringOptions *wiring, Terms terms, Budget *budget)
{
    g_autofree char *title = g_strjoinv(" + ", (char **)files);
    Outcome *outcome = outcome_new(title);
    g_autoptr(Wiring) wired = services_load(files, options, wiring, outcome->findings);
    if (wired == nullptr) {
        outcome->verdict = VERDICT_INVALID;
        return outcome;
    }
    if (terms.criterion == CRITERION_DEADLOCK_FREE)
        findings_assume(outcome->findings, "a conversation that never ends is no fault");
    g_autoptr(Composition) composition = composition_new(wired);
    const Answer holds = composition_check(composition, terms, nullptr, budget, outcome->findings);
    conclude(outcome, wiring_qualify(wired, holds, outcome->findings), terms.criterion);
    return outcome;
}

void open_net_check(OpenNet *open, Budget *budget, Outcome *outcome)
{
    const Net *net = open->inner;
    const Terms terms = {DEFAULT_BOUND, CRITERION_LIVELOCK_FREE};
    g_autofree Letter *letters = g_new(Letter, open->channels.count + 1);
    for (uint32_t c = 0; c < open->channels.count; c++)
        letters[c] = NO_NODE;
    const Wiring alone = {.members = {&(Member){open, open_net_name(open), letters}, 1}};
    g_autoptr(Composition) composition = composition_new(&alone);
    g_autofree bool *fired = g_new0(bool, net->transition_count + 1);
    Findings *findings = outcome->findings;
    conclude(outcome, composition_check(composition, terms, fired, budget, findings),
             terms.criterion);
    if (outcome->verdict != VERDICT_SOUND)
        return;
    outcome->dead = g_ptr_array_new();
    for (Transition t = 0; t < net->transition_count; t++) {
        const TraceStep step = open_net_step(open, t);
        if (fired[t])
            continue;
        g_ptr_array_add(outcome->dead, arena_strdup(findings->arena, step.name));
        findings_add(findings, RULE_DEAD_ACTIVITY, SEVERITY_ERROR,
                     (Position){outcome->file, step.line}, "transition '%s' can never fire",
                     step.name);
        outcome->verdict = VERDICT_UNSOUND;
    }
}
