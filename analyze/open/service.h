/* A BPEL process as an open net. docs/services.md says how messages are modelled. */
#pragma once

#include "frontend/context/semantics.h"
#include "frontend/process.h"
#include "petri/open.h"

typedef enum {
    COMPANY_UNKNOWN,
    COMPANY_SOUGHT, /* the same net, with `responses` if they can be proved */
    /* It will be joined with given partners, which may answer with a fault that it has not
     * foreseen. So its net has optional channels. */
    COMPANY_GIVEN,
} Company;

/* nullptr, with an `unreadable` error, past a limit. The net outlives the process. */
OpenNet *process_open(const Process *process, Semantics semantics, Company company,
                      Findings *findings);
