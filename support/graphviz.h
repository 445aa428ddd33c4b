#pragma once

#include <glib.h>

/* What Graphviz's dot writes for the graph in an output format such as "svg"; or nullptr, with an
 * error. It gets so many seconds of processor time, or any number for 0. */
GString *graphviz_run(const GString *graph, const char *format, unsigned seconds, GError **error);
