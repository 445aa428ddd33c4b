#pragma once

#include "tests/common/project.h"

void add_reader_tests(Suite *suite);
void add_condition_tests(Suite *suite);
void add_import_tests(Suite *suite);
void add_rule_tests(Suite *suite);
