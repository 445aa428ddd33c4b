/* What a finding tells its reader, on processes that have a WSDL. */
#include "tests/common/project.h"
#include "tests/process/tests.h"

#define ASKED "<receive name='ask' createInstance='yes' variable='in'" ON("ask") "/>"
#define CALL "<invoke name='call' inputVariable='in' outputVariable='out'" ON("ask") "/>"
#define ANSWER "<reply name='answer' variable='out'" ON("ask") "/>"
#define HANDLERS(catches) "<faultHandlers>" catches "</faultHandlers>"
#define CATCH(attributes, body) "<catch " attributes ">" body "</catch>"
#define BY_ELEMENT(element, body) CATCH("faultVariable='f' faultElement='t:" element "'", body)
#define SET(to) "<assign name='set'><copy><from>1</from><to>" to "</to></copy></assign>"
#define UNSET "<wait name='use'><for>$n</for></wait>"
#define GROUPS                                                                        \
    "<types><x:schema targetNamespace='urn:t'><x:element name='kind' "                \
    "substitutionGroup='t:item'/><x:element name='leaf' substitutionGroup='t:kind'/>" \
    "</x:schema></types>"
#define THROW_LEAF(catches)                                            \
    "<scope><variables><variable name='v' "                            \
    "element='t:leaf'><from>1</from></variable></variables>" HANDLERS( \
        catches) "<throw name='fail' faultName='t:f' faultVariable='v'/></scope>"

static const struct {
    Rule rule;
    Sample sample;
    const char *told; /* the message, then the run */
} CASES[] = {
    {RULE_MISSING_REPLY,
     {.start = ASKED, .body = CALL ANSWER},
     "the request that receive 'ask' takes can be left unanswered after the fault 'no' in "
     "invoke 'call' at line 1; ask; call fails with no"},
    /* The declared fault is answered, so this one is another. */
    {RULE_MISSING_REPLY,
     {.start = ASKED,
      .head =
          HANDLERS(CATCH("faultName='t:no'", ANSWER) "<catchAll><empty name='log'/></catchAll>"),
      .body = CALL ANSWER},
     "the request that receive 'ask' takes can be left unanswered after a fault in invoke "
     "'call' at line 1; ask; call fails with a fault; catchAll@1 starts; log"},
    /* No partner raises a fault that is the process's own. */
    {RULE_MISSING_REPLY,
     {.start = ASKED,
      .head = HANDLERS(CATCH("faultName='t:mine'", "<empty/>")),
      .body = "<invoke inputVariable='in'" ON("tell") "/>" ANSWER "<throw faultName='t:mine'/>"},
     ""},
    {RULE_UNCAUGHT_FAULT,
     {.start = ASKED,
      .body = "<scope>" HANDLERS("<catchAll><rethrow name='again'/></catchAll>") CALL "</scope>"},
     "rethrow 'again' can raise the fault 'no', which no handler catches; ask; call fails with "
     "no; catchAll@1 starts; again raises no"},
    /* A catch with neither name nor type catches all. */
    {RULE_UNCAUGHT_FAULT, {.head = HANDLERS(CATCH("", "<empty/>")), .body = CALL}, ""},
    {RULE_UNINITIALIZED_VARIABLE,
     {.start = ASKED,
      .body = SET("$out.a") "<while name='loop'><condition>$in.a > 1</condition>" SET(
          "$out.b") "</while>" ANSWER},
     "reply 'answer' can read part 'b' of variable 'out' before it has a value; ask; set; "
     "loop $in.a > 1 does not hold; answer"},
    {RULE_UNINITIALIZED_VARIABLE,
     {.start = ASKED,
      .body = "<forEach name='each' counterName='i' "
              "parallel='no'><startCounterValue>1</startCounterValue><finalCounterValue>$in.a</"
              "finalCounterValue><scope>" CALL "</scope></forEach>" ANSWER},
     "reply 'answer' can read variable 'out' before it has a value; ask; each has no rounds; "
     "answer"},
    /* The closest head of a substitution group catches, wherever it stands. */
    {RULE_UNINITIALIZED_VARIABLE,
     {.start = ASKED,
      .wsdl = GROUPS,
      .body = THROW_LEAF(BY_ELEMENT("item", ANSWER) BY_ELEMENT("kind", UNSET))},
     "wait 'use' reads variable 'n' before it has a value; ask; fail raises f; catch@1 starts; "
     "use"},
    {RULE_UNCAUGHT_FAULT, {.wsdl = GROUPS, .body = THROW_LEAF(BY_ELEMENT("item", "<empty/>"))}, ""},
    {RULE_UNCAUGHT_FAULT,
     {.start = ASKED, .wsdl = GROUPS, .body = THROW_LEAF(BY_ELEMENT("other", "<empty/>"))},
     "throw 'fail' can raise the fault 'f', which no handler catches; ask; fail raises f"},
    /* A scope sets its alarms as it starts. */
    {RULE_DEAD_HANDLER,
     {.head = HANDLERS(CATCH("faultName='b:scopeInitializationFailure'", "<empty/>")),
      .body = "<scope><eventHandlers><onAlarm><for>$in.a</for><scope><empty/></scope></onAlarm></"
              "eventHandlers><empty/></scope>"},
     ""},
};

static char *told_of(const Findings *findings, Rule rule)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        if (finding->rule != rule)
            continue;
        g_string_append(text, finding->message);
        for (uint32_t s = 0; s < finding->trace_length; s++) {
            const TraceStep step = finding->trace[s];
            g_string_append_printf(text, "; %s", step.name);
            if (step.detail != nullptr)
                g_string_append_printf(text, " %s", step.detail);
        }
    }
    return g_string_free(text, FALSE);
}

START_TEST(a_finding_tells_what_happens_and_how)
{
    g_auto(Project) project = project_of(CASES[_i / 2].sample);
    Semantics semantics = _i % 2 == 0 ? QUT : HUB;
    semantics.faults = FAULTS_HANDLED;
    g_autoptr(Outcome) outcome = outcome_new("test.bpel");
    Budget budget = budget_start((Limits){});
    process_check(project.process, semantics, &(CheckOptions){}, &budget, outcome);
    g_autofree char *told = told_of(outcome->findings, CASES[_i / 2].rule);
    ck_assert_str_eq(told, CASES[_i / 2].told);
}
END_TEST

void add_hazard_run_tests(Suite *suite)
{
    tcase_add_loop_test(add_case(suite, "runs"), a_finding_tells_what_happens_and_how, 0,
                        2 * G_N_ELEMENTS(CASES));
}
