#include "tests/search/tests.h"

Suite *test_suite(void)
{
    Suite *suite = suite_create("search");
    add_random_tests(suite);
    return suite;
}
