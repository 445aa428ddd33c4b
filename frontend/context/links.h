/* Gives each copy of a flow its own links while the process is unfolded. */
#pragma once

#include "frontend/context/plan.h"

typedef struct LinkTable LinkTable;

/* `restarted` tells, for each activity, whether a replay runs it again. */
LinkTable *link_table_new(Plan *plan, const bool *restarted, Findings *findings);

/* Before the step's children are unfolded. */
void link_table_declare(LinkTable *table, Step *flow);

void link_table_attach(LinkTable *table, Step *step);
