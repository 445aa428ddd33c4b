/* Exact runs of branches, loops and links. */
#include "tests/patterns/tests.h"

#define COUNT_TO(n) \
    "<startCounterValue>1</startCounterValue><finalCounterValue>" n "</finalCounterValue>"
#define SERIAL(n) "<forEach counterName='i' parallel='no'>" COUNT_TO(n)
#define PARALLEL(n) "<forEach counterName='i' parallel='yes'>" COUNT_TO(n)
#define QUOTA(n) "<completionCondition><branches>" n "</branches></completionCondition>"
#define SUCCESSES(n)                                                 \
    "<completionCondition><branches successfulBranchesOnly='yes'>" n \
    "</branches></completionCondition>"
#define FAILING(attributes, body) "<scope " attributes ">" CATCH_ALL("{h}") body "</scope>"
#define JOIN(formula, targets)                                                    \
    "<empty name='t'><targets><joinCondition>" formula "</joinCondition>" targets \
    "</targets></empty>"
#define L_AND_M "<target linkName='l'/><target linkName='m'/>"
/* a runs if l is true, and b if m is; t comes last. */
#define TWO_LINKS(target) \
    "<flow>{=l m}<sequence><if>{?}{a >l}</if><if>{?}{b >m}</if></sequence>" target "</flow>"
#define GUARDED(link, condition)                                                             \
    "<source linkName='" link "'><transitionCondition>" condition "</transitionCondition></" \
    "source>"

EXAMPLE_TEST(branches, {"<if>{?}{a}<elseif>{?}{b}</elseif></if>", .runs = "- | a | b"},
             {"<if><condition>false()</condition>{a}<elseif><condition>1 = "
              "1</condition>{b}</elseif><else>{c}</else></if>",
              .runs = "b"},
             {"<if><condition>$x &lt; 5</condition>{a}<elseif><condition>$x >= "
              "5</condition>{b}</elseif></if>",
              .runs = "a | b"},
             {"<if><condition>$x &lt; 5</condition>{a}<elseif><condition>$x &lt; "
              "3</condition>{b}</elseif></if>",
              .runs = "- | a"},
             {"<pick><onMessage {on m}>{a}</onMessage><onMessage {on n}>{b}</onMessage><onAlarm "
              "name='late'><for>'PT1S'</for>{c}</onAlarm></pick>",
              .runs = "late c | m a | n b"},
             /* The branch not taken sets its link false. */
             {"<flow>{=l}<pick><onMessage {on m}>{a >l}</onMessage><onMessage {on "
              "n}>{b}</onMessage></pick>{c <l}</flow>",
              .runs = "m a c | n b"},
             /* Several start activities arrive in any order, and all of them do. */
             {"<sequence><flow><receive {on m} createInstance='yes'/><receive {on n} "
              "createInstance='yes'/></flow>{a}</sequence>",
              .runs = "m n a | n m a"})

EXAMPLE_TEST(loops, {"<while>{?}{a}</while>", .runs = "- | a | a a", .longest = 2},
             {"<repeatUntil>{a}{?}</repeatUntil>", .runs = "a | a a", .longest = 2},
             {"<while><condition>true()</condition>{a}</while>", .runs = ""},
             {"<while><condition>true()</condition><if>{?}{a}<else>{!f}</else></if></while>",
              .runs = "!f | a !f", .longest = 2},
             /* Each round has fresh links. */
             {"<while>{?}<flow>{=l}{a >l?}{b <l}</flow></while>",
              .runs = "- | a | a a | a a a | a a b | a b | a b a", .longest = 3})

EXAMPLE_TEST(for_each, {SERIAL("3") "<scope>{a}</scope></forEach>", .runs = "a a a"},
             {SERIAL("0") "<scope>{a}</scope></forEach>", .runs = "-"},
             {SERIAL("$x") "<scope>{a}</scope></forEach>", .runs = "- | a | a a", .longest = 2},
             {SERIAL("1000") "<scope>{a}</scope></forEach>", .runs = "a | a a", .longest = 2},
             {SERIAL("5") QUOTA("2") "<scope>{a}</scope></forEach>", .runs = "a a"},
             {SERIAL("2") QUOTA("$x") "<scope>{a}</scope></forEach>", .runs = "- | a | a a"},
             {SERIAL("3") QUOTA("0") "<scope>{a}</scope></forEach>", .runs = "- | a"},
             {SERIAL("0") QUOTA("0") "<scope>{a}</scope></forEach>", .runs = "-"},
             /* The quota fixes the rounds, but the counter is still read. */
             {CATCH("bpel:invalidBranchCondition", "{h}") SERIAL("$x")
                  QUOTA("2") "<scope>{a}</scope></forEach>",
              .runs = "a a | h", .handled = true},
             /* Too few successes show only after the branches. */
             {CATCH_ALL("{short}") SERIAL("1") SUCCESSES("$x") FAILING("", "{!f}") "</forEach>",
              .runs = "- | !f h | !f h short"},
             {CATCH_ALL("{short}") SERIAL("1") SUCCESSES("1")
                  FAILING("",
                          "<if>{?}<ae:continue name='next'/><else>{!f}</else></if>") "</forEach>",
              .runs = "!f h short | next"},
             {CATCH_ALL("{short}") SERIAL("1") SUCCESSES("1")
                  FAILING("bpelx:skipCondition='$x'", "{!f}") "</forEach>",
              .runs = "- | !f h | !f h short | short"},
             {PARALLEL("2") "<scope><sequence>{a}{b}</sequence></scope></forEach>",
              .runs = "a a b b | a b a b"},
             /* Of three branches, two overlap. */
             {PARALLEL("3") "<scope><sequence>{a}{b}</sequence></scope></forEach>",
              .runs = "a a b a b b | a a b b a b | a b a a b b | a b a b a b"},
             {PARALLEL("$x") "<scope><sequence>{a}{b}</sequence></scope></forEach>",
              .runs = "- | a a b b | a b | a b a b", .longest = 4},
             /* The first branch to end terminates the other, with no fault. */
             {"<sequence>" PARALLEL("2")
                  QUOTA("1") "<scope><terminationHandler>{t}</terminationHandler>{a}</scope></"
                             "forEach>{z}</sequence>",
              .runs = "a a t z | a a z | a t z | a z"},
             {CATCH_ALL("{short}") SERIAL("2") SUCCESSES("1") "<scope>" CATCH_ALL(
                  "{h}") "<if>{?}{a}<else>{!f}</else></if></scope></forEach>",
              .runs = "!f h !f h short | !f h a | a"},
             {"<faultHandlers><catch "
              "faultName='bpel:invalidBranchCondition'>{h}</catch></faultHandlers>" SERIAL("1")
                  QUOTA("2") "<scope>{a}</scope></forEach>",
              .runs = "h"},
             {"<faultHandlers><catch "
              "faultName='bpel:invalidExpressionValue'>{h}</catch></faultHandlers>" SERIAL(
                  "-1") "<scope>{a}</scope></forEach>",
              .runs = "h"},
             /* A fault in one branch ends them all. */
             {CATCH_ALL("{h}") SERIAL("3") "<scope>{!f}</scope></forEach>", .runs = "!f h"},
             {CATCH_ALL("{h}") PARALLEL("3") "<scope>{!f}</scope></forEach>",
              .runs = "!f !f h | !f h", .only_qut = true})

EXAMPLE_TEST(
    joins, {TWO_LINKS("{t <l <m}"), .runs = "- | a b t | a t | b t"},
    {TWO_LINKS(JOIN("$l and $m", L_AND_M)), .runs = "- | a | a b t | b"},
    {TWO_LINKS(JOIN("not($l or $m)", L_AND_M)), .runs = "a | a b | b | t"},
    {TWO_LINKS(JOIN("$l != $m", L_AND_M)), .runs = "- | a b | a t | b t"},
    {TWO_LINKS(JOIN("($l and $m) or (not($l) and not($m))", L_AND_M)), .runs = "a | a b t | b | t"},
    /* It waits for a link that cannot change its value. */
    {TWO_LINKS(JOIN("$l", L_AND_M)), .runs = "- | a b t | a t | b"},
    {TWO_LINKS(JOIN("true()", L_AND_M)), .runs = "a b t | a t | b t | t"},
    {TWO_LINKS(JOIN("$x/free and $m", L_AND_M)), .runs = "- | a | a b | a b t | b | b t"},
    /* The failure of a scope's join is its parent's. */
    {CATCH_ALL("{outer}") "<flow>{=l}{a >l?}<scope>{<l}" CATCH_ALL("{inner}") "{b}</scope></flow>",
     .runs = "a b | a outer", .attributes = "suppressJoinFailure='no'"})

EXAMPLE_TEST(
    links,
    /* Fig. 5 of the paper: only HUB lets D overtake A. */
    {"<flow>{=l m}{A >l}<if>{?}{B <l >m}<else>{E}</else></if><sequence>{C <m}{D}</sequence></flow>",
     .runs = "A B C D | A D E | A E D | E A D",
     .hub_runs = "A B C D | A D E | A E D | D A E | D E A | E A D | E D A"},
    {"<flow>{=l m}<empty name='s'><sources>" GUARDED("l", "$x &lt; 10000")
         GUARDED("m", "$x >= 10000") "</sources></empty>{a <l}{b <m}</flow>",
     .runs = "s a | s b"},
    {"<flow>{=l m}{s >l? >m?}<sequence>{a <l}{b <m}</sequence></flow>",
     .runs = "s | s a | s a b | s b"},
    /* The inner flow hides the outer link. */
    {"<flow>{=l}{a >l}<flow>{<l}{=l}{b >l}{c <l}</flow></flow>", .runs = "a b c"},
    {"<flow>{=l m}{a <m >l}{b <l >m}</flow>", .runs = ""})

EXAMPLE_TEST(
    links_across_faults,
    /* A source that has not completed leaves its link false; one that has keeps its value. */
    {"<flow>{=l m}<scope>" CATCH_ALL(
         "<sequence/>") "<sequence>{a >l}{!f}{b >m}</sequence></scope><sequence>{c <l}{d "
                        "<m}</sequence></flow>",
     .runs = "a !f c | a c !f"},
    /* The scope's own link is evaluated once its handler has ended. */
    {"<flow>{=l}<scope>{>l}" CATCH_ALL("{h}") "{!f}</scope>{a <l}</flow>", .runs = "!f h a"},
    {"<flow>{=l}<scope>" CATCH_ALL(
         "{h >l}") "<if>{?}{!f}<else>{a}</else></if></scope>{b <l}</flow>",
     .runs = "!f h b | a"},
    /* The handler does not wait for a link into the stopped scope. */
    {"<flow>{=l}{s >l}<scope>" CATCH_ALL("{h}") "<flow>{!f}{a <l}</flow></scope></flow>",
     .runs = "!f h s | !f s h | s !f h | s a !f h",
     .hub_runs = "!f h s | !f s a h | !f s h | s !f a h | s !f h | s a !f h"},
    {"<flow>{=l}{s >l}<scope>" CATCH_ALL(
         "{h}") "<if><condition>true()</condition>{!f}<else>{a <l}</else></if></scope></flow>",
     .runs = "!f h s | !f s h | s !f h"},
    {"<flow>{=l}{b <l}<scope>" CATCH_ALL(
         "<sequence/>") "<flow>{!f}<scope><terminationHandler>{t "
                        ">l}</terminationHandler><sequence/></scope></flow></scope></flow>",
     .runs = "!f | !f t b"})

void add_structure_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "structure");
    ADD_EXAMPLES(tests, branches);
    ADD_EXAMPLES(tests, loops);
    ADD_EXAMPLES(tests, for_each);
    ADD_EXAMPLES(tests, joins);
    ADD_EXAMPLES(tests, links);
    ADD_EXAMPLES(tests, links_across_faults);
}
