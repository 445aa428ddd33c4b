/* What `compare` prints. Each function appends to `out`. */
#pragma once

#include "analyze/process/compare/comparison.h"
#include "report/report.h"

void text_comparison(GString *out, const Comparison *comparison, TextStyle style);
void json_comparison(GString *out, const Comparison *comparison);

/* One row for each file, as aligned text or as CSV. */
void comparison_header(GString *out, bool csv, bool all_four);
void comparison_row(GString *out, bool csv, bool all_four, const Comparison *comparison);

/* "same", "different", "undecided" or "invalid". */
const char *comparison_verdict(const Comparison *comparison);
/* "dpe", "stop" or "dpe+stop"; "" for none. */
const char *causes_name(uint32_t causes);
/* "QUT" or "HUB". */
const char *side_name(Side side);
/* "qut", "hub", "immediate_global" or "recursive_async", by the position in `figures`. */
const char *figures_name(uint32_t index);
