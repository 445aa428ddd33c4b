#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"
#include "report/comparison.h"
#include "support/file.h"

/* Of a folder, only the processes. */
static GPtrArray *find_processes(char **paths)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (char **path = paths; *path != NULL; path++) {
        g_autoptr(GPtrArray) found = find_inputs((char *[]){*path, NULL});
        if (found == NULL)
            return NULL;
        const guint before = files->len;
        for (guint i = 0; i < found->len; i++) {
            const char *file = found->pdata[i];
            if (g_str_equal(file, *path) || file_has_extension(file, ".bpel"))
                g_ptr_array_add(files, g_strdup(file));
        }
        if (files->len == before) {
            complain("the folder '%s' has no BPEL process", *path);
            return NULL;
        }
    }
    return g_steal_pointer(&files);
}

static Comparison *compare_file(const char *file, const Options *options)
{
    StatusLine line = {0};
    Progress progress = {&line, file};
    Budget budget = watched_budget(options->limits, &progress);
    Comparison *comparison = model_compare(file, &options->model, options->combinations, &budget);
    status_line_erase(&line);
    return comparison;
}

static void report(const Comparison *comparison, const Options *options, bool as_table)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (options->report == &JSON_REPORT) {
        json_comparison(text, comparison);
    } else {
        if (!comparison->readable)
            print_findings(stderr, comparison->file, comparison->findings);
        if (as_table)
            comparison_row(text, options->csv, options->combinations, comparison);
        else if (comparison->readable)
            text_comparison(text, comparison, style_for(stdout));
    }
    print(stdout, text);
}

Status compare_command(const Options *options)
{
    g_autoptr(GPtrArray) files = find_processes(options->files);
    if (files == NULL)
        return STATUS_BAD_INPUT;
    const bool as_table = options->csv || (files->len > 1 && options->report == &TEXT_REPORT);
    if (as_table) {
        g_autoptr(GString) header = g_string_new(NULL);
        comparison_header(header, options->csv, options->combinations);
        print(stdout, header);
    }
    bool unreadable = false, different = false, undecided = false;
    for (guint i = 0; i < files->len && !ferror(stdout); i++) {
        g_autoptr(Comparison) comparison = compare_file(files->pdata[i], options);
        report(comparison, options, as_table);
        unreadable |= !comparison->readable;
        different |= comparison->same == ANSWER_NO;
        undecided |= comparison->same == ANSWER_UNKNOWN;
    }
    if (unreadable)
        return STATUS_BAD_INPUT;
    return different ? STATUS_FAILS : undecided ? STATUS_UNDECIDED : STATUS_HOLDS;
}
