#pragma once

#include "petri/read/read.h"
#include "tests/common/suite.h"

typedef enum { AS_PNML, AS_LOLA, AS_TPN } Notation;

Net *read_text(Notation notation, const char *text, Findings *findings);

void add_read_tests(Suite *suite);
void add_write_tests(Suite *suite);
