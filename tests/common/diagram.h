/* UML activities for tests, with braces for what is tedious to write:
 *
 *   {Fork f g}    two ForkNodes, with f and g as their ids and names; also Initial, Decision,
 *                 Merge, Join, ActivityFinal, FlowFinal, DataStore, ActivityParameter
 *   {Action a b}  two OpaqueActions; an underscore in a name is a blank
 *   {a>b>c}       control flows
 *   {a=b}         an object flow
 *   {a>b>c yes}   the first of them has the guard `yes`
 *
 * The activity is called `main`, and its content starts on line 1. */
#pragma once

#include <glib.h>

/* The whole document. */
char *diagram_document(const char *content);
