#include "report/containment.h"

#include "report/json_parts.h"
#include "report/report.h"

void text_containment(GString *out, const Containment *result)
{
    static const char *const verdicts[] = {[ANSWER_YES] = ": contains ",
                                           [ANSWER_NO] = ": does not contain ",
                                           [ANSWER_UNKNOWN] = ": undecided whether it contains "};
    text_harmless(out, result->low);
    g_string_append(out, verdicts[result->contained]);
    text_harmless(out, result->high);
    if (result->contained == ANSWER_NO) {
        g_string_append(out, "; it lacks ");
        put_counted(out, result->nodes.count, "node", ", ");
        put_counted(out, result->paths.count, "path", result->has_more_paths ? " or more" : "");
        g_string_append(out, " and ");
        put_counted(out, result->cycles.count, "cycle", "");
    }
    g_string_append_c(out, '\n');
}

static json_t *element_json(Arena *arena, const Element *element)
{
    if (element == nullptr)
        return json_null();
    return json_pack("{so so so so}", "name", json_text(element_label(arena, element)), "kind",
                     json_text(element->tag), "id", json_text(element->id), "line",
                     line_json(element->line));
}

static json_t *nodes_json(Arena *arena, const Containment *result)
{
    json_t *list = json_array();
    FOR_EACH (missing, result->nodes) {
        json_t *node = element_json(arena, missing.node);
        json_object_set_new(node, "near_miss", element_json(arena, missing.near_miss));
        json_array_append_new(list, node);
    }
    return list;
}

static json_t *paths_json(Arena *arena, const Containment *result)
{
    json_t *list = json_array();
    FOR_EACH (path, result->paths)
        json_array_append_new(list, json_pack("{so so}", "from", element_json(arena, path.from),
                                              "to", element_json(arena, path.to)));
    return list;
}

static json_t *cycles_json(Arena *arena, const Containment *result)
{
    json_t *list = json_array();
    FOR_EACH (cycle, result->cycles) {
        json_t *nodes = json_array();
        FOR_EACH (node, cycle)
            json_array_append_new(nodes, element_json(arena, node));
        json_array_append_new(list, nodes);
    }
    return list;
}

void json_containment(GString *out, const Containment *result, const Findings *findings)
{
    g_autoptr(Arena) arena = arena_new();
    const bool known = result->contained != ANSWER_UNKNOWN;
    json_t *object = json_pack("{so so so so? so? so? sb}", "high", json_text(result->high), "low",
                               json_text(result->low), "contained", answer_json(result->contained),
                               "missing_nodes", known ? nodes_json(arena, result) : nullptr,
                               "missing_paths", known ? paths_json(arena, result) : nullptr,
                               "missing_cycles", known ? cycles_json(arena, result) : nullptr,
                               "more_paths", result->has_more_paths);
    put_with_findings(out, object, findings);
}
