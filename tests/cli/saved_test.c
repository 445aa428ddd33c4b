/* A file as people save it gives the same findings and the same net as a clean one. */
#include "tests/cli/shell.h"

#define SEEDS "tests/fuzz/inputs/"

static const struct {
    const char *files; /* the first is the model */
    const char *name;  /* of a visible step; it gains accents */
    bool is_xml;
} SAMPLES[] = {
    {"examples/loan-approval.bpel examples/loan-approval.wsdl", "apologize", true},
    {SEEDS "pnml/pages.pnml", "fork", true},
    {SEEDS "bpmn/shop.bpmn", "pack", true},
    {SEEDS "uml/objects.uml", "pack", true},
    {SEEDS "workflow/order.workflow", "print", true},
    {SEEDS "lola/weights.lola", "TRANSITION v", false},
    {SEEDS "owfn/shop.owfn", "cash", false},
    {SEEDS "tpn/fork.tpn", "Fork", false},
};

#define UTF8_MARK "printf '\\357\\273\\277'; cat"
#define CRLF "sed 's/$/\\r/'"

/* Filters from the clean file to the saved one. None adds a line. */
static const char *const XML_WAYS[] = {
    UTF8_MARK,
    CRLF,
    "iconv -f UTF-8 -t UTF-16",
    "{ " UTF8_MARK "; } | iconv -f UTF-8 -t UTF-16BE",
    "printf '<?xml version=\"1.0\" encoding=\"windows-1252\"?>'; iconv -f UTF-8 -t CP1252",
    "sed -E 's|>([^<>&]*[^<>& ])</|><![CDATA[\\1]]></|g'",
    /* The default namespace gets a prefix, and each other prefix changes. */
    "sed -zE '/xmlns=/s#<(/?)([A-Za-z]+[ />])#<\\1z:\\2#g; s/xmlns=/xmlns:z=/; "
    "s/\\<(xmi|xsi|uml|core|plnk)([:=])/\\1_\\2/g'",
    nullptr,
};
static const char *const TEXT_WAYS[] = {UTF8_MARK, CRLF, nullptr};

/* The folder's name has accents too, which the C locale cannot spell. */
static Result results_for(const char *files, const char *name, const char *way)
{
    g_autofree char *script = g_strdup_printf(
        "set -- %s; mkdir -p 'd\xC3\xA9 j\xC3\xA0'; export LC_ALL=C; for file; do "
        "sed 's/^<?xml.*//; s/%s/&\xC3\xA9\xE2\x82\xAC/' \"$SOURCE_DIR/$file\" | { %s; } "
        ">\"d\xC3\xA9 j\xC3\xA0/${file##*/}\"; done; "
        "bpelnet check --format json d*/${1##*/}; bpelnet compile d*/${1##*/}",
        files, name, way);
    return shell(script);
}

START_TEST(the_way_of_saving_changes_nothing)
{
    g_auto(Result) clean = results_for(SAMPLES[_i].files, SAMPLES[_i].name, "cat");
    ck_assert_msg(g_pattern_match_simple("{\"file\": \"d\xC3\xA9*\xC3\xA9\xE2\x82\xAC*", clean.out),
                  "%.1000s%.1000s", clean.out, clean.err);
    for (const char *const *way = SAMPLES[_i].is_xml ? XML_WAYS : TEXT_WAYS; *way != nullptr;
         way++) {
        g_auto(Result) saved = results_for(SAMPLES[_i].files, SAMPLES[_i].name, *way);
        ck_assert_msg(g_str_equal(saved.out, clean.out), "%s\n%.1000s", *way, saved.out);
    }
}
END_TEST

static const Session OTHER_WAYS[] = {
    {"tr '\\n' '\\r' <\"$SOURCE_DIR/" SEEDS "tpn/fork.tpn\" >in; bpelnet check in", 0, "in: sound*",
     ""},
    {"printf 'PLACE a;\\r{\\r}MARKING b;' >in; bpelnet check in", 2, "", "in:3:*3 | }MARKING*"},
    {"bpelnet compile sound.lola -o n --map m; echo fork >p; "
     "for f in m p; do { " UTF8_MARK " $f; } >$f.saved; done; bpelnet replay m.saved p.saved",
     0, "*1. fork (sound.lola:3)\n", ""},
    {"sed 's/fork/\xE9t\xE9/' sound.lola >in; bpelnet check in", 0, "in: sound*", ""},
    {"printf '<?xml version=\"1.0\" encoding=\"windows-1252\"?><process><sequence><exit/>\\n"
     "<empty name=\"\xE9\x80\"/></sequence></process>' >in; bpelnet check in",
     1, "*2 | <empty name=\"\xC3\xA9\xE2\x82\xAC\"/>*", ""},
    {"iconv -t UTF-16 sound.lola >in.lola; bpelnet check in.lola", 2, "", "*save it as UTF-8*"},
    {"echo '<pnml>\xE9t\xE9</pnml>' >in; bpelnet check in", 2, "", "in:1:*not proper UTF-8*"},
};

START_TEST(other_ways_are_read_or_refused_by_name)
{
    assert_session("", &OTHER_WAYS[_i]);
}
END_TEST

void add_saved_tests(Suite *suite)
{
    TCase *tests = add_folder_case(suite, "saved");
    tcase_add_loop_test(tests, the_way_of_saving_changes_nothing, 0, G_N_ELEMENTS(SAMPLES));
    tcase_add_loop_test(tests, other_ways_are_read_or_refused_by_name, 0, G_N_ELEMENTS(OTHER_WAYS));
}
