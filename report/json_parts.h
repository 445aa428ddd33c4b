/* What the JSON of several commands has in common. */
#pragma once

#include "analyze/outcome.h"
#include "report/json_text.h"

json_t *trace_json(const TraceStep *steps, uint32_t count);
json_t *finding_json(const Finding *finding);

/* Adds the assumptions and findings to the object, appends it as a line, and releases it. */
void put_with_findings(GString *out, json_t *object, const Findings *findings);

/* Null for what is unknown. */
json_t *answer_json(Answer answer);

/* Null for line 0. */
json_t *line_json(uint32_t line);

/* Null for nullptr. */
json_t *texts_json(const GPtrArray *texts);

/* Without its assumptions and findings. */
json_t *outcome_json(const Outcome *outcome);
