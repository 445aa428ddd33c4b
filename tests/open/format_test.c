#include "tests/open/tests.h"

static const char *const DIALECTS[] = {
    "PLACE INTERNAL i, o; INPUT a; OUTPUT b; SYNCHRONOUS s; PORTS left: a, s; right: b;\n"
    "INITIALMARKING i; FINALMARKING o;\n"
    "TRANSITION t CONSUME i, a: 2; PRODUCE o, b; SYNCHRONIZE s;",

    "\xEF\xBB\xBF{ a remark }\r\nINTERFACE PORT left INPUT a {$ MAX_OCCURRENCES = 1 $};\r\n"
    "SYNCHRONOUS s; PORT right OUTPUT b; PLACE SAFE 1: i; o; ROLES clerk;\r\n"
    "INITIALMARKING i: 1; FINALCONDITION (o=1) AND ALL_OTHER_PLACES_EMPTY;\r\n"
    "TRANSITION t COST 3; ROLES clerk; CONSUME i, a, a; PRODUCE o, b; SYNCHRONIZE s;",
};

START_TEST(both_layouts_give_one_net)
{
    g_autoptr(OpenNet) open = service_of(DIALECTS[_i]);
    g_autofree char *text = owfn_text(open);
    ck_assert_str_eq(text,
                     "INTERFACE\n  PORT left\n    INPUT a;\n    SYNCHRONOUS s;\n"
                     "  PORT right\n    OUTPUT b;\n\nPLACE\n  i,\n  o;\n\nINITIALMARKING i;\n\n"
                     "FINALCONDITION\n  (o = 1 AND ALL_OTHER_PLACES_EMPTY);\n\n"
                     "TRANSITION t\n  CONSUME i, a: 2;\n  PRODUCE o, b;\n  SYNCHRONIZE s;\n");
    ck_assert_uint_eq(open->inner->places[1].final_tokens, 1);
}
END_TEST

/* Whether each holds of the markings (p, q) = 00, 01, 02, 10, 11, 12, 20, 21, 22. */
static const struct {
    const char *text, *holds;
} ENDINGS[] = {
    {"FINALMARKING;", "100000000"},
    {"FINALMARKING p; q: 2;", "001100000"},
    {"NOFINALMARKING", "000000000"},
    {"FINALCONDITION p = 1;", "000111000"},
    {"FINALCONDITION p = 1 AND ALL_OTHER_EXTERNAL_PLACES_EMPTY;", "000111000"},
    {"FINALCONDITION ALL_OTHER_INTERNAL_PLACES_EMPTY AND p >= 1;", "000100100"},
    {"FINALCONDITION p < 1 OR p > 1 AND q <= 1;", "111000110"},
    {"FINALCONDITION (p # 1 OR q = 2) AND NOT q <> 2;", "001001001"},
    {"FINALCONDITION NOT ALL_PLACES_EMPTY AND a = 0 AND TRUE;", "011111111"},
    {"FINALCONDITION p = 1 AND ALL_OTHER_PLACES_EMPTY OR q = 1 AND ALL_OTHER_PLACES_EMPTY;",
     "010100000"},
    {"FINALCONDITION a = 1 OR FALSE;", "000000000"},
};

START_TEST(a_final_condition_survives_writing)
{
    g_autofree char *text =
        g_strconcat("PLACE p, q; INPUT a; INITIALMARKING; ", ENDINGS[_i].text, nullptr);
    g_autoptr(OpenNet) read = service_of(text);
    g_autofree char *written = owfn_text(read);
    g_autoptr(OpenNet) again = service_of(written);
    for (uint32_t m = 0; m < 9; m++) {
        const uint32_t marking[] = {m / 3, m % 3};
        ck_assert_int_eq(ending_holds(read->ending, marking), ENDINGS[_i].holds[m] == '1');
        ck_assert_int_eq(ending_holds(again->ending, marking), ENDINGS[_i].holds[m] == '1');
    }
}
END_TEST

#define HEAD "PLACE p; INPUT a; OUTPUT b; SYNCHRONOUS s, r;\nINITIALMARKING p;\n"
#define START HEAD "FINALMARKING p;\nTRANSITION t "

static const struct {
    const char *text, *cause;
    uint32_t line;
} MALFORMED[] = {
    {"", "empty", 0},
    {"PLACE p;\nINPUT p;", "declared twice", 2},
    {"PLACE p; { open\n\n", "has no '}'", 1},
    {"PLACE p; PORTS\nx: a;", "the interface has no 'a'", 2},
    {HEAD, "expecting FINALMARKING", 3},
    {HEAD "FINALCONDITION q = 1;", "'q' is not declared", 3},
    {HEAD "FINALCONDITION p = x;", "expected a number", 3},
    {START "CONSUME b; PRODUCE;", "its own output", 4},
    {START "CONSUME; PRODUCE a;", "its own input", 4},
    {START "CONSUME s; PRODUCE;", "is no place", 4},
    {START "CONSUME; PRODUCE; SYNCHRONIZE a;", "is not declared", 4},
    {START "CONSUME; PRODUCE; SYNCHRONIZE s, r;", "only one", 4},
};

static void assert_refused(const char *text, const char *cause, uint32_t line)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    ck_assert_ptr_null(read_owfn("net.owfn", content, findings));
    ck_assert_uint_eq(findings->items->len, 1);
    const Finding *error = findings->items->pdata[0];
    ck_assert_msg(strstr(error->message, cause) != nullptr, "%s", error->message);
    ck_assert_uint_eq(error->position.line, line);
}

START_TEST(a_malformed_net_gets_a_located_error)
{
    assert_refused(MALFORMED[_i].text, MALFORMED[_i].cause, MALFORMED[_i].line);
}
END_TEST

START_TEST(a_deep_condition_is_refused)
{
    g_autofree char *brackets = g_strnfill(100'000, '(');
    g_autofree char *text = g_strconcat(HEAD "FINALCONDITION ", brackets, nullptr);
    assert_refused(text, "nested more than", 3);
}
END_TEST

void add_format_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "format");
    tcase_add_loop_test(tests, both_layouts_give_one_net, 0, G_N_ELEMENTS(DIALECTS));
    tcase_add_loop_test(tests, a_final_condition_survives_writing, 0, G_N_ELEMENTS(ENDINGS));
    tcase_add_loop_test(tests, a_malformed_net_gets_a_located_error, 0, G_N_ELEMENTS(MALFORMED));
    tcase_add_test(tests, a_deep_condition_is_refused);
}
