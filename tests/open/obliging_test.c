/* The partner that is guessed, or proved by folding, against the search of its composition. */
#include "analyze/open/obliging.h"
#include "report/guideline.h"
#include "tests/common/random_shapes.h"
#include "tests/common/shorthand.h"
#include "tests/open/tests.h"

/* As an .owfn text, or nullptr. */
static char *obliging_text(const OpenNet *open, Terms terms)
{
    Budget budget = budget_start((Limits){.work = 1'000'000});
    g_autoptr(Guideline) guideline = find_obliging_partner(open, terms, &budget);
    if (guideline == nullptr)
        return nullptr;
    GString *text = g_string_new(nullptr);
    guideline_write_owfn(text, &(Depiction){guideline, open, .terms = terms});
    return g_string_free(text, FALSE);
}

START_TEST(a_guess_that_is_accepted_is_a_partner)
{
    uint32_t found = 0;
    for (uint32_t seed = 0; seed < 400 * test_scale(); seed++) {
        g_autofree char *service = random_service(seed, 0);
        g_autoptr(OpenNet) open = service_of(service);
        g_autofree char *partner = obliging_text(open, terms_of(seed));
        ck_assert_msg(partner == nullptr || is_yes(say_together(service, partner, terms_of(seed))),
                      "seed %u", seed);
        found += partner != nullptr;
    }
    ck_assert_uint_gt(found, 20);
}
END_TEST

#define ASK "<invoke partnerLink='p' operation='a#' outputVariable='x'/>"

static const char *const CALLS[] = {
    ASK,
    ASK,
    ASK,
    ASK,
    "<invoke partnerLink='p' operation='b#'/>",
    "<invoke partnerLink='p' operation='same' outputVariable='x'/>",
    "<reply partnerLink='p' operation='go'/>",
    "<throw faultName='t:f'/>",
    "<exit/>",
    "<assign/>",
    nullptr,
};

#define COUNT_TO(last) \
    "<startCounterValue>1</startCounterValue><finalCounterValue>" last "</finalCounterValue>"

static const char *const SURROUNDINGS[] = {
    "<sequence>@@</sequence>",
    "<flow>@@</flow>",
    "<flow>@@</flow>",
    "<if>{?}@<else>@</else></if>",
    "<while>{?}@</while>",
    "<while><condition>true()</condition><if>{?}<ae:break/></if></while>",
    "<forEach counterName='i' parallel='yes'>" COUNT_TO("2") "<scope>@</scope></forEach>",
    "<forEach counterName='i' parallel='no'>" COUNT_TO("2") "<scope>@</scope></forEach>",
    "<scope name='again'><sequence>@<if>{?}<bpelx:replay scope='again'/></if></sequence></scope>",
    "<scope><faultHandlers><catchAll>@</catchAll></faultHandlers>@</scope>",
    "<scope><faultHandlers><catchAll><sequence><compensate/>@</sequence></catchAll></faultHandlers>"
    "<sequence><scope><compensationHandler>@</compensationHandler>@</scope>@</sequence></scope>",
    "<scope><terminationHandler>@</terminationHandler>@</scope>",
    "<scope isolated='yes'>@</scope>",
    "<scope><eventHandlers><onAlarm><for>$x</for>@</onAlarm></eventHandlers>@</scope>",
    "<scope><eventHandlers><onAlarm><repeatEvery>$x</repeatEvery>@</onAlarm></eventHandlers>"
    "@</scope>",
    "<scope><eventHandlers><onEvent {on e}>{e}</onEvent></eventHandlers>@</scope>",
    "<scope><eventHandlers><onEvent {on same.reply}>{e}</onEvent></eventHandlers>@</scope>",
    nullptr,
};

static char *calling_process(uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *content =
        random_shapes(random, "<sequence><receive createInstance='yes' {on go}/>@@</sequence>",
                      (Shapes){CALLS, SURROUNDINGS}, 2);
    return shorthand_document(seed % 7 == 0 ? DIALECT_1_1 : DIALECT_2_0, "", content);
}

START_TEST(a_proof_by_folding_gives_a_partner)
{
    uint32_t proved = 0;
    for (uint32_t seed = 0; seed < 100 * test_scale(); seed++) {
        const Semantics semantics = {seed % 2, seed / 2 % 2, seed % 3, seed % 11 == 0,
                                     .instances = 1 + seed % 5 / 3};
        g_autofree char *process = _i == 0 ? calling_process(seed) : talking_process(seed);
        g_autoptr(OpenNet) open = service_under(process, semantics, COMPANY_SOUGHT);
        if (open->responses == nullptr || open->channels.count == 0)
            continue;
        g_autofree char *partner = obliging_text(open, LIVELOCK_FREE);
        const Said said = say_joined(g_steal_pointer(&open), service_of(partner), LIVELOCK_FREE);
        ck_assert_msg(strchr(said.text, '@') == nullptr, "seed %u: %s in %s", seed, said.text,
                      process);
        proved += is_yes(said);
    }
    ck_assert_uint_gt(proved, 10);
}
END_TEST

START_TEST(an_event_handler_may_take_an_answer)
{
    g_autofree char *process =
        shorthand_document(DIALECT_2_0, "",
                           "<eventHandlers><onEvent {on a.reply}>{e}</onEvent></eventHandlers>"
                           "<invoke {on a} outputVariable='x'/>");
    g_autoptr(OpenNet) open = service_of(process);
    ck_assert_ptr_null(open->responses);
}
END_TEST

START_TEST(a_guess_sends_no_more_than_the_bound)
{
    /* By the arcs alone, `ask` can fire. */
    g_autoptr(OpenNet) open =
        service_of("PLACE i, p, q, o; INPUT a; OUTPUT x; INITIALMARKING i; FINALMARKING o;"
                   "TRANSITION end CONSUME i; PRODUCE o; TRANSITION ask CONSUME i:2; PRODUCE p, x;"
                   "TRANSITION take CONSUME p, a:2000000000; PRODUCE q;");
    Budget budget = budget_start((Limits){});
    g_autoptr(Guideline) partner = find_obliging_partner(open, LIVELOCK_FREE, &budget);
    ck_assert_uint_eq(partner->nodes->len, 1);
}
END_TEST

#define GET "<receive partnerLink='p' operation='g#'/>"

static const char *const BRANCHES[] = {
    "<if>{?}" ASK "</if>",
    "<sequence>" ASK GET "</sequence>",
    "<while>{?}" ASK "</while>",
    "<sequence>" ASK "<if>{?}{!f}</if></sequence>",
};

START_TEST(a_wide_flow_has_a_partner)
{
    g_autofree char *content = shorthand_repeat(
        "<sequence><receive createInstance='yes' partnerLink='p' operation='go'/><scope>"
        "<faultHandlers><catchAll>{h}</catchAll></faultHandlers><flow>",
        BRANCHES[_i], 30, "</flow></scope></sequence>");
    g_autofree char *process = shorthand_document(DIALECT_2_0, "", content);
    assert_said(say_controllable(process, LIVELOCK_FREE), "yes");
}
END_TEST

void add_obliging_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "obliging");
    tcase_add_test(tests, a_guess_that_is_accepted_is_a_partner);
    tcase_add_loop_test(tests, a_proof_by_folding_gives_a_partner, 0, 2);
    tcase_add_test(tests, an_event_handler_may_take_an_answer);
    tcase_add_test(tests, a_guess_sends_no_more_than_the_bound);
    tcase_add_loop_test(tests, a_wide_flow_has_a_partner, 0, G_N_ELEMENTS(BRANCHES));
}
