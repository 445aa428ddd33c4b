/* The passes that make a plan, in their order. Each needs those before it. */
#pragma once

#include "frontend/context/plan.h"

/* Builds the steps and their links. False past a limit. */
bool plan_unfold(Plan *plan, Findings *findings);

/* Gives each link its home flow, and finds the steps that fork. */
void plan_place_links(Plan *plan);

/* Bottom-up: what each step raises, where that goes, and which forks need a flag. */
void plan_signals(Plan *plan);

/* Top-down: can a step be stopped, skipped, dropped or compensated? */
void plan_needs(Plan *plan, Findings *findings);

/* Which isolated scopes exclude each other. */
void plan_locks(Plan *plan, Findings *findings);

Flag *plan_new_flag(Plan *plan, const Step *owner, Signals signals);
