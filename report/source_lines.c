#include "report/source_lines.h"

#include "support/file.h"
#include "support/xml_text.h"

#include <string.h>

typedef struct {
    char *text;
    GPtrArray *lines; /* into the text */
} Source;

static void free_source(void *data)
{
    Source *source = data;
    g_ptr_array_unref(source->lines);
    g_free(source->text);
    g_free(source);
}

SourceLines *source_lines_new()
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, free_source);
}

GString *source_text(GBytes *content)
{
    GString *text = xml_decode(content);
    if (text == nullptr)
        text = g_string_new(g_bytes_get_data(content, nullptr));
    if (strchr(text->str, '\n') == nullptr)
        g_strdelimit(text->str, "\r", '\n');
    return g_str_has_prefix(text->str, "\uFEFF") ? g_string_erase(text, 0, strlen("\uFEFF")) : text;
}

static Source *read_source(const char *file)
{
    Source *source = g_new(Source, 1);
    *source = (Source){.lines = g_ptr_array_new()};
    g_autoptr(Findings) ignored = findings_new();
    g_autoptr(GBytes) content =
        g_file_test(file, G_FILE_TEST_IS_REGULAR) ? file_read(file, ignored) : nullptr;
    if (content == nullptr)
        return source;
    source->text = g_string_free(source_text(content), FALSE);
    for (char *rest = source->text; rest != nullptr;)
        g_ptr_array_add(source->lines, g_strstrip(strsep(&rest, "\n")));
    return source;
}

const char *source_line(SourceLines *lines, Position position)
{
    if (position.file == nullptr || position.line == 0)
        return nullptr;
    Source *source = g_hash_table_lookup(lines, position.file);
    if (source == nullptr) {
        source = read_source(position.file);
        g_hash_table_insert(lines, (void *)position.file, source);
    }
    return position.line <= source->lines->len ? source->lines->pdata[position.line - 1] : nullptr;
}
