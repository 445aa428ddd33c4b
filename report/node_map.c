#include "report/node_map.h"

#include "report/json_text.h"
#include "report/source_lines.h"
#include "support/file.h"

#include <string.h>

static json_t *node_json(const Net *net, OriginId id, const char *role)
{
    const Origin *origin = id != NO_NODE ? net_origin(net, id) : &(Origin){.kind = "net"};
    return json_pack("{so so sI so}", "kind", json_text(origin->kind), "name",
                     json_text(origin->name), "line", (json_int_t)origin->line, "role",
                     json_text(role));
}

/* An id needs no escapes. */
static void put_entry(GString *out, uint32_t index, Slice id, json_t *node)
{
    g_string_append_printf(out, "%s\n\"%s\": ", index > 0 ? "," : "", id.start);
    json_put(out, node);
}

void node_map_write(GString *out, const Net *net, const NodeIds *ids)
{
    g_string_append(out, "{\"file\": ");
    json_put(out, json_text(net->source->file));
    g_string_append(out, ",\n\"places\": {");
    for (Place p = 0; p < net->place_count; p++)
        put_entry(out, p, ids->places[p],
                  node_json(net, net->places[p].origin, net->places[p].role));
    g_string_append(out, "},\n\"transitions\": {");
    for (Transition t = 0; t < net->transition_count; t++) {
        const TransitionInfo *info = &net->transitions[t];
        json_t *node = node_json(net, info->origin, info->role);
        json_object_set_new(node, "label", json_text(info->label));
        put_entry(out, t, ids->transitions[t], node);
    }
    g_string_append(out, "}}\n");
}

static const char *text_at(Arena *arena, const json_t *object, const char *key)
{
    return arena_strdup(arena, json_string_value(json_object_get(object, key)));
}

/* A silent step goes by its activity, and by what it does there. */
static TraceStep step_of(Arena *arena, const json_t *node, const char *id)
{
    TraceStep step = {
        .name = text_at(arena, node, "label"),
        .line = (uint32_t)json_integer_value(json_object_get(node, "line")),
    };
    if (step.name == nullptr)
        step.detail = text_at(arena, node, "role");
    if (step.name == nullptr)
        step.name = text_at(arena, node, "name");
    if (step.name == nullptr)
        step.name = text_at(arena, node, "kind");
    if (step.name == nullptr)
        step.name = arena_strdup(arena, id);
    return step;
}

static json_t *read_map(const char *file, Findings *findings)
{
    g_autoptr(GBytes) content = file_read(file, findings);
    if (content == nullptr)
        return nullptr;
    g_autoptr(GString) text = source_text(content);
    json_t *map = json_loadb(text->str, text->len, 0, nullptr);
    if (json_is_string(json_object_get(map, "file")) &&
        json_is_object(json_object_get(map, "transitions")))
        return map;
    json_decref(map);
    findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, 0},
                 "not a map file; 'bpelnet compile --map FILE' writes one");
    return nullptr;
}

/* LoLA 1 starts with a keyword, and LoLA 2 marks cycles and the empty path. No id looks alike. */
static bool is_remark(const char *line)
{
    return line[0] == '\0' || line[0] == '=' || strcmp(line, "PATH") == 0 ||
           strcmp(line, "NOPATH") == 0;
}

bool node_map_translate(const char *map_file, const char *sequence_file, Findings *findings,
                        MappedRun *run)
{
    json_auto_t *map = read_map(map_file, findings);
    g_autoptr(GBytes) content = map != nullptr ? file_read(sequence_file, findings) : nullptr;
    if (content == nullptr)
        return false;
    Arena *arena = findings->arena;
    g_autoptr(GString) text = source_text(content);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    char *rest = text->str;
    for (uint32_t line = 1; rest != nullptr; line++) {
        const char *id = g_strstrip(strsep(&rest, "\n"));
        if (is_remark(id))
            continue;
        const json_t *node = json_object_get(json_object_get(map, "transitions"), id);
        if (node == nullptr) {
            findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){sequence_file, line},
                         "the map has no transition '%.200s'", id);
            return false;
        }
        const TraceStep step = step_of(arena, node, id);
        g_array_append_val(steps, step);
    }
    *run = (MappedRun){text_at(arena, map, "file"),
                       arena_copy(arena, steps->data, steps->len * sizeof(TraceStep)), steps->len};
    return true;
}
