/* What `partner` has found out. */
#pragma once

#include "analyze/open/guideline.h"
#include "report/report.h"

typedef enum { QUESTION_CONTROLLABLE, QUESTION_FITS, QUESTION_REPLACES } Question;

typedef struct {
    const char *file;
    const char *other; /* the given partner, or the old service; else nullptr */
    Question question;
    Terms terms;
    bool readable;
    Answer answer;
    const Guideline *guideline; /* the partner that was found, or nullptr */
    bool most_permissive;
    Findings *findings;
} Advice;

void text_advice(GString *out, const Advice *advice, TextStyle style);
void json_advice(GString *out, const Advice *advice);
