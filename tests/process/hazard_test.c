#include "analyze/process/hazards/hazards.h"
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
#define AFTER(seconds, body) \
    "<sequence><wait><for>'PT" #seconds "S'</for></wait>" body "</sequence>"
#define ALARM(times, handler, body)                           \
    "<scope><eventHandlers><onAlarm>" times "<scope>" handler \
    "</scope></onAlarm></eventHandlers>" body "</scope>"
#define CATCH(name, body) \
    "<faultHandlers><catch faultName='" name "'>" body "</catch></faultHandlers>"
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
    const char *hazards; /* "rule@line", and '!' for an error or '?' for a note */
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
    {"<eventHandlers><onEvent {on ask} messageExchange='e'><scope><messageExchanges>"
     "<messageExchange name='e'/></messageExchanges><reply {on ask} messageExchange='e'/></scope>"
     "</onEvent></eventHandlers>" START,
     ""},
    {SEQUENCE("<flow><sequence>\n" ASK "<if>{?}" ANSWER "</if></sequence>{a}</flow>"),
     "missing-reply@2"},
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
    /* What nothing writes may be a message without data. */
    {SEQUENCE("\n<invoke {on call} inputVariable='y'/>"), "uninitialized-variable@2"},
    {SEQUENCE("\n<invoke {on call} inputVariable='y'/>" SET("$y.a")), "uninitialized-variable@2!"},
    {SEQUENCE(SET("$y.a") USE("$y.a") "\n" USE("$y.b")), "uninitialized-variable@2!"},
    {SEQUENCE("<if>{?}" SET("$y.a") "</if>\n" USE("$y.a")), "uninitialized-variable@2"},
    {SEQUENCE("<if>{?}" SET("$y.a") "<else>" SET("$y.a") "</else></if>" USE("$y.a")), ""},
    {SEQUENCE("<while>{?}" SET("$y.a") "</while>\n" USE("$y.a")), "uninitialized-variable@2"},
    /* A write through a query needs a value only on some engines. */
    {SEQUENCE("\n" SET("$y.a/field")), "uninitialized-variable@2?"},
    {SEQUENCE(COPY("<literal><t:x/></literal>", "$x") "\n" SET("$y.a/field")),
     "uninitialized-variable@2"},
    {SEQUENCE(SET("$y.a/node")), ""},
    {SEQUENCE("<assign><copy "
              "insertMissingToData='yes'><from>1</from><to>$y.a/field</to></copy></assign>"),
     ""},
    {SEQUENCE("<assign><copy "
              "ignoreUninitializedFromVariable='yes'><from>$y.a</from><to>$x</to></copy></assign>"),
     ""},
    {"<scope><variables><variable name='row' element='t:x' t:relates-to='x'/></variables>" USE(
         "$row") "</scope>",
     ""},
    /* As in BPEL 1.1, a catch writes a variable from outside. */
    {"<faultHandlers><catch faultName='t:f' faultVariable='y'>" USE(
         "$y.a") "</catch></faultHandlers>" SEQUENCE(CALL),
     ""},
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

    {SEQUENCE(
         LOCAL("n", LOCAL("m", "<sequence>" COPY("0", "$n")
                                   COPY("$n + 1", "$m") "<if><condition>$m = 1</condition>" SET(
                                       "$y.a") "</if>" USE("$y.a") "</sequence>"))),
     ""},

    /* Only a copy that selects can fail, and one that always fails does not go on. */
    {CATCH_ALL("{h}") SEQUENCE(ASK COPY("concat($x, 1)", "$x") ANSWER), ""},
    {CATCH_ALL("{h}") SEQUENCE("\n" ASK COPY("$x/a", "$x") ANSWER), "missing-reply@2"},
    {CATCH("bpel:uninitializedVariable", "{h}") SEQUENCE(ASK COPY("$x/a", "$x") ANSWER), ""},
    {CATCH_ALL(ANSWER) "<sequence>" ASK "\n" SET("$y.a") "</sequence>",
     "uninitialized-variable@2!"},
    {CATCH("bpel:conflictingReceive", "{h}")
         SEQUENCE("<flow>\n<receive {on m}/><receive {on m}/></flow>{!f}"),
     "conflicting-receive@2!"},
    /* What some fault would avert is no error. */
    {CATCH_ALL(ANSWER) "<sequence>\n" ASK COPY("1", "$x") "</sequence>", "missing-reply@2"},
    /* Oracle's projects have namespaces like that of its own faults. */
    {"<scope xmlns:my='http://xmlns.oracle.com/shop'>" CATCH("my:f", "{h}")
         SEQUENCE(ASK COPY("$x/a", "$x") ANSWER) "</scope>",
     ""},

    /* Timers expire in their order; partners take any time. */
    {SEQUENCE("<flow>" AFTER(1, SET("$y.a")) AFTER(5, USE("$y.a")) "</flow>"), ""},
    {SEQUENCE("<flow>" AFTER(1, AFTER(4, "\n" SET("$y.a"))) AFTER(5, SET("$y.a")) "</flow>"),
     "data-race@2"},
    {SEQUENCE("<flow>" AFTER(1, CALL AFTER(3, "\n" SET("$y.a"))) AFTER(5, SET("$y.a")) "</flow>"),
     "data-race@2"},
    {SEQUENCE("<flow>" AFTER(3, CALL AFTER(3, SET("$y.a"))) AFTER(5, SET("$y.a")) "</flow>"), ""},
    {CATCH_ALL(ANSWER) "<sequence>" ASK "<flow>" AFTER(5, ANSWER)
         AFTER(1, "{!f}") "</flow></sequence>",
     ""},
    {CATCH_ALL("\n" ANSWER) "<sequence>" ASK "<flow>" AFTER(1, ANSWER)
         AFTER(5, "{!f}") "</flow></sequence>",
     "missing-request@2"},
    {SEQUENCE(ALARM("<for>'PT1S'</for>", SET("$y.a"), AFTER(5, "{a}")) USE("$y.a")), ""},
    {SEQUENCE(ALARM("<for>'PT9S'</for>", SET("$y.a"), AFTER(5, "{a}")) "\n" USE("$y.a")),
     "uninitialized-variable@2!"},
    {SEQUENCE("\n" ASK ALARM("<for>'PT9S'</for>", "<exit/>", CALL) ANSWER), "missing-reply@2"},
    {SEQUENCE(ALARM("<for>'PT9S'</for><repeatEvery>'PT2S'</repeatEvery>", SET("$y.a"), CALL)), ""},

    {SEQUENCE("<flow>\n" SET("$y.a") SET("$y.a") "</flow>"), "data-race@2"},
    {SEQUENCE("<flow>" SET("$y.a") SET("$y.b") "</flow>"), ""},
    {SEQUENCE("<flow>" ISOLATED(SET("$y.a")) ISOLATED(SET("$y.a")) "</flow>"), ""},
    {SEQUENCE("<if>{?}" SET("$y.a") "<else>" SET("$y.a") "</else></if>"), ""},
    {SEQUENCE(EACH("<scope>\n" SET("$y.a") "</scope>")), "data-race@2"},
    {CATCH_ALL("<flow><compensate/>\n" SET("$y.a") "</flow>") SEQUENCE(
         "<scope><compensationHandler>" SET("$y.a") "</compensationHandler>{a}</scope>{!f}"),
     "data-race@2"},
    {SEQUENCE(EACH(LOCAL("own", SET("$own")))), ""},
    {SEQUENCE("<bpelx:flowN N='$x/n' indexVariable='i'>\n" SET("$y.a") "</bpelx:flowN>"),
     "data-race@2"},

    {SEQUENCE("<flow suppressJoinFailure='no'>{=l}{a >l?}\n{b <l}</flow>"), "join-failure@2"},
    {SEQUENCE("<flow suppressJoinFailure='no'>{=l}{a >l}{b <l}<if>{?}<exit/></if></flow>"), ""},
    {"<faultHandlers><catch faultName='bpel:joinFailure'>{h}</catch></faultHandlers>" SEQUENCE(
         "<flow suppressJoinFailure='no'>{=l}{a >l?}{b <l}</flow>"),
     ""},
    {SEQUENCE("<if>{?}\n{!f}</if>"), "uncaught-fault@2"},
    {SEQUENCE("<throw faultName='bpelx:rollback'/>"), ""},
    {CATCH_ALL("<rethrow/>") "{!f}", ""},
    {"<scope>" CATCH_ALL("\n<rethrow/>") "{!f}</scope>", "uncaught-fault@2"},
    {"<sequence><scope><compensationHandler>{undo}</compensationHandler>{a}</scope>\n{!f}</"
     "sequence>",
     "uncaught-fault@2"},
};

static char *hazards_of(const Outcome *outcome)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        if (finding->rule < RULE_MISSING_REPLY || finding->rule > RULE_UNCAUGHT_FAULT)
            continue;
        ck_assert(finding->has_trace);
        g_string_append_printf(text, "%s%s@%u%s", text->len > 0 ? " " : "", rule_id(finding->rule),
                               finding->position.line,
                               finding->severity == SEVERITY_ERROR  ? "!"
                               : finding->severity == SEVERITY_NOTE ? "?"
                                                                    : "");
    }
    return g_string_free(text, FALSE);
}

START_TEST(a_process_has_exactly_these_hazards)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", CASES[_i / 2].content);
    g_autoptr(GString) standard = g_string_new(document);
    if (strstr(CASES[_i / 2].content, "/field") != nullptr) {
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

static uint32_t count_findings(const Outcome *outcome, Rule rule)
{
    uint32_t count = 0;
    for (guint i = 0; i < outcome->findings->items->len; i++)
        count += ((const Finding *)outcome->findings->items->pdata[i])->rule == rule;
    return count;
}

static const struct {
    const char *opening, *repeated, *closing;
    Rule rule;
    uint32_t found, limits;
} CROWDS[] = {
    {"<flow>", "<sequence><receive {on m#}/><reply {on m#}/></sequence>", "</flow>",
     RULE_MISSING_REPLY, 0, 0},
    {"<flow>", "<receive {on m#} variable='x'/>", "</flow>", RULE_DATA_RACE, 1, 0},
    {"<sequence>", LOCAL("v", USE("$v")), "</sequence>", RULE_UNINITIALIZED_VARIABLE, 50, 1},
    {"<sequence>", LOCAL("v", USE("$v")), ANSWER "</sequence>", RULE_MISSING_REQUEST, 1, 1},
};

START_TEST(a_limit_is_noted_only_where_findings_may_be_missing)
{
    g_autofree char *content =
        shorthand_repeat(CROWDS[_i].opening, CROWDS[_i].repeated, 300, CROWDS[_i].closing);
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content);
    g_autoptr(Outcome) outcome = check_document(document, QUT, 0);
    ck_assert_uint_eq(count_findings(outcome, CROWDS[_i].rule), CROWDS[_i].found);
    ck_assert_uint_eq(count_findings(outcome, RULE_LIMIT), CROWDS[_i].limits);
}
END_TEST

START_TEST(hazards_get_no_time_of_their_own)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", ANSWER);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) unheard = findings_new();
    g_autoptr(Subject) subject = subject_new(read_document(arena, document, unheard), QUT, unheard);
    Budget clock = budget_start((Limits){.seconds = 60});
    clock.started -= (int64_t)61 * G_USEC_PER_SEC;
    g_autoptr(Findings) findings = findings_new();
    report_hazards(subject, &clock, findings);
    ck_assert_uint_eq(findings->items->len, 1);
    ck_assert_ptr_nonnull(
        strstr(((const Finding *)findings->items->pdata[0])->message, "time limit"));
}
END_TEST

void add_hazard_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "hazards");
    tcase_add_loop_test(tests, a_process_has_exactly_these_hazards, 0, 2 * G_N_ELEMENTS(CASES));
    tcase_add_loop_test(tests, a_limit_is_noted_only_where_findings_may_be_missing, 0,
                        G_N_ELEMENTS(CROWDS));
    tcase_add_test(tests, hazards_get_no_time_of_their_own);
}
