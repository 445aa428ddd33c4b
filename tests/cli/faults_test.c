/* Faults of the machine, hostile files, and inputs at and past the limits of docs/limits.md. */
#include "tests/cli/shell.h"

#define NO_STDOUT "*bpelnet: error: cannot write to stdout*"
#define TWO_READ "2 files: * 0 invalid;*"
#define EXPANDS "in:*: error: * expand to more than the limit of 16 MiB*"
#define TOO_DEEP "in:*: error: * nested deeper than the limit of "

static const Session FAULTS[] = {
    /* A full disk, a closed pipe, and Ctrl-C. */
    {"for f in text json sarif; do bpelnet check --format $f . >/dev/full; echo $?; done", 0,
     "2\n2\n2\n", NO_STDOUT},
    {"for c in compare compile messages partner states tree; do "
     "bpelnet $c \"$examples/shop/shop.bpel\" >/dev/full; printf $?; done",
     0, "222222", NO_STDOUT},
    {"bpelnet check --format html -o /dev/full \"$examples/dead-path.bpel\"", 2, "*",
     "*No space left*"},
    {"bpelnet --help >/dev/full", 2, "", NO_STDOUT},
    {"mkdir out; echo old >out/n.pnml; (ulimit -f 1; bpelnet compile \"$examples/dead-path.bpel\" "
     "-o out/n.pnml); echo $?; cat out/*",
     0, "2\nold\n", "*cannot write 'out/n.pnml': File too large\n"},
    {"close_pipe; bpelnet check -j 2 . >&4", 2, "", NO_STDOUT},
    {"close_pipe; bpelnet check absent 2>&4", 2, "", ""},
    {"crowded_net >in; interrupted states in", 130, "", ""},
    {"mkdir out; echo old >out/n.pnml; mkfifo in; interrupted compile in -o out/n.pnml; echo $?; "
     "cat out/*",
     0, "130\nold\n", ""},

    /* Imports. */
    {"w() { echo \"<definitions xmlns='http://schemas.xmlsoap.org/wsdl/'>"
     "<import location='$1'/></definitions>\"; }; w b.wsdl >a.wsdl; w ./a.wsdl >b.wsdl; "
     "importer a.wsdl in >in; bpelnet check in | tail -n 1",
     0, "in: sound*", ""},
    {"mkfifo fifo; mkdir folder; importer fifo folder /dev/zero >in; "
     "capped check in | grep -c 'not a regular file'",
     0, "3\n", ""},
    {"mkdir old; mkfifo old/a.wsdl old/b.bpel; ln -s b.bpel old/c.bpel; ln -s /dev/zero "
     "old/d.bpel; "
     "cp \"$seeds/bpel/extensions.bpel\" old; capped check old | tail -n 1",
     0, "old/extensions.bpel: *sound*", ""},

    /* Entities and DTDs. */
    {"echo secret >file; process '<empty name=\"a\">&e;</empty>' '<!ENTITY e SYSTEM \"file\">' "
     ">in; "
     "bpelnet check in 2>&1 | grep -e secret -e error",
     0, "in:3: error: entity 'e' is not defined*never loaded [unreadable]\n", ""},
    {"echo '<!ENTITY e \"secret\">' >file; "
     "process '<empty name=\"&e;\"/>' '<!ENTITY % p SYSTEM \"file\">%p;' >in; bpelnet compile in",
     2, "", "in:*: error: *"},
    {"process '<empty>&e0;</empty>' \"$(doubling 40 '<!ENTITY e%d \"&e%d;&e%d;\">')"
     "<!ENTITY e40 'x'>\" >in; capped check in",
     2, "", EXPANDS},
    {"repeat 20000 '<empty/>' | process - \"<!ATTLIST empty a CDATA '$(repeat 100000 x)'>\" >in; "
     "capped check in",
     2, "", EXPANDS},
    {"repeat 20000 '<empty/>' | process - \"$(doubling 99 '<!ATTLIST empty xmlns:p%d CDATA "
     "\"urn:%d.%d\">')\" >in; capped check in",
     2, "", EXPANDS},

    /* Past a limit. */
    {"truncate -s 257M in; capped check in", 2, "", "in: error: *limit of 256 MiB*"},
    {"nest 100000 '<flow>' '' '</flow>' | process - >in; capped check in", 2, "", TOO_DEEP "2048*"},
    {"nest 2001 '<flow>' '<empty/>' '</flow>' | process - >in; capped check in", 2, "",
     TOO_DEEP "2000*"},
    {"process \"<o:inlineSubProcesses>$(doubling 40 '<o:inlineSubProcess name=\"s%d\"><flow>"
     "<o:call target=\"s%d\"/><o:call target=\"s%d\"/></flow></o:inlineSubProcess>')"
     "</o:inlineSubProcesses><o:call target='s0'/>\" >in; capped check in",
     2, "", "*in:3: error: calls * limit of 500000*"},
    {"process \"<while><condition>$(nest 300 'not(' 'false()' ')')</condition><empty/></while>\" "
     ">in; capped check in | tail -n 1",
     0, "in: sound*", ""},
    {"process \"<flow>$(doubling 10001 '<receive partnerLink=\"p\" "
     "operation=\"o%d.%d.%d\"/>')</flow>\" "
     ">in; capped messages in",
     2, "", "*in: error: * pairs than the limit of 100000000*"},
    {"echo \"PLACE i; INITIALMARKING i; FINALCONDITION $(nest 100000 '(' TRUE ')');\" >in.owfn; "
     "capped check in.owfn",
     2, "", "in.owfn:1: error: *nested more than 1000*"},
    {"sed 's/MARKING i/&:2147483648/' sound.lola >in; capped check in", 2, "", "in:2:*2147483647*"},
    {"crowded_net >in; capped states --max-memory 1M in", 3, "*undecided*", "*memory limit*"},
    {"crowded_net >in; cap 81920 || set -- --max-memory 1M; bpelnet states \"$@\" in", 3,
     "*undecided*", "*memory limit*"},
    {"crowded_net >in; capped states --max-time 0.05 in", 3, "*undecided*", "*time limit*"},

    /* The deepest nesting that is allowed fits a thread's stack. */
    {"nest 1998 '<flow><empty/>' '<exit/>' '</flow>' | process - | on_threads", 0, TWO_READ, ""},
    {"nest 1998 '<scope>' '<throw faultName=\"t:f\"/>' '</scope>' | process - | on_threads", 0,
     TWO_READ, ""},
    {"nest 1998 '<while>' '<empty/>' '</while>' | process - | on_threads", 0, TWO_READ, ""},
    {"process \"<while><condition>$(nest 254 'not(' 'false()' ')')</condition><empty/></while>\" "
     "| on_threads",
     0, "2 files: 0 sound, 2 unsound*", ""},
    {"echo \"PLACE i; INITIALMARKING i; FINALCONDITION $(repeat 1000 'NOT ') i = 1;\" | on_threads",
     0, TWO_READ, ""},
    {"echo \"<pnml><net>$(nest 2045 '<page>' '<place id=\"p\"/>' '</page>')</net></pnml>\" "
     "| on_threads",
     0, TWO_READ, ""},
    {"{ echo '<definitions xmlns=\"http://www.omg.org/spec/BPMN/20100524/MODEL\"><process>'; "
     "nest 2045 '<subProcess>' '<task/>' '</subProcess>'; echo '</process></definitions>'; } "
     "| on_threads",
     0, TWO_READ, ""},
    {"{ echo '<Model xmlns=\"org.eclipse.jwt/core\"><elements>'; "
     "nest 2046 '<nodes>' '' '</nodes>'; echo '</elements></Model>'; } | on_threads",
     0, TWO_READ, ""},
    {"{ head -n 2 \"$seeds/uml/objects.uml\"; nest 2044 '<node xmi:type=\"uml:LoopNode\">' "
     "'<node xmi:type=\"uml:OpaqueAction\"/>' '</node>'; tail -n 1 \"$seeds/uml/objects.uml\"; } "
     "| on_threads",
     0, TWO_READ, ""},

    /* Found by the fuzzer. */
    {"sed 's/MARKING i/MARKING/' sound.lola >in; "
     "bpelnet compile in --reduce soundness --properties f >net && cat f/CTL*",
     0, "*</property-set>\n", "*"},
};

START_TEST(fault_is_met_as_documented)
{
    assert_session(". \"$SOURCE_DIR/tests/cli/faults.sh\"\n", &FAULTS[_i]);
}
END_TEST

void add_fault_tests(Suite *suite)
{
    tcase_add_loop_test(add_folder_case(suite, "faults"), fault_is_met_as_documented, 0,
                        G_N_ELEMENTS(FAULTS));
}
