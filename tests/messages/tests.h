#pragma once

#include "analyze/process/messages/messages.h"
#include "tests/common/shorthand.h"
#include "tests/common/suite.h"

void add_random_tests(Suite *suite);
void add_annotation_tests(Suite *suite);
