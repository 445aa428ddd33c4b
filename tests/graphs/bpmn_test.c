/* BPMN as tools save it. */
#include "analyze/model.h"
#include "tests/graphs/notation.h"
#include "tests/graphs/tests.h"

#define OPEN "<b:definitions xmlns:b='http://www.omg.org/spec/BPMN/20100524/MODEL' xmlns:v='urn:v'>"
#define CLOSE "</b:definitions>"

static const char SAVED[] =
    OPEN "<b:collaboration><b:participant id='pool' name='Shop' processRef='v:p'/>"
         "<b:participant id='box' processRef='empty'/>"
         "<b:messageFlow sourceRef='v:box' targetRef='v:t'/></b:collaboration>\n"
         "<b:process id='empty'/><b:process id='p'>\n"
         "<b:sequenceFlow id='f' sourceRef=' t ' targetRef='e'>"
         "<b:conditionExpression> </b:conditionExpression></b:sequenceFlow>\n"
         "<b:boundaryEvent id='late' attachedToRef='v:t' cancelActivity='0'>"
         "<b:eventDefinitionRef>v:timer</b:eventDefinitionRef></b:boundaryEvent>\n"
         "<b:userTask id='t' name=' Ship&#10;  it '/><v:task id='foreign'/>\n"
         "<b:endEvent id='e'><b:terminateEventDefinition/><b:messageEventDefinition/></b:endEvent>"
         "</b:process><b:timerEventDefinition id='timer'/>"
         "<BPMNDiagram><BPMNPlane><BPMNShape bpmnElement='t'>"
         "<Bounds x='1.5' y='2' width='100' height='1e99'/></BPMNShape>"
         "<BPMNEdge bpmnElement='f'><waypoint x='3' y='4'/><waypoint x='5' y='6'/></BPMNEdge>"
         "</BPMNPlane></BPMNDiagram>" CLOSE;

START_TEST(references_names_and_drawings_are_read)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const Graphs graphs = graphs_from_xml(arena, SAVED, findings);
    ck_assert(graphs.count == 1 && findings->items->len == 0);
    const Graph *graph = graphs.items[0];
    ck_assert_str_eq(graph->element.name, "Shop");
    ck_assert_uint_eq(graph->nodes.count, 4);

    const Node *task = graph_node(graph, 1), *timer = graph_node(graph, task->handlers.items[0]);
    ck_assert_str_eq(element_describe(arena, &task->element), "userTask 'Ship it' (id t, line 5)");
    ck_assert(task->corner.x > 1.4F && task->size.x > 99 && task->size.y < 1);
    ck_assert(timer->trigger == TRIGGER_OUTSIDE && !timer->interrupts);
    ck_assert(graph_edge(graph, task->received.items[0])->source == NO_ELEMENT);

    const Edge *flow = graph_edge(graph, task->out.items[0]);
    ck_assert(flow->guard == nullptr && flow->waypoints.count == 2);
    ck_assert(graph_node(graph, flow->target)->trigger == TRIGGER_TERMINATE);
}
END_TEST

static const struct {
    const char *words, *rules;
} BROKEN[] = {
    {"task:a>nowhere", "schema"},
    {"task:a task:a", "schema"},
    {"start:s>a task:a>e end:e | start:s>a task:a>e end:e", "schema"},
    {"task:a>b sub:p { task:b }", "schema"},
    {"task:a>b | task:b", "schema"},
    {"task:a>b on:b.timer@a", "schema"},
    {"task:a on:b.timer@nothing", "not-a-workflow-net"},
    {"xor:a>c task:c on:b.timer@a", "not-a-workflow-net"},
    {"task:a sub:h.event { task:b>c task:c>b }", "not-a-workflow-net"},
};

START_TEST(a_broken_reference_is_a_finding)
{
    g_autofree char *xml = bpmn_xml(BROKEN[_i].words);
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    g_autofree char *rules = rules_found(outcome->findings);
    ck_assert_str_eq(rules, BROKEN[_i].rules);
}
END_TEST

START_TEST(a_file_without_flow_nodes_is_unreadable)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    ck_assert_uint_eq(graphs_from_xml(arena, OPEN "<b:process/>" CLOSE, findings).count, 0);
    g_autofree char *rules = rules_found(findings);
    ck_assert_str_eq(rules, "unreadable");
}
END_TEST

static const struct {
    const char *file, *rules;
} EXAMPLES[] = {
    {"deadlock.bpmn", "deadlock"},
    {"lack-of-synchronization.bpmn", "lack-of-synchronization"},
    {"order.bpmn", "unconsumed-message"},
};

START_TEST(the_examples_show_what_they_say)
{
    g_autofree char *path = g_build_filename(g_getenv("SOURCE_DIR"), "examples", "workflow-graphs",
                                             EXAMPLES[_i].file, nullptr);
    Budget budget = budget_start((Limits){});
    const ModelOptions options = {.semantics.instances = DEFAULT_INSTANCES};
    g_auto(Model) model = {};
    g_autoptr(Outcome) outcome = model_check(path, &options, &(CheckOptions){}, &budget, &model);
    g_autofree char *rules = rules_found(outcome->findings);
    ck_assert_str_eq(rules, EXAMPLES[_i].rules);
}
END_TEST

void add_bpmn_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "bpmn");
    tcase_add_test(tests, references_names_and_drawings_are_read);
    tcase_add_loop_test(tests, a_broken_reference_is_a_finding, 0, G_N_ELEMENTS(BROKEN));
    tcase_add_test(tests, a_file_without_flow_nodes_is_unreadable);
    tcase_add_loop_test(tests, the_examples_show_what_they_say, 0, G_N_ELEMENTS(EXAMPLES));
}
