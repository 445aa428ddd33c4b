#include "tests/messages/tests.h"

/* "a: m n; b:" for the named activities, with "never" after one that does not happen. */
static char *summary(const char *content, Semantics semantics, MessageMethod method)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content);
    const MessageAnalysis *analysis = analyze_messages(
        arena, read_document(arena, document, findings), semantics, method, findings);
    GString *text = g_string_new(nullptr);
    FOR_EACH (after, analysis->activities) {
        if (after.activity->name == nullptr)
            continue;
        g_string_append_printf(text, "%s%s:%s", text->len > 0 ? "; " : "", after.activity->name,
                               after.happens ? "" : " never");
        for (uint32_t m = 0; m < analysis->messages.count; m++) {
            if (is_unconsumable(&after, m))
                g_string_append_printf(text, " %s", analysis->messages.items[m].operation);
        }
    }
    return g_string_free(text, FALSE);
}

static const struct {
    const char *content, *exact;
    const char *by_structure; /* nullptr if it is the same */
} CASES[] = {
    {"<sequence><receive {on m}/>{a}<receive {on n}/></sequence>", "m: m; a: m; n: m n", nullptr},
    {"<sequence><while name='w'>{?}<receive {on m}/></while>{a}</sequence>", "w: m; m:; a: m",
     nullptr},
    {"<flow name='f'>{a}<receive {on m}/></flow>", "f: m; a:; m: m", nullptr},
    {"<sequence><if name='i'>{?}{a}<else><receive {on m}/></else></if><receive {on n}/></sequence>",
     "i: m; a: m; m: m; n: m n", nullptr},
    {"<pick><onMessage {on m}><receive {on n}/></onMessage><onMessage {on "
     "o}>{a}</onMessage></pick>",
     "m: m o; n: m n o; o: m n o; a: m n o", nullptr},
    {"<sequence><scope name='s'><eventHandlers><onEvent {on m}>{a}</onEvent></eventHandlers>"
     "{b}</scope>{c}</sequence>",
     "s: m; m:; a:; b:; c: m", nullptr},
    {"<scope><faultHandlers><catchAll><receive {on m}/></catchAll></faultHandlers>"
     "<sequence name='s'>{a}{!f}</sequence></scope>",
     "m: m; s: never; a:; !f:", nullptr},
    {"<scope><faultHandlers><catchAll><sequence>{b}<compensate name='c'/></sequence></catchAll>"
     "</faultHandlers><sequence><scope><compensationHandler><receive {on m}/></compensationHandler>"
     "{a}</scope>{!f}</sequence></scope>",
     "b:; c: m; m: m; a:; !f:", "b:; c: m; m:; a:; !f:"},
    {"<flow><sequence name='s'>{a}{!f}</sequence><receive {on m}/></flow>",
     "s: never; a:; !f: m; m: m", "s: never; a:; !f:; m: m"},
    {"<flow>{=l}<if>{?}<sequence name='s'>{a >l}</sequence><else><receive {on m}/></else></if>"
     "{b <l}</flow>",
     "s: m; a: m; m: m; b: m", "s: m; a: m; m: m; b:"},
    {"<flow>{=l}<receive {on m}>{>l}</receive>{a <l}</flow>", "m: m; a: m", "m: m; a:"},
    {"<sequence><receive {on m}/>{a}<opaqueActivity/>{b}</sequence>", "m:; a:; b: m", nullptr},
};

START_TEST(finds_what_cannot_follow)
{
    g_autofree char *exact = summary(CASES[_i].content, QUT, MESSAGES_BY_SEARCH);
    g_autofree char *bound = summary(CASES[_i].content, QUT, MESSAGES_BY_STRUCTURE);
    ck_assert_str_eq(exact, CASES[_i].exact);
    ck_assert_str_eq(bound, CASES[_i].by_structure ? CASES[_i].by_structure : CASES[_i].exact);
}
END_TEST

START_TEST(a_second_instance_counts_even_if_the_net_has_one)
{
    Semantics semantics = QUT;
    semantics.instances = 1;
    g_autofree char *found =
        summary("<scope><eventHandlers><onEvent {on m}><sequence>{a}<exit/></sequence></onEvent>"
                "</eventHandlers><empty/></scope>",
                semantics, MESSAGES_BY_SEARCH);
    ck_assert_str_eq(found, "m:; a:");
}
END_TEST

START_TEST(recursion_keeps_every_message)
{
    g_autofree char *found = summary(
        "<bpelx:inlineSubProcess name='s'><sequence><receive {on m}/><if>{?}"
        "<bpelx:call target='s'/></if></sequence></bpelx:inlineSubProcess><bpelx:call target='s'/>",
        QUT, MESSAGES_BY_SEARCH);
    ck_assert_str_eq(found, "m:");
}
END_TEST

START_TEST(many_messages_need_several_words)
{
    enum { COUNT = 200 };
    g_autoptr(GString) content = g_string_new("<sequence>");
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(content, "<receive {on m%d}/>", i);
    g_autofree char *document =
        shorthand_document(DIALECT_2_0, "", g_string_append(content, "</sequence>")->str);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const MessageAnalysis *analysis = analyze_messages(
        arena, read_document(arena, document, findings), QUT, (MessageMethod)_i, findings);
    for (uint32_t pair = 0; pair < COUNT * COUNT; pair++) {
        const uint32_t receive = pair / COUNT, message = pair % COUNT;
        if (is_unconsumable(&analysis->activities.items[receive + 1], message) !=
            (message <= receive))
            ck_abort_msg("message %u after receive %u", message, receive);
    }
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("messages");
    TCase *tests = add_case(suite, "analysis");
    tcase_add_loop_test(tests, finds_what_cannot_follow, 0, G_N_ELEMENTS(CASES));
    tcase_add_test(tests, a_second_instance_counts_even_if_the_net_has_one);
    tcase_add_test(tests, recursion_keeps_every_message);
    tcase_add_loop_test(tests, many_messages_need_several_words, 0, 2);
    add_random_tests(suite);
    add_annotation_tests(suite);
    return suite;
}
