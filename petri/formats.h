/* The formats that a net can be written in. The same net gives the same bytes. */
#pragma once

#include "petri/write/ids.h"

typedef void NetWriter(GString *out, const Net *net, const NodeIds *ids);

/* Adds files to a tree from file name (char) to content (GString), which owns both. */
typedef void PropertyWriter(GTree *files, const Net *net, const NodeIds *ids);

typedef struct {
    const char *name;
    const char *extension; /* implies the format; or nullptr */
    NetWriter *write;
    PropertyWriter *write_properties; /* soundness, as its checkers read it; or nullptr */
    bool states_final_marking;
    bool repeats_arcs; /* it writes an arc once for each unit of its weight */
    bool needs_layout; /* what `write` gives is the input for Graphviz */
} Format;

#define FORMAT_NAMES "pnml|prom|lola|tpn|promela|pep|ina|owfn|dot|svg"

/* Each gives nullptr if there is none. */
const Format *format_named(const char *name);
const Format *format_of_path(const char *path);

/* nullptr, with an error, if Graphviz fails, or the weights are too large for the format. */
GString *format_write(const Format *format, const Net *net, const NodeIds *ids, GError **error);

/* The SVG that Graphviz makes of DOT; or nullptr, with an error. */
GString *lay_out(const GString *graph, GError **error);

/* File names and their contents, as for a PropertyWriter. */
GTree *format_write_properties(const Format *format, const Net *net, const NodeIds *ids);
