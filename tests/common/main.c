#include "tests/common/suite.h"

#include <stdlib.h>

TCase *add_case(Suite *suite, const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, 0);
    suite_add_tcase(suite, tests);
    return tests;
}

unsigned test_scale()
{
    const char *text = getenv("BPELNET_TEST_SCALE");
    return text == nullptr ? 1 : (unsigned)strtoul(text, nullptr, 10);
}

int main()
{
    SRunner *runner = srunner_create(test_suite());
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
