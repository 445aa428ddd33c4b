#include "tests/cli/shell.h"

#include <jansson.h>
#include <string.h>

static const Session SESSIONS[] = {
    {"bpelnet --version", 0, "bpelnet *.*\n", ""},
    {"bpelnet --help", 0, "Usage:*check*compile*states*", ""},
    {"bpelnet compile --help", 0, "Usage:*--output OUT*--semantics qut|hub*Examples:*", ""},

    {"bpelnet check sound.lola", 0, "sound.lola: sound (*)\n", ""},
    {"bpelnet check stuck.lola", 1,
     "stuck.lola:*: error: * [deadlock]\n*| *run:\n*(stuck.lola:?)\n*stuck.lola: unsound*", ""},
    {"bpelnet check --disable deadlock stuck.lola | grep -c deadlock", 1, "0\n", ""},
    {"bpelnet check -j 3 .", 1,
     "./growing.lola*./leftover.lola*./sinks.lola: sound*./sound.lola*./stuck.lola*"
     "5 files: 2 sound, 3 unsound, 0 undecided, 0 invalid;*",
     ""},
    {"mkdir d; cp \"$SOURCE_DIR/tests/fuzz/inputs/bpmn/shop.bpmn\" d/a.BPMN20.xml; touch "
     "d/pom.xml; "
     "bpelnet check d | tail -n 1",
     0, "d/a.BPMN20.xml: *sound*", ""},
    {"bpelnet check -j 1 . >one; bpelnet check -j4 . | cmp - one", 0, "", ""},
    {"bpelnet check stuck.lola absent.bpel", 2, "*1 invalid*",
     "absent.bpel: error: *No such file* [unreadable]\n"},
    {"bpelnet check --method search --max-states 1 sound.lola", 3, "*sound.lola: undecided*", ""},
    {"bpelnet check --method search --max-states 1 sound.lola stuck.lola absent", 2, "*", "*"},
    {"cat sound.lola | bpelnet check /dev/stdin sinks.lola", 0, "*2 sound*", ""},
    {"cp sound.lola net.txt; bpelnet check net.txt", 0, "net.txt: sound*", ""},
    {"echo hello >note.txt; bpelnet check note.txt", 2, "", "note.txt: error: *neither*"},
    {"printf 'PLACE a; MARKING \\033[2J;' >bad.lola; bpelnet check bad.lola", 2, "",
     "bad.lola:1: error: place '\\x1B[2J' is not*    1 | PLACE a; MARKING \\x1B[2J;\n"},
    {"sed 's/MARKING i/MARKING/' sound.lola >bare.lola; bpelnet check bare.lola", 0,
     "bare.lola: assumption: *'i'\nbare.lola: sound*", ""},
    {"bpelnet check \"$SOURCE_DIR/examples/loan-approval.bpel\"", 0, "*.bpel: sound*", ""},

    {"bpelnet compare --format json \"$SOURCE_DIR/examples/dead-path.bpel\"", 1,
     "*\"only_hub\": [[\"D\", \"A\"]], \"only_qut\": [], *\"cause\": \"dpe\"*}\n", ""},
    {"bpelnet compare --combinations \"$SOURCE_DIR/examples/late-stop.bpel\"", 1,
     "*recursive, async*:7: only under HUB, by stopping*1. refuse*2. charge*no run is only QUT's\n",
     ""},
    {"bpelnet compare \"$SOURCE_DIR/examples/loan-approval.bpel\"", 0, "*.bpel: same runs*", ""},
    {"bpelnet compare --max-states 1 \"$SOURCE_DIR/examples/late-stop.bpel\"", 3,
     "*state limit*.bpel: undecided\n*", ""},
    {"cp \"$SOURCE_DIR/examples/late-stop.bpel\" '=a,\"b.bpel'; bpelnet compare --format csv =*", 1,
     "file,activities,scopes,qut_places,*\n\"./=a,\"\"b.bpel\",6,2,*,different,stop\n", ""},
    {"cp \"$SOURCE_DIR\"/examples/l*.bpel .; bpelnet compare . sound.lola", 2,
     "*different  stop      ./late-stop.bpel\n*same*invalid*sound.lola\n", "*no BPEL process*"},
    {"bpelnet compare .", 2, "", "*has no BPEL process\n"},

    {"cd \"$SOURCE_DIR/examples/travel-agency\"; bpelnet contains design.uml refinement.uml", 0,
     "refinement.uml: contains design.uml\n", ""},
    {"cd \"$SOURCE_DIR/examples/travel-agency\"; bpelnet contains design.uml missing-node.uml", 1,
     "design.uml:13: error: *'BookHotel' [missing-node]*hint: *'BookHotels' (line 16)*"
     "does not contain design.uml; it lacks 1 node, 0 paths and 0 cycles\n",
     ""},
    {"cd \"$SOURCE_DIR/examples/travel-agency\"; "
     "bpelnet contains --format json design.uml missing-cycle.uml",
     1,
     "{*\"contained\": false, \"missing_nodes\": [], \"missing_paths\": [{\"from\": {\"name\": "
     "\"c_booked=no\"*\"missing_cycles\": [[{\"name\": \"BookCar\"*\"line\": 10}*}\n",
     ""},
    {"bpelnet contains sound.lola sound.lola", 0, "sound.lola: contains sound.lola\n", ""},
    {"bpelnet contains --format json sound.lola absent", 2,
     "*\"contained\": null, \"missing_nodes\": null*\"unreadable\"*", ""},
    {"echo 'a = b' >map; bpelnet contains --map map sound.lola sound.lola", 2, "",
     "map:1: error: the map is no JSON object*"},

    {"bpelnet check stuck.lola -o r.html; echo $?; cat r.html", 0,
     "1\n<!DOCTYPE html>*\"shape\": \"place\"*\"rule\": \"deadlock\"*</html>\n", "1 file: *"},
    {"PATH=/absent; bpelnet check --format html stuck.lola", 1,
     "*Not drawn*\"rule\": \"deadlock\"*", ""},
    {"cp sound.lola '<b>.lola'; bpelnet check --format html '<b>.lola' | grep -c '<b>'", 1, "0\n",
     ""},
    {"bpelnet check . -o r.sarif; cat r.sarif", 0, "{*\"deadlock\"*}\n", "5 files: *"},
    {"bpelnet check . -o sound.lola", 2, "", "bpelnet: error: the output * is the input\n"},
    {"bpelnet check sound.lola -o absent/r.html", 2, "", "bpelnet: error: cannot write *"},
    {"cd \"$SOURCE_DIR\"; bpelnet check --format html examples | tail -n 1", 0, "</html>\n", "*"},
    {"bpelnet compare --format html \"$SOURCE_DIR/examples/dead-path.bpel\"", 1,
     "<!DOCTYPE*\"only\": \"HUB\"*</html>\n", ""},

    {"bpelnet states sound.lola", 0, "sound.lola: 3 states, 2 edges\n", ""},
    {"bpelnet states --format json sound.lola", 0, "{*\"states\": 3, \"edges\": 2*}\n", ""},
    {"bpelnet states --format json growing.lola", 1, "*\"states\": null*\"unbounded\"*", ""},
    {"bpelnet states --format json absent", 2, "*\"states\": null*\"unreadable\"*", ""},
    {"bpelnet states --max-states 1 leftover.lola", 3, "*undecided*", "*state limit*"},

    {"bpelnet messages \"$SOURCE_DIR/examples/loan-approval.bpel\"", 0,
     "*{urn:example:loan}application\n*: unconsumable after apply: customer/apply\n*", ""},
    {"bpelnet messages --format json \"$SOURCE_DIR/examples/loan-approval.bpel\"", 0,
     "{*\"exact\": true*\"name\": \"apply\"*\"unconsumable\": [\"customer/apply\"]*}\n", ""},
    {"cp \"$SOURCE_DIR\"/examples/loan-approval.* .; "
     "bpelnet messages loan-approval.bpel --annotate copy && grep -q bpelnet:unconsumable copy && "
     "sed -E 's/ (xmlns:bpelnet|bpelnet:[a-z]+)=\"[^\"]*\"//g' copy | cmp - loan-approval.bpel",
     0, "", ""},
    {"echo '<process><sequence><scope><compensationHandler><receive partnerLink=\"p\" "
     "operation=\"undo\"/></compensationHandler><empty name=\"a\"/></scope><invoke "
     "partnerLink=\"p\" "
     "operation=\"o\"/></sequence></process>' >p.bpel; for faults in '' '--faults explicit'; do "
     "bpelnet messages $faults p.bpel | grep -c 'after a:'; done",
     0, "0\n1\n", "*"},
    {"bpelnet messages --format json sound.lola", 2, "*\"activities\": null*needs a BPEL*", ""},

    {"bpelnet compile sound.lola", 0, "<?xml*</pnml>\n", ""},
    {"bpelnet compile sound.lola -o n.tpn && bpelnet compile n.tpn -o n.pnml && "
     "bpelnet check n.pnml && cat n.tpn",
     0, "n.pnml: sound*place \"i\" init 1;*", ""},
    {"bpelnet compile --reduce sound.lola --to tpn", 0, "*\"fork\"*\"join\"*", ""},
    {"bpelnet compile --reduce soundness sound.lola --to tpn | grep -c trans", 0, "1\n", ""},
    {"seq -f 'place p%g;' 6000 >n.tpn; PATH=. bpelnet compile n.tpn --to svg", 2, "",
     "n.tpn: note: Graphviz can take minutes*"},
    {"echo first >log; bpelnet compile sound.lola -o /dev/stdout >>log; cat log", 0,
     "first\n<?xml*", ""},
    {"bpelnet compile sound.lola -o /dev/null && test -c /dev/null", 0, "", ""},
    {"touch real; ln -s real link; bpelnet compile sound.lola -o link; test -h link && cat real", 0,
     "<?xml*", ""},
    {"echo old >n.pnml; bpelnet compile absent -o n.pnml; cat n.pnml", 0, "old\n", "absent: *"},
    {"echo old >n.pnml; (ulimit -f 0; bpelnet compile sound.lola -o n.pnml); echo $?; cat n.pnml*",
     0, "2\nold\n", "bpelnet: error: cannot write 'n.pnml': *"},
    {"c() { bpelnet compile sound.lola -o n.lola --properties f; }; c; ln f/activity-fork* kept; "
     "echo old >f/completion.formula; c; test kept -ef f/activity-fork* && cat f/completion*",
     0, "AG EF *", ""},
    {"bpelnet compile sound.lola -o n.lola --properties f --map m && ls f && "
     "printf 'fork\\r\\njoin\\n' >path && bpelnet replay m path",
     0,
     "activity-fork.formula*completion.formula*1. fork (sound.lola:3)\n*2. join (sound.lola:4)\n",
     ""},
    {"bpelnet compile sound.lola -o n.lola --map m; echo other >path; bpelnet replay m path", 2, "",
     "path:1: error: the map has no transition 'other'*"},
    {"bpelnet replay sound.lola sound.lola", 2, "", "sound.lola: error: not a map file*"},
};

START_TEST(behaves_as_documented)
{
    assert_session("", &SESSIONS[_i]);
}
END_TEST

static const struct {
    const char *script, *cause;
} MISUSES[] = {
    {"bpelnet", "no command"},
    {"bpelnet verify sound.lola", "unknown command 'verify'"},
    {"bpelnet check", "too few files"},
    {"bpelnet states sound.lola stuck.lola", "too many files"},
    {"bpelnet check --fast sound.lola", "unknown option --fast"},
    {"bpelnet check --semantics ode sound.lola", "qut|hub"},
    {"bpelnet check sound.lola --format", "--format"},
    {"bpelnet states --format sarif sound.lola", "text|json"},
    {"bpelnet check --instances 0 sound.lola", "from 1"},
    {"bpelnet check --max-states -1 sound.lola", "'-1'"},
    {"bpelnet check --max-memory 512 sound.lola", "unit"},
    {"bpelnet check --max-memory 99999999999999G sound.lola", "--max-memory"},
    {"bpelnet check --max-time nan sound.lola", "seconds"},
    {"bpelnet check --disable deadlock,typo sound.lola", "ids of rules"},
    {"bpelnet check --import-map oramds: sound.lola", "PREFIX=DIR"},
    {"mkdir empty; bpelnet check empty", "holds no model"},
    {"bpelnet compile sound.lola -o net.pdf", "add --to"},
    {"bpelnet compile sound.lola -o ./sound.lola", "is the input"},
    {"bpelnet compile sound.lola -o n --map ./n", "cannot both go"},
    {"bpelnet compile sound.lola --to tpn --properties f", "--properties needs"},
    {"bpelnet compile sound.lola -o absent/net.pnml", "No such file"},
    {"bpelnet compile sound.lola -o /dev/full", "No space"},
    {"bpelnet compile sound.lola >/dev/full", "stdout"},
    {"bpelnet check . >/dev/full", "stdout"},
    {"mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; bpelnet compile sound.lola >&4", "stdout"},
    {"sed 's/E o/E o:2000000000/' sound.lola | bpelnet compile /dev/stdin --to tpn", "weights"},
    {"PATH=. bpelnet compile sound.lola -o net.svg", "Graphviz"},
};

START_TEST(misuse_gets_one_line_and_status_2)
{
    g_auto(Result) result = shell(MISUSES[_i].script);
    ck_assert_msg(strstr(result.err, MISUSES[_i].cause) != nullptr, "got: %.1000s", result.err);
    ck_assert_str_eq(strchr(result.err, '\n'), "\n");
    ck_assert_str_eq(result.out, "");
    ck_assert_int_eq(result.status, 2);
}
END_TEST

START_TEST(json_has_one_object_for_each_input)
{
    g_auto(Result) result = shell("bpelnet check --format json stuck.lola \"$(printf 'x\\377')\"");
    g_auto(GStrv) lines = g_strsplit(result.out, "\n", -1);
    ck_assert_uint_eq(g_strv_length(lines), 3);

    json_auto_t *stuck = json_loads(lines[0], 0, nullptr);
    const char *verdict = nullptr, *rule = nullptr, *text = nullptr;
    int completes = 1, line = 0;
    ck_assert_int_eq(json_unpack(stuck, "{ss sb s[{ss s[{ss si}]}]}", "verdict", &verdict,
                                 "completes", &completes, "findings", "rule", &rule, "trace",
                                 "name", &text, "line", &line),
                     0);
    ck_assert_str_eq(verdict, "unsound");
    ck_assert_str_eq(rule, "deadlock");
    ck_assert(!completes && line == (strcmp(text, "left") == 0 ? 3 : 4));

    json_auto_t *absent = json_loads(lines[1], 0, nullptr);
    ck_assert_int_eq(json_unpack(absent, "{ss ss sn sn}", "file", &text, "verdict", &verdict,
                                 "completes", "dead"),
                     0);
    ck_assert_str_eq(text, "x\xEF\xBF\xBD");
    ck_assert_str_eq(verdict, "invalid");
}
END_TEST

START_TEST(sarif_is_one_document_with_code_flows)
{
    g_auto(Result) result = shell("cp stuck.lola 'a b.lola'; bpelnet check --format sarif "
                                  "sound.lola 'a b.lola' sinks.lola absent");
    json_auto_t *log = json_loads(result.out, 0, nullptr);
    json_t *results = nullptr, *steps = nullptr;
    const char *uri = nullptr;
    ck_assert_int_eq(json_unpack(log, "{s[{so}]}", "runs", "results", &results), 0);
    ck_assert_uint_ge(json_array_size(results), 2);
    ck_assert_int_eq(json_unpack(results, "[{s[{s{s{ss}}}] s[{s[{so}]}]}]", "locations",
                                 "physicalLocation", "artifactLocation", "uri", &uri, "codeFlows",
                                 "threadFlows", "locations", &steps),
                     0);
    ck_assert_str_eq(uri, "a%20b.lola");
    ck_assert_uint_eq(json_array_size(steps), 1);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("cli");
    TCase *tests = add_folder_case(suite, "commands");
    tcase_add_loop_test(tests, behaves_as_documented, 0, G_N_ELEMENTS(SESSIONS));
    tcase_add_loop_test(tests, misuse_gets_one_line_and_status_2, 0, G_N_ELEMENTS(MISUSES));
    tcase_add_test(tests, json_has_one_object_for_each_input);
    tcase_add_test(tests, sarif_is_one_document_with_code_flows);
    add_fault_tests(suite);
    add_install_tests(suite);
    add_saved_tests(suite);
    add_service_tests(suite);
    add_spin_tests(suite);
    return suite;
}
