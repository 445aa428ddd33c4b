#include "analyze/contain/names.h"

#include "support/file.h"

#include <jansson.h>
#include <string.h>

enum {
    LONGEST_COMPARED = 100, /* bytes of a name */
    SHORTEST_PART = 4,      /* a name that is part of another is near it from this length on */
};

const char *name_folded(Arena *arena, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *lower = g_utf8_casefold(valid, -1);
    g_autofree char *normal = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL_COMPOSE);
    char *folded = arena_alloc(arena, strlen(normal) + 1), *end = folded;
    for (const char *at = normal; *at != '\0'; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isspace(c) && c != '-' && c != '_')
            end += g_unichar_to_utf8(c, end);
    }
    return folded;
}

/* Levenshtein's. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length)
{
    uint32_t row[LONGEST_COMPARED + 1] = {};
    for (uint32_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t diagonal = row[0]++;
        for (uint32_t j = 1; j <= b_length; j++) {
            const uint32_t replaced = diagonal + (a[i - 1] != b[j - 1]);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

uint32_t name_distance(const char *wanted, const char *other, uint64_t *work)
{
    const uint32_t length = (uint32_t)strnlen(wanted, LONGEST_COMPARED);
    const uint32_t other_length = (uint32_t)strnlen(other, LONGEST_COMPARED);
    *work += (length + 1) * (other_length + 1);
    const uint32_t distance = edit_distance(wanted, length, other, other_length);
    const bool is_part = MIN(length, other_length) >= SHORTEST_PART &&
                         (strstr(wanted, other) != nullptr || strstr(other, wanted) != nullptr);
    return is_part || distance <= 2 * length / 5 ? distance : UINT32_MAX;
}

static bool read_alias(Arena *arena, json_t *value, Alias *alias)
{
    const size_t count = json_is_array(value) ? json_array_size(value) : !json_is_null(value);
    for (size_t i = 0; i < count; i++) {
        const char *name =
            json_string_value(json_is_array(value) ? json_array_get(value, i) : value);
        if (name == nullptr)
            return false;
        ARENA_PUSH(arena, alias->matches, arena_strdup(arena, name));
    }
    return count > 0 || json_is_null(value);
}

bool name_map_read(Arena *arena, const char *file, NameMap *map, Findings *findings)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    g_autoptr(GBytes) content = file_read(file, findings);
    if (content == nullptr)
        return false;
    const char *text = g_bytes_get_data(content, nullptr);
    if (g_str_has_prefix(text, byte_order_mark))
        text += strlen(byte_order_mark);
    json_error_t error;
    json_auto_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json_is_object(object)) {
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR,
                     (Position){file, object == nullptr ? (uint32_t)MAX(error.line, 0) : 0},
                     "the map is no JSON object like {\"Book car\": \"reserveCar\"}%s%s",
                     object == nullptr ? ": " : "", object == nullptr ? error.text : "");
        return false;
    }
    *map = (NameMap){.file = file};
    const char *name = nullptr;
    json_t *value = nullptr;
    json_object_foreach(object, name, value)
    {
        Alias alias = {.name = arena_strdup(arena, name)};
        if (!read_alias(arena, value, &alias)) {
            findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, 0},
                         "'%s' must be mapped to a name, a list of names or null", name);
            return false;
        }
        ARENA_PUSH(arena, *map, alias);
    }
    return true;
}
