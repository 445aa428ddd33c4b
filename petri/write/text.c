#include "petri/write/text.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

void put_number(GString *out, uint64_t number)
{
    char digits[sizeof "18446744073709551615"];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number != 0);
    put_slice(out, (Slice){digits + start, sizeof digits - start});
}

gunichar next_character(const char **text)
{
    const gunichar c = g_utf8_get_char_validated(*text, -1);
    if (!g_unichar_validate(c)) {
        ++*text;
        return REPLACEMENT_CHARACTER;
    }
    *text = g_utf8_next_char(*text);
    return c;
}

void put_escaped(GString *out, const char *text, const char *special, const char *const *escapes)
{
    while (*text != '\0') {
        const char *found = strchr(special, *text);
        const gunichar c = next_character(&text);
        if (found != nullptr)
            put(out, escapes[found - special]);
        else if (g_unichar_iscntrl(c) || c == 0xFFFE || c == 0xFFFF) /* XML forbids these two */
            put(out, " ");
        else
            g_string_append_unichar(out, c);
    }
}

void put_xml_text(GString *out, const char *text)
{
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&#9;", "&#10;", "&#13;"};
    put_escaped(out, text, "&<>\t\n\r", escapes);
}

void put_dot_text(GString *out, const char *text)
{
    put_escaped(out, text, "\"\\&", (const char *const[]){"\\\"", "\\\\", "&amp;"});
}
