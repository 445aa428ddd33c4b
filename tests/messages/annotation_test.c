#include "analyze/process/process_check.h"
#include "petri/formats.h"
#include "report/messages.h"
#include "tests/messages/tests.h"

/* The arguments are where annotations belong. @E is the encoding, @W a word outside ASCII. */
#define DOCUMENT(root, receive, empty)                                                    \
    "<?xml version='1.0' encoding='@E'?>\n"                                               \
    "<!DOCTYPE process [<!ENTITY step \"<empty name='inner'/>\">]>\n"                     \
    "<!-- <receive name='no'> @W -->\n"                                                   \
    "<process name='p' xmlns='" BPEL_FAULT_SPACE "'\n"                                    \
    "         xmlns:t='urn:t&amp;u' targetNamespace='urn:t'" root " >\n"                  \
    "<variables><variable name='v' messageType='t:Order'/></variables>\n"                 \
    "<sequence" empty "><documentation><![CDATA[<empty/> @W]]></documentation>\n"         \
    "  <receive name=\"@W > 'a'\" partnerLink='p'\n"                                      \
    "     operation='caf&#233;' variable = 'v'" receive "\n  />&step;<empty" empty "/>\n" \
    "</sequence></process>"

#define MARK " bpelnet:unconsumable=\"p/caf&#233;\""
#define ROOT_MARKS                            \
    " xmlns:bpelnet=\"" ANNOTATION_SPACE "\"" \
    " bpelnet:types=\"p/caf&#233;={urn:t&#38;u}Order\""

static const struct {
    const char *declared, *encoding, *word, *byte_order_mark;
} FORMS[] = {
    {"UTF-8", "UTF-8", "Größe😀", ""},           {"UTF-8", "UTF-8", "Größe", "\uFEFF"},
    {"UTF-16", "UTF-16LE", "Größe😀", "\uFEFF"}, {"UTF-16", "UTF-16BE", "Größe", "\uFEFF"},
    {"ISO-8859-1", "ISO-8859-1", "Größe", ""},   {"windows-1252", "windows-1252", "€uro", ""},
    {"Shift_JIS", "Shift_JIS", "表ソ", ""},      {"ISO-2022-JP", "ISO-2022-JP", "次実", ""},
};

static GBytes *saved_as(const char *document, size_t form, const char *line_end)
{
    g_autoptr(GString) text = g_string_new(document);
    g_string_replace(text, "@E", FORMS[form].declared, 0);
    g_string_replace(text, "@W", FORMS[form].word, 0);
    g_string_replace(text, "\n", line_end, 0);
    g_string_prepend(text, FORMS[form].byte_order_mark);
    gsize size = 0;
    char *bytes = g_convert(text->str, -1, FORMS[form].encoding, "UTF-8", nullptr, &size, nullptr);
    ck_assert_ptr_nonnull(bytes);
    return g_bytes_new_take(bytes, size);
}

static const Process *read_bytes(Arena *arena, GBytes *content, Findings *findings)
{
    const XmlElement *root = xml_parse(arena, "test.bpel", content, findings);
    ck_assert_ptr_nonnull(root);
    return process_read(arena, "test.bpel", root, &(ReadOptions){}, findings);
}

static GBytes *annotated(GBytes *content)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const Process *process = read_bytes(arena, content, findings);
    const MessageAnalysis *analysis =
        analyze_messages(arena, process, QUT, MESSAGES_BY_SEARCH, findings);
    return g_string_free_to_bytes(annotate_messages(content, process, analysis, findings));
}

/* The net, the line of each activity, and the number of findings. */
static GString *reading_of(GBytes *content)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const Process *process = read_bytes(arena, content, findings);
    g_autoptr(Net) net = process_compile(process, QUT, findings);
    g_auto(NodeIds) ids = node_ids_new(net);
    GString *text = format_write(format_named("pnml"), net, &ids, nullptr);
    for (uint32_t i = 0; i < process->activity_count; i++)
        g_string_append_printf(text, " %u", process->activities[i]->line);
    g_string_append_printf(text, " %u", findings->items->len);
    return text;
}

START_TEST(only_the_annotations_are_added)
{
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < G_N_ELEMENTS(line_ends); i++) {
        g_autoptr(GBytes) plain = saved_as(DOCUMENT("", "", ""), (size_t)_i, line_ends[i]);
        g_autoptr(GBytes) expected =
            saved_as(DOCUMENT(ROOT_MARKS, MARK, MARK), (size_t)_i, line_ends[i]);
        g_autoptr(GBytes) once = annotated(plain);
        g_autoptr(GBytes) twice = annotated(once);
        ck_assert(g_bytes_equal(once, expected));
        ck_assert(g_bytes_equal(twice, once));
        g_autoptr(GString) before = reading_of(plain);
        g_autoptr(GString) after = reading_of(once);
        ck_assert(g_string_equal(before, after));
    }
}
END_TEST

static const struct {
    const char *before, *after;
} REWRITES[] = {
    {DOCUMENT(" xmlns:old='" ANNOTATION_SPACE "'", " old:unconsumable='stale'", ""),
     DOCUMENT(ROOT_MARKS, MARK, MARK)},
    {"<process xmlns:bpelnet='urn:other'><receive bpelnet:a='1' partnerLink='p' operation='o'/>"
     "</process>",
     "<process xmlns:bpelnet='urn:other' xmlns:bpelnet2=\"" ANNOTATION_SPACE "\"><receive "
     "bpelnet:a='1' partnerLink='p' operation='o' bpelnet2:unconsumable=\"p/o\"/></process>"},
    {"<process><empty/></process>", "<process><empty/></process>"},
};

START_TEST(old_annotations_go_and_foreign_ones_stay)
{
    g_autoptr(GBytes) before = saved_as(REWRITES[_i].before, 0, "\n");
    g_autoptr(GBytes) expected = saved_as(REWRITES[_i].after, 0, "\n");
    g_autoptr(GBytes) after = annotated(before);
    ck_assert(g_bytes_equal(after, expected));
}
END_TEST

void add_annotation_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "annotation");
    tcase_add_loop_test(tests, only_the_annotations_are_added, 0, G_N_ELEMENTS(FORMS));
    tcase_add_loop_test(tests, old_annotations_go_and_foreign_ones_stay, 0, G_N_ELEMENTS(REWRITES));
}
