#pragma once

#include <glib.h>
#include <stdbool.h>

/* Replaces a file at once or not at all; a device or pipe is written in place. NULL or "-" is
 * stdout. Complains on failure. */
bool save(const char *path, const GString *content);

bool is_same_file(const char *a, const char *b);
