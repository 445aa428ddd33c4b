#include "analyze/contain/files.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "report/containment.h"

Status contains_command(const Options *options)
{
    const char *high = options->files[0], *low = options->files[1];
    g_autoptr(Findings) findings = findings_new();
    Budget budget = budget_start(options->limits);
    g_auto(FileContainment) files =
        file_containment(high, low, options->map, options->loose, &budget, findings);

    g_autoptr(GString) text = g_string_new(nullptr);
    if (options->report == &JSON_REPORT) {
        json_containment(text, &files.result, findings);
    } else if (files.is_readable) {
        text_findings(text, high, findings, style_for(stdout));
        text_containment(text, &files.result);
    } else {
        print_findings(high, findings);
    }
    print(stdout, text);
    return files.is_readable ? answer_status(files.result.contained) : STATUS_BAD_INPUT;
}
