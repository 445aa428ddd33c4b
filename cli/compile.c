#include "cli/commands.h"
#include "cli/console.h"
#include "cli/save.h"
#include "petri/read/read.h"
#include "report/node_map.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

/* A name without an extension, like /dev/stdout, gets the default. */
static const Format *choose_format(const Options *options)
{
    if (options->format != NULL)
        return options->format;
    const char *path = options->output != NULL ? options->output : "";
    g_autofree char *name = g_path_get_basename(path);
    const Format *implied = format_of_path(path);
    if (implied != NULL)
        return implied;
    if (strchr(name + 1, '.') == NULL || g_str_has_suffix(name, ".xml"))
        return format_named("pnml");
    complain("the extension of '%s' implies no format; add --to " FORMAT_NAMES, path);
    return NULL;
}

static bool outputs_make_sense(const Options *options, const Format *format)
{
    if (!spares_inputs(options->output, options->files) ||
        !spares_inputs(options->map, options->files))
        return false;
    if (options->map != NULL && g_strcmp0(options->map, options->output) == 0)
        return complain("the net and the map cannot both go to '%s'", options->map);
    if (options->properties != NULL && format->write_properties == NULL)
        return complain("--properties needs --to lola, pnml or prom");
    return true;
}

static bool save_properties(const char *folder, const Format *format, const Net *net,
                            const NodeIds *ids)
{
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        return complain("cannot create the folder '%s': %s", folder, g_strerror(errno));
    g_autoptr(GTree) files = format_write_properties(format, net, ids);
    for (GTreeNode *file = g_tree_node_first(files); file != NULL; file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), NULL);
        if (!save(path, g_tree_node_value(file)))
            return false;
    }
    return true;
}

static bool save_map(const char *path, const Net *net, const NodeIds *ids)
{
    g_autoptr(GString) map = g_string_new(NULL);
    node_map_write(map, net, ids);
    return save(path, map);
}

/* The net comes last, so that any failure leaves its file as it was. */
static bool export(const Net *net, const Format *format, const Options *options)
{
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = format_write(format, net, &ids, &error);
    if (text == NULL)
        return complain("%s", error->message);
    return (options->map == NULL || save_map(options->map, net, &ids)) &&
           (options->properties == NULL ||
            save_properties(options->properties, format, net, &ids)) &&
           save(options->output, text);
}

Status compile_command(const Options *options)
{
    const char *file = options->files[0];
    const Format *format = choose_format(options);
    if (format == NULL || !outputs_make_sense(options, format))
        return STATUS_BAD_INPUT;
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = model_compile(file, &options->model, findings);
    if (net != NULL && !format->states_final_marking && !has_default_final_marking(net))
        findings_assume(findings, "the output omits the final marking; --to prom keeps it");
    print_findings(stderr, file, findings);
    return net != NULL && export(net, format, options) ? STATUS_HOLDS : STATUS_BAD_INPUT;
}
