/* A judgement in the model's own terms. */
#include "analyze/graph/judgement.h"
#include "frontend/graph/roles.h"
#include "frontend/graph/rules.h"

/* A message names this many further nodes. */
enum { OTHERS_SHOWN = 3 };

typedef struct {
    const Judgement *judgement;
    const Graph *graph;
    Findings *findings;
    Severity severity; /* of a defect */
    /* By node. */
    const bool *can_end;    /* a path leads from it to an end */
    const bool *is_cut_off; /* a missing way in, which has its finding, lies before it */
} Explainer;

static Sense step_sense(const Explainer *explainer, const Run *run, uint32_t index)
{
    return sense_at(explainer->judgement->compiled.transitions, run_step(run, index));
}

static const char *branch_taken(const Graph *graph, const Edge *flow)
{
    const char *target = element_label(graph->arena, &graph_node(graph, flow->target)->element);
    const char *name = flow->element.name != nullptr ? flow->element.name : flow->guard;
    return name == nullptr ? arena_printf(graph->arena, "to %s", target)
                           : arena_printf(graph->arena, "'%s', to %s", name, target);
}

static void set_trace(const Explainer *explainer, Finding *finding, const Run *run, uint32_t length)
{
    const Graph *graph = explainer->graph;
    g_autofree TraceStep *steps = g_new(TraceStep, length + 1);
    uint32_t count = 0;
    for (uint32_t i = 0; i < length; i++) {
        const Sense sense = step_sense(explainer, run, i);
        const Node *node = graph_node(graph, sense.node);
        if (sense.kind != SENSE_STEP || (node->kind == NODE_OBJECT && sense.edge == NO_ELEMENT))
            continue;
        steps[count++] =
            (TraceStep){.name = element_label(graph->arena, &node->element),
                        .line = node->element.line,
                        .element = element_number(sense.node),
                        .detail = sense.edge == NO_ELEMENT
                                      ? nullptr
                                      : branch_taken(graph, graph_edge(graph, sense.edge))};
    }
    findings_set_trace(explainer->findings, finding, steps, count);
}

/* The merge from which two tokens have come to this place; or else the node that they are at. */
static NodeId merge_before(const Graph *graph, Sense place)
{
    NodeId id = place.edge == NO_ELEMENT ? place.node : graph_edge(graph, place.edge)->source;
    for (uint32_t left = graph->nodes.count; left > 0 && graph_node(graph, id)->in.count == 1;
         left--)
        id = graph_edge(graph, graph_node(graph, id)->in.items[0])->source;
    const Node *node = graph_node(graph, id);
    return node->in.count > 1 && node->join != LOGIC_ALL ? id : place.node;
}

static Finding *report_clash(const Explainer *explainer, Sense place)
{
    const NodeId merge = merge_before(explainer->graph, place);
    const bool is_end = graph_node(explainer->graph, merge)->kind == NODE_END;
    Finding *finding =
        report_node(explainer->graph, merge, RULE_LACK_OF_SYNCHRONIZATION, explainer->severity,
                    explainer->findings, "can get a second token while the first is still there");
    finding->hint = is_end ? "join the parallel paths, or give each an end of its own"
                           : "join the parallel paths, or make them alternatives";
    return finding;
}

/* Reports the first clash of the run, if it has one. */
static bool report_run_to_clash(const Explainer *explainer, const Run *run)
{
    for (uint32_t i = 0; run != nullptr && i < run->len; i++) {
        if (step_sense(explainer, run, i).kind == SENSE_CLASH) {
            set_trace(explainer, report_clash(explainer, step_sense(explainer, run, i)), run, i);
            return true;
        }
    }
    return false;
}

/* In a plain net nothing records a clash, and the run goes on long after it. Gives the number of
 * steps until a place first has two tokens, and that place; or zero. */
static uint32_t steps_to_two_tokens(const Net *net, const Run *run, Place *crowded)
{
    g_autofree uint32_t *marking = marking_initial(net);
    for (uint32_t i = 0; i < run->len; i++) {
        marking_fire(net, marking, run_step(run, i));
        FOR_ARCS (arc, net_outputs(net, run_step(run, i))) {
            *crowded = arc->node;
            if (marking[arc->node] > 1)
                return i + 1;
        }
    }
    return 0;
}

/* Without its run, if that is hard to find. */
static void report_any_clash(const Explainer *explainer)
{
    const Judgement *judgement = explainer->judgement;
    const Net *net = judgement->compiled.net;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (sense_at(judgement->compiled.transitions, t).kind != SENSE_CLASH ||
            judgement->diagnosis.firable[t] != ANSWER_YES)
            continue;
        g_autoptr(Run) run = nullptr;
        Budget budget = budget_for_details(&(Budget){}, net->transition_count);
        search_witness(net, t, &run, &budget);
        if (!report_run_to_clash(explainer, run))
            report_clash(explainer, sense_at(judgement->compiled.transitions, t));
        return;
    }
}

/* How well a node that holds a token explains a defect. */
typedef enum { BLAME_NONE, BLAME_STEP, BLAME_MESSAGE, BLAME_JOIN, BLAME_LOOP } Blame;

static bool waits_for_message(const Graph *graph, const Node *node)
{
    bool races_messages = node->split == LOGIC_EVENT;
    FOR_EACH (flow, node->out)
        races_messages &= node_waits(graph, graph_node(graph, graph_edge(graph, flow)->target));
    return races_messages || node_waits(graph, node);
}

static Blame blame_of(const Explainer *explainer, Rule rule, NodeId id)
{
    const Node *node = graph_node(explainer->graph, id);
    if (rule == RULE_LIVELOCK && !explainer->can_end[id])
        return BLAME_LOOP;
    if (node_join(node) != LOGIC_ONE)
        return BLAME_JOIN;
    if (waits_for_message(explainer->graph, node))
        return BLAME_MESSAGE;
    return node_is_scope(node) || node->kind == NODE_END ? BLAME_NONE : BLAME_STEP;
}

/* The nodes that hold the defect's tokens, each once, and the one most to blame first. Those
 * without blame count only if there are no others. */
static NodeList culprits_of(const Explainer *explainer, const Defect *defect)
{
    NodeList culprits = {};
    Blame most = BLAME_NONE;
    for (uint32_t i = 0; i < defect->places->len; i++) {
        const Sense sense = sense_at(explainer->judgement->compiled.places,
                                     g_array_index(defect->places, Place, i));
        if (sense.kind != SENSE_TOKEN)
            continue;
        const Blame blame = blame_of(explainer, defect->rule, sense.node);
        if (most == BLAME_NONE && blame != BLAME_NONE)
            culprits = (NodeList){};
        bool is_wanted = blame > most || (culprits.count <= OTHERS_SHOWN &&
                                          (blame != BLAME_NONE || most == BLAME_NONE));
        FOR_EACH (known, culprits)
            is_wanted &= known != sense.node;
        if (!is_wanted)
            continue;
        if (culprits.count <= OTHERS_SHOWN)
            ARENA_PUSH(explainer->graph->arena, culprits, sense.node);
        if (blame > most) {
            culprits.items[culprits.count - 1] = culprits.items[0];
            culprits.items[0] = sense.node;
            most = blame;
        }
    }
    return culprits;
}

typedef struct {
    const char *text, *hint;
} Wording;

static Wording wording_of(const Graph *graph, Rule rule, const Node *node)
{
    if (rule == RULE_UNBOUNDED)
        return (Wording){"can get ever more tokens",
                         "look for a loop that starts a parallel path and does not wait for it"};
    if (rule == RULE_IMPROPER_COMPLETION)
        return (Wording){"can have a token left when the model ends",
                         "look for a parallel path that the end does not wait for"};
    if (node_join(node) != LOGIC_ONE)
        return (Wording){"can wait for ever for one of its incoming flows",
                         "let the split and the join of these paths be of one kind"};
    if (waits_for_message(graph, node))
        return (Wording){"can wait for ever for a message",
                         "look for a path on which the sender does not send it, or add a timer"};
    if (rule == RULE_LIVELOCK)
        return (Wording){"can be in a loop that never ends", "give the loop a way out"};
    return (Wording){"can keep its token for ever", nullptr};
}

/* Gives nullptr for a scope that is stuck because it has no start. */
static Finding *report_stuck(const Explainer *explainer, const Defect *defect)
{
    const Graph *graph = explainer->graph;
    const NodeList culprits = culprits_of(explainer, defect);
    if (culprits.count == 0)
        return report_node(graph, 0, defect->rule, explainer->severity, explainer->findings,
                           "can fail to end");
    if (scope_lacks_start(graph, graph_node(graph, culprits.items[0])))
        return nullptr;
    g_autoptr(GString) others = g_string_new(nullptr);
    for (uint32_t i = 1; i < culprits.count; i++)
        g_string_append_printf(others, "%s%s", i == 1 ? "; tokens are also at " : ", ",
                               node_describe(graph, culprits.items[i]));
    const Wording wording = wording_of(graph, defect->rule, graph_node(graph, culprits.items[0]));
    Finding *finding = report_node(graph, culprits.items[0], defect->rule, explainer->severity,
                                   explainer->findings, "%s%s", wording.text, others->str);
    finding->hint = wording.hint;
    return finding;
}

/* `reported` holds the merges that have their finding. */
static void report_defect(const Explainer *explainer, const Defect *defect, GHashTable *reported)
{
    const GraphNet *compiled = &explainer->judgement->compiled;
    const Run *run = defect->flaw.run;
    uint32_t length = run == nullptr ? 0 : run->len;
    Place crowded = NO_NODE;
    if (defect->rule == RULE_LACK_OF_SYNCHRONIZATION) {
        crowded = g_array_index(defect->places, Place, 0);
    } else if (run != nullptr && defect->rule != RULE_DEADLOCK) {
        Place place = NO_NODE;
        const uint32_t steps = steps_to_two_tokens(compiled->net, run, &place);
        if (steps > 0 && sense_at(compiled->places, place).kind == SENSE_TOKEN) {
            crowded = place;
            length = steps;
        }
    }
    if (crowded != NO_NODE &&
        !g_hash_table_add(reported, graph_node(explainer->graph,
                                               merge_before(explainer->graph,
                                                            sense_at(compiled->places, crowded)))))
        return;
    Finding *finding = crowded == NO_NODE
                           ? report_stuck(explainer, defect)
                           : report_clash(explainer, sense_at(compiled->places, crowded));
    if (finding != nullptr && run != nullptr)
        set_trace(explainer, finding, run, length);
}

static void report_defects(const Explainer *explainer)
{
    const GArray *defects = explainer->judgement->diagnosis.defects;
    g_autoptr(GHashTable) reported = g_hash_table_new(nullptr, nullptr);
    for (uint32_t i = 0; i < defects->len; i++) {
        const Defect *defect = &g_array_index(defects, Defect, i);
        if (report_run_to_clash(explainer, defect->flaw.run))
            return;
        report_defect(explainer, defect, reported);
    }
    report_any_clash(explainer);
}

/* Behind a defect, only the first tasks that it cuts off are worth a finding. */
static bool follows_dead_task(const Explainer *explainer, const Node *node)
{
    const Graph *graph = explainer->graph;
    const NodeId before =
        node->in.count == 1 ? graph_edge(graph, node->in.items[0])->source : NO_ELEMENT;
    return before != NO_ELEMENT && node_is_visible(graph_node(graph, before)) &&
           explainer->judgement->happens[before] == ANSWER_NO &&
           explainer->judgement->diagnosis.defects->len > 0;
}

static bool report_dead(const Explainer *explainer, Outcome *outcome, GPtrArray *dead)
{
    const Judgement *judgement = explainer->judgement;
    const Graph *graph = explainer->graph;
    Findings *findings = explainer->findings;
    bool all_known = true;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        const Answer happens = judgement->happens[n];
        if (happens == ANSWER_NO && node_is_handler(graph, node) && !explainer->is_cut_off[n])
            report_node(graph, n, RULE_DEAD_HANDLER, SEVERITY_WARNING, findings,
                        "can never happen");
        if (!node_is_visible(node))
            continue;
        all_known &= happens != ANSWER_UNKNOWN;
        if (happens == ANSWER_NO) {
            g_ptr_array_add(dead,
                            outcome_note_dead(outcome, element_label(graph->arena, &node->element),
                                              node->element.line));
            if (!follows_dead_task(explainer, node) && !explainer->is_cut_off[n])
                report_node(graph, n, RULE_DEAD_ACTIVITY, SEVERITY_ERROR, findings,
                            "can never run");
        } else if (judgement->completes != nullptr && judgement->completes[n] == ANSWER_NO) {
            report_node(graph, n, RULE_DEAD_ACTIVITY, SEVERITY_ERROR, findings,
                        "is on no run that completes");
        }
    }
    return all_known;
}

static void report_leftovers(const Explainer *explainer)
{
    const Judgement *judgement = explainer->judgement;
    const Graph *graph = explainer->graph;
    EdgeId reported = NO_ELEMENT;
    for (Transition t = 0; t < judgement->compiled.net->transition_count; t++) {
        const Sense sense = sense_at(judgement->compiled.transitions, t);
        if (sense.kind != SENSE_LEFTOVER || judgement->diagnosis.firable[t] != ANSWER_YES ||
            sense.edge == reported)
            continue;
        reported = sense.edge;
        const Edge *message = graph_edge(graph, sense.edge);
        findings_add(explainer->findings, RULE_UNCONSUMED_MESSAGE, SEVERITY_WARNING,
                     (Position){graph->file, message->element.line},
                     "a message from %s to %s can be left when all pools have ended",
                     node_describe(graph, message->source), node_describe(graph, message->target));
    }
}

static void name_overflows(const Explainer *explainer)
{
    const Judgement *judgement = explainer->judgement;
    for (Transition t = 0; t < judgement->compiled.net->transition_count; t++) {
        const Sense sense = sense_at(judgement->compiled.transitions, t);
        if (sense.kind == SENSE_OVERFLOW && judgement->diagnosis.firable[t] != ANSWER_NO)
            name_overflow(explainer->graph, sense.edge, explainer->findings);
    }
}

void name_overflow(const Graph *graph, EdgeId message, Findings *findings)
{
    findings_assume(findings,
                    "on %s, more waiting messages than --instances count as any greater number",
                    element_describe(graph->arena, &graph_edge(graph, message)->element));
}

bool judgement_explain(const Judgement *judgement, Outcome *outcome, GPtrArray *dead)
{
    g_autofree bool *can_end = graph_can_end(judgement->graph);
    g_autofree bool *is_cut_off = graph_cut_off(judgement->graph);
    const Severity severity = judgement->completes != nullptr ? SEVERITY_WARNING : SEVERITY_ERROR;
    const Explainer explainer = {judgement, judgement->graph, outcome->findings,
                                 severity,  can_end,          is_cut_off};
    report_defects(&explainer);
    const bool all_known = report_dead(&explainer, outcome, dead);
    report_leftovers(&explainer);
    name_overflows(&explainer);
    return all_known;
}
