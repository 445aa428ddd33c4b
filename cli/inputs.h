#pragma once

#include <glib.h>

/* The paths in their order, each folder replaced by the models below it, sorted by name. Hidden
 * entries and links to folders are left out. nullptr, after a complaint, if a folder has no model.
 */
GPtrArray *find_inputs(char *const *paths);
