#include "tests/petri/petri_test.h"

#include <string.h>

#define PNML(content) "<pnml><net id='n'>" content "</net></pnml>"
#define NODES "<place id='p'/><transition id='t'/>"
#define ARC(content) NODES "<arc source='p' target='t'>" content "</arc>"
#define FINAL(markings) "<finalmarkings>" markings "</finalmarkings>"
#define MARKED(place, count) \
    "<marking><place idref='" place "'><text>" count "</text></place></marking>"

static void describe_arcs(GString *out, const Net *net, Arcs arcs)
{
    FOR_ARCS (arc, arcs) {
        g_string_append_printf(out, " %s", net->places[arc->node].id);
        if (arc->weight != 1)
            g_string_append_printf(out, "*%u", arc->weight);
    }
}

/* Places as id=tokens/final tokens, then transitions as id(label)@line: inputs -> outputs. */
static char *describe(const Net *net)
{
    GString *out = g_string_new(net->final_rule == FINAL_SINKS ? "sinks " : "");
    for (Place p = 0; p < net->place_count; p++)
        g_string_append_printf(out, "%s=%u/%u ", net->places[p].id, net->places[p].tokens,
                               net->places[p].final_tokens);
    for (Transition t = 0; t < net->transition_count; t++) {
        const TransitionInfo *info = &net->transitions[t];
        g_string_append_printf(out, "%s(%s)@%u:", info->id, info->label ? info->label : "",
                               net_origin(net, info->origin)->line);
        describe_arcs(out, net, net_inputs(net, t));
        g_string_append(out, " ->");
        describe_arcs(out, net, net_outputs(net, t));
        g_string_append(out, ";");
    }
    return g_string_free(out, FALSE);
}

static const struct {
    Notation notation;
    const char *text, *net;
} READABLE[] = {
    {AS_LOLA, "PLACE i, o; MARKING i;\nTRANSITION t CONSUME i; PRODUCE o:2, o;",
     "i=1/0 o=0/1 t(t)@2: i -> o*3;"},
    {AS_LOLA,
     "\xEF\xBB\xBF{ two\r\nlines } /* *x* */PLACE SAFE: a#1; SAFE 2: 7, /x;\r\nMARKING 7:2, 7;\r\n"
     "TRANSITION 9 WEAK FAIR CONSUME a#1:1, 7:0; PRODUCE ;\r\nFORMULA EXPATH (a#1 > 1)",
     "sinks a#1=0/0 7=3/1 /x=0/1 9(9)@4: a#1 ->;"},
    {AS_TPN, "-- x\nplace \"a b\" init 2; place o;\ntrans t~\"Go\" in \"a b\" \"a b\" out o;",
     "a b=2/0 o=0/1 t(Go)@3: a b*2 -> o;"},
    {AS_TPN, "place a; place b; trans t out a, b;", "sinks a=0/1 b=0/1 t()@1: -> a b;"},
    {AS_PNML,
     PNML("<page><arc source='r2' target='rt'><inscription><text> 2\n</text></inscription></arc>"
          "<page><referencePlace id='r1' ref='p'/><referencePlace id='r2' ref='r1'/>"
          "<referenceTransition id='rt' ref='t'/><arc source='t' target='r2'/></page></page>"
          "<page>" NODES "</page>"),
     "sinks p=0/0 t()@2: p*2 -> p;"},
    {AS_PNML,
     PNML("<place id='p'><initialMarking><value>Default,3,Red,0</value></initialMarking></place>"
          "<transition id='t'><name><value>Go</value></name></transition>"
          "<arc source='p' target='t'><type value='test'/></arc>" FINAL(MARKED("p", "2"))),
     "p=3/2 t(Go)@1: p -> p;"},
    {AS_PNML,
     PNML("<place id='p' initialMarking='1'/><place id='o'/><transition id='t' name='Go'/>"
          "<inputArc source='p' target='t'/><outputArc source='t' target='o' weight='2'/>" FINAL(
              MARKED("p", "0"))),
     "p=1/0 o=0/1 t(Go)@1: p -> o*2;"},
    {AS_PNML,
     PNML("<place id='p'/><transition id='t'><name><text>tau</text></name>"
          "<toolspecific tool='ProM' activity='$invisible$'/></transition>"),
     "p=0/1 t()@1: ->;"},
    {AS_PNML,
     PNML("<place id='i'/><place id='o'/><transition id='sub'/><arc source='i' target='sub'/>"
          "<arc source='sub' target='o'/><page id='sub'><net><place id='i'/><place id='o'/>"
          "<transition id='in'/><arc source='i' target='in'/><arc source='in' target='o'/>"
          "</net></page>"),
     "i=0/0 o=0/1 in()@1: i -> o;"},
};

START_TEST(reads_each_dialect)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = read_text(READABLE[_i].notation, READABLE[_i].text, findings);
    ck_assert_ptr_nonnull(net);
    g_autofree char *description = describe(net);
    ck_assert_str_eq(description, READABLE[_i].net);
    ck_assert_uint_eq(findings->items->len, 0);
}
END_TEST

static const struct {
    Notation notation;
    uint32_t line;
    const char *text, *cause;
} UNREADABLE[] = {
    {AS_LOLA, 0, "", "empty"},
    {AS_LOLA, 2, "PLACE a,\na;", "'a' is declared twice"},
    {AS_LOLA, 2, "PLACE a;\nMARKING b;", "'b' is not declared"},
    {AS_LOLA, 1, "PLACE a; MARKING a:99999999999999999999999;", "expected a number"},
    {AS_LOLA, 1, "PLACE a; MARKING a:2147483647, a;", "too many tokens"},
    {AS_LOLA, 2, "PLACE a; MARKING;\nTRANSITION t CONSUME a:2147483647, a; PRODUCE;", "weigh more"},
    {AS_LOLA, 1, "PLACE a; MARKING a:-1;", "'-1'"},
    {AS_LOLA, 2, "PLACE a; MARKING;\n{ open\n\n", "comment is not closed"},
    {AS_LOLA, 1, "PLACE a; MARKING; TRANSITION t CONSUME a;", "expecting PRODUCE"},
    {AS_LOLA, 1, "PLACE a; MARKING; TRANSITON t", "'TRANSITON'"},
    {AS_LOLA, 1, "SORT s = [1, 2]; PLACE a: s;", "colours"},
    {AS_LOLA, 1, "PLACE a: BOOLEAN;", "colours"},
    {AS_LOLA, 1, "PLACE a; MARKING; TRANSITION t VAR x: s;", "colours"},
    {AS_TPN, 2, "place a;\ntrans t in b;", "'b' is not declared"},
    {AS_TPN, 1, "place \"a;\n", "not closed"},
    {AS_TPN, 1, "place a; trans t; trans t;", "declared twice"},
    {AS_TPN, 1, "place a init", "end of file"},
    {AS_TPN, 0, "-- nothing", "no place"},
    {AS_PNML, 1, "<pnml/>", "no <net>"},
    {AS_PNML, 2, PNML("\n<place/>"), "lacks the attribute 'id'"},
    {AS_PNML, 1, PNML("<place id='x'/><transition id='x'/>"), "declared twice"},
    {AS_PNML, 2, PNML(NODES "\n<arc source='p' target='q'/>"), "'q' is not declared"},
    {AS_PNML, 1, PNML(NODES "<arc source='p' target='p'/>"), "two places"},
    {AS_PNML, 1, PNML(NODES "<referencePlace id='r' ref='r'/><arc source='r' target='t'/>"),
     "cycle"},
    {AS_PNML, 1, PNML(ARC("<inscription><text>1.5</text></inscription>")), "'1.5'"},
    {AS_PNML, 1, PNML(ARC("<inscription><value>Red,1</value></inscription>")), "coloured"},
    {AS_PNML, 1, PNML(ARC("<inscription><token><value>2</value></token></inscription>")),
     "<token>"},
    {AS_PNML, 1, PNML(ARC("<hlinscription/>")), "colours"},
    {AS_PNML, 1, PNML(ARC("<arctype><text>inhibitor</text></arctype>")), "inhibitor"},
    {AS_PNML, 1, PNML(ARC("<type><text>RESET</text></type>")), "reset"},
    {AS_PNML, 1, PNML(NODES "<arc source='p' target='t' type='inhibitor'/>"), "inhibitor"},
    {AS_PNML, 1, PNML(NODES "<transportArc source='p' target='p'/>"), "transport"},
    {AS_PNML, 1, PNML("<place id='p'><capacity><value>2</value></capacity></place>"), "capacity"},
    {AS_PNML, 1, PNML("<transition id='t'><joinType><text>OR</text></joinType></transition>"),
     "joins"},
    {AS_PNML, 1, PNML(NODES FINAL(MARKED("p", "1") MARKED("p", "2"))), "one final marking"},
    {AS_PNML, 1, PNML(NODES FINAL(MARKED("q", "1"))), "'q' is not declared"},
};

START_TEST(names_the_line_and_cause_of_an_error)
{
    g_autoptr(Findings) findings = findings_new();
    ck_assert_ptr_null(read_text(UNREADABLE[_i].notation, UNREADABLE[_i].text, findings));
    ck_assert_uint_eq(findings->items->len, 1);
    const Finding *finding = findings->items->pdata[0];
    ck_assert_msg(strstr(finding->message, UNREADABLE[_i].cause), "got: %s", finding->message);
    ck_assert_uint_eq(finding->position.line, UNREADABLE[_i].line);
}
END_TEST

START_TEST(a_file_cut_anywhere_gives_a_net_or_one_error)
{
    for (size_t length = 0; length < strlen(READABLE[_i].text); length++) {
        g_autoptr(Findings) findings = findings_new();
        g_autofree char *text = g_strndup(READABLE[_i].text, length);
        g_autoptr(Net) net = read_text(READABLE[_i].notation, text, findings);
        ck_assert_uint_eq(findings->items->len, net == nullptr);
    }
}
END_TEST

START_TEST(names_what_it_abstracts)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Net) net = read_text(
        AS_PNML, "<pnml><net><place id='p'/><transition id='t' guard='x>1'/></net><net/></pnml>",
        findings);
    ck_assert_ptr_nonnull(net);
    ck_assert_uint_eq(findings->assumptions->len, 2);
}
END_TEST

void add_read_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "read");
    tcase_add_loop_test(tests, reads_each_dialect, 0, G_N_ELEMENTS(READABLE));
    tcase_add_loop_test(tests, names_the_line_and_cause_of_an_error, 0, G_N_ELEMENTS(UNREADABLE));
    tcase_add_loop_test(tests, a_file_cut_anywhere_gives_a_net_or_one_error, 0,
                        G_N_ELEMENTS(READABLE));
    tcase_add_test(tests, names_what_it_abstracts);
}
