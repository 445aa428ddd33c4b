/* A net's diagnosis, in words. */
#include "analyze/soundness.h"

#include "analyze/structure/diagnosis.h"
#include "petri/workflow.h"

/* A message names this many nodes, and counts the rest. */
enum { NAMES_SHOWN = 6 };

static uint32_t first_of(const GArray *nodes)
{
    return nodes->len == 0 ? NO_NODE : g_array_index(nodes, uint32_t, 0);
}

/* "'a', 'b' and 'c'" */
static char *list_of(const Net *net, const GArray *nodes)
{
    GString *text = g_string_new("");
    const uint32_t shown = MIN(nodes->len, NAMES_SHOWN);
    for (uint32_t i = 0; i < shown; i++) {
        if (i > 0)
            g_string_append(text, i + 1 == nodes->len ? " and " : ", ");
        g_string_append_printf(text, "'%s'", net_node_name(net, g_array_index(nodes, uint32_t, i)));
    }
    if (shown < nodes->len)
        g_string_append_printf(text, " and %u more", nodes->len - shown);
    return g_string_free(text, FALSE);
}

static void note_nodes(Findings *findings, Finding *finding, const GArray *nodes)
{
    for (uint32_t i = 0; i < nodes->len; i++)
        ARENA_PUSH(findings->arena, finding->elements,
                   element_number(g_array_index(nodes, uint32_t, i)));
}

static void add_misfit(const Net *net, Findings *findings, const char *problem, const GArray *nodes)
{
    g_autofree char *names = list_of(net, nodes);
    Finding *finding = findings_add(
        findings, RULE_NOT_A_WORKFLOW_NET, SEVERITY_ERROR, net_node_position(net, first_of(nodes)),
        "not a workflow net: %s%s%s", problem, nodes->len > 0 ? ": " : "", names);
    note_nodes(findings, finding, nodes);
}

static void explain_marking(const Net *net, Place source, Findings *findings)
{
    g_autoptr(GArray) wrong = g_array_new(FALSE, FALSE, sizeof(Place));
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens != (p == source))
            g_array_append_val(wrong, p);
    }
    if (wrong->len > 0)
        add_misfit(net, findings,
                   "it must start with one token on the source and no other; see the tokens on",
                   wrong);
}

static void explain_unconnected(const Net *net, const uint32_t *distances, const char *problem,
                                Findings *findings)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t node = 0; node < net_node_count(net); node++) {
        if (distances[node] == NO_NODE)
            g_array_append_val(nodes, node);
    }
    if (nodes->len > 0)
        add_misfit(net, findings, problem, nodes);
}

static void explain_shape(const Net *net, Findings *findings)
{
    g_autoptr(GArray) sources = net_sources(net);
    g_autoptr(GArray) sinks = net_sinks(net);
    if (sources->len == 0) {
        add_misfit(net, findings, "it has no source, a place without incoming arcs", sources);
    } else {
        if (sources->len > 1)
            add_misfit(net, findings, "it has several source places", sources);
        else
            explain_marking(net, first_of(sources), findings);
        g_autofree uint32_t *from = net_distances_from(net, (void *)sources->data, sources->len);
        explain_unconnected(net, from, "no path leads from the source to these nodes", findings);
    }
    if (sinks->len == 0) {
        add_misfit(net, findings, "it has no sink, a place without outgoing arcs", sinks);
    } else {
        g_autofree uint32_t *to = net_distances_to(net, (void *)sinks->data, sinks->len);
        explain_unconnected(net, to, "no path leads to a sink from these nodes", findings);
    }
}

static void set_trace(const Net *net, const Flaw *flaw, Findings *findings, Finding *finding)
{
    g_autofree TraceStep *steps = g_new(TraceStep, flaw->run->len + 1);
    for (uint32_t i = 0; i < flaw->run->len; i++) {
        const uint32_t node = net->place_count + run_step(flaw->run, i);
        const bool repeats = flaw->kind == FLAW_UNBOUNDED && i == flaw->pump;
        steps[i] =
            (TraceStep){net_node_name(net, node), net_node_position(net, node).line,
                        .detail = repeats ? "the steps from here on can be repeated" : nullptr,
                        .element = element_number(node)};
    }
    findings_set_trace(findings, finding, steps, flaw->run->len);
}

typedef struct {
    const char *before_places, *hint;
} Wording;

static Wording wording_of(Rule rule)
{
    switch (rule) {
    case RULE_DEADLOCK:
        return (Wording){"the net can get stuck with tokens on",
                         "look for a join that waits for a path which was not taken"};
    case RULE_LIVELOCK:
        return (Wording){"the net can go on for ever and never complete, from tokens on",
                         "look for a loop whose exit waits for a token that cannot come"};
    case RULE_LACK_OF_SYNCHRONIZATION:
        return (Wording){"parallel paths merge without a join, so two tokens can reach",
                         "join the paths in a transition, or make them alternatives"};
    case RULE_UNBOUNDED:
        return (Wording){"tokens can pile up without bound on",
                         "look for a loop that starts a parallel path and does not wait for it"};
    default:
        return (Wording){"the net can reach its end with tokens left over on",
                         "look for a parallel path that the end does not wait for"};
    }
}

static void add_defect(const Net *net, const Defect *defect, Severity severity, Findings *findings)
{
    const Wording wording = wording_of(defect->rule);
    g_autofree char *names = list_of(net, defect->places);
    const Position position = net_node_position(net, first_of(defect->places));
    const bool has_run = defect->flaw.run != nullptr;
    Finding *finding = defect->places->len == 0
                           ? findings_add(findings, defect->rule, severity, position,
                                          "the net can fall short of its final marking for good")
                           : findings_add(findings, defect->rule, severity, position, "%s %s%s",
                                          wording.before_places, names,
                                          has_run ? "" : ", once a token enters that part");
    finding->hint = wording.hint;
    note_nodes(findings, finding, defect->places);
    if (has_run)
        set_trace(net, &defect->flaw, findings, finding);
}

void net_explain_flaw(const Net *net, const Flaw *flaw, Findings *findings)
{
    Defect defect = defect_locate(net, flaw);
    defect.flaw = *flaw;
    add_defect(net, &defect, SEVERITY_ERROR, findings);
    g_array_unref(defect.places);
}

/* Do only dead transitions fill its inputs? */
static bool follows_from_others(const Net *net, const Answer *firable, Transition transition)
{
    FOR_ARCS (input, net_inputs(net, transition)) {
        bool filled = net->places[input->node].tokens > 0;
        for (Arcs rest = net_producers(net, input->node); !filled && rest.begin != rest.end;)
            filled = firable[rest.begin++->node] != ANSWER_NO;
        if (filled)
            return false;
    }
    return true;
}

/* Behind another defect, only the first transitions that it cuts off are worth a finding. */
static void add_dead(const Net *net, const Diagnosis *diagnosis, Outcome *outcome)
{
    Findings *findings = outcome->findings;
    g_autoptr(GPtrArray) dead = g_ptr_array_new();
    bool all_known = true;
    for (Transition t = 0; t < net->transition_count; t++) {
        const uint32_t node = net->place_count + t;
        all_known &= diagnosis->firable[t] != ANSWER_UNKNOWN;
        if (diagnosis->firable[t] == ANSWER_NO) {
            g_ptr_array_add(dead, outcome_note_dead(outcome, net_node_name(net, node),
                                                    net_node_position(net, node).line));
            if (diagnosis->defects->len == 0 || !follows_from_others(net, diagnosis->firable, t))
                findings_add(findings, RULE_DEAD_ACTIVITY, SEVERITY_ERROR,
                             net_node_position(net, node), "transition '%s' can never fire",
                             net_node_name(net, node));
        } else if (diagnosis->useful != nullptr && diagnosis->useful[t] == ANSWER_NO) {
            findings_add(findings, RULE_DEAD_ACTIVITY, SEVERITY_ERROR, net_node_position(net, node),
                         "transition '%s' is on no run that completes", net_node_name(net, node));
        }
    }
    if (all_known)
        outcome->dead = g_steal_pointer(&dead);
}

void net_check(const Net *net, const CheckOptions *options, Budget *budget, Outcome *outcome)
{
    if (!net_is_workflow(net)) {
        outcome->verdict = VERDICT_UNSOUND;
        explain_shape(net, outcome->findings);
        return;
    }
    g_auto(Diagnosis) diagnosis = diagnose(net, options, budget);
    outcome->verdict = diagnosis.verdict;
    outcome->completes = diagnosis.completes;
    outcome->proper = diagnosis.proper;
    outcome->methods |= diagnosis.methods;
    for (uint32_t i = 0; i < diagnosis.defects->len; i++)
        add_defect(net, &g_array_index(diagnosis.defects, Defect, i),
                   options->relaxed ? SEVERITY_WARNING : SEVERITY_ERROR, outcome->findings);
    add_dead(net, &diagnosis, outcome);
    if (diagnosis.verdict == VERDICT_UNDECIDED)
        explain_undecided(net_node_position(net, NO_NODE), budget, outcome->findings);
}
