#include "frontend/context/plan.h"
#include "frontend/flow_graph.h"
#include "tests/common/shorthand.h"
#include "tests/frontend/tests.h"

/* One letter for each ActivityKind, with the children in parentheses. */
static void write_shape(GString *shape, const Activity *activity)
{
    static const char letters[] = "rpiavwe?xtTXcAYCbnSFIPWREOBMLHUKNZ";
    static_assert(sizeof letters == ACTIVITY_SUBPROCESS + 2);
    g_string_append_c(shape, letters[activity->kind]);
    if (activity->first_child != nullptr)
        g_string_append_c(shape, '(');
    FOR_CHILDREN (child, activity)
        write_shape(shape, child);
    if (activity->first_child != nullptr)
        g_string_append_c(shape, ')');
}

#define CALL "<invoke" ON("tell") ">"

static const struct {
    const char *body, *shape, *findings;
    uint32_t assumptions;
} SHAPES[] = {
    {"<scope/>", "O(S)", "schema", 0},
    {"<while><condition>$n</condition><empty/><exit/></while>", "W(S(eX))", "schema", 0},
    {"<switch><otherwise><terminate/></otherwise><case condition='$n'><empty/></case></switch>",
     "I(B(e)B(X))", "", 0},
    {"<if><condition>$n</condition><then><empty/></then><else><exit/></else></if>", "I(B(e)B(X))",
     "", 0},
    {"<pick/>", "S", "schema", 0},
    {"<scope><empty/><faultHandlers><catchAll><exit/></catchAll><catchAll><empty/></catchAll></"
     "faultHandlers></scope>",
     "O(U(X)e)", "schema", 1},
    {CALL "<compensationHandler><empty/></compensationHandler></invoke>", "O(N(e)i)", "", 0},
    {CALL "<o:preAssert expression='$n'/><o:postAsserts><o:postAssert/></o:postAsserts></invoke>",
     "S(AiA)", "", 0},
    {CALL "<o:assert expression='$n'/></invoke>", "S(iA)", "", 0},
    {"<extensionActivity><t:task><empty/></t:task></extensionActivity><o:annotation/>", "x", "", 1},
    {"<invokke/>", "x", "schema", 1},
    {"<empty><exit/></empty>", "e", "schema", 1},
    {"<assign><t:operation/><exit/></assign>", "a", "schema", 1},
    {"<scope><t:deadline/><empty/></scope>", "O(e)", "", 1},
    {"<o:flowN N='2'><empty/></o:flowN>", "E(e)", "", 0},
    {"<scope name='s'><extensionActivity><o:replay scope='s'/></extensionActivity></scope>", "O(Y)",
     "", 0},
    {"<scope><throw faultName='o:replay'/></scope>", "O(Y)", "", 0},
    {"<o:call target='elsewhere'/>", "x", "", 1},
    {"<repeatUntil><extensionActivity><ae:break/></extensionActivity><condition>$n</condition></"
     "repeatUntil>",
     "R(b)", "", 0},
    {"<ae:continue/>", "x", "", 1},
};

START_TEST(the_tree_is_well_formed)
{
    g_auto(Project) project = project_of((Sample){.body = SHAPES[_i].body});
    g_autoptr(GString) shape = g_string_new(nullptr);
    write_shape(shape, project.process->root->body->first_child->next);
    g_autofree char *ids = rule_ids(project.findings);
    ck_assert_str_eq(shape->str, SHAPES[_i].shape);
    ck_assert_str_eq(ids, SHAPES[_i].findings);
    ck_assert_uint_eq(project.findings->assumptions->len, SHAPES[_i].assumptions);
}
END_TEST

START_TEST(what_is_no_process_is_unreadable)
{
    static const char *const documents[] = {"<pnml/>", "<process xmlns='urn:x'><empty/></process>",
                                            "<process><variables/></process>"};
    g_auto(Project) project = project_new();
    project_read(&project, documents[_i], nullptr);
    g_autofree char *ids = rule_ids(project.findings);
    ck_assert_ptr_null(project.process);
    ck_assert_str_eq(ids, "unreadable");
}
END_TEST

START_TEST(oracle_extensions_are_resolved)
{
    g_auto(Project) project = project_of((Sample){
        .head = "<o:inlineSubProcess name='sub'><empty/></o:inlineSubProcess>",
        .body = "<o:call name='call' target='sub'/><empty name='skip' o:skipCondition='$n'/>"
                "<receive name='wait'" ON("tell") "><o:for>'PT1S'</o:for></receive>"});
    const Process *process = project.process;
    ck_assert_ptr_eq(activity_named(process, "call")->target, activity_named(process, "sub"));
    ck_assert_str_eq(activity_named(process, "skip")->skip_condition->text, "$n");
    ck_assert_str_eq(activity_named(process, "wait")->fault->name.local, "timeout");
}
END_TEST

START_TEST(a_subprocess_initializes_its_variables_as_a_scope)
{
    g_auto(Project) project = project_of((Sample){
        .head = "<o:inlineSubProcess name='sub'><variables><variable name='z' type='x:int'>"
                "<from>1</from></variable></variables><empty/></o:inlineSubProcess>"});
    const Activity *scope = activity_named(project.process, "sub")->body;
    ck_assert(scope->kind == ACTIVITY_SCOPE && scope->initializes);
    ck_assert_uint_eq(scope->accesses.count, 1);
    ck_assert_ptr_eq(scope->accesses.items[0].variable->owner, scope);
}
END_TEST

START_TEST(an_inner_link_hides_an_outer_and_a_broken_one_is_left_out)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document = shorthand_document(
        DIALECT_2_0, "", "<flow>{=l m}{a >l}<flow>{=l}{b >l}{c <l}</flow>{d <l <m}</flow>");
    const Process *process = read_document(arena, document, findings);
    const Activity *last = activity_named(process, "d");
    ck_assert_str_eq(activity_named(process, "c")->targets.items[0]->source->name, "b");
    ck_assert_uint_eq(last->targets.count, 1);
    ck_assert_str_eq(last->targets.items[0]->source->name, "a");
    ck_assert_int_eq(last->join->operands[1]->kind, JOIN_UNKNOWN);
    ck_assert_uint_eq(findings->assumptions->len, 1);
}
END_TEST

START_TEST(the_order_breaks_only_the_links_of_a_cycle)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document = shorthand_document(DIALECT_2_0, "",
                                                   "<flow>{=in back out}{z <out}<sequence>{a <back "
                                                   "<in}{b >back >out}</sequence>{y >in}</flow>");
    const Process *process = read_document(arena, document, findings);
    FlowGraph graph = flow_graph_build(arena, process);
    FOR_EACH (link, process->links)
        ck_assert(flow_link_on_cycle(&graph, link) == (strcmp(link->name, "back") == 0));
    for (uint32_t i = 0; i < graph.first_edge[graph.node_count]; i++) {
        FlowEdge edge = graph.edges[i];
        ck_assert((graph.rank[edge.from] > graph.rank[edge.to]) ==
                  (edge.link == process->links.items[1]));
    }
}
END_TEST

#define UNDOABLE "\n<scope><compensationHandler>{undo}</compensationHandler>{a}</scope>"

START_TEST(the_compensable_scopes_of_a_loop_share_one_assumption)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document =
        shorthand_document(DIALECT_2_0, "",
                           "<sequence><while>{?}<sequence>" UNDOABLE UNDOABLE UNDOABLE
                           "</sequence></while><while>{?}" UNDOABLE "</while>{!f}</sequence>");
    ck_assert(plan_process(arena, read_document(arena, document, findings), QUT, findings));
    ck_assert_uint_eq(findings->assumptions->len, 2);
    ck_assert(g_str_has_prefix(findings->assumptions->pdata[0], "the scope at line 2 and 2 more"));
    ck_assert(g_str_has_prefix(findings->assumptions->pdata[1], "the scope at line 5 is"));
}
END_TEST

#define ASSIGN(operations) "<assign name='it'>" operations "</assign>"

static const char *const ACCESSES[][2] = {
    {ASSIGN("<copy><from>$in.a + $n</from><to>$out.a</to></copy><copy><from variable='out' "
            "part='a'/><to>$e/x[$n]</to></copy>"),
     "r:in.a r:n w:out.a r:out.a r:n u:e "},
    {ASSIGN("<copy><from expression='b:getVariableData(\"in\", \"a\")'/><to variable='out' "
            "part='b' query='/x'/></copy>"),
     "r:in.a u:out.b "},
    {ASSIGN("<copy><from><literal>$n</literal></from><to variable='in' property='t:id'/></copy>"),
     "w:in.a "},
    {ASSIGN("<extensionAssignOperation><o:append><o:from>$n</o:from><o:to>$e</o:to></o:append></"
            "extensionAssignOperation>"),
     "r:n u:e "},
    {ASSIGN("<copy o:ignoreMissingFromData='yes' "
            "o:insertMissingToData='yes'><from>$n</from><to>$e/x</to></copy>"),
     "w:e "},
    {ASSIGN("<extensionAssignOperation><t:script/></extensionAssignOperation>"), "*"},
    {"<invoke name='it' inputVariable='in'" ON(
         "ask") "><fromParts><fromPart part='a' toVariable='n'/></fromParts></invoke>",
     "r:in w:n "},
    {"<scope name='it'><variables><variable name='z' "
     "type='x:int'><from>$n</from></variable><variable name='y' "
     "type='x:int'><from>$z</from></variable></variables><empty/></scope>",
     "r:n w:z r:z w:y "},
    {"<validate name='it' variables='in  e'/>", "r:in r:e "},
    {"<throw name='it' faultName='t:f' faultVariable='in'/>", "r:in "},
};

START_TEST(accesses_come_in_order)
{
    g_auto(Project) project = project_of((Sample){.body = ACCESSES[_i][0]});
    const Activity *activity = activity_named(project.process, "it");
    g_autoptr(GString) text = g_string_new(activity->writes_unknown ? "*" : "");
    FOR_EACH (access, activity->accesses)
        g_string_append_printf(text, "%c:%s%s%s ", "rwu"[access.kind], access.variable->name,
                               access.part ? "." : "", access.part ? access.part : "");
    ck_assert_str_eq(text->str, ACCESSES[_i][1]);
}
END_TEST

void add_reader_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "reader");
    tcase_add_loop_test(tests, the_tree_is_well_formed, 0, G_N_ELEMENTS(SHAPES));
    tcase_add_loop_test(tests, what_is_no_process_is_unreadable, 0, 3);
    tcase_add_test(tests, oracle_extensions_are_resolved);
    tcase_add_test(tests, a_subprocess_initializes_its_variables_as_a_scope);
    tcase_add_test(tests, an_inner_link_hides_an_outer_and_a_broken_one_is_left_out);
    tcase_add_test(tests, the_order_breaks_only_the_links_of_a_cycle);
    tcase_add_test(tests, the_compensable_scopes_of_a_loop_share_one_assumption);
    tcase_add_loop_test(tests, accesses_come_in_order, 0, G_N_ELEMENTS(ACCESSES));
}

Suite *test_suite()
{
    Suite *suite = suite_create("frontend");
    add_reader_tests(suite);
    add_condition_tests(suite);
    add_import_tests(suite);
    add_rule_tests(suite);
    return suite;
}
