#include "support/file.h"
#include "support/xml.h"
#include "tests/common/suite.h"
#include "tests/support/cases.h"

static const XmlElement *parse(Arena *arena, const char *text, size_t size, Findings *findings)
{
    g_autoptr(GBytes) content = g_bytes_new(text, size);
    return xml_parse(arena, "test.xml", content, findings);
}

static void assert_error(const Findings *findings, const char *cause)
{
    ck_assert_uint_eq(findings->items->len, 1);
    const Finding *error = g_ptr_array_index(findings->items, 0);
    ck_assert_int_eq(error->rule, RULE_UNREADABLE);
    ck_assert_msg(strstr(error->message, cause) != nullptr, "%s", error->message);
}

static void assert_refused(const char *text, const char *cause)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    ck_assert_ptr_null(parse(arena, text, strlen(text), findings));
    assert_error(findings, cause);
}

START_TEST(a_line_is_where_the_start_tag_begins)
{
    static const char *const encodings[] = {"UTF-8", "UTF-16", "UTF-8"};
    g_autoptr(GString) text = g_string_new("<a>");
    for (int i = 0; i < 35000; i++)
        g_string_append(text, _i < 2 ? "<b x='1\r\n>'\r\n/>" : "<b x='1\r>'\r/>");
    g_string_append(text, "</a>");
    gsize size = 0;
    g_autofree char *saved =
        g_convert(text->str, -1, encodings[_i], "UTF-8", nullptr, &size, nullptr);

    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    uint32_t line = 1;
    FOR_ELEMENTS (child, parse(arena, saved, size, findings))
        line += child->line == line ? 2 : 0;
    ck_assert_uint_eq(line, 70001);
}
END_TEST

START_TEST(names_text_and_entities_are_resolved)
{
    const char *text = "<!DOCTYPE a SYSTEM 'absent.dtd' [<!ENTITY e 'x&amp;y'><!ENTITY k '<k/>'>]>"
                       "<a xmlns='urn:a' xmlns:p='not a URI'>one <b xmlns:p='urn:b' v='&e;&lt;'/>"
                       "<![CDATA[<two>]]>&e;<u:c/>&k;&k;</a>";
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    const XmlElement *root = parse(arena, text, strlen(text), findings);
    const XmlElement *inner = xml_child(root, "b");
    ck_assert_str_eq(root->text, "one <two>x&y");
    ck_assert_str_eq(xml_attribute(inner, "v"), "x&y<");
    ck_assert(qname_equal(xml_qname(arena, inner, " p:n "), (QName){"urn:b", "n"}));
    ck_assert(qname_equal(xml_qname(arena, root, "p:n"), (QName){"not a URI", "n"}));
    ck_assert(qname_equal(xml_qname(arena, inner, "n"), (QName){"urn:a", "n"}));
    ck_assert_str_eq(xml_child(root, "k")->next->name.local, "k");
}
END_TEST

START_TEST(bad_files_get_one_error)
{
    assert_refused("", "empty");
    assert_refused("<a><b></a>", "mismatch");
    assert_refused("<a>\xff</a>", "UTF-8");
    assert_refused("<!DOCTYPE a [<!ENTITY e SYSTEM 'absent.txt'>]><a>&e;</a>", "never loaded");
    assert_refused("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "loop");

    g_autoptr(GString) deep = g_string_new(nullptr);
    for (int i = 0; i <= XML_NESTING_LIMIT; i++)
        g_string_append(deep, "<a>");
    assert_refused(deep->str, "nested deeper");
}
END_TEST

START_TEST(entities_expand_within_a_limit)
{
    static const char *const uses[] = {"<a>&e30;</a>", "<a v='&e30;'/>"};
    g_autoptr(GString) text = g_string_new("<!DOCTYPE a [<!ENTITY e0 '");
    g_string_append_printf(text, "%1000s'>", "");
    for (int i = 1; i <= 30; i++)
        g_string_append_printf(text, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    g_string_append_printf(text, "]>%s", uses[_i]);
    assert_refused(text->str, "entities expand");
}
END_TEST

START_TEST(a_folder_is_no_file)
{
    g_autoptr(Findings) findings = findings_new();
    ck_assert_ptr_null(file_read(".", findings));
    assert_error(findings, "cannot read");
}
END_TEST

void add_xml_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "xml");
    tcase_add_loop_test(tests, a_line_is_where_the_start_tag_begins, 0, 3);
    tcase_add_test(tests, names_text_and_entities_are_resolved);
    tcase_add_test(tests, bad_files_get_one_error);
    tcase_add_loop_test(tests, entities_expand_within_a_limit, 0, 2);
    tcase_add_test(tests, a_folder_is_no_file);
}
