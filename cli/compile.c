#include "analyze/open/composition.h"
#include "analyze/open/services.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/save.h"
#include "petri/workflow.h"
#include "petri/write/writers.h"
#include "report/node_map.h"
#include "support/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { QUICKLY_DRAWN_NODES = 5000 };

/* A name without an extension, like /dev/stdout, gets the default. */
static const Format *choose_format(const Options *options)
{
    if (options->format != nullptr)
        return options->format;
    const char *path = options->output != nullptr ? options->output : "";
    g_autofree char *name = g_path_get_basename(path);
    const Format *implied = format_of_path(path);
    if (implied != nullptr)
        return implied;
    if (strchr(name + 1, '.') == nullptr || g_str_has_suffix(name, ".xml"))
        return format_named("pnml");
    complain("the extension of '%s' implies no format; add --to " FORMAT_NAMES, path);
    return nullptr;
}

static bool outputs_make_sense(const Options *options, const Format *format)
{
    if (!spares_inputs(options->output, options->files, g_strv_length(options->files)) ||
        !spares_inputs(options->map, options->files, g_strv_length(options->files)))
        return false;
    if (is_same_output(options->map, options->output))
        return complain("the net and the map cannot both go to '%s'", options->map);
    if (options->files[1] == nullptr &&
        (options->wiring.wires != nullptr || options->wiring.topology != nullptr))
        return complain("--wire and --topology need several files");
    if (options->properties != nullptr && format->write_properties == nullptr)
        return complain("--properties needs --to lola, pnml or prom");
    return true;
}

static bool holds_already(const char *path, const GString *content)
{
    g_autofree char *old = nullptr;
    gsize length = 0;
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           g_file_get_contents(path, &old, &length, nullptr) && length == content->len &&
           memcmp(old, content->str, length) == 0;
}

/* Replacing a file waits for the disk, and there can be one for each activity. */
static bool save_properties(const char *folder, const Format *format, const Net *net,
                            const NodeIds *ids)
{
    if (g_mkdir_with_parents(folder, ACCESSPERMS) != 0)
        return complain("cannot create the folder '%s': %s", folder, g_strerror(errno));
    g_autoptr(GTree) files = format_write_properties(format, net, ids);
    for (GTreeNode *file = g_tree_node_first(files); file != nullptr;
         file = g_tree_node_next(file)) {
        g_autofree char *path = g_build_filename(folder, g_tree_node_key(file), nullptr);
        const GString *content = g_tree_node_value(file);
        if (!holds_already(path, content) && !save(path, content))
            return false;
    }
    return true;
}

static bool save_map(const char *path, const Net *net, const NodeIds *ids)
{
    g_autoptr(GString) map = g_string_new(nullptr);
    node_map_write(map, net, ids);
    return save(path, map);
}

/* The net comes last, so that any failure leaves its file as it was. */
static bool export(const Net *net, const OpenNet *open, const Format *format,
                   const Options *options)
{
    if (format->needs_layout && net_node_count(net) > QUICKLY_DRAWN_NODES)
        remark_on(options->files[0], SEVERITY_NOTE,
                  "Graphviz can take minutes or hours to lay out so large a net",
                  "--reduce gives a smaller one");
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GError) error = nullptr;
    g_autoptr(GString) text =
        open != nullptr ? g_string_new(nullptr) : format_write(format, net, &ids, &error);
    if (error != nullptr)
        return complain("%s", error->message);
    if (open != nullptr)
        write_open_net(text, open, &ids);
    return (options->map == nullptr || save_map(options->map, net, &ids)) &&
           (options->properties == nullptr ||
            save_properties(options->properties, format, net, &ids)) &&
           save(options->output, text);
}

static bool has_synchronous_labels(const OpenNet *open)
{
    FOR_EACH (channel, open->channels) {
        if (channel.kind == CHANNEL_SYNCHRONOUS)
            return true;
    }
    return false;
}

/* Only .owfn can tell an interface from the other places, or state a final condition. */
static bool export_service(const OpenNet *open, bool keeps_messages, const Format *format,
                           const Options *options, Findings *findings)
{
    const bool is_owfn = format->write == write_owfn;
    g_autoptr(Net) flat = keeps_messages && !is_owfn ? open_net_flatten(open) : nullptr;
    if (!is_owfn && !(format->states_final_marking && ending_as_marking(open->ending, open->inner)))
        findings_assume(findings, "the output does not state the final condition; --to owfn does");
    if (!is_owfn && has_synchronous_labels(open))
        findings_assume(findings, "the output omits synchronous labels; --to owfn keeps them");
    print_findings(options->files[0], findings);
    return export(flat != nullptr ? flat : open->inner, is_owfn ? open : nullptr, format, options);
}

static bool compile_services(const Format *format, const Options *options, Findings *findings)
{
    if (options->model.reduce || options->properties != nullptr)
        return complain(
            "--reduce and --properties work on the closed net of one file, and not with .owfn");
    if (options->files[1] == nullptr) {
        g_autoptr(OpenNet) open =
            service_load(options->files[0], &options->model, COMPANY_UNKNOWN, findings);
        if (open != nullptr)
            return export_service(open, true, format, options, findings);
    } else {
        WiringOptions how = options->wiring;
        how.leaves_open = options->open;
        g_autoptr(Wiring) wiring =
            services_load((const char *const *)options->files, &options->model, &how, findings);
        if (wiring != nullptr) {
            g_autoptr(Composition) whole = composition_new(wiring);
            return export_service(whole->open, options->open, format, options, findings);
        }
    }
    print_findings(options->files[0], findings);
    return false;
}

Status compile_command(const Options *options)
{
    const char *file = options->files[0];
    const Format *format = choose_format(options);
    if (format == nullptr || !outputs_make_sense(options, format))
        return STATUS_BAD_INPUT;
    g_autoptr(Findings) findings = findings_new();
    if (options->open || options->files[1] != nullptr || format->write == write_owfn ||
        file_has_extension(file, ".owfn"))
        return compile_services(format, options, findings) ? STATUS_HOLDS : STATUS_BAD_INPUT;
    g_autoptr(Net) net = model_compile(file, &options->model, findings);
    if (net != nullptr && !format->states_final_marking && !net_ends_in_sinks(net))
        findings_assume(findings, "the output omits the final marking; --to prom keeps it");
    print_findings(file, findings);
    return net != nullptr && export(net, nullptr, format, options) ? STATUS_HOLDS
                                                                   : STATUS_BAD_INPUT;
}
