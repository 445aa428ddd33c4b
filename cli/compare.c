#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "cli/save.h"
#include "report/comparison.h"
#include "report/html/html.h"
#include "support/file.h"

/* Of a folder, only the processes. */
static GPtrArray *find_processes(char **paths)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (char **path = paths; *path != nullptr; path++) {
        g_autoptr(GPtrArray) found = find_inputs((char *[]){*path, nullptr});
        if (found == nullptr)
            return nullptr;
        const guint before = files->len;
        for (guint i = 0; i < found->len; i++) {
            const char *file = found->pdata[i];
            if (g_str_equal(file, *path) || file_has_extension(file, ".bpel"))
                g_ptr_array_add(files, g_strdup(file));
        }
        if (files->len == before) {
            complain("the folder '%s' has no BPEL process", *path);
            return nullptr;
        }
    }
    return g_steal_pointer(&files);
}

static Comparison *compare_file(const char *file, const Options *options, Model *model)
{
    StatusLine line = {};
    Progress progress = {&line, file};
    Budget budget = watched_budget(options->limits, &progress);
    Comparison *comparison =
        model_compare(file, &options->model, options->combinations, &budget, model);
    status_line_erase(&line);
    return comparison;
}

static void report(const Results *results, const Comparison *comparison, const Model *model,
                   const Options *options, bool as_table)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    if (options->report == &JSON_REPORT) {
        json_comparison(text, comparison);
    } else if (options->report == &HTML_REPORT) {
        html_comparison(text, comparison, model);
    } else {
        if (!comparison->readable)
            print_findings(comparison->file, comparison->findings);
        if (as_table)
            comparison_row(text, options->csv, options->combinations, comparison);
        else if (comparison->readable)
            text_comparison(text, comparison,
                            results->path == nullptr ? style_for(stdout) : (TextStyle){});
    }
    results_add(results, text->str);
}

Status compare_command(const Options *options)
{
    g_autoptr(GPtrArray) files = find_processes(options->files);
    if (options->report == &SARIF_REPORT) {
        complain("a comparison cannot be written as SARIF");
        return STATUS_BAD_INPUT;
    }
    if (files == nullptr || !spares_inputs(options->output, (char **)files->pdata, files->len))
        return STATUS_BAD_INPUT;
    const bool as_table = options->csv || (files->len > 1 && options->report == &TEXT_REPORT);
    g_autoptr(GString) header = g_string_new(nullptr);
    if (as_table)
        comparison_header(header, options->csv, options->combinations);
    else if (options->report->open != nullptr)
        options->report->open(header);
    Results results = results_open(options->output);
    results_add(&results, header->str);
    bool unreadable = false, different = false, undecided = false;
    for (guint i = 0; i < files->len && !ferror(stdout); i++) {
        g_auto(Model) model = {};
        g_autoptr(Comparison) comparison = compare_file(files->pdata[i], options, &model);
        report(&results, comparison, &model, options, as_table);
        unreadable |= !comparison->readable;
        different |= comparison->same == ANSWER_NO;
        undecided |= comparison->same == ANSWER_UNKNOWN;
    }
    results_add(&results, options->report->closing);
    if (!results_close(&results) || unreadable)
        return STATUS_BAD_INPUT;
    return different ? STATUS_FAILS : undecided ? STATUS_UNDECIDED : STATUS_HOLDS;
}
