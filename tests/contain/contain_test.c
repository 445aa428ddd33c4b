#include "analyze/contain/files.h"
#include "tests/common/diagram.h"
#include "tests/common/shorthand.h"
#include "tests/common/temporary_file.h"
#include "tests/contain/tests.h"

static const char *name_of(const Element *element)
{
    return element->name != nullptr ? element->name : element->tag;
}

/* "-a~b" is a missing node with its near miss, "a>b" a path, "(a b)" a cycle. */
static char *what_is_missing(const char *high, const char *low, const char *map)
{
    g_autoptr(Findings) findings = findings_new();
    g_auto(FileContainment) files = file_containment(high, low, map, false, &(Budget){}, findings);
    ck_assert(files.is_readable);
    GString *out = g_string_new(files.result.contained == ANSWER_UNKNOWN ? "?" : "");
    FOR_EACH (missing, files.result.nodes) {
        g_string_append_printf(out, " -%s", name_of(missing.node));
        if (missing.near_miss != nullptr)
            g_string_append_printf(out, "~%s", name_of(missing.near_miss));
    }
    FOR_EACH (path, files.result.paths)
        g_string_append_printf(out, " %s>%s", name_of(path.from), name_of(path.to));
    FOR_EACH (cycle, files.result.cycles) {
        for (uint32_t i = 0; i < cycle.count; i++)
            g_string_append_printf(out, "%s%s", i == 0 ? " (" : " ", name_of(cycle.items[i]));
        g_string_append(out, ")");
    }
    ck_assert((files.result.contained == ANSWER_YES) == (out->len == 0));
    return g_strstrip(g_string_free(out, FALSE));
}

static const struct {
    const char *low, *map, *missing;
} EXAMPLES[] = {
    {"refinement.uml", nullptr, ""},
    {"missing-node.uml", nullptr, "-BookHotel~BookHotels"},
    {"missing-path.uml", nullptr, "ChargeCreditCard>NotifyCustomer"},
    {"missing-cycle.uml", nullptr, "c_booked=no>BookCar (BookCar D1 c_booked=no)"},
    {"implementation.bpel", nullptr, "-ChargeCreditCard~charge_card"},
    {"implementation.bpel", "names.json", ""},
};

static char *example(const char *name)
{
    return name == nullptr
               ? nullptr
               : g_build_filename(g_getenv("SOURCE_DIR"), "examples/travel-agency", name, nullptr);
}

START_TEST(the_travel_agency_is_held_against_its_refinements)
{
    g_autofree char *high = example("design.uml"), *low = example(EXAMPLES[_i].low);
    g_autofree char *map = example(EXAMPLES[_i].map);
    g_autofree char *missing = what_is_missing(high, low, map);
    ck_assert_str_eq(missing, EXAMPLES[_i].missing);
}
END_TEST

#define A_B "{Action a b}{a>b}"
#define A_B_C "{Action a b c}{a>b>c}"
#define A_LOOP "{Action a}{Merge m}{m>a>m}"
#define CALL(id, callee) \
    "<node xmi:type='uml:CallBehaviorAction' xmi:id='" id "' behavior='" callee "'/>"
#define CALLEE(id, content) \
    "<ownedBehavior xmi:type='uml:Activity' xmi:id='" id "'>" content "</ownedBehavior>"
#define CATCH(handler) "<faultHandlers><catchAll>" handler "</catchAll></faultHandlers>"
#define UNDOABLE(step, undo) \
    "<scope><compensationHandler>{" undo "}</compensationHandler>{" step "}</scope>"
#define EVENT(handler) \
    "<eventHandlers><onEvent {on e}><scope>" handler "</scope></onEvent></eventHandlers>"

/* A model is BPEL in shorthand if it starts with a blank, a net with '#', and otherwise UML. */
static const struct {
    const char *high, *low, *missing, *map;
} PAIRS[] = {
    /* Within one notation. */
    {"{Action Book_car}", "{Action bookCar}", "-Book car~bookCar", nullptr},
    {"{Action a}{Fork f}{a>f}", "{Action a f}{a>f}", "-f~f", nullptr},
    {"{Action a b}{Merge m}{a>m>b}", A_B, "", nullptr},
    {"{Decision d}{Action a b}{d>a x}{d>b y}", "{Decision d}{Action a b}{d>a y}{d>b x}", "x>a y>b",
     nullptr},
    {"{Decision d}{Action a b}{d>a x}{d>b y}", "{Decision d}{Action a b}{d>a x}{d>b z}", "-d~d -y",
     nullptr},
    {"{Decision d}{Action a b}{d>a x}{d>b y}", "{Decision d}{Action a b}{d>a x}{d>b z}", "",
     "{\"y\": \"z\"}"},
    {" <sequence>{a}<flow>{b}{c}</flow></sequence>", " <sequence>{a}{b}{c}</sequence>", "-flow",
     nullptr},
    {" <sequence>{a}{a}</sequence>", " {a}", "a>a", nullptr},
    {" <sequence name='s'>{a}{b}</sequence>", " <flow>{=l}{a >l}{b <l}</flow>", "", nullptr},

    /* Only causes: a>c follows from a>b, and a path goes on past a missing node. */
    {"{Action a b c}{a>b}{a>c}", "{Action a b c}{b>c}", "a>b", nullptr},
    {A_B_C, "{Action a c}", "-b a>c", nullptr},
    {"{Action a b c d}{a>b>c>d}", "{Action a b c d}{a>c>b>d}", "b>c", nullptr},

    /* Each call has its own body, and recursion is a cycle. */
    {A_B_C, "{Action a c}" CALL("x", "f") "{a>x>c}" CALLEE("f", "{Action b}"), "", nullptr},
    {A_B, "{Action a b}" CALL("x", "f") CALL("y", "f") "{a>x}{y>b}" CALLEE("f", "{Action c}"),
     "a>b", nullptr},
    {A_LOOP, "{Action a}" CALL("x", "main") "{a>x}", "", nullptr},
    {A_B, "{Action a b i}{DataStore s}{a=s=b}{i>b}", "", nullptr},

    /* UML against BPEL. */
    {"{Action Book_Car}", " {book-car}", "", nullptr},
    {A_B, " <flow>{a}{b}</flow>", "a>b", nullptr},
    {A_B, " <flow>{=l}{b <l}<sequence>{a}{x >l?}</sequence></flow>", "", nullptr},
    {A_B, " <if>{?}{a}<else>{b}</else></if>", "a>b", nullptr},
    {A_B, " <sequence>{a}<if>{?}<exit/></if>{b}</sequence>", "", nullptr},
    {A_B, " <sequence>{a}<if>{?}<exit/><else>{!f}</else></if>{b}</sequence>", "a>b", nullptr},
    {A_B, " <sequence><scope name='A'>{x}</scope>{b}</sequence>", "", nullptr},
    {A_B, " <scope>" CATCH("{b}") "<sequence>{a}{!f}</sequence></scope>", "", nullptr},
    {A_B, " <scope>" CATCH("{a}") "{b}</scope>", "a>b", nullptr},
    {A_B, " <scope>" EVENT("{b}") "{a}</scope>", "a>b", nullptr},
    {"{Action e b}{e>b}", " <pick><onMessage {on e}>{b}</onMessage></pick>", "", nullptr},
    {A_LOOP, " <while>{?}{a}</while>", "", nullptr},
    {A_LOOP, " <scope>" EVENT("{a}") "{b}</scope>", "", nullptr},
    {A_LOOP, " <sequence>{a}<while>{?}{b}</while></sequence>", "a>a (a)", nullptr},
    {A_LOOP, " <while>{?}<sequence>{a}<exit/></sequence></while>", "a>a (a)", nullptr},
    {A_B_C,
     " <scope>" CATCH("<sequence><compensate/>{c}</sequence>") "<sequence>" UNDOABLE("x", "b")
         UNDOABLE("y", "a") "</sequence></scope>",
     "", nullptr},
    {A_B, " <sequence>" UNDOABLE("x", "a") "{b}</sequence>", "a>b", nullptr},
    {" <sequence>{a}<empty/><flow name='f'>{b}</flow></sequence>", A_B, "", nullptr},
    {" <empty/>", A_B, "?", nullptr},

    /* Maps. */
    {A_B_C, " <sequence>{x}{c}</sequence>", "", "{\"A\": \"x\", \"b\": [\"y\", \"x\"]}"},
    {A_B_C, " <sequence>{c}{a}</sequence>", "a>c", "{\"b\": null}"},
    {A_LOOP, " {x}", "a>a (a)", "{\"a\": \"x\"}"},

    /* Nets. */
    {A_B, "#PLACE p; MARKING; TRANSITION A CONSUME; PRODUCE p; TRANSITION B CONSUME p; PRODUCE;",
     "", nullptr},
    {A_B, "#PLACE p; MARKING; TRANSITION B CONSUME; PRODUCE p; TRANSITION A CONSUME p; PRODUCE;",
     "a>b", nullptr},
};

static TemporaryFile *file_of(const char *model)
{
    g_autofree char *text = model[0] == '#'   ? g_strdup(model + 1)
                            : model[0] == ' ' ? shorthand_document(DIALECT_2_0, "", model)
                                              : diagram_document(model);
    return temporary_file(text);
}

START_TEST(names_what_is_missing)
{
    g_autoptr(TemporaryFile) high = file_of(PAIRS[_i].high);
    g_autoptr(TemporaryFile) low = file_of(PAIRS[_i].low);
    g_autoptr(TemporaryFile) map =
        PAIRS[_i].map != nullptr ? temporary_file(PAIRS[_i].map) : nullptr;
    g_autofree char *missing = what_is_missing(high, low, map);
    ck_assert_str_eq(missing, PAIRS[_i].missing);
    g_autofree char *from_itself = what_is_missing(low, low, nullptr);
    ck_assert_str_eq(from_itself, "");
}
END_TEST

START_TEST(says_when_more_paths_are_missing)
{
    g_autoptr(GString) nodes = g_string_new("{Action a0}");
    g_autoptr(GString) edges = g_string_new(nullptr);
    for (uint32_t i = 0; i <= ROW_BITS; i++) {
        g_string_append_printf(nodes, "{Action a%u}", i + 1);
        g_string_append_printf(edges, "{a%u>a%u}", i, i + 1);
    }
    g_autoptr(TemporaryFile) low = file_of(nodes->str);
    g_autoptr(TemporaryFile) high = file_of(g_string_append(nodes, edges->str)->str);
    g_autoptr(Findings) findings = findings_new();
    g_auto(FileContainment) files =
        file_containment(high, low, nullptr, true, &(Budget){}, findings);
    ck_assert_uint_eq(files.result.paths.count, ROW_BITS);
    ck_assert(files.result.has_more_paths);
}
END_TEST

START_TEST(is_undecided_once_the_time_is_up)
{
    g_autoptr(TemporaryFile) model = file_of(A_B);
    g_autoptr(Findings) findings = findings_new();
    Budget budget = budget_start((Limits){.seconds = 1});
    budget.started -= 2 * G_TIME_SPAN_SECOND;
    g_auto(FileContainment) files =
        file_containment(model, model, nullptr, false, &budget, findings);
    ck_assert_int_eq(files.result.contained, ANSWER_UNKNOWN);
    ck_assert_int_eq(((Finding *)findings->items->pdata[0])->rule, RULE_LIMIT);
}
END_TEST

static const struct {
    const char *map;
    Rule rule;
} BAD_MAPS[] = {
    {"[]", RULE_UNREADABLE},
    {"{\"a\": 1}", RULE_UNREADABLE},
    {"{\"a\": []}", RULE_UNREADABLE},
    {"{\"a\": \"x\", \"a\": \"y\"}", RULE_UNREADABLE},
    {"\xEF\xBB\xBF{\"z\": \"a\"}\r\n", RULE_UNUSED_MAPPING},
};

START_TEST(a_faulty_map_is_a_finding)
{
    g_autoptr(TemporaryFile) model = file_of(A_B);
    g_autoptr(TemporaryFile) map = temporary_file(BAD_MAPS[_i].map);
    g_autoptr(Findings) findings = findings_new();
    g_auto(FileContainment) files =
        file_containment(model, model, map, false, &(Budget){}, findings);
    ck_assert(files.is_readable == (BAD_MAPS[_i].rule != RULE_UNREADABLE));
    ck_assert_uint_eq(findings->items->len, 1);
    ck_assert_int_eq(((Finding *)findings->items->pdata[0])->rule, BAD_MAPS[_i].rule);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("contain");
    TCase *tests = add_case(suite, "cases");
    tcase_add_loop_test(tests, the_travel_agency_is_held_against_its_refinements, 0,
                        G_N_ELEMENTS(EXAMPLES));
    tcase_add_loop_test(tests, names_what_is_missing, 0, G_N_ELEMENTS(PAIRS));
    tcase_add_test(tests, is_undecided_once_the_time_is_up);
    tcase_add_test(tests, says_when_more_paths_are_missing);
    tcase_add_loop_test(tests, a_faulty_map_is_a_finding, 0, G_N_ELEMENTS(BAD_MAPS));
    add_random_tests(suite);
    return suite;
}
