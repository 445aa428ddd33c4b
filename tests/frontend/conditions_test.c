/* Conditions and joins, against the XPath interpreter of libxml2. */
#include "frontend/conditions.h"
#include "tests/frontend/tests.h"

#include <libxml/xpathInternals.h>

static const Expression *expression(Arena *arena, const char *text)
{
    Expression parsed = {.text = text, .tree = xpath_parse(arena, text)};
    return arena_copy(arena, &parsed, sizeof parsed);
}

START_TEST(the_grammar_is_xpath_1)
{
    static const char *const good[] = {
        "div div div",          "* * *",  "/",      "//a/@b[1]/..", "child::x:*",   "$a.b/text()",
        "f(1, 'x')[2]//y | /z", "-1--.5", "$größe", "a[or or or]",  "text/node ( )"};
    static const char *const bad[] = {"",  "1 +", "a b",    "'open", "f(1,)",
                                      "$", "a[]", "1 eq 1", "#"};
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        ck_assert_msg(xpath_parse(arena, good[i]) != nullptr, "%s", good[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        ck_assert_msg(xpath_parse(arena, bad[i]) == nullptr, "%s", bad[i]);
}
END_TEST

START_TEST(a_literal_duration_has_a_length)
{
    static const char *const unknown[] = {"'P1M'", "'-PT1S'", "'PT'", "'PT1'", "'PT1e99S'", "$a"};
    g_autoptr(Arena) arena = arena_new();
    ck_assert_int_eq(expression_milliseconds(expression(arena, "'P0Y0M1DT2H3M4.5S'")), 93784500);
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        ck_assert_int_eq(expression_milliseconds(expression(arena, unknown[i])), 0);
}
END_TEST

START_TEST(chains_are_flat_and_nesting_is_limited)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) chain = g_string_new("$a");
    g_autoptr(GString) sum = g_string_new("1");
    for (int i = 1; i < 20'000; i++) {
        g_string_append(chain, " or $a");
        g_string_append(sum, "+1");
    }
    g_autofree char *parentheses = g_strnfill(20'000, '(');
    ck_assert_uint_eq(xpath_parse(arena, chain->str)->count, 20'000);
    ck_assert_ptr_null(xpath_parse(arena, sum->str));
    ck_assert_ptr_null(xpath_parse(arena, parentheses));
}
END_TEST

static const struct {
    const char *conditions[2];
    uint32_t combinations;
} PAIRS[] = {
    {{"$x < 10000", "$x >= 10000"}, 2},
    {{"$x < 1", "2 < $x"}, 3},
    {{"$x/a = 'yes'", "$x/a = 'no'"}, 3},
    {{"$x/a = 'yes'", "$x / a != \"yes\""}, 2},
    {{"contains($x, 'a')", "not(contains($x, 'a'))"}, 2},
    {{"$x = true()", "$x = false()"}, 2},
    {{"$x and $y", "not($x) or not($y)"}, 2},
    {{"true()", "1 > 2 and $x"}, 1},
    {{"$x", "$y"}, 4},
    {{"$x//a = 'yes'", "$x//a = 'no'"}, 4},
    {{"$x = '1'", "$x = '1.0'"}, 4},
    {{"$x = 'true'", "$x = 'false'"}, 4},
    {{"e:next() < 1", "e:next() >= 1"}, 4},
    {{"not XPath", "not XPath"}, 4},
};

START_TEST(siblings_relate)
{
    g_autoptr(Arena) arena = arena_new();
    const Expression *pair[] = {expression(arena, PAIRS[_i].conditions[0]),
                                expression(arena, PAIRS[_i].conditions[1])};
    ConditionGroups groups = conditions_relate(arena, pair, 2);
    uint32_t combinations = 1;
    FOR_EACH (group, groups)
        combinations *= group.case_count;
    ck_assert_uint_eq(combinations, PAIRS[_i].combinations);
}
END_TEST

START_TEST(a_thousand_branches_stay_one_group)
{
    g_autoptr(Arena) arena = arena_new();
    const Expression *conditions[1000];
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
        conditions[i] = expression(arena, arena_printf(arena, "$x = %zu", i));
    ConditionGroups groups = conditions_relate(arena, conditions, G_N_ELEMENTS(conditions));
    ck_assert_uint_eq(groups.count, 1);
    ck_assert_uint_eq(groups.items[0].case_count, 1001);
}
END_TEST

#define PICK(random, items) (items)[g_rand_int_range(random, 0, G_N_ELEMENTS(items))]

static const char *random_test(Arena *arena, GRand *random)
{
    static const char *const terms[] = {"$x",  "$x",  "$y",  "$s",     "1",    "2",
                                        "'a'", "'b'", "'1'", "true()", "1 + 1"};
    static const char *const signs[] = {"=", "!=", "<", "<=", ">", ">="};
    const char *left = PICK(random, terms);
    const char *right = PICK(random, terms);
    const char *sign = PICK(random, signs);
    /* What is compared with a number is taken to be one. */
    bool is_text = strcmp(left, "$s") == 0 || strcmp(right, "$s") == 0;
    return is_text ? arena_printf(arena, "$s %s '%c'", signs[*sign == '='],
                                  g_rand_int_range(random, 'a', 'c'))
                   : arena_printf(arena, "%s %s %s", left, sign, right);
}

static const char *random_link([[maybe_unused]] Arena *arena, GRand *random)
{
    static const char *const terms[] = {"$k", "$l", "$m", "true()", "false()", "($k = 'false')"};
    return PICK(random, terms);
}

static const char *random_formula(Arena *arena, GRand *random, int depth,
                                  const char *(*leaf)(Arena *, GRand *))
{
    static const char *const operators[] = {"and", "or", "=", "!="};
    static const char *const functions[] = {"", "not", "boolean"};
    if (g_rand_int_range(random, 0, depth + 1) == 0)
        return leaf(arena, random);
    const char *left = random_formula(arena, random, depth - 1, leaf);
    const char *right = random_formula(arena, random, depth - 1, leaf);
    const char *function = PICK(random, functions);
    return arena_printf(arena, "%s((%s) %s (%s))", function, left, PICK(random, operators), right);
}

static bool interpret(xmlXPathContext *context, const char *text)
{
    xmlXPathObject *result = xmlXPathEval((const xmlChar *)text, context);
    bool value = xmlXPathCastToBoolean(result);
    xmlXPathFreeObject(result);
    return value;
}

static void set(xmlXPathContext *context, const char *name, xmlXPathObject *value)
{
    xmlXPathRegisterVariable(context, (const xmlChar *)name, value);
}

static bool has_case(const ConditionGroup *group, const bool *values)
{
    for (size_t row = 0; row < group->case_count; row++) {
        uint32_t i = 0;
        while (i < group->member_count &&
               group->values[row * group->member_count + i] == values[group->members[i]])
            i++;
        if (i == group->member_count)
            return true;
    }
    return false;
}

START_TEST(no_possible_combination_is_excluded)
{
    enum { COUNT = 4 };
    static const char *const strings[] = {"a", "b", "c"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    xmlXPathContext *context = xmlXPathNewContext(nullptr);
    for (uint32_t round = 0; round < 200 * test_scale(); round++) {
        g_autoptr(Arena) arena = arena_new();
        const Expression *conditions[COUNT];
        for (int i = 0; i < COUNT; i++)
            conditions[i] = expression(arena, random_formula(arena, random, 2, random_test));
        ConditionGroups groups = conditions_relate(arena, conditions, COUNT);
        for (int trial = 0; trial < 12; trial++) {
            set(context, "x", xmlXPathNewFloat(g_rand_int_range(random, 0, 6) / 2.0));
            set(context, "y", xmlXPathNewFloat(g_rand_int_range(random, 0, 6) / 2.0));
            set(context, "s", xmlXPathNewCString(PICK(random, strings)));
            bool values[COUNT];
            for (int i = 0; i < COUNT; i++)
                values[i] = interpret(context, conditions[i]->text);
            FOR_EACH (group, groups)
                if (!has_case(&group, values))
                    ck_abort_msg("round %u: %s", round, conditions[group.members[0]]->text);
        }
    }
    xmlXPathFreeContext(context);
}
END_TEST

static bool join_holds(const Join *join, unsigned links)
{
    uint32_t holding = 0;
    for (uint32_t i = 0; i < join->operand_count; i++)
        holding += join_holds(join->operands[i], links);
    switch (join->kind) {
    case JOIN_LINK:
        return (links >> join->link & 1) != 0;
    case JOIN_NOT:
        return holding == 0;
    case JOIN_AND:
        return holding == join->operand_count;
    case JOIN_OR:
        return holding > 0;
    case JOIN_XOR:
        return holding == 1;
    default:
        ck_assert_int_ne(join->kind, JOIN_UNKNOWN);
        return join->kind == JOIN_TRUE;
    }
}

START_TEST(joins_are_exact)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    xmlXPathContext *context = xmlXPathNewContext(nullptr);
    for (uint32_t round = 0; round < 50 * test_scale(); round++) {
        g_auto(Project) project = project_new();
        const char *text = random_formula(project.arena, random, 3, random_link);
        project_read(
            &project,
            arena_printf(
                project.arena,
                "<process><flow><links><link name='k'/><link name='l'/><link "
                "name='m'/></links><empty>"
                "<source linkName='m'/><source linkName='l'/><source linkName='k'/></empty>"
                "<empty name='it' joinCondition=\"%s\"><target linkName='k'/><target linkName='l'/>"
                "<target linkName='m'/></empty></flow></process>",
                text),
            nullptr);
        for (unsigned links = 0; links < 8; links++) {
            set(context, "k", xmlXPathNewBoolean((links & 1) != 0));
            set(context, "l", xmlXPathNewBoolean((links & 2) != 0));
            set(context, "m", xmlXPathNewBoolean((links & 4) != 0));
            ck_assert_msg(join_holds(activity_named(project.process, "it")->join, links) ==
                              interpret(context, text),
                          "%s", text);
        }
    }
    xmlXPathFreeContext(context);
}
END_TEST

void add_condition_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "conditions");
    tcase_add_test(tests, the_grammar_is_xpath_1);
    tcase_add_test(tests, a_literal_duration_has_a_length);
    tcase_add_test(tests, chains_are_flat_and_nesting_is_limited);
    tcase_add_loop_test(tests, siblings_relate, 0, G_N_ELEMENTS(PAIRS));
    tcase_add_test(tests, a_thousand_branches_stay_one_group);
    tcase_add_test(tests, no_possible_combination_is_excluded);
    tcase_add_test(tests, joins_are_exact);
}
