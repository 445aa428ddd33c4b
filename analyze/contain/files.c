#include "analyze/contain/files.h"

static bool is_loaded(const Model *model)
{
    return model->net != NULL || model->process != NULL || model->graphs.count > 0;
}

/* A reader's notes and assumptions are about tokens and data, which play no part here. */
static Model load_quietly(const char *file, Findings *findings)
{
    g_autoptr(Findings) own = findings_new();
    const Model model = model_load(file, &(ReadOptions){0}, own);
    for (guint i = 0; i < own->items->len; i++) {
        const Finding *finding = own->items->pdata[i];
        if (finding->rule == RULE_UNREADABLE || finding->rule == RULE_SCHEMA)
            findings_add(findings, finding->rule, finding->severity, finding->position, "%s",
                         finding->message);
    }
    return model;
}

static CheckModel check_model_of(Arena *arena, const Model *model, Findings *findings)
{
    if (model->process != NULL)
        return check_model_of_process(arena, model->process, findings);
    return model->net != NULL ? check_model_of_net(arena, model->net)
                              : check_model_of_graphs(arena, model->graphs, findings);
}

FileContainment file_containment(const char *high, const char *low, const char *map, bool is_loose,
                                 Findings *findings)
{
    FileContainment files = {.arena = arena_new(), .result = {.high = high, .low = low}};
    ContainOptions options = {.is_loose = is_loose};
    files.high = load_quietly(high, findings);
    files.low = load_quietly(low, findings);
    files.is_readable = (map == NULL || name_map_read(files.arena, map, &options.map, findings)) &&
                        is_loaded(&files.high) && is_loaded(&files.low);
    if (files.is_readable) {
        const CheckModel design = check_model_of(files.arena, &files.high, findings);
        const CheckModel implementation = check_model_of(files.arena, &files.low, findings);
        files.result = containment_check(&design, &implementation, &options, findings);
    }
    return files;
}

void file_containment_clear(FileContainment *containment)
{
    arena_free(containment->arena);
    model_clear(&containment->high);
    model_clear(&containment->low);
}
