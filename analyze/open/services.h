/* From files to services. What gives nullptr has added an error to the findings. */
#pragma once

#include "analyze/model.h"
#include "analyze/open/service.h"
#include "analyze/open/wiring.h"

/* A process or an open net; any other net is one that has no channels. */
OpenNet *service_load(const char *file, const ModelOptions *options, Company company,
                      Findings *findings);

/* `files` ends with nullptr. */
Wiring *services_load(const char *const *files, const ModelOptions *options,
                      const WiringOptions *wiring, Findings *findings);

/* Sound means that together they meet the terms. Never nullptr. */
Outcome *services_check(const char *const *files, const ModelOptions *options,
                        const WiringOptions *wiring, Terms terms, Budget *budget);

/* For a final condition that is no single marking: the inner net is sound if it can
 * always complete and has no dead transition. */
void open_net_check(OpenNet *open, Budget *budget, Outcome *outcome);
