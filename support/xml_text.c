#include "support/xml_text.h"

#define BLANKS " \t\r\n"

/* Replaces a range of the decoded text. */
typedef struct {
    size_t begin, end;
    const char *text; /* ASCII */
} Edit;

typedef struct {
    Arena *arena;
    const char *text;
    const XmlMarks *marks;
    const char *prefix;
    struct {
        Edit *items;
        uint32_t count;
    } edits;
} Editor;

static GString *decode_from(GBytes *content, const char *encoding)
{
    gsize size = 0, length = 0;
    const char *bytes = g_bytes_get_data(content, &size);
    if (strcmp(encoding, "UTF-8") == 0)
        return g_string_new_len(bytes, (gssize)size);
    g_autofree char *text =
        g_convert(bytes, (gssize)size, "UTF-8", encoding, nullptr, &length, nullptr);
    return text != nullptr ? g_string_new_len(text, (gssize)length) : nullptr;
}

GString *xml_decode(GBytes *content)
{
    g_autofree char *encoding = xml_encoding(content);
    return decode_from(content, encoding);
}

/* The tree of the decoded text, whose declaration is blanked since it names the old encoding. */
static const XmlElement *parse_decoded(Arena *arena, GString *text)
{
    char *start = text->str + strcspn(text->str, "<");
    if (g_str_has_prefix(start, "<?xml") && g_ascii_isspace(start[strlen("<?xml")]))
        memset(start, ' ', strcspn(start, ">") + 1);
    g_autoptr(GBytes) bytes = g_bytes_new_static(text->str, text->len);
    g_autoptr(Findings) ignored = findings_new();
    return xml_parse(arena, "", bytes, ignored);
}

static bool binds_otherwise(const XmlElement *element, const char *prefix, const char *space)
{
    const char *bound = xml_namespace(element, prefix);
    if (bound != nullptr && strcmp(bound, space) != 0)
        return true;
    FOR_ELEMENTS (child, element) {
        if (binds_otherwise(child, prefix, space))
            return true;
    }
    return false;
}

static void add_edit(Editor *e, const char *begin, const char *end, const char *text)
{
    const Edit edit = {(size_t)(begin - e->text), (size_t)(end - e->text), text};
    ARENA_PUSH(e->arena, e->edits, edit);
}

/* Is the attribute that starts here in the marks' namespace, or its declaration? */
static bool is_mark(const Editor *e, const XmlElement *element, const char *name)
{
    name += g_str_has_prefix(name, "xmlns:") ? strlen("xmlns:") : 0;
    const size_t length = strcspn(name, BLANKS ":=");
    if (name[length] != ':' && name[-1] != ':')
        return false;
    g_autofree char *prefix = g_strndup(name, length);
    return g_strcmp0(xml_namespace(element, prefix), e->marks->space) == 0;
}

/* Gives the end of the start tag's last attribute, or of its name. */
static const char *remove_marks(Editor *e, const XmlElement *element)
{
    const char *tag_end = e->text + element->tag_end, *at = tag_end;
    while (*at != '<')
        at--;
    at += strcspn(at, BLANKS "/>");
    for (const char *name; (name = at + strspn(at, BLANKS)) < tag_end;) {
        const char *quote = strpbrk(name, "\"'");
        at = strchr(quote + 1, *quote) + 1;
        if (is_mark(e, element, name))
            add_edit(e, name - (name[-1] == ' '), at, "");
    }
    return at;
}

static void put_attribute(GString *out, const char *prefix, const char *local, const char *value)
{
    g_string_append_printf(out, " %s:%s=\"", prefix, local);
    for (; *value != '\0'; value = g_utf8_next_char(value)) {
        if (g_ascii_isprint(*value) && strchr("\"&<>", *value) == nullptr)
            g_string_append_c(out, *value);
        else
            g_string_append_printf(out, "&#%u;", g_utf8_get_char(value));
    }
    g_string_append_c(out, '"');
}

/* `decoded` is the same element in the tree of the decoded text. */
static void edit_subtree(Editor *e, const XmlElement *element, const XmlElement *decoded)
{
    if (decoded->tag_end == 0)
        return;
    const char *end = remove_marks(e, decoded);
    const XmlAttribute *mark = g_hash_table_lookup(e->marks->by_element, element);
    g_autoptr(GString) added = g_string_new(nullptr);
    if (element->parent == nullptr && g_hash_table_size(e->marks->by_element) > 0)
        put_attribute(added, "xmlns", e->prefix, e->marks->space);
    if (mark != nullptr)
        put_attribute(added, e->prefix, mark->name.local, mark->value);
    if (added->len > 0)
        add_edit(e, end, end, arena_strdup(e->arena, added->str));

    const XmlElement *twin = decoded->first_child;
    for (element = element->first_child; element != nullptr && twin != nullptr;
         element = element->next) {
        edit_subtree(e, element, twin);
        twin = twin->next;
    }
}

/* Walks through the file's bytes in step with the decoded text. */
typedef struct {
    GIConv decoder;
    char *bytes;
    gsize bytes_left;
    size_t decoded;
} Cursor;

/* iconv stops where its output is full, which tells the place in the file. */
static void advance(Cursor *cursor, size_t decoded)
{
    enum { MOST_BYTES_PER_CHARACTER = 8 }; /* with an escape sequence before it */
    gsize room = decoded - cursor->decoded;
    g_autofree char *buffer = g_malloc(room);
    char *out = buffer;
    /* Offered all the rest, iconv would read far ahead each time. */
    const gsize offered = MIN(cursor->bytes_left, room * MOST_BYTES_PER_CHARACTER);
    gsize unused = offered;
    if (room > 0)
        g_iconv(cursor->decoder, &cursor->bytes, &unused, &out, &room);
    cursor->bytes_left -= offered - unused;
    cursor->decoded = decoded;
}

static GString *apply_edits(const Editor *e, GBytes *content, const char *encoding)
{
    Cursor cursor = {.decoder = g_iconv_open("UTF-8", encoding)};
    cursor.bytes = (char *)g_bytes_get_data(content, &cursor.bytes_left);
    GIConv encoder = g_iconv_open(encoding, "UTF-8");
    GString *copy = g_string_sized_new(cursor.bytes_left);
    FOR_EACH (edit, e->edits) {
        const char *kept = cursor.bytes;
        advance(&cursor, edit.begin);
        g_string_append_len(copy, kept, cursor.bytes - kept);
        advance(&cursor, edit.end);
        gsize length = 0;
        g_autofree char *added =
            g_convert_with_iconv(edit.text, -1, encoder, nullptr, &length, nullptr);
        g_string_append_len(copy, added, (gssize)length);
    }
    g_iconv_close(encoder);
    g_iconv_close(cursor.decoder);
    return g_string_append_len(copy, cursor.bytes, (gssize)cursor.bytes_left);
}

GString *xml_mark(GBytes *content, const XmlElement *root, const XmlMarks *marks)
{
    g_autoptr(Arena) arena = arena_new();
    g_autofree char *encoding = xml_encoding(content);
    g_autoptr(GString) text = decode_from(content, encoding);
    const XmlElement *decoded = text != nullptr ? parse_decoded(arena, text) : nullptr;
    if (decoded == nullptr)
        return nullptr;
    Editor e = {.arena = arena, .text = text->str, .marks = marks, .prefix = marks->prefix};
    for (uint32_t number = 2; binds_otherwise(decoded, e.prefix, marks->space); number++)
        e.prefix = arena_printf(arena, "%s%u", marks->prefix, number);
    edit_subtree(&e, root, decoded);
    return apply_edits(&e, content, encoding);
}
