#include "report/tree.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/inputs.h"

/* As text, many inputs give only their statistics. */
static Verdict show_forest(const Options *options, const char *file, bool is_alone,
                           TreeStatistics *statistics)
{
    StatusLine line = {};
    Progress progress = {&line, file};
    Budget budget = watched_budget(options->limits, &progress);
    g_auto(Forest) forest = model_forest(file, &options->model, &budget);
    status_line_erase(&line);
    statistics_add(statistics, &forest);

    g_autoptr(GString) text = g_string_new(nullptr);
    if (options->report == &JSON_REPORT)
        json_forest(text, &forest);
    else if (forest.outcome->verdict == VERDICT_INVALID)
        print_findings(file, forest.outcome->findings);
    else if (is_alone)
        text_forest(text, &forest);
    print(stdout, text);
    return forest.outcome->verdict;
}

Status tree_command(const Options *options)
{
    g_autoptr(GPtrArray) inputs = find_inputs(options->files);
    if (inputs == nullptr)
        return STATUS_BAD_INPUT;
    const bool is_alone = inputs->len == 1 && !g_file_test(options->files[0], G_FILE_TEST_IS_DIR);
    TreeStatistics statistics = {};
    Tally tally = {};
    for (guint i = 0; i < inputs->len && !ferror(stdout); i++)
        tally.verdicts[show_forest(options, inputs->pdata[i], is_alone, &statistics)]++;

    g_autoptr(GString) text = g_string_new(nullptr);
    if (!is_alone)
        (options->report == &JSON_REPORT ? json_tree_statistics
                                         : text_tree_statistics)(text, &statistics);
    print(stdout, text);
    return tally_status(&tally, false);
}
