/* A trimmed guideline that has a node, or just its partner. docs/services.md has the formats. */
#pragma once

#include "analyze/open/guideline.h"

typedef struct {
    const Guideline *guideline;
    const OpenNet *service;
    Terms terms;
    bool annotated; /* with the formulas */
} Depiction;

void guideline_write_json(GString *out, const Depiction *depiction);
void guideline_write_dot(GString *out, const Depiction *depiction);
void guideline_write_owfn(GString *out, const Depiction *depiction);

/* As an abstract process. The partner must take no synchronous step. */
void guideline_write_bpel(GString *out, const Depiction *depiction);

/* Why that process may fail a check together with the service; or nullptr. */
const char *guideline_bpel_caveat(const Guideline *guideline);
