#include "support/arena.h"
#include "support/budget.h"
#include "tests/common/suite.h"
#include "tests/support/cases.h"

START_TEST(arena_memory_is_zeroed_and_stays_put)
{
    g_autoptr(Arena) arena = arena_new();
    const char *text = arena_printf(arena, "line %d", 12);
    for (size_t count = 1; count < 1'000'000; count *= 3) {
        uint64_t *words = ARENA_NEW(arena, uint64_t, count);
        ck_assert_uint_eq(words[0] | words[count - 1], 0);
        words[0] = words[count - 1] = UINT64_MAX;
    }
    ck_assert_str_eq(text, "line 12");
}
END_TEST

START_TEST(a_budget_stays_exhausted)
{
    Budget budget = budget_start((Limits){.work = 10});
    ck_assert(budget_spend(&budget, 10));
    ck_assert(!budget_spend(&budget, 1));
    ck_assert(!budget_spend(&budget, 0));
    ck_assert_int_eq(budget.reached, LIMIT_WORK);
}
END_TEST

START_TEST(a_budget_caps_states_and_memory)
{
    Budget budget = budget_start((Limits){.states = 5, .bytes = 100});
    ck_assert(budget_holds(&budget, 5, 100));
    ck_assert(!budget_holds(&budget, 5, 101));
    ck_assert_int_eq(budget.reached, LIMIT_MEMORY);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("support");
    TCase *tests = add_case(suite, "support");
    tcase_add_test(tests, arena_memory_is_zeroed_and_stays_put);
    tcase_add_test(tests, a_budget_stays_exhausted);
    tcase_add_test(tests, a_budget_caps_states_and_memory);
    add_xml_tests(suite);
    return suite;
}
