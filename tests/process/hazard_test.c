#include "tests/process/tests.h"

#include <string.h>

#define ASK "<receive {on ask} variable='y'/>"
#define ANSWER "<reply {on ask} variable='y'/>"
#define START "<receive {on start} variable='x'/>"
#define CALL "<invoke {on call} inputVariable='x'/>"
#define SEQUENCE(body) "<sequence>" START body "</sequence>"
#define CATCH_ALL(body) "<faultHandlers><catchAll>" body "</catchAll></faultHandlers>"
#define COPY(from, to) "<assign><copy><from>" from "</from><to>" to "</to></copy></assign>"
#define SET(to) COPY("$x", to)
#define USE(from) "<wait><for>" from "</for></wait>"
#define ISOLATED(body) "<scope isolated='yes'>" body "</scope>"
#define LOCAL(name, body) \
    "<scope><variables><variable name='" name "' element='t:x'/></variables>" body "</scope>"
#define EACH(body)                                                                     \
    "<forEach counterName='i' "                                                        \
    "parallel='yes'><startCounterValue>1</startCounterValue><finalCounterValue>$x/n</" \
    "finalCounterValue>" body "</forEach>"
#define WITH_SETS(body)                                                                     \
    "<correlationSets><correlationSet name='c' properties='t:c'/><correlationSet name='d' " \
    "properties='t:d'/></correlationSets>" body
#define RECEIVE_BY(set) \
    "<receive {on m}><correlations><correlation set='" set "'/></correlations></receive>"

static const struct {
    const char *content;
    const char *hazards; /* "rule@line", and '!' for an error */
} CASES[] = {
    {SEQUENCE(ASK ANSWER), ""},
    {SEQUENCE("\n" ASK "<if>{?}" ANSWER "</if>"), "missing-reply@2"},
    {SEQUENCE(ASK ANSWER "\n" ASK), "missing-reply@2!"},
    {CATCH_ALL("{h}") SEQUENCE("\n" ASK CALL ANSWER), "missing-reply@2"},
    {CATCH_ALL(ANSWER) "<sequence>" ASK "<invoke {on call}/>" ANSWER "</sequence>", ""},
    {CATCH_ALL("\n" ANSWER) "<sequence>" ASK ANSWER "<invoke {on call}/></sequence>",
     "missing-request@2"},
    {SEQUENCE(ASK ANSWER "\n" ANSWER), "missing-request@2!"},
    {SEQUENCE(ASK "\n" ASK ANSWER ANSWER), "conflicting-request@2!"},
    {"<messageExchanges><messageExchange name='e'/></messageExchanges>" SEQUENCE(
         ASK "<receive {on ask} messageExchange='e'/><reply {on ask} messageExchange='e'/>" ANSWER),
     ""},
    /* Each instance of a handler has its own request. */
    {"<eventHandlers><onEvent {on ask}><scope><reply {on "
     "ask}/></scope></onEvent></eventHandlers>" START,
     ""},
    /* A link puts the reply after the request. */
    {"<flow>{=l}<reply {on ask}>{<l}</reply><receive {on ask}>{>l}</receive></flow>", ""},

    {"<flow>\n<receive {on m}/><receive {on m}/></flow>", "conflicting-receive@2!"},
    {"<flow><sequence>{a}\n<receive {on m}/></sequence><receive {on m}/></flow>",
     "conflicting-receive@2"},
    {"<flow>{=l}<receive {on m}>{>l}</receive><receive {on m}>{<l}</receive></flow>", ""},
    {"<pick>\n<onMessage {on m}>{a}</onMessage><onMessage {on m}>{b}</onMessage></pick>",
     "conflicting-receive@2!"},
    {"<eventHandlers><onEvent {on m}><scope>{a}</scope></onEvent></eventHandlers>\n<receive {on "
     "m}/>",
     "conflicting-receive@2!"},
    {WITH_SETS("<flow>\n" RECEIVE_BY("c") RECEIVE_BY("d") "</flow>"), "ambiguous-receive@2"},
    {WITH_SETS(SEQUENCE(EACH("<scope>\n" RECEIVE_BY("c") "</scope>"))), "conflicting-receive@2"},
    {SEQUENCE(EACH("<scope>" WITH_SETS(RECEIVE_BY("c")) "</scope>")), ""},

    {SEQUENCE("\n" USE("$y.a")), "uninitialized-variable@2!"},
    {SEQUENCE(SET("$y.a") USE("$y.a") "\n" USE("$y.b")), "uninitialized-variable@2!"},
    {SEQUENCE("<if>{?}" SET("$y.a") "</if>\n" USE("$y.a")), "uninitialized-variable@2"},
    {SEQUENCE("<if>{?}" SET("$y.a") "<else>" SET("$y.a") "</else></if>" USE("$y.a")), ""},
    {SEQUENCE("<while>{?}" SET("$y.a") "</while>\n" USE("$y.a")), "uninitialized-variable@2"},
    {SEQUENCE("\n" SET("$y.a/field")), "uninitialized-variable@2"},
    {CATCH_ALL("\n" USE("$y.a")) SEQUENCE("<invoke {on call} outputVariable='y'/>"),
     "uninitialized-variable@2"},
    {CATCH_ALL("{h}")
         SEQUENCE("<flow>" CALL "<invoke {on call} outputVariable='y'/></flow>" USE("$y.a")),
     ""},
    /* The reader runs only if the writer has. */
    {SEQUENCE("<flow>{=l}<if>{?}<sequence>{>l}" SET("$y.a") "</sequence></if><sequence>{<l}" USE(
         "$y.a") "</sequence></flow>"),
     ""},
    /* A counter, and a condition that is asked twice, are no free choices. */
    {SEQUENCE(LOCAL("n", "<sequence>" COPY("0", "$n") "<while><condition>$n &lt; 3</condition>" SET(
                             "$y.a") "</while>" USE("$y.a") "</sequence>")),
     ""},
    {SEQUENCE("<if><condition>$x/a = 1</condition>" SET(
         "$y.a") "</if><if><condition>$x/a = 1</condition>" USE("$y.a") "</if>"),
     ""},

    {SEQUENCE("<flow>\n" SET("$y.a") SET("$y.a") "</flow>"), "data-race@2"},
    {SEQUENCE("<flow>" SET("$y.a") SET("$y.b") "</flow>"), ""},
    {SEQUENCE("<flow>" ISOLATED(SET("$y.a")) ISOLATED(SET("$y.a")) "</flow>"), ""},
    {SEQUENCE("<if>{?}" SET("$y.a") "<else>" SET("$y.a") "</else></if>"), ""},
    {SEQUENCE(EACH("<scope>\n" SET("$y.a") "</scope>")), "data-race@2"},
    {SEQUENCE(EACH(LOCAL("own", SET("$own")))), ""},
    {SEQUENCE("<bpelx:flowN N='$x/n' indexVariable='i'>\n" SET("$y.a") "</bpelx:flowN>"),
     "data-race@2"},

    {SEQUENCE("<flow suppressJoinFailure='no'>{=l}{a >l?}\n{b <l}</flow>"), "join-failure@2"},
    {SEQUENCE("<flow suppressJoinFailure='no'>{=l}{a >l}{b <l}<if>{?}<exit/></if></flow>"), ""},
    {"<faultHandlers><catch faultName='bpel:joinFailure'>{h}</catch></faultHandlers>" SEQUENCE(
         "<flow suppressJoinFailure='no'>{=l}{a >l?}{b <l}</flow>"),
     ""},
    {SEQUENCE("<if>{?}\n{!f}</if>"), "uncaught-fault@2"},
    {CATCH_ALL("<rethrow/>") "{!f}", ""},
    {"<scope>" CATCH_ALL("\n<rethrow/>") "{!f}</scope>", "uncaught-fault@2"},
    {"<sequence><scope><compensationHandler>{undo}</compensationHandler>{a}</scope>\n{!f}</"
     "sequence>",
     "uncaught-fault@2"},
};

static char *hazards_of(const Outcome *outcome)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        if (finding->rule < RULE_MISSING_REPLY || finding->rule > RULE_UNCAUGHT_FAULT)
            continue;
        ck_assert(finding->has_trace);
        g_string_append_printf(text, "%s%s@%u%s", text->len > 0 ? " " : "", rule_id(finding->rule),
                               finding->position.line,
                               finding->severity == SEVERITY_ERROR ? "!" : "");
    }
    return g_string_free(text, FALSE);
}

START_TEST(a_process_has_exactly_these_hazards)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", CASES[_i / 2].content);
    g_autoptr(GString) standard = g_string_new(document);
    if (strstr(CASES[_i / 2].content, "/field") != NULL) {
        /* Some vendors' engines need no value to write into. */
        g_string_replace(standard, "oracle.com", "example.org", 0);
        g_string_replace(standard, "activebpel.org", "example.org", 0);
    }
    Semantics semantics = _i % 2 == 0 ? QUT : HUB;
    semantics.faults = FAULTS_HANDLED;
    g_autoptr(Outcome) outcome = check_document(standard->str, semantics, 0);
    g_autofree char *hazards = hazards_of(outcome);
    ck_assert_str_eq(hazards, CASES[_i / 2].hazards);
}
END_TEST

void add_hazard_tests(Suite *suite)
{
    tcase_add_loop_test(add_case(suite, "hazards"), a_process_has_exactly_these_hazards, 0,
                        2 * G_N_ELEMENTS(CASES));
}
