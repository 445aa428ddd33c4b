/* The values of expressions that need no data. */
#pragma once

#include "frontend/xpath/xpath.h"
#include "support/answer.h"

/* The expression as boolean() converts it; unknown unless that is the same for all data. */
Answer xpath_truth(const XPath *node);

/* The expression as number() converts it; NaN unless it is a constant number. */
double xpath_number(const XPath *node);

/* `kind` is one of the six comparisons. */
bool xpath_compare(XPathKind kind, double left, double right);
