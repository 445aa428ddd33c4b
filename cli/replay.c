#include "cli/commands.h"
#include "cli/console.h"
#include "report/node_map.h"

Status replay_command(const Options *options)
{
    const char *map = options->files[0];
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(GString) text = g_string_new(nullptr);
    MappedRun run = {.file = map};
    const bool read = node_map_translate(map, options->files[1], findings, &run);
    if (options->report == &JSON_REPORT) {
        json_run(text, run.file, read ? run.steps : nullptr, run.count, findings);
    } else {
        print_findings(map, findings);
        for (uint32_t i = 0; i < run.count; i++)
            text_step(text, run.file, &run.steps[i], i + 1);
    }
    print(stdout, text);
    return read ? STATUS_HOLDS : STATUS_BAD_INPUT;
}
