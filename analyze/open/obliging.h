/* A guess at a partner that needs no memory: it takes whatever the service sends, and at once sends
 * what the service will wait for next. Unless it is proved already, it is checked in the
 * composition, where stubborn sets spare the interleavings of parallel branches that a guideline
 * would have to list. */
#pragma once

#include "analyze/open/guideline.h"
#include "support/budget.h"

/* That partner. nullptr if it is none, or at a limit: that says nothing. */
Guideline *find_obliging_partner(const OpenNet *service, Terms terms, Budget *budget);
