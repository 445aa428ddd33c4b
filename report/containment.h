/* The result of `contains`. */
#pragma once

#include "analyze/contain/containment.h"

/* The verdict; the findings say the rest. */
void text_containment(GString *out, const Containment *result);

void json_containment(GString *out, const Containment *result, const Findings *findings);
