/* The conditions on a marking that soundness is stated in, for checkers with infix formulas. */
#pragma once

#include "petri/write/text.h"

typedef struct {
    const char *equals, *conjunction, *disjunction;
    const char *truth, *falsity;
} Syntax;

/* The places with final tokens are the end places. */
void put_is_final(GString *out, const Net *net, const Slice *places, const Syntax *syntax);

/* A final marking plus other tokens; with several sinks, a sink that is marked twice. */
void put_is_improper(GString *out, const Net *net, const Slice *places, const Syntax *syntax);
