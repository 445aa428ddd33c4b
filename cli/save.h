#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces a file at once or not at all; a device or pipe is written in place. NULL or "-" is
 * stdout. Complains on failure. */
bool save(const char *path, const GString *content);

/* Complains if the output, which may be NULL, is one of the files. The list ends with NULL. */
bool spares_inputs(const char *output, char *const *inputs);
