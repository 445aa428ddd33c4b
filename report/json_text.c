#include "report/json_text.h"

#include <string.h>

json_t *json_text(const char *text)
{
    if (text == nullptr)
        return json_null();
    json_t *string = json_string(text);
    if (string != nullptr)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static int append(const char *text, size_t length, void *out)
{
    g_string_append_len(out, text, (gssize)length);
    return 0;
}

void json_put(GString *out, json_t *value)
{
    json_dump_callback(value, append, out, JSON_ENCODE_ANY);
    json_decref(value);
}

void json_put_until_list(GString *out, json_t *object, const char *key)
{
    json_put(out, object);
    g_string_append_printf(g_string_truncate(out, out->len - strlen("}")), ", \"%s\": [", key);
}
