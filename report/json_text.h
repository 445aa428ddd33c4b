/* Between Jansson and GLib. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Any bytes as a JSON string: what is not UTF-8 becomes U+FFFD. nullptr gives null. */
json_t *json_text(const char *text);

/* Appends the value on one line, and releases it. */
void json_put(GString *out, json_t *value);

/* The same for an object that is not empty, with one more key. Its list is left open, so that many
 * items need not be in memory at once; "]}" closes both. */
void json_put_until_list(GString *out, json_t *object, const char *key);
