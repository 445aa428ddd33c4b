#pragma once

#include "tests/common/suite.h"

void add_random_tests(Suite *suite);
