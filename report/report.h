/* Results as text, JSON, SARIF or HTML. Each function appends to `out`, and may run on any thread.
 */
#pragma once

#include "analyze/model.h"

typedef struct {
    bool colour;
} TextStyle;

/* A report on many inputs is its opening, their parts with separators between those that are not
 * empty, and its closing. */
typedef struct {
    void (*open)(GString *out); /* or nullptr */
    void (*outcome)(GString *out, const Outcome *outcome, const Model *model, TextStyle style);
    const char *separator, *closing;
} ReportFormat;

extern const ReportFormat TEXT_REPORT, JSON_REPORT, SARIF_REPORT, HTML_REPORT;

/* How many inputs got each verdict, and how many findings there are of each severity. */
typedef struct {
    uint32_t verdicts[VERDICT_INVALID + 1];
    uint32_t findings[SEVERITY_ERROR + 1];
} Tally;

void tally_add(Tally *tally, const Outcome *outcome);
void text_summary(GString *out, const Tally *tally);

/* Findings and assumptions, as a compiler prints them. */
void text_findings(GString *out, const char *file, const Findings *findings, TextStyle style);
void text_step(GString *out, const char *file, const TraceStep *step, uint32_t number);

/* A user's text, with what could steer a terminal written as \xNN or \uNNNN. */
void text_harmless(GString *out, const char *text);

/* "1 state", "2 states", and then `after`. */
void put_counted(GString *out, uint64_t count, const char *noun, const char *after);

void text_states(GString *out, const char *file, const StateCount *count);
void json_states(GString *out, const char *file, const StateCount *count, const Findings *findings);

/* `steps` is nullptr if there is no run. */
void json_run(GString *out, const char *file, const TraceStep *steps, uint32_t count,
              const Findings *findings);
