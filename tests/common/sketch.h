/* Nets from a line of text. */
#pragma once

#include "petri/net.h"

/* "split: i -> a b; a b -> o": transitions, each with an optional name, which is its label too. A
 * place that is named twice has weight 2. The place `i` holds a token; the places without consumers
 * are the sinks. Transition n, counted from 1, is on line n; a place is where it is first named. */
Net *net_sketch(const char *text);
