/* Between Jansson and GLib. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Any bytes as a JSON string: what is not UTF-8 becomes U+FFFD. NULL gives null. */
json_t *json_text(const char *text);

/* Appends the value on one line, and releases it. */
void json_put(GString *out, json_t *value);
