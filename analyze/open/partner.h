/* The questions about a service and its partners. An unknown answer comes with a note. */
#pragma once

#include "analyze/open/guideline.h"
#include "analyze/open/wiring.h"
#include "support/answer.h"
#include "support/budget.h"

typedef enum {
    SYNTHESIS_SMALL, /* some partner, found with as little work as may be */
    SYNTHESIS_FULL,  /* the most permissive one */
} Synthesis;

/* Is there a partner? A no comes with its cause. With a yes, `guideline` receives the partner,
 * or nullptr if a limit was reached on the way to the full one. The service must outlive it. */
Answer service_has_partner(const OpenNet *service, Terms terms, Synthesis synthesis,
                           Guideline **guideline, Budget *budget, Findings *findings);

/* Is the second member of the wiring a partner of the first? */
Answer partner_fits(const Wiring *wiring, Terms terms, Budget *budget, Findings *findings);

/* Is every partner of the old service one of the new? Channels correspond by name. */
Answer service_replaces(const OpenNet *new, const OpenNet *old, Terms terms, Budget *budget,
                        Findings *findings);
