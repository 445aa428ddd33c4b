/* What the JSON of several commands has in common. */
#pragma once

#include "report/json_text.h"
#include "support/finding.h"

json_t *trace_json(const TraceStep *steps, uint32_t count);
json_t *findings_json(const Findings *findings);

/* Adds the assumptions and findings to the object, appends it as a line, and releases it. */
void put_with_findings(GString *out, json_t *object, const Findings *findings);
