/* UML and JWT files, by the verdicts that they get. */
#include "analyze/model.h"
#include "tests/common/diagram.h"
#include "tests/common/suite.h"
#include "tests/common/temporary_file.h"

#define NODE(type, id, content) \
    "<node xmi:type='uml:" type "' xmi:id='" id "' name='" id "'>" content "</node>"
#define ACTION(id, content) NODE("OpaqueAction", id, content)
#define BLOCK(id, content) NODE("StructuredActivityNode", id, content)
#define PIN(id) "<argument xmi:id='" id "'/>"
#define OPTIONAL_PIN(id) \
    "<argument xmi:id='" id "'><lowerValue xmi:type='uml:LiteralInteger'/></argument>"
#define HANDLER(body) "<handler handlerBody='" body "'/>"
#define REGION(nodes, edges)                                                                      \
    "<group xmi:type='uml:InterruptibleActivityRegion' node='" nodes "' interruptingEdge='" edges \
    "'/>"
#define ENDS "{Initial i}{FlowFinal o}"

/* `found` is a pattern for the rules of the warnings and errors, and then the assumptions. */
typedef struct {
    const char *model;
    Verdict verdict;
    const char *found;
} Case;

static const Case ACTIVITIES[] = {
    /* Control flow. */
    {ENDS "{Action a b}{Fork f}{Join j}{i>f>a>j>o}{f>b>j}", VERDICT_SOUND, ""},
    {ENDS "{Action a b}{Decision d}{Join j}{i>d>a>j>o}{d>b>j}", VERDICT_UNSOUND, "deadlock*"},
    {ENDS "{Action a b c}{Fork f}{Merge m}{i>f>a>m>c>o}{f>b>m}", VERDICT_UNSOUND, "lack-of-sync*"},
    {ENDS "{Action a b c}{Decision d}{i>d>a>c>o}{d>b>c}", VERDICT_UNSOUND, "deadlock*"},
    {ENDS "{Action a b c d}{i>a>b>d>o}{a>c>d}", VERDICT_SOUND, ""},
    {ENDS "{Initial k}{Action a}{i>a>o}{k>a}", VERDICT_SOUND, ""},
    {ENDS "{Action a b c}{Merge m}{i>a}{a>b>m>o x}{a>c>m y}", VERDICT_SOUND,
     "*exactly one of its guarded*"},
    {ENDS "{Action a b}{Fork f}{Join j}{i>f}{f>a>j>o x}{f>b>j}", VERDICT_UNSOUND, "deadlock*"},
    {ENDS "{Action a b}{Fork f}{Join j}{i>f}{f>a>j>o true}{f>b>j true}", VERDICT_SOUND, ""},
    {ENDS "{Action a b}{i>a>o}{b>o}", VERDICT_SOUND, "implicit-start "},
    {ENDS "{Action a b}{i>a>o}{a>b}", VERDICT_SOUND, "implicit-end "},
    {ENDS "{Action a}{i>a>o}{a>gone}", VERDICT_SOUND, "schema*"},

    /* An activity final ends the loop beside it; a flow final does not. */
    {"{Initial i}{ActivityFinal o}{Action a b}{Fork f}{Merge m}{i>f>a>o}{f>m>b>m}", VERDICT_SOUND,
     "*"},
    {ENDS "{Action a b}{Fork f}{Merge m}{i>f>a>o}{f>m>b>m}", VERDICT_UNSOUND, "*"},

    /* Data. */
    {"{ActivityParameter in out}" ACTION("a", PIN("p") PIN("r")) "{in=p}{r=out}", VERDICT_SOUND,
     ""},
    {ACTION("a", PIN("r")) ACTION("b", PIN("p") PIN("q")) "{r=p}{r=q}", VERDICT_UNSOUND,
     "deadlock*"},
    {ENDS "{Decision d}{Merge m}" ACTION("a", PIN("r"))
         ACTION("b", PIN("p")) "{i>d>a>m>b>o}{d>m}{r=p}",
     VERDICT_UNSOUND, "deadlock*"},
    {ENDS "{Decision d}{Merge m}" ACTION("a", PIN("r"))
         ACTION("b", OPTIONAL_PIN("p")) "{i>d>a>m>b>o}{d>m}{r=p}",
     VERDICT_SOUND, "*does not wait for optional*"},
    {ENDS "{ActivityParameter in}{Decision d}" ACTION("a", PIN("p")) "{i>d>a>o}{d>o}{in=p}",
     VERDICT_SOUND, "*from outside its branch*"},
    {ENDS "{ActivityParameter in}{Decision d}{Action a b}{Merge m}{i>d>a>m>o}{d>b>m}{in=d}",
     VERDICT_SOUND, ""},
    {ENDS "{DataStore s}{Action a b c}{i>a>b>c>o}{a=s=b}{s=c}", VERDICT_SOUND, "*stored data*"},

    /* Structured nodes. */
    {ENDS BLOCK("s", "{Action a b}") "{i>s>o}", VERDICT_SOUND, ""},
    {ENDS BLOCK("s", "{Initial k}{Decision d}{Action a}{k>d>a}{d>a}") "{i>s>o}", VERDICT_UNSOUND,
     "deadlock*"},
    {ENDS "{Action b}" BLOCK("s", "{Initial k}{ActivityFinal e}{k>e}") "{i>s>b>o}", VERDICT_SOUND,
     ""},
    {ENDS "{Action a b}{Merge m}" BLOCK("s", "{Decision d}") "{i>d>a>m>o}{d>b>m}", VERDICT_SOUND,
     "*only groups*"},
    {ENDS "{ActivityParameter in out}" BLOCK(
         "s", PIN("p") PIN("r") "{Action a}{p=a=r}") "{i>s>o}{in=p}{r=out}",
     VERDICT_SOUND, ""},
    {ENDS "{Action a}" BLOCK("s", "{Action b}") "{i>a>s>o}{a=b}", VERDICT_SOUND,
     "*at its start and its end*"},
    {"{ActivityParameter in out}{Expansion x y}<node xmi:type='uml:ExpansionRegion' "
     "inputElement='x' outputElement='y'>{Action a}</node>{in=x=a=y=out}",
     VERDICT_SOUND, "*repeats all*"},

    {ENDS "{Action b}{Initial k}{ActivityFinal e}{k>e}{i>s>b>o}<group "
          "xmi:type='uml:StructuredActivityNode' xmi:id='s'><node xmi:idref='k'/><node "
          "xmi:idref='e'/></group>",
     VERDICT_SOUND, ""},
    {ENDS NODE("SequenceNode", "s",
               "{Action a}" NODE("RaiseExceptionAction", "r", "") "{Action b}") "{i>s>o}",
     VERDICT_UNSOUND, "*dead-activity*"},

    /* Exceptions and interruptions. */
    {ENDS ACTION("a", HANDLER("h")) "{Action h b}{i>a>b>o}", VERDICT_SOUND, "*may fail*"},
    {ENDS BLOCK("s", HANDLER("h") NODE("RaiseExceptionAction", "r", "")) "{Action h b}{i>s>b>o}",
     VERDICT_SOUND, "*may fail*"},
    {ENDS NODE("RaiseExceptionAction", "r", "") "{Action b}{i>r>b>o}", VERDICT_UNSOUND,
     "*dead-activity*"},
    {ENDS "{Action a b c}{Merge m}" NODE("AcceptEventAction", "e", "")
         REGION("a b e", "e-c") "{i>a>b>m>o}{e>c>m}",
     VERDICT_SOUND, ""},
    {ENDS "{Action a c}{Join j}" NODE("AcceptEventAction", "e", "")
         REGION("a e", "e-c") "{i>a>j>o}{e>c>j}",
     VERDICT_UNSOUND, "deadlock*"},
    {ENDS "{Action a b}{Decision d}{Merge m}" REGION("d", "") "{i>d>a>m>o}{d>b>m}", VERDICT_SOUND,
     "*interrupted by every edge*"},
    {ENDS "{Action a b}{Fork f}" REGION("a b", "") "{i>f>a>o}{f>b>o}", VERDICT_SOUND,
     "*interrupts nothing*"},

    /* The worst of several activities. */
    {ENDS "{i>o}<ownedBehavior xmi:type='uml:Activity'>{Initial k}{Decision d}{Action "
          "a}{k>d>a}{d>a}</ownedBehavior>",
     VERDICT_UNSOUND, "deadlock*"},
    {"", VERDICT_INVALID, "unreadable*"},
};

#define XMI(content)                                           \
    "<xmi:XMI xmlns:xmi='http://schema.omg.org/spec/XMI/2.1' " \
    "xmlns:uml='http://schema.omg.org/spec/UML/2.1'><uml:Model>" content "</uml:Model></xmi:XMI>"
#define EDGE(source, target) \
    "<edge xmi:type='uml:ControlFlow' source='" source "' target='" target "'/>"
#define STATE(id, type)                                                             \
    "<ownedMember xmi:type='uml:Pseudostate' xmi:id='" id "'><xmi:Extension><" type \
    "/></xmi:Extension></ownedMember>"
#define PARADIGM(split, join)                                                                  \
    XMI(STATE("i", "initialNode") STATE("s", split) STATE("j", join)                           \
            STATE("o", "flowFinalNode") "<ownedMember xmi:type='uml:Activity'>" EDGE("i", "s") \
                EDGE("s", "j") EDGE("s", "j") EDGE("j", "o") "</ownedMember>")
#define JWT(content)                                                                               \
    "<core:Model xmlns:core='org.eclipse.jwt/core' "                                               \
    "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'><subpackages/><subpackages><elements/>" \
    "<elements xsi:type='processes:Activity'>" content "</elements></subpackages></core:Model>"
#define JWT_NODE(type) "<nodes xsi:type='processes:" type "'/>"
#define JWT_EDGE(source, target)                                 \
    "<edges source='//@subpackages.1/@elements.1/@nodes." source \
    "' target='//@subpackages.1/@elements.1/@nodes." target "'/>"
#define JWT_ENDS JWT_NODE("InitialNode") JWT_NODE("FinalNode")
#define JWT_BLOCK(split, join)                                                        \
    JWT(JWT_ENDS JWT_NODE(split) JWT_NODE(join) JWT_EDGE("0", "2") JWT_EDGE("2", "3") \
            JWT_EDGE("2", "3") JWT_EDGE("3", "1"))

static const Case DOCUMENTS[] = {
    /* Visual Paradigm: nodes outside the activity, as pseudostates. */
    {PARADIGM("forkNode", "joinNode"), VERDICT_SOUND, ""},
    {PARADIGM("decisionNode", "joinNode"), VERDICT_UNSOUND, "deadlock*"},
    /* Enterprise Architect: an Activity as a step, an edge outside, and elements said twice. */
    {XMI("<packagedElement xmi:type='uml:Activity'><node xmi:type='uml:InitialNode' xmi:id='i'/>"
         "<node xmi:type='uml:ActivityFinalNode' xmi:id='o'><incoming xmi:idref='e'/></node>"
         "<group xmi:type='uml:ActivityPartition'><node xmi:idref='i'/></group>" EDGE(
             "i", "a") "</packagedElement>"
                       "<packagedElement xmi:type='uml:Activity' xmi:id='a'/>" EDGE(
                           "a", "o") "<xmi:Extension><element xmi:idref='e' "
                                     "xmi:type='uml:ControlFlow'/></xmi:Extension>"),
     VERDICT_SOUND, ""},
    /* References as elements, and as paths. */
    {XMI("<packagedElement xmi:type='uml:Activity'><node xmi:type='uml:InitialNode' xmi:id='i'/>"
         "<node xmi:type='uml:FlowFinalNode'/><edge xmi:type='uml:ControlFlow'><source "
         "xmi:idref='i'/>"
         "<target href='#/0/@packagedElement.0/@node.1'/></edge></packagedElement>"),
     VERDICT_SOUND, ""},
    {"<XMI xmi.version='1.2'/>", VERDICT_INVALID, "unreadable*"},

    {JWT_BLOCK("ForkNode", "JoinNode"), VERDICT_SOUND, ""},
    {JWT_BLOCK("DecisionNode", "MergeNode"), VERDICT_SOUND, ""},
    {JWT_BLOCK("DecisionNode", "JoinNode"), VERDICT_UNSOUND, "deadlock*"},
    {JWT_BLOCK("ForkNode", "MergeNode"), VERDICT_UNSOUND, "lack-of-sync*"},
    {JWT_BLOCK("DecisionNode", "Action"), VERDICT_SOUND, "*merges its incoming*"},
    {JWT(JWT_ENDS "<nodes xsi:type='processes:StructuredActivityNode'>" JWT_NODE("Action")
             JWT_NODE("Action") "</nodes>" JWT_EDGE("0", "2") JWT_EDGE("2/@nodes.0", "2/@nodes.1")
                 JWT_EDGE("2", "1")),
     VERDICT_SOUND, ""},
    {JWT(JWT_ENDS JWT_NODE("Action") JWT_EDGE("0", "1") JWT_EDGE("2", "1")), VERDICT_UNSOUND,
     "not-a-workflow-net*"},
    {JWT(JWT_ENDS JWT_EDGE("0", "1") JWT_EDGE("0", "7") JWT_EDGE("x", "1")), VERDICT_SOUND,
     "schema schema "},
    {JWT(""), VERDICT_INVALID, "unreadable*"},
};

static void expect(const char *document, const Case *expected)
{
    g_autoptr(TemporaryFile) file = temporary_file(document);
    Budget budget = budget_start((Limits){});
    g_auto(Model) model = {};
    g_autoptr(Outcome) outcome =
        model_check(file, &(ModelOptions){}, &(CheckOptions){}, &budget, &model);
    g_autoptr(GString) found = g_string_new(nullptr);
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        if (finding->severity > SEVERITY_NOTE)
            g_string_append_printf(found, "%s ", rule_id(finding->rule));
    }
    for (guint i = 0; i < outcome->findings->assumptions->len; i++)
        g_string_append(found, outcome->findings->assumptions->pdata[i]);
    ck_assert_msg(outcome->verdict == expected->verdict &&
                      g_pattern_match_simple(expected->found, found->str),
                  "%s: %s", verdict_name(outcome->verdict), found->str);
}

START_TEST(activities_follow_the_token_rules)
{
    g_autofree char *document = diagram_document(ACTIVITIES[_i].model);
    expect(document, &ACTIVITIES[_i]);
}
END_TEST

START_TEST(each_tool_is_read)
{
    expect(DOCUMENTS[_i].model, &DOCUMENTS[_i]);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("uml");
    TCase *tests = add_case(suite, "verdicts");
    tcase_add_loop_test(tests, activities_follow_the_token_rules, 0, G_N_ELEMENTS(ACTIVITIES));
    tcase_add_loop_test(tests, each_tool_is_read, 0, G_N_ELEMENTS(DOCUMENTS));
    return suite;
}
