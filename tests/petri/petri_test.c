#include "tests/petri/petri_test.h"

#include <string.h>

Net *read_text(Notation notation, const char *text, Findings *findings)
{
    g_autoptr(GBytes) content = g_bytes_new(text, strlen(text));
    if (notation != AS_PNML)
        return (notation == AS_LOLA ? read_lola : read_tpn)("net", content, findings);
    g_autoptr(Arena) arena = arena_new();
    const XmlElement *root = xml_parse(arena, "net", content, findings);
    return root != nullptr ? read_pnml("net", root, findings) : nullptr;
}

Suite *test_suite()
{
    Suite *suite = suite_create("petri");
    add_read_tests(suite);
    add_write_tests(suite);
    return suite;
}
