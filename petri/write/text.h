/* Appending to a GString without a call or a format for each piece: a net has millions of them. */
#pragma once

#include "petri/symbols.h"

#include <string.h>

static inline void put_slice(GString *out, Slice text)
{
    if (G_UNLIKELY(out->len + text.length >= out->allocated_len)) {
        g_string_append_len(out, text.start, (gssize)text.length);
        return;
    }
    char *end = out->str + out->len;
    out->len += text.length;
    memcpy(end, text.start, text.length);
    end[text.length] = '\0';
}

static inline void put(GString *out, const char *text)
{
    put_slice(out, (Slice){text, strlen(text)});
}

static inline void put_between(GString *out, const char *before, Slice text, const char *after)
{
    put(out, before);
    put_slice(out, text);
    put(out, after);
}

void put_number(GString *out, uint64_t number);

/* Reads one character and moves on. A byte that is not UTF-8 reads as U+FFFD. */
gunichar next_character(const char **text);

/* A user's text on one line and in valid UTF-8. The n-th character of `special` is replaced by
 * the n-th escape. */
void put_escaped(GString *out, const char *text, const char *special, const char *const *escapes);

void put_xml_text(GString *out, const char *text);

/* For a string of DOT in double quotes. */
void put_dot_text(GString *out, const char *text);
