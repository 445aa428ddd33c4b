#include "cli/commands.h"
#include "cli/console.h"

Status states_command(const Options *options)
{
    const char *file = options->files[0];
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = model_compile(file, &options->model, findings);
    StateCount count = {};
    if (net != nullptr) {
        StatusLine line = {};
        Progress progress = {&line, file};
        Budget budget = watched_budget(options->limits, &progress);
        count = model_count_states(net, options->stubborn ? SEARCH_STUBBORN : SEARCH_FULL, &budget,
                                   findings);
        status_line_erase(&line);
    }

    g_autoptr(GString) text = g_string_new(nullptr);
    if (options->report == &JSON_REPORT) {
        json_states(text, file, &count, findings);
    } else {
        print_findings(file, findings);
        if (net != nullptr)
            text_states(text, file, &count);
    }
    print(stdout, text);
    return net != nullptr ? answer_status(count.finite) : STATUS_BAD_INPUT;
}
