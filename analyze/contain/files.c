#include "analyze/contain/files.h"

#include "analyze/model.h"

/* A reader's notes and assumptions are about tokens and data, which play no part here. */
static Model load_quietly(const char *file, Findings *findings)
{
    g_autoptr(Findings) own = findings_new();
    const Model model = model_load(file, &(ReadOptions){}, own);
    for (guint i = 0; i < own->items->len; i++) {
        const Finding *finding = own->items->pdata[i];
        if (finding->rule == RULE_UNREADABLE || finding->rule == RULE_SCHEMA)
            findings_add(findings, finding->rule, finding->severity, finding->position, "%s",
                         finding->message);
    }
    return model;
}

/* The file's model is freed at once, so that only one is in memory at a time. */
static bool load_check_model(Arena *arena, const char *file, CheckModel *made, Findings *findings)
{
    g_auto(Model) model = load_quietly(file, findings);
    if (model.process != nullptr)
        *made = check_model_of_process(arena, model.process, findings);
    else if (model.net != nullptr)
        *made = check_model_of_net(arena, model.net);
    else if (model.graphs.count > 0)
        *made = check_model_of_graphs(arena, model.graphs, findings);
    else
        return false;
    return true;
}

FileContainment file_containment(const char *high, const char *low, const char *map, bool is_loose,
                                 Budget *budget, Findings *findings)
{
    FileContainment files = {arena_new(), .result = {.high = high, .low = low}};
    ContainOptions options = {.is_loose = is_loose};
    CheckModel design = {}, implementation = {};
    files.is_readable = map == nullptr || name_map_read(files.arena, map, &options.map, findings);
    files.is_readable &= load_check_model(files.arena, high, &design, findings);
    files.is_readable &= load_check_model(files.arena, low, &implementation, findings);
    if (files.is_readable)
        files.result = containment_check(&design, &implementation, &options, budget, findings);
    return files;
}

void file_containment_clear(FileContainment *containment)
{
    arena_free(containment->arena);
}
