/* The net grows in line with the process. */
#include "patterns/translate.h"
#include "tests/patterns/tests.h"

/* Each part stands once for every number up to the size, which takes the place of '#'. */
typedef struct {
    const char *parts[9]; /* fixed and repeated ones in turn */
} Family;

static const Family FAMILIES[] = {
    /* a join over many links */
    {{"<flow><links>", "<link name='l#'/>", "</links>", "{a >l#?}",
      "<empty><targets><joinCondition>false()", " or $l# and not($l0)", "</joinCondition>",
      "<target linkName='l#'/>", "</targets></empty></flow>"}},
    /* a source of many links, whose conditions may fault */
    {{CATCH_ALL("{h}") "<flow><links>", "<link name='l#'/>", "</links>", "{a <l#}", "{s", " >l#?",
      "}</flow>"}},
    /* links out of a long sequence that may abort anywhere, and out of many branches */
    {{"<flow><links>", "<link name='l#'/>", "</links>", "{a <l#}", "<sequence>",
      "<if>{?}{!f}</if>{s >l#}", "</sequence></flow>"}},
    {{"<flow><links>", "<link name='l#'/>", "</links>", "{a <l#}", "<if>{?}{s}",
      "<elseif>{?}{s >l#}</elseif>", "</if></flow>"}},
    /* compensation of many scopes, side by side and nested */
    {{CATCH_ALL("<sequence><compensate/><compensate/></sequence>") "<flow>", UNDOABLE("a#"),
      "{!f}</flow>"}},
    {{"<flow>{!f}", "<scope><sequence>" UNDOABLE("a#"), "{!g}", "</sequence></scope>", "</flow>"}},
    /* many catches around many activities that may fault */
    {{"<faultHandlers>", "<catch faultName='t:f#'>{h}</catch>", "</faultHandlers><sequence>",
      "<invoke {on o#}/>", "</sequence>"}},
};

static uint32_t arc_count(const Family *family, uint32_t size, Semantics semantics)
{
    g_autoptr(GString) content = g_string_new(nullptr);
    for (size_t i = 0; i < G_N_ELEMENTS(family->parts) && family->parts[i] != nullptr; i++) {
        for (uint32_t n = 0; n < (i % 2 == 0 ? 1 : size); n++) {
            g_autoptr(GString) part = g_string_new(family->parts[i]);
            g_autofree char *number = g_strdup_printf("%u", n);
            g_string_replace(part, "#", number, 0);
            g_string_append(content, part->str);
        }
    }
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content->str);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    semantics.faults = FAULTS_HANDLED;
    g_auto(Translation) translation = translate_process(
        plan_process(arena, read_document(arena, document, findings), semantics, findings));
    const Net *net = translation.net;
    return net->inputs.start[net->transition_count] + net->outputs.start[net->transition_count];
}

START_TEST(five_times_the_process_is_five_times_the_net)
{
    const Semantics semantics = _i % 2 == 0 ? QUT : HUB;
    const Family *family = &FAMILIES[_i / 2];
    ck_assert_uint_le(arc_count(family, 100, semantics), 6 * arc_count(family, 20, semantics));
}
END_TEST

void add_size_tests(Suite *suite)
{
    tcase_add_loop_test(add_case(suite, "size"), five_times_the_process_is_five_times_the_net, 0,
                        2 * G_N_ELEMENTS(FAMILIES));
}
