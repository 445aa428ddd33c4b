/* How BPEL talks. All of a process stands on line 1, unless it breaks the line. */
#include "tests/common/random_process.h"
#include "tests/open/tests.h"

#define PROCESS(name, content)                  \
    "<process name='" name "' xmlns:t='urn:t' " \
    "xmlns='http://docs.oasis-open.org/wsbpel/2.0/process/executable'>" content "</process>"
#define ON(operation) " partnerLink='p' operation='" operation "'"
#define START(operation) "<receive createInstance='yes'" ON(operation) "/>"
#define GET(operation) "<receive" ON(operation) "/>"
#define PUT(operation) "<invoke" ON(operation) "/>"
#define ASK(operation) "<invoke outputVariable='v'" ON(operation) "/>"
#define ANSWER(operation) "<reply" ON(operation) "/>"
#define REFUSE(operation, fault) "<reply faultName='t:" fault "'" ON(operation) "/>"
#define SEQUENCE(content) "<sequence>" content "</sequence>"
#define IF(then, otherwise) "\n<if><condition>$c</condition>" then "<else>" otherwise "</else></if>"
#define CATCH(fault, content) "<catch faultName='t:" fault "'>" content "</catch>"
#define HANDLED(handlers, content) \
    "<scope><faultHandlers>" handlers "</faultHandlers>" content "</scope>"
#define BRANCH(operation, content) "<onMessage" ON(operation) ">" content "</onMessage>"
#define ALARM(content) "<onAlarm><for>'PT1S'</for>" content "</onAlarm>"

static const struct {
    const char *process, *said;
} PROCESSES[] = {
    {PROCESS("s", "<pick>" BRANCH("a", GET("c")) BRANCH("b", GET("d")) "</pick>"), "yes"},
    {PROCESS("s", IF(GET("a"), GET("b"))), "hidden-choice@2"},
    {PROCESS("s", IF(SEQUENCE(PUT("x") GET("a")), SEQUENCE(PUT("y") GET("b")))), "yes"},
    /* The engine's own faults are no part of the conversation. */
    {PROCESS("s", HANDLED("<catchAll><empty/></catchAll>", SEQUENCE("<assign/>" GET("a")))), "yes"},
    {PROCESS("s", SEQUENCE(IF("<throw faultName='t:f'/>", "<empty/>") GET("a"))),
     "hidden-choice@2"},
};

START_TEST(the_partner_decides_a_pick_and_the_process_an_if)
{
    assert_said(say_controllable(PROCESSES[_i].process, LIVELOCK_FREE), PROCESSES[_i].said);
}
END_TEST

#define TWO_FAULTS \
    PROCESS("c", HANDLED(CATCH("f", PUT("afterF")) CATCH("g", PUT("afterG")), ASK("q")))
#define STOPPED_ASK \
    HANDLED("<catchAll><empty/></catchAll>", "<flow>" ASK("q") "<throw faultName='t:f'/></flow>")

static const struct {
    const char *one, *other, *said;
} COUPLES[] = {
    {PROCESS("c", ASK("q")), PROCESS("s", SEQUENCE(START("q") ANSWER("q"))), "yes"},
    {PROCESS("c", ASK("q")), PROCESS("s", START("q")), "deadlock@1"},
    /* The fault that is sent picks the handler. */
    {TWO_FAULTS, PROCESS("s", SEQUENCE(START("q") REFUSE("q", "g") GET("afterG"))), "yes"},
    {TWO_FAULTS, PROCESS("s", SEQUENCE(START("q") REFUSE("q", "f") "\n" GET("afterG"))),
     "deadlock@2"},
    /* A fault that nothing catches ends the caller. */
    {PROCESS("c", SEQUENCE(ASK("q") GET("never"))),
     PROCESS("s", SEQUENCE(START("q") REFUSE("q", "h"))), "yes"},
    /* A late answer is discarded, and a missing one is not waited for. */
    {PROCESS("c", STOPPED_ASK), PROCESS("s", SEQUENCE(START("q") ANSWER("q"))), "yes"},
    {PROCESS("c", STOPPED_ASK), PROCESS("s", START("q")), "yes"},
    /* A process that is never called is not stuck, unless nobody can begin. */
    {PROCESS("c", IF(PUT("a"), "<empty/>")), PROCESS("s", START("a")), "yes"},
    {PROCESS("c", IF(PUT("a"), "<empty/>")), PROCESS("s", GET("a")), "deadlock@1"},
    {PROCESS("c", SEQUENCE(START("x") PUT("a"))), PROCESS("s", SEQUENCE(START("a") PUT("x"))),
     "deadlock@1"},
    {PROCESS("c", "\n" PUT("a")),
     PROCESS("s", "<pick>" BRANCH("a", "<empty/>") ALARM("<empty/>") "</pick>"),
     "unconsumed-message@2"},
};

START_TEST(processes_talk)
{
    assert_said(say_together(COUPLES[_i].one, COUPLES[_i].other, LIVELOCK_FREE), COUPLES[_i].said);
    const Said fits = say_fits(COUPLES[_i].one, COUPLES[_i].other, LIVELOCK_FREE);
    ck_assert_int_eq(strcmp(fits.text, "yes") == 0, strcmp(COUPLES[_i].said, "yes") == 0);
}
END_TEST

static gboolean make_message(const GMatchInfo *match, GString *text, gpointer random)
{
    static const char *const tags[] = {"empty", "invoke", "invoke", "invoke", "invoke", "receive"};
    const char *tag = tags[g_rand_int_range(random, 0, G_N_ELEMENTS(tags))];
    g_autofree char *links = g_match_info_fetch(match, 2);
    g_string_append_printf(text, "<%s partnerLink='p' operation='m%zu'%s>%s</%s>", tag, text->len,
                           g_rand_boolean(random) ? " outputVariable='x'" : "", links, tag);
    return FALSE;
}

char *talking_process(uint32_t seed)
{
    g_autofree char *silent = random_process(seed);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GRegex) leaf = g_regex_new("<(empty|invoke) [^>]*[^/]>(.*?)</\\1>", 0, 0, nullptr);
    return g_regex_replace_eval(leaf, silent, -1, 0, 0, make_message, random, nullptr);
}

START_TEST(a_random_process_completes_with_its_partner)
{
    uint32_t controllable = 0;
    for (uint32_t seed = 0; seed < 40 * test_scale(); seed++) {
        g_autofree char *process = talking_process(seed);
        g_autofree char *partner = partner_text(process, LIVELOCK_FREE, SYNTHESIS_SMALL, AS_OWFN);
        if (partner == nullptr)
            continue;
        const Said said = say_together(process, partner, LIVELOCK_FREE);
        ck_assert_msg(strchr(said.text, '@') == nullptr, "seed %u: %s", seed, said.text);
        controllable += strcmp(said.text, "yes") == 0;
    }
    ck_assert_uint_gt(controllable, 10);
}
END_TEST

void add_process_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "process");
    tcase_add_loop_test(tests, the_partner_decides_a_pick_and_the_process_an_if, 0,
                        G_N_ELEMENTS(PROCESSES));
    tcase_add_loop_test(tests, processes_talk, 0, G_N_ELEMENTS(COUPLES));
    tcase_add_test(tests, a_random_process_completes_with_its_partner);
}
