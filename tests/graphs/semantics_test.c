/* What each element of BPMN means. */
#include "analyze/graph/graph_check.h"
#include "tests/graphs/notation.h"
#include "tests/graphs/tests.h"

#define SOUND VERDICT_SOUND
#define UNSOUND VERDICT_UNSOUND
#define TWO_TOKENS "lack-of-synchronization"
#define SEVEN(target)                                                                        \
    "task:a>" target " task:b>" target " task:c>" target " task:d>" target " task:f>" target \
    " task:g>" target " task:h>" target

static const struct {
    const char *words;
    Verdict verdict;
    const char *rules;
} CASES[] = {
    /* Gateways, and splits and joins without one. */
    {"start:s>x xor:x>a,b task:a>j task:b>j and:j>e end:e", UNSOUND, "deadlock"},
    {"start:s>x and:x>a,b task:a>j task:b>j xor:j>e end:e", UNSOUND, TWO_TOKENS},
    {"start:s>t task:t>a,b task:a>j task:b>j and:j>e end:e", SOUND, ""},
    {"start:s>t task:t>a,b task:a>u task:b>u task:u>e end:e", UNSOUND, TWO_TOKENS},
    {"start:s>t task:t>a?,b! task:a>u task:b>u task:u>e end:e", SOUND, ""},
    {"start:s>t task:t>a?,b? task:a>u task:b>u task:u>e end:e", UNSOUND, TWO_TOKENS},
    {"start:s>t task:t>a?,b task:a>j task:b>j and:j>e end:e", UNSOUND, "deadlock"},
    {"start:s>x and:x>e,f end:e end:f", SOUND, ""},
    {"start:s>x and:x>e,e end:e", UNSOUND, TWO_TOKENS},
    {"start:s>e start:t>e end:e", SOUND, ""},
    {"start:s>j start:t>j and:j>e end:e", UNSOUND, "deadlock"},
    {"task:a>j task:b>j and:j>c task:c", SOUND, ""},
    {"receive:a.instantiate>j receive:b.instantiate>j and:j>e end:e", UNSOUND, "deadlock"},
    {"start:s>a task:a>b task:b>a", UNSOUND, "livelock"},
    /* Inclusive joins. */
    {"start:s>x or:x>a,b task:a>j task:b>j or:j>e end:e", SOUND, ""},
    {"start:s>x or:x>a,b task:a>j task:b>j and:j>e end:e", UNSOUND, "deadlock"},
    {"start:s>x complex:x>a,b task:a>j task:b>j xor:j>e end:e", UNSOUND, TWO_TOKENS},
    {"start:s>x and:x>a,y xor:y>j,f task:a>j or:j>e end:e end:f", SOUND, ""},
    {"start:s>m xor:m>p and:p>x,k or:x>a,j task:a>j or:j>k and:k>y xor:y>m,e end:e", SOUND, ""},
    {"start:s>x and:x>a,b,c,d,f,g,y xor:y>h,q end:q " SEVEN("j") " or:j>e end:e", SOUND, ""},
    {"start:s>t task:t>j on:b.timer.beside@t>j or:j>e end:e", SOUND, ""},
    {"start:s>m xor:m>x and:x>j,y xor:y>j,k or:j>t task:t>k or:k>z xor:z>m,e end:e", UNSOUND,
     TWO_TOKENS},
    {"start:s>m xor:m>x or:x>j,y xor:y>j,t task:t>k end:k.terminate or:j>z xor:z>m,e end:e",
     UNSOUND, "AP5 " TWO_TOKENS},
    {"start:s>t task:t on:a.timer.beside@t>j on:b.timer.beside@t>j or:j>e end:e", SOUND,
     "implicit-end"},
    {"start:s>t receive:t>e end:e on:b.timer.beside@t>x or:x>j,j or:j>r task:r>f end:f | "
     "start:u.message>a task:a>g end:g r=u a=t",
     SOUND, ""},
    /* Missing edges. */
    {"task:a>b task:b>a on:c.timer@b>d task:d", UNSOUND, "not-a-workflow-net"},
    {"start:s>p sub:p>c { task:a>a } task:c>e end:e", UNSOUND, "not-a-workflow-net"},
    {"start:s>e end:e xor:x>a task:a>e", UNSOUND, "not-a-workflow-net"},
    {"start:s>e end:e task:a>f end:f", UNSOUND, "not-a-workflow-net"},
    {"start:s>x xor:x", UNSOUND, "not-a-workflow-net"},
    {"start:s>x xor:x>a,e task:a end:e", SOUND, "implicit-end"},
    {"start:s>t throw:t.link catch:c.link>a task:a>e end:e", SOUND, ""},
    {"start:s>t throw:t.link", UNSOUND, "not-a-workflow-net"},
    /* Subprocesses, and what ends them. */
    {"start:s>p sub:p>e { start:i>x and:x>f,g end:f end:g } end:e", SOUND, ""},
    {"start:s>p sub:p>e { start:i>x xor:x>j,j and:j>f end:f } end:e", UNSOUND, "deadlock"},
    {"start:s>p sub:p>e { start:i>x xor:x>j,j and:j>f end:f } end:e on:b.timer@p>g end:g", SOUND,
     ""},
    {"start:s>p sub:p>e { start:i>t task:t>x xor:x>j,j and:j>f end:f } end:e on:b.error@p>g end:g",
     UNSOUND, "deadlock"},
    {"start:s>p sub:p>a { start:i>f end:f.error } task:a>e end:e on:b.error@p>g end:g", UNSOUND,
     "dead-activity"},
    {"start:s>p sub:p>e { start:i>f end:f.errorA } end:e on:b.errorA@p>g end:g on:c.errorB@p>h "
     "end:h",
     SOUND, "dead-handler"},
    {"start:s>p sub:p>e { sub:q { start:i>f end:f.cancel } } end:e on:b.cancel@p>a task:a>g end:g",
     SOUND, ""},
    {"start:s>p sub:p>a { start:i>x and:x>f,l task:l>l end:f.terminate } task:a>e end:e", SOUND,
     "AP4"},
    {"start:s>p sub:p>a { start:i>t throw:t.escalation>u task:u>f end:f } task:a>e end:e "
     "on:b.escalation.beside@p>c task:c>g end:g",
     SOUND, ""},
    {"start:s>p sub:p>e { start:i>t throw:t.escalation>u task:u>f end:f } end:e "
     "on:b.escalation@p>g end:g",
     UNSOUND, "dead-activity"},
    {"start:s>t task:t.loop>p sub:p.many>e { task:a } end:e", SOUND, ""},
    {"start:s>t task:t>c on:b.compensate@t task:u.undo throw:c.compensate>e end:e", SOUND, ""},
    /* Handlers that run beside their scope. */
    {"start:s>t task:t>x xor:x>t,e end:e on:b.cycle.beside@t>r task:r>f end:f", SOUND, ""},
    {"start:s>t task:t>u task:u>e end:e on:b.timer.beside@t>u", UNSOUND, TWO_TOKENS},
    {"start:s>t task:t>e end:e sub:h.event { start:i.cycle.beside>r task:r>f end:f }", SOUND, ""},
    {"start:s>t task:t>e end:e sub:h.event { start:i.signal.beside>x xor:x>j,j and:j>f end:f }",
     UNSOUND, "deadlock"},
    {"start:s>p sub:p>a { start:i>f end:f.error sub:h.event { start:j.error>r task:r>g end:g } } "
     "task:a>e end:e",
     SOUND, ""},
    {"start:s>f end:f.error sub:h.event { start:i.timer>t task:t on:b.error@t>u task:u } "
     "sub:k.event { start:j.errorA>r task:r }",
     SOUND, ""},
    /* Messages. */
    {"start:s>a task:a>b task:b>e end:e | start:t>c task:c>d task:d>f end:f a=c d=b", SOUND, ""},
    {"start:s>a task:a>b task:b>e end:e | start:t>c task:c>d task:d>f end:f b=c d=a", UNSOUND,
     "dead-activity deadlock"},
    {"start:s>x xor:x>a,e task:a>e end:e | start:t>c task:c>f end:f a=c", UNSOUND, "deadlock"},
    {"start:s>x xor:x>a,e task:a>e end:e | start:t.message>f end:f a=t", SOUND, ""},
    {"start:s>x xor:x>a,e task:a>e end:e | receive:c.instantiate>f end:f a=c", SOUND, ""},
    {"start:s>x xor:x>a,e task:a>e end:e | race:r.instantiate>c,d catch:c>f catch:d>f end:f a=c "
     "a=d",
     SOUND, ""},
    {"start:s>x xor:x>a,b task:a>e task:b>e end:e | start:t>r race:r>c,d catch:c>f catch:d>f end:f "
     "a=c b=d",
     SOUND, ""},
    {"start:s>a task:a>e end:e | start:t>r race:r>c,d catch:c>f catch:d.timer>f end:f a=c", SOUND,
     "unconsumed-message"},
    {"start:s>a task:a>x xor:x>a,e end:e | start:t>c task:c>f end:f a=c", SOUND,
     "unconsumed-message"},
    {"start:s>a task:a>x xor:x>a,e end:e | start:t.message>c task:c>f end:f a=t", SOUND, ""},
    {"start:s>a task:a>e end:e | start:t.message>f end:f.message a=t f=a", SOUND, ""},
    {"start:s>c catch:c.message>e end:e outside=c", SOUND, ""},
    {"start:s>p sub:p { task:a>b throw:b.message } on:e.error@p>c throw:c.message | "
     "start:t>r race:r>u,v catch:u.message catch:v.message b=u c=v",
     SOUND, ""},
    /* Anti-patterns. */
    {"start:s>e end:e.terminate>a task:a>f end:f", UNSOUND, "AP1 dead-activity"},
    {"start:s>p sub:p.loop>e { start:i>f end:f.error } end:e", SOUND, "AP3"},
    {"start:s>x and:x>y,j xor:y>j,t end:t.terminate and:j>e end:e", SOUND, "AP4"},
    {"start:s>x and:x>j,j and:j>t end:t.terminate", SOUND, ""},
    {"start:s>x or:x>y,j xor:y>j,t end:t.terminate or:j>e end:e", SOUND, "AP5"},
    {"start:s>x and:x>a,j task:a>j on:b.timer@a>t end:t.terminate and:j>e end:e", SOUND, "AP6"},
    {"start:s>x or:x>a,j task:a>j on:b.timer@a>t end:t.terminate or:j>e end:e", SOUND, "AP7"},
    {"start:s>p sub:p.many>e { start:i>x xor:x>f,g end:f.error end:g } end:e", SOUND, "AP9"},
    {"start:s>p sub:p.many>e { start:i>a task:a>g on:b.timer@a>f end:f.error end:g } end:e", SOUND,
     "AP10"},
};

START_TEST(a_diagram_gets_its_verdict_and_findings)
{
    g_autofree char *xml = bpmn_xml(CASES[_i].words);
    for (PatternChoice patterns = PATTERNS_TAILORED; patterns <= PATTERNS_GENERIC; patterns++) {
        g_autoptr(Outcome) outcome = check_xml(xml, patterns, 0);
        g_autofree char *rules = rules_found(outcome->findings);
        ck_assert_msg(outcome->verdict == CASES[_i].verdict && strcmp(rules, CASES[_i].rules) == 0,
                      "%s [%s]: %s", verdict_name(outcome->verdict), rules, CASES[_i].words);
    }
}
END_TEST

START_TEST(the_compiled_net_keeps_the_verdict)
{
    g_autofree char *xml = bpmn_xml(CASES[_i].words);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Outcome) outcome = outcome_new("net");
    g_autoptr(Net) net =
        graphs_compile(graphs_from_xml(arena, xml, outcome->findings),
                       (Semantics){.instances = DEFAULT_INSTANCES}, outcome->findings);
    Budget budget = budget_start((Limits){});
    net_check(net, &(CheckOptions){}, &budget, outcome);
    ck_assert_msg(outcome->verdict == CASES[_i].verdict, "%s", CASES[_i].words);
}
END_TEST

START_TEST(a_finding_names_the_element_and_shows_a_run)
{
    g_autofree char *xml = bpmn_xml("start:s>x xor:x>a,j task:a>j and:j>b task:b>c task:c");
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    const Finding *finding = outcome->findings->items->pdata[0];
    ck_assert(g_str_has_prefix(finding->message, "parallelGateway (id j, line 4) can wait"));
    ck_assert_uint_eq(finding->position.line, 4);
    ck_assert_str_eq(finding->trace[1].name, "x");
    ck_assert(g_str_has_prefix(finding->trace[1].detail, "to "));
    ck_assert_uint_eq(outcome->dead->len, 2);
    ck_assert_int_eq(outcome->completes, ANSWER_NO);
}
END_TEST

START_TEST(a_livelock_is_blamed_on_the_loop)
{
    g_autofree char *xml = bpmn_xml("start:s>x and:x>a,l task:a>b task:b>e end:e race:l>t "
                                    "catch:t.timer>l | start:u>c task:c>f end:f a=c");
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    const Finding *finding = outcome->findings->items->pdata[0];
    ck_assert_ptr_nonnull(strstr(finding->message, "can be in a loop that never ends"));
    ck_assert(finding->position.line == 6 || finding->position.line == 7);
}
END_TEST

/* Each block doubles the tokens, so no search gets to the end. */
START_TEST(each_of_many_faults_in_a_row_is_found)
{
    enum { BLOCKS = 60 };
    g_autoptr(GString) words = g_string_new("start:s>x0 ");
    for (uint32_t i = 0; i < BLOCKS; i++)
        g_string_append_printf(words, "and:x%u>j%u,j%u xor:j%u>x%u ", i, i, i, i, i + 1);
    g_string_append_printf(words, "end:x%u", BLOCKS);
    g_autofree char *xml = bpmn_xml(words->str);
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    ck_assert_int_eq(outcome->verdict, UNSOUND);
    ck_assert_uint_eq(outcome->findings->items->len, BLOCKS);
}
END_TEST

START_TEST(each_model_is_reported_under_the_worst_verdict)
{
    g_autofree char *xml = bpmn_xml("task:a | task:b | start:s>x and:x>e,e end:e | task:c a=c");
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    ck_assert_int_eq(outcome->verdict, UNSOUND);
    ck_assert_uint_eq(outcome->models.count, 3);
    for (uint32_t i = 0; i < 3; i++)
        ck_assert_int_eq(outcome->models.items[i].verdict, i < 2 ? SOUND : UNSOUND);
}
END_TEST

static const struct {
    const char *words, *assumption;
} APPROXIMATIONS[] = {
    {"call:a", "is one step"},
    {"complex:a>b task:b", "counts as an inclusive gateway"},
    {"task:a.many", "one after the other"},
    {"catch:a.signal", "signal at any time"},
    {"task:t task:a.undo", "compensates"},
    {"task:t on:a.cycle.beside@t", "comes again only when"},
    {"start:s>a task:a>x xor:x>a,e end:e | task:c a=c", "any greater number"},
};

START_TEST(an_approximation_is_named)
{
    g_autofree char *xml = bpmn_xml(APPROXIMATIONS[_i].words);
    g_autoptr(Outcome) outcome = check_xml(xml, PATTERNS_TAILORED, 0);
    ck_assert_uint_eq(outcome->findings->assumptions->len, 1);
    ck_assert_ptr_nonnull(
        strstr(outcome->findings->assumptions->pdata[0], APPROXIMATIONS[_i].assumption));
}
END_TEST

/* A search of all their states would not end within check_xml's limit. */
static const struct {
    const char *gateway, *branch;
} WIDE[] = {
    {"or", "task:t#>j "},
    {"and", "xor:t#>j,k# end:k#.terminate "},
    {"and", "task:t#>j on:b#.timer@t#>u# task:u#>k# end:k#.error "},
    {"and", "task:t#>j on:b#.cycle.beside@t#>k# end:k# "},
    {"or", "xor:t#>j,k# end:k# "},
    {"or", "task:t#>j on:b#.timer@t#>u# task:u#>j "},
    {"or", "task:t#>j on:b#.timer.beside@t#>j "},
    {"and", "sub:t#>m# { task:u# } on:b#.timer@t#>m# xor:m#>j "},
    {"and", "sub:t#>m# { xor:y#>u#,k# task:u# end:k#.errorA } on:b#.errorA@t#>m# xor:m#>j "},
    {"and", "sub:t#>j { xor:y#>u#,k# task:u# end:k#.error } "},
    {"and", "task:t#>j sub:h#.event { start:i#.timer>u# task:u#>k# end:k#.error } "},
};

/* Thirty such branches, and one that begins at `last`. `start` leads to their split, `x`. */
static Outcome *check_wide(const char *gateway, const char *branch, const char *last,
                           const char *start)
{
    g_autoptr(GString) words = g_string_new("start:s>p end:e on:b.error@p>g end:g sub:p>e { ");
    g_autoptr(GString) targets = g_string_new("last");
    for (uint32_t i = 0; i < 30; i++) {
        g_autofree char *number = g_strdup_printf("%u", i);
        g_string_replace(g_string_append(words, branch), "#", number, 0);
        g_string_append_printf(targets, ",t%u", i);
    }
    g_string_append_printf(words, "%s %s:x>%s %s:j>f end:f %s", last, gateway, targets->str,
                           gateway, start);
    g_autofree char *xml = bpmn_xml(words->str);
    return check_xml(xml, PATTERNS_TAILORED, 0);
}

START_TEST(many_branches_in_a_subprocess_are_decided)
{
    g_autoptr(Outcome) outcome =
        check_wide(WIDE[_i].gateway, WIDE[_i].branch, "xor:last>j", "start:i>x }");
    ck_assert_int_eq(outcome->verdict, SOUND);
}
END_TEST

START_TEST(many_escapes_after_a_message_are_decided)
{
    g_autoptr(Outcome) outcome =
        check_wide("and", "task:t#>j on:b#.error@t#>u# task:u#>k# end:k#.error ", "xor:last>j",
                   "start:i>m task:m>x } | task:o o=m");
    ck_assert_int_eq(outcome->verdict, SOUND);
}
END_TEST

START_TEST(a_deadlock_behind_many_escapes_is_found)
{
    g_autoptr(Outcome) outcome =
        check_wide("and", "xor:t#>j,k# end:k#.terminate ", "xor:last>j,q end:q", "start:i>x }");
    ck_assert_int_eq(outcome->verdict, UNSOUND);
    ck_assert_int_eq(outcome->completes, ANSWER_NO);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("graphs");
    TCase *tests = add_case(suite, "semantics");
    tcase_add_loop_test(tests, a_diagram_gets_its_verdict_and_findings, 0, G_N_ELEMENTS(CASES));
    tcase_add_loop_test(tests, the_compiled_net_keeps_the_verdict, 0, G_N_ELEMENTS(CASES));
    tcase_add_test(tests, a_finding_names_the_element_and_shows_a_run);
    tcase_add_test(tests, a_livelock_is_blamed_on_the_loop);
    tcase_add_test(tests, each_of_many_faults_in_a_row_is_found);
    tcase_add_test(tests, each_model_is_reported_under_the_worst_verdict);
    tcase_add_loop_test(tests, an_approximation_is_named, 0, G_N_ELEMENTS(APPROXIMATIONS));
    tcase_add_loop_test(tests, many_branches_in_a_subprocess_are_decided, 0, G_N_ELEMENTS(WIDE));
    tcase_add_test(tests, many_escapes_after_a_message_are_decided);
    tcase_add_test(tests, a_deadlock_behind_many_escapes_is_found);
    add_bpmn_tests(suite);
    add_random_tests(suite);
    add_tree_tests(suite);
    return suite;
}
