#include "report/source_lines.h"

#include "support/file.h"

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

SourceLines *source_lines_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source);
}

static Source *read_source(const char *file)
{
    Source *source = g_new(Source, 1);
    *source = (Source){.lines = g_ptr_array_new()};
    g_autoptr(Findings) ignored = findings_new();
    GBytes *content = g_file_test(file, G_FILE_TEST_IS_REGULAR) ? file_read(file, ignored) : NULL;
    if (content == NULL)
        return source;
    gsize size = 0;
    source->text = g_bytes_unref_to_data(content, &size);
    if (size == 0 || strlen(source->text) < size) /* UTF-16 is not shown */
        return source;
    const char *line_end = strchr(source->text, '\n') != NULL ? "\n" : "\r";
    for (char *rest = source->text; rest != NULL;)
        g_ptr_array_add(source->lines, g_strstrip(strsep(&rest, line_end)));
    return source;
}

const char *source_line(SourceLines *lines, Position position)
{
    if (position.file == NULL || position.line == 0)
        return NULL;
    Source *source = g_hash_table_lookup(lines, position.file);
    if (source == NULL) {
        source = read_source(position.file);
        g_hash_table_insert(lines, (void *)position.file, source);
    }
    return position.line <= source->lines->len ? source->lines->pdata[position.line - 1] : NULL;
}
