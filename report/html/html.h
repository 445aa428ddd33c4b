/* One page that works offline: the results as JSON, and the script and style that show them. */
#pragma once

#include "analyze/model.h"
#include "report/report.h"

/* A comparison's part of a page that HTML_REPORT opens and closes. */
void html_comparison(GString *out, const Comparison *comparison, const Model *model);
