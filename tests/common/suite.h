#pragma once

#include <check.h>

/* Each test program defines this once. */
Suite *test_suite();

/* A new case in the suite, with no time limit: no test asserts a time. */
TCase *add_case(Suite *suite, const char *name);

/* BPELNET_TEST_SCALE, or 1: a seeded random test multiplies its count by it. */
unsigned test_scale();
