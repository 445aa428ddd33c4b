#include "report/messages.h"

#include "patterns/translate.h"
#include "report/json_parts.h"
#include "report/report.h"
#include "support/xml_text.h"

/* "partnerLink/operation" for each message. Names that BPEL allows stay as they are. */
static const char **message_ids(Arena *arena, const MessageAnalysis *analysis)
{
    const char **ids = ARENA_NEW(arena, const char *, analysis->messages.count);
    for (uint32_t i = 0; i < analysis->messages.count; i++) {
        const Inbound *message = &analysis->messages.items[i];
        g_autofree char *partner = g_uri_escape_string(message->partner_link, nullptr, TRUE);
        g_autofree char *operation = g_uri_escape_string(message->operation, nullptr, TRUE);
        ids[i] = arena_printf(arena, "%s/%s", partner, operation);
    }
    return ids;
}

/* "{namespace}name", or nullptr. */
static const char *type_text(Arena *arena, QName type)
{
    return type.local != nullptr ? arena_printf(arena, "{%s}%s", type.space, type.local) : nullptr;
}

static char *unconsumable_list(const MessageAnalysis *analysis, const Aftermath *after,
                               const char *const *ids)
{
    GString *list = g_string_new(nullptr);
    for (uint32_t i = 0; i < analysis->messages.count; i++) {
        if (is_unconsumable(after, i))
            g_string_append(g_string_append(list, list->len > 0 ? " " : ""), ids[i]);
    }
    return g_string_free(list, FALSE);
}

static void put_line(GString *out, char *line)
{
    text_harmless(out, line);
    g_string_append_c(out, '\n');
    g_free(line);
}

void text_messages(GString *out, const char *file, const MessageAnalysis *analysis)
{
    g_autoptr(Arena) arena = arena_new();
    const char **ids = message_ids(arena, analysis);
    if (analysis->messages.count == 0)
        put_line(out, g_strdup_printf("%s: the process consumes no message", file));
    for (uint32_t i = 0; i < analysis->messages.count; i++) {
        const char *type = type_text(arena, analysis->messages.items[i].type);
        put_line(out, g_strdup_printf("%s: message %s has %s%s", file, ids[i],
                                      type != nullptr ? "the type " : "no known type",
                                      type != nullptr ? type : ""));
    }
    FOR_EACH (after, analysis->activities) {
        g_autofree char *list = unconsumable_list(analysis, &after, ids);
        if (list[0] != '\0')
            put_line(out,
                     g_strdup_printf("%s:%u: unconsumable after %s: %s", file, after.activity->line,
                                     activity_label(arena, after.activity), list));
    }
}

static json_t *messages_json(Arena *arena, const MessageAnalysis *analysis, const json_t *ids)
{
    json_t *list = json_array();
    FOR_EACH (message, analysis->messages)
        json_array_append_new(
            list, json_pack("{sO ss ss ss?}", "id", json_array_get(ids, json_array_size(list)),
                            "partner_link", message.partner_link, "operation", message.operation,
                            "type", type_text(arena, message.type)));
    return list;
}

static json_t *activities_json(Arena *arena, const MessageAnalysis *analysis, const json_t *ids)
{
    json_t *list = json_array();
    FOR_EACH (after, analysis->activities) {
        json_t *unconsumable = json_array();
        for (uint32_t i = 0; i < analysis->messages.count; i++) {
            if (is_unconsumable(&after, i))
                json_array_append(unconsumable, json_array_get(ids, i));
        }
        const Activity *activity = after.activity;
        json_array_append_new(list,
                              json_pack("{ss ss sI sb so}", "name", activity_label(arena, activity),
                                        "kind", activity->tag, "line", (json_int_t)activity->line,
                                        "happens", after.happens, "unconsumable", unconsumable));
    }
    return list;
}

void json_messages(GString *out, const char *file, const MessageAnalysis *analysis,
                   const Findings *findings)
{
    json_t *object =
        json_pack("{so sn sn sn}", "file", json_text(file), "exact", "messages", "activities");
    if (analysis != nullptr) {
        g_autoptr(Arena) arena = arena_new();
        const char **texts = message_ids(arena, analysis);
        json_t *ids = json_array();
        for (uint32_t i = 0; i < analysis->messages.count; i++)
            json_array_append_new(ids, json_text(texts[i]));
        json_object_set_new(object, "exact", json_boolean(analysis->exact));
        json_object_set_new(object, "messages", messages_json(arena, analysis, ids));
        json_object_set_new(object, "activities", activities_json(arena, analysis, ids));
        json_decref(ids);
    }
    put_with_findings(out, object, findings);
}

/* "id={namespace}name ..." for the messages whose type is known. */
static char *type_list(Arena *arena, const MessageAnalysis *analysis, const char *const *ids)
{
    GString *list = g_string_new(nullptr);
    for (uint32_t i = 0; i < analysis->messages.count; i++) {
        const char *type = type_text(arena, analysis->messages.items[i].type);
        if (type == nullptr)
            continue;
        g_string_append_printf(list, "%s%s=", list->len > 0 ? " " : "", ids[i]);
        g_string_append_uri_escaped(list, type,
                                    "{}%" G_URI_RESERVED_CHARS_GENERIC_DELIMITERS
                                        G_URI_RESERVED_CHARS_SUBCOMPONENT_DELIMITERS,
                                    TRUE);
    }
    return g_string_free(list, FALSE);
}

/* Takes the value. An empty one is left out. */
static void add_mark(Arena *arena, const XmlMarks *marks, const XmlElement *element,
                     const char *name, char *value)
{
    const XmlAttribute mark = {{ANNOTATION_SPACE, name}, arena_strdup(arena, value)};
    if (value[0] != '\0')
        g_hash_table_insert(marks->by_element, (void *)element,
                            arena_copy(arena, &mark, sizeof mark));
    g_free(value);
}

GString *annotate_messages(GBytes *content, const Process *process, const MessageAnalysis *analysis,
                           Findings *findings)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) by_element = g_hash_table_new(nullptr, nullptr);
    const XmlMarks marks = {ANNOTATION_SPACE, "bpelnet", by_element};
    const char **ids = message_ids(arena, analysis);
    const XmlElement *root = process->root->element;
    add_mark(arena, &marks, root, "types", type_list(arena, analysis, ids));
    FOR_EACH (after, analysis->activities) {
        /* The schema allows no attribute on a wrapper, which is the element if it is empty. */
        if (!xml_is(after.activity->element, "extensionActivity"))
            add_mark(arena, &marks, after.activity->element, "unconsumable",
                     unconsumable_list(analysis, &after, ids));
    }
    while (root->parent != nullptr)
        root = root->parent;
    GString *copy = xml_mark(content, root, &marks);
    if (copy == nullptr)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){process->file, 0},
                     "the file's encoding cannot be written; save it as UTF-8");
    return copy;
}
