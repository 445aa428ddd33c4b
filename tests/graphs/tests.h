#pragma once

#include "tests/common/suite.h"

void add_bpmn_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_tree_tests(Suite *suite);
