#pragma once

#include "patterns/kit.h"

/* Uses up every incoming link of the step, and marks the value of its join condition. */
Truth join_pattern(Builder *b, const Step *step);
