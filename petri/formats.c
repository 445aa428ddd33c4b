#include "petri/formats.h"

#include "petri/write/writers.h"
#include "support/file.h"
#include "support/graphviz.h"

enum { MOST_REPEATED_ARCS = 1'000'000 };

static const Format FORMATS[] = {
    {"pnml", ".pnml", write_pnml, .write_properties = write_contest_properties},
    {"prom", nullptr, write_prom, write_contest_properties, .states_final_marking = true},
    {"lola", ".lola", write_lola, .write_properties = write_lola_formulas},
    {"tpn", ".tpn", write_tpn, .repeats_arcs = true},
    {"promela", ".pml", write_promela, .states_final_marking = true},
    {"pep", ".ll_net", .write = write_pep},
    {"ina", ".pnt", .write = write_ina},
    {"owfn", ".owfn", write_owfn, .states_final_marking = true},
    {"dot", ".dot", write_dot, .states_final_marking = true},
    {"svg", ".svg", write_dot, .states_final_marking = true, .needs_layout = true},
};

const Format *format_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (strcmp(FORMATS[i].name, name) == 0)
            return &FORMATS[i];
    }
    return nullptr;
}

const Format *format_of_path(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (FORMATS[i].extension != nullptr && file_has_extension(path, FORMATS[i].extension))
            return &FORMATS[i];
    }
    return nullptr;
}

GString *lay_out(const GString *graph, GError **error)
{
    GString *picture = graphviz_run(graph, "svg", 0, error);
    g_prefix_error(error, "SVG needs Graphviz's dot: ");
    return picture;
}

static uint64_t repetitions(const Net *net, const Adjacency *lists)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < lists->start[net->transition_count]; i++)
        count += lists->arcs[i].weight - 1;
    return count;
}

GString *format_write(const Format *format, const Net *net, const NodeIds *ids, GError **error)
{
    if (format->repeats_arcs &&
        repetitions(net, &net->inputs) + repetitions(net, &net->outputs) > MOST_REPEATED_ARCS) {
        g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
                    "%s has no weights, and the net would need more than %d repeated arcs",
                    format->name, MOST_REPEATED_ARCS);
        return nullptr;
    }
    g_autoptr(GString) text = g_string_new(nullptr);
    format->write(text, net, ids);
    return format->needs_layout ? lay_out(text, error) : g_steal_pointer(&text);
}

static int compare_names(const void *a, const void *b, [[maybe_unused]] void *context)
{
    return strcmp(a, b);
}

static void free_content(void *content)
{
    g_string_free(content, TRUE);
}

GTree *format_write_properties(const Format *format, const Net *net, const NodeIds *ids)
{
    GTree *files = g_tree_new_full(compare_names, nullptr, g_free, free_content);
    format->write_properties(files, net, ids);
    return files;
}
