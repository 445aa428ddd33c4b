#pragma once

#include "analyze/process/process_check.h"
#include "tests/common/shorthand.h"
#include "tests/common/suite.h"

Outcome *check_document(const char *document, Semantics semantics, Methods method);

void add_verdict_tests(Suite *suite);
void add_hazard_tests(Suite *suite);
void add_hazard_run_tests(Suite *suite);
void add_hazard_random_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_scale_tests(Suite *suite);
