/* BPMN for tests, in a few words. */
#pragma once

#include "analyze/outcome.h"
#include "frontend/context/semantics.h"
#include "frontend/graph/graph.h"

/* Words are parted by blanks:
 *
 *   KIND:ID.MARK.MARK@HOST>TARGET,TARGET?,TARGET!   a node; `?` is a condition, `!` the default
 *   {  }                                            what the last subprocess holds
 *   |                                               the next pool
 *   SENDER=RECEIVER                                 a message flow
 *
 * notation.c lists the kinds and marks. Each word is on a line of its own. */
char *bpmn_xml(const char *words);

/* An unreadable text gives no graphs. */
Graphs graphs_from_xml(Arena *arena, const char *xml, Findings *findings);

Outcome *check_xml(const char *xml, PatternChoice patterns, Methods method);

/* The ids of the rules, sorted, each once, with blanks between. */
char *rules_found(const Findings *findings);
