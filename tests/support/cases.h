#pragma once

#include <check.h>

void add_xml_tests(Suite *suite);
