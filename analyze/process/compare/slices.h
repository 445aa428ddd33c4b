/* Where to look for a difference in a process that is too wide to search: at a few branches at a
 * time, with the others frozen. */
#pragma once

#include "frontend/context/plan.h"

/* Two activities whose order the semantics may disagree on. */
typedef struct {
    const Activity *one, *other;
} Lead;

typedef struct {
    Lead *items;
    uint32_t count;
} Leads;

/* From the plan under HUB: a branch that can stop another, and a link into what can be dead. */
Leads find_leads(Arena *arena, const Plan *plan);

/* For each activity, whether it is in a branch that runs beside the lead and that it can do
 * without. nullptr if there is no such branch. */
const bool *freeze_beside(Arena *arena, const Process *process, Lead lead);
