/* Random text from templates, for tests that aim at a corner which random_process seldom reaches.
 */
#pragma once

#include <glib.h>

/* Each list ends with nullptr. In a branch, each @ stands for a further shape. In any shape, each #
 * stands for a number of its own. */
typedef struct {
    const char *const *leaves, *const *branches;
} Shapes;

/* The frame, with shapes of at most that depth for each @. */
char *random_shapes(GRand *random, const char *frame, Shapes shapes, int depth);
