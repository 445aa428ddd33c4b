#include "petri/builder.h"
#include "petri/formats.h"
#include "petri/workflow.h"
#include "tests/common/random_net.h"
#include "tests/petri/petri_test.h"

#include <libxml/tree.h>
#include <string.h>

static const struct {
    const char *format;
    Notation notation;
} ROUND_TRIPS[] = {{"pnml", AS_PNML}, {"prom", AS_PNML}, {"lola", AS_LOLA}, {"tpn", AS_TPN}};

static const char *const HOSTILE_NAMES[] = {
    "a b",
    "a_b",
    "a_b",
    "a_b_2",
    "PLACE",
    "AG",
    "oo",
    "7up",
    "",
    "<&>\"'",
    "]]>",
    "{ x }",
    "/* */",
    "x\\",
    "a;b,c:d",
    "\x01\n",
    "\xFF\xFE",
    "Pr\xC3\xBC"
    "fen",
    "\xE8\xAE\xA2\xE5\x8D\x95",
    "\xC2\xAA\xF0\x9F\x98\x80",
    "\xEF\xBF\xBF",
    "a-1",
    "net-1",
    ".",
    nullptr,
    nullptr,
};

static char *written(const char *format, const Net *net)
{
    g_auto(NodeIds) ids = node_ids_new(net);
    return g_string_free(format_write(format_named(format), net, &ids, nullptr), FALSE);
}

static void assert_same_arcs(Arcs a, Arcs b)
{
    ck_assert(arcs_count(a) == arcs_count(b) &&
              memcmp(a.begin, b.begin, arcs_count(a) * sizeof(Arc)) == 0);
}

static Net *read_back(const Net *net, int trip)
{
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *text = written(ROUND_TRIPS[trip].format, net);
    Net *copy = read_text(ROUND_TRIPS[trip].notation, text, findings);
    ck_assert_ptr_nonnull(copy);
    ck_assert_uint_eq(copy->place_count, net->place_count);
    ck_assert_uint_eq(copy->transition_count, net->transition_count);
    for (Place p = 0; p < net->place_count; p++)
        ck_assert_uint_eq(copy->places[p].tokens, net->places[p].tokens);
    for (Transition t = 0; t < net->transition_count; t++) {
        assert_same_arcs(net_inputs(copy, t), net_inputs(net, t));
        assert_same_arcs(net_outputs(copy, t), net_outputs(net, t));
    }
    return copy;
}

START_TEST(random_nets_survive_a_round_trip)
{
    for (uint32_t seed = 0; seed < 100 * test_scale(); seed++) {
        g_autoptr(Net) net = seed == 0 ? random_net_of(NET_SOUND, 2000, 0) : random_net(seed);
        g_autoptr(Net) copy = read_back(net, _i);
        for (Place p = 0; net_ends_in_sinks(net) && p < net->place_count; p++)
            ck_assert_uint_eq(copy->places[p].final_tokens, net->places[p].final_tokens);
    }
}
END_TEST

/* A chain with a visible and a silent step for each name, nested in scopes of these names. */
static Net *hostile_net()
{
    NetBuilder *builder = builder_new("hostile", "<\"\xFF>");
    Place last = builder_add_place(builder, (PlaceInfo){.origin = NO_NODE, .tokens = 1});
    OriginId origin = NO_NODE;
    for (size_t i = 0; i < G_N_ELEMENTS(HOSTILE_NAMES); i++) {
        const char *name = HOSTILE_NAMES[i];
        origin = builder_add_origin(builder, (Origin){"scope", name, 3, origin});
        const TransitionInfo steps[] = {{.id = name, .label = name, .origin = origin},
                                        {.role = "same role", .origin = origin}};
        for (size_t s = 0; s < G_N_ELEMENTS(steps); s++) {
            const Transition step = builder_add_transition(builder, steps[s]);
            builder_add_input(builder, step, last, 1);
            last = builder_add_place(builder, (PlaceInfo){.role = "same role", .origin = origin});
            builder_add_output(builder, step, last, 1);
        }
    }
    builder_place(builder, last)->final_tokens = 1;
    return builder_finish(builder);
}

START_TEST(hostile_names_survive_a_round_trip)
{
    g_autoptr(Net) net = hostile_net();
    g_autoptr(Net) copy = read_back(net, _i);
    if (ROUND_TRIPS[_i].notation == AS_PNML)
        ck_assert_str_eq(copy->transitions[2 * 9].label, "<&>\"'");
    if (ROUND_TRIPS[_i].notation != AS_LOLA)
        ck_assert_ptr_null(copy->transitions[1].label);
}
END_TEST

START_TEST(ids_are_unique_readable_xml_names)
{
    g_autoptr(Net) net = hostile_net();
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t n = 0; n < net->place_count + net->transition_count; n++) {
        const Slice id =
            n < net->place_count ? ids.places[n] : ids.transitions[n - net->place_count];
        ck_assert_int_eq(xmlValidateNCName((const xmlChar *)id.start, 0), 0);
        ck_assert(g_hash_table_add(seen, (void *)id.start));
    }
    static const char *const expected[] = {
        "a_b.same_role",
        "a_b.same_role.2",
        "a_b_2.same_role",
        "PLACE_",
        "_7up",
        "Pr\xC3\xBC"
        "fen",
        "scope_L3.same_role",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        ck_assert_msg(g_hash_table_contains(seen, expected[i]), "no id %s", expected[i]);
}
END_TEST

START_TEST(every_format_writes_valid_text)
{
    g_autoptr(Net) net = hostile_net();
    g_auto(GStrv) names = g_strsplit(FORMAT_NAMES, "|", -1);
    for (char **name = names; *name != nullptr; name++) {
        g_autofree char *text = written(*name, net);
        ck_assert_msg(g_utf8_validate(text, -1, nullptr) && !strchr(text, '\x01'), "in %s", *name);
    }
}
END_TEST

START_TEST(graphviz_draws_a_cluster_for_each_scope)
{
    g_autoptr(Net) net = hostile_net();
    g_autofree char *picture = written("svg", net);
    g_auto(GStrv) pieces = g_strsplit(picture, "class=\"cluster\"", -1);
    ck_assert_uint_eq(g_strv_length(pieces), G_N_ELEMENTS(HOSTILE_NAMES) + 1);
    ck_assert_ptr_nonnull(strstr(picture, "&lt;&amp;&gt;&quot;"));
}
END_TEST

static Net *small_net()
{
    g_autoptr(Findings) findings = findings_new();
    return read_text(AS_TPN, "place i init 1; place o; trans t~go in i out o o;", findings);
}

static const struct {
    const char *format, *text;
} EXACT[] = {
    {"pep",
     "PEP\nPTNet\nFORMAT_N\nPL\n1\"i\"0@0M1\n2\"o\"0@0\nTR\n1\"t\"0@0\nTP\n1<2w2\nPT\n1>1\n"},
    {"ina", "P   M   PRE,POST  NETZ 1:net\n  1 1    , 1\n  2 0    1: 2\n@\n"
            "place nr.             name capacity time\n"
            "       1: i                      oo    0\n"
            "       2: o                      oo    0\n@\n"
            "trans nr.             name priority time\n"
            "       1: t                       0    0\n@\n"},
};

START_TEST(formats_without_a_reader_are_exact)
{
    g_autoptr(Net) net = small_net();
    g_autofree char *text = written(EXACT[_i].format, net);
    ck_assert_str_eq(text, EXACT[_i].text);
}
END_TEST

START_TEST(ina_has_no_blank_before_a_comma)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net =
        read_text(AS_TPN, "place a; trans t in a out a; trans u in a out a a;", findings);
    g_autofree char *text = written("ina", net);
    ck_assert_ptr_nonnull(strstr(text, "\n  1 0    1 2: 2, 1 2\n"));
}
END_TEST

START_TEST(tpn_names_empty_lists)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = read_text(AS_TPN, "place a; trans t;", findings);
    g_autofree char *text = written("tpn", net);
    ck_assert_str_eq(text, "place \"a\";\ntrans \"t\"\n  in\n  out;\n");
}
END_TEST

START_TEST(only_prom_goes_beyond_the_grammar)
{
    g_autoptr(Net) net = hostile_net();
    g_autofree char *iso = written("pnml", net);
    g_autofree char *prom = written("prom", net);
    ck_assert(!strstr(iso, "finalmarkings") && !strstr(iso, "$invisible$"));
    ck_assert(strstr(prom, "finalmarkings") && strstr(prom, "$invisible$"));
}
END_TEST

static const char *content_of(GTree *files, const char *name)
{
    const GString *content = g_tree_lookup(files, name);
    return content != nullptr ? content->str : "";
}

START_TEST(properties_state_soundness)
{
    g_autoptr(Net) net = small_net();
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GTree) lola = format_write_properties(format_named("lola"), net, &ids);
    ck_assert_str_eq(content_of(lola, "completion.formula"), "AG EF ((i = 0 AND o = 1))\n");
    ck_assert_str_eq(content_of(lola, "proper-completion.formula"),
                     "AG NOT (((o >= 1)) AND ((i > 0 OR o > 1)))\n");
    ck_assert_str_eq(content_of(lola, "activity-t.formula"), "EF FIREABLE(t)\n");

    g_autoptr(GTree) contest = format_write_properties(format_named("pnml"), net, &ids);
    ck_assert_int_eq(g_tree_nnodes(contest), 3);
    for (GTreeNode *file = g_tree_node_first(contest); file; file = g_tree_node_next(file)) {
        const GString *text = g_tree_node_value(file);
        g_autoptr(GBytes) content = g_bytes_new(text->str, text->len);
        g_autoptr(Findings) findings = findings_new();
        const XmlElement *root = xml_parse(findings->arena, "properties", content, findings);
        ck_assert(root != nullptr && xml_child(xml_child(root, "property"), "formula") != nullptr);
    }
}
END_TEST

START_TEST(a_silent_transition_from_a_file_must_fire_too)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = read_text(AS_TPN, "place i init 1; trans t in i;", findings);
    g_auto(NodeIds) ids = node_ids_new(net);
    g_autoptr(GTree) lola = format_write_properties(format_named("lola"), net, &ids);
    ck_assert_str_eq(content_of(lola, "activity-t.formula"), "EF FIREABLE(t)\n");
    g_autoptr(GTree) contest = format_write_properties(format_named("pnml"), net, &ids);
    ck_assert(strstr(content_of(contest, "ReachabilityFireability.xml"), ">t</transition>"));
}
END_TEST

START_TEST(dot_draws_a_read_arc_once)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net =
        read_text(AS_TPN, "place a; place b; trans t in a b out a b b; trans u in a;", findings);
    g_autofree char *text = written("dot", net);
    ck_assert(g_str_has_suffix(text,
                               "];\n\"a\" -> \"t\" [dir=both, style=dashed];\n\"b\" -> \"t\";\n"
                               "\"t\" -> \"b\" [label=2];\n\"a\" -> \"u\";\n}\n"));
}
END_TEST

void add_write_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "write");
    tcase_add_loop_test(tests, random_nets_survive_a_round_trip, 0, G_N_ELEMENTS(ROUND_TRIPS));
    tcase_add_loop_test(tests, hostile_names_survive_a_round_trip, 0, G_N_ELEMENTS(ROUND_TRIPS));
    tcase_add_test(tests, ids_are_unique_readable_xml_names);
    tcase_add_test(tests, every_format_writes_valid_text);
    tcase_add_test(tests, graphviz_draws_a_cluster_for_each_scope);
    tcase_add_loop_test(tests, formats_without_a_reader_are_exact, 0, G_N_ELEMENTS(EXACT));
    tcase_add_test(tests, ina_has_no_blank_before_a_comma);
    tcase_add_test(tests, tpn_names_empty_lists);
    tcase_add_test(tests, only_prom_goes_beyond_the_grammar);
    tcase_add_test(tests, properties_state_soundness);
    tcase_add_test(tests, a_silent_transition_from_a_file_must_fire_too);
    tcase_add_test(tests, dot_draws_a_read_arc_once);
}
