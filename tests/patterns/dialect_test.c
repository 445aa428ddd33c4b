/* Exact runs of what BPEL 1.1 does differently, and of the vendors' extensions. */
#include "tests/patterns/tests.h"

#define TWO_STEPS(name)                                       \
    "<scope><compensationHandler><sequence>{" name "1}{" name \
    "2}</sequence></compensationHandler><sequence/></scope>"
#define SUBPROCESS(content) \
    "<bpelx:inlineSubProcess name='sub'>" content "</bpelx:inlineSubProcess>"
#define TWICE                                                                      \
    "<forEach counterName='i' "                                                    \
    "parallel='no'><startCounterValue>1</startCounterValue><finalCounterValue>2</" \
    "finalCounterValue>"

EXAMPLE_TEST(
    bpel_1_1,
    {"<switch><case condition=\"bpel:getVariableData('x')\">{a}</case></switch>", .runs = "- | a",
     .old = true},
    {"<sequence><terminate name='end'/>{a}</sequence>", .runs = "end", .old = true},
    {"<flow>{=l}{a >l?}<empty name='b' "
     "joinCondition=\"not(bpel:getLinkStatus('l'))\">{<l}</empty></flow>",
     .runs = "a | a b", .old = true},
    /* Termination is a fault, which catchAll catches too, and after which nothing goes on. */
    {"<flow>{!f}<sequence><scope>" CATCH_ALL("{h}") "<sequence/></scope>{z}</sequence></flow>",
     .runs = "!f | !f h | z !f", .hub_runs = "!f | !f h | !f z | z !f", .old = true},
    {CATCH("t:g", "{h}") "<flow>{!f}<scope>" CATCH("bpel:forcedTermination",
                                                   "{!g}") "<sequence/></scope></flow>",
     .runs = "!f | !f !g", .old = true},
    {CATCH_ALL("<compensate scope='Sa'/>") "<sequence>" UNDOABLE("a")
         UNDOABLE("b") "{!f}</sequence>",
     .runs = "a b !f -a", .old = true},
    /* Handlers do not overlap. */
    {"<sequence><flow>" TWO_STEPS("a") TWO_STEPS("b") "</flow>{!f}</sequence>",
     .runs = "!f a1 a2 b1 b2 | !f b1 b2 a1 a2", .old = true},
    /* A catch without a variable takes no fault with data. */
    {"<faultHandlers><catch "
     "faultName='t:f'>{name}</catch><catchAll>{any}</catchAll></faultHandlers><throw name='!' "
     "faultName='t:f' faultVariable='y'/>",
     .runs = "! any", .old = true},
    {CATCH("bpel:uninitializedContainer", "{h}") "<assign name='a'/>", .runs = "a | a h",
     .handled = true, .old = true},
    {"<eventHandlers><onMessage {on m}>{h}</onMessage></eventHandlers><sequence/>",
     .runs = "- | m h", .longest = 3, .old = true},
    {"<compensationHandler>{undo}</compensationHandler>{a}", .runs = "a", .old = true},
    {"<compensationHandler>{undo}</compensationHandler>{a}", .runs = "a | a undo",
     .attributes = "enableInstanceCompensation='yes'", .old = true})

EXAMPLE_TEST(
    oracle,
    {"<bpelx:flowN N='2' indexVariable='i'><sequence>{a}{b}</sequence></bpelx:flowN>",
     .runs = "a a b b | a b a b", .old = true},
    {"<sequence><empty name='a' bpelx:skipCondition='$x'/><empty "
     "name='b'><bpelx:skipCondition>true()</bpelx:skipCondition></empty></sequence>",
     .runs = "- | a"},
    /* A skipped activity counts as done for its own links. */
    {"<flow>{=l m}<sequence bpelx:skipCondition='$x'>{>l}{a >m}</sequence><sequence>{b <l}{c "
     "<m}</sequence></flow>",
     .runs = "a b c | b"},
    {"<bpelx:inlineSubProcess "
     "name='sub'><sequence>{a}{b}</sequence></bpelx:inlineSubProcess><flow><bpelx:call "
     "target='sub'/><bpelx:call target='sub'/></flow>",
     .runs = "a a b b | a b a b"},
    {"<bpelx:inlineSubProcess name='sub'><sequence>{a}<bpelx:call name='deeper' "
     "target='sub'/></sequence></bpelx:inlineSubProcess><bpelx:call target='sub'/>",
     .runs = "a deeper"},
    {SUBPROCESS("{a}") "<bpelx:call target='sub' bpelx:skipCondition='$x'/>", .runs = "- | a"},
    /* A subprocess is a scope: it has handlers, and a replay ends at it. */
    {SUBPROCESS(CATCH_ALL("{h}") "{!f}") "<sequence><bpelx:call target='sub'/>{z}</sequence>",
     .runs = "!f h z"},
    {SUBPROCESS(
         "<if>{?}{b}<else><bpelx:replay name='again'/></else></if>") "<sequence>{a}<bpelx:call "
                                                                     "target='sub'/></sequence>",
     .runs = "a again b | a b", .longest = 3},
    {"<scope name='s'>" CATCH_ALL(
         "<bpelx:replay name='again' scope='s'/>") "<if>{?}{a}<else>{!f}</else></if></scope>",
     .runs = "!f again a | a", .longest = 4},
    {CATCH("t:f", "{h}") "<sequence><bpelx:assert name='check' "
                         "faultName='t:f'><bpelx:expression>$x</bpelx:expression></"
                         "bpelx:assert>{a}</sequence>",
     .runs = "check a | check h"},
    {CATCH("bpelx:postAssertFailure",
           "{h}") "<receive {on m}><bpelx:postAssert name='check' expression='$x'/></receive>",
     .runs = "m check | m check h"},
    {"<receive {on m} createInstance='yes' bpelx:for='$x'/>", .runs = "m"},
    {CATCH("bpelx:timeout", "{h}") "<receive {on m}><bpelx:for>'PT1S'</bpelx:for></receive>",
     .runs = "h | m"},
    {CATCH_ALL("{h}") "<sequence><bpelx:exec name='java'/><extensionActivity><t:task "
                      "name='task'/></extensionActivity></sequence>",
     .runs = "java h | java task | java task h", .handled = true})

EXAMPLE_TEST(
    active_bpel,
    {"<sequence><while><condition>true()</"
     "condition><sequence>{a}<if>{?}<extensionActivity><ae:break "
     "name='break'/></extensionActivity></if>{b}</sequence></while>{z}</sequence>",
     .runs = "a b a break z | a break z", .longest = 5},
    {TWICE
     "<scope><sequence><if>{?}<ae:continue name='next'/></if>{a}</sequence></scope></forEach>",
     .runs = "a a | a next | next a | next next"},
    {"<repeatUntil><flow><ae:break name='break'/>{a}</flow>{?}</repeatUntil>",
     .runs = "a break | break", .hub_runs = "a break | break | break a"})

void add_dialect_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "dialects");
    ADD_EXAMPLES(tests, bpel_1_1);
    ADD_EXAMPLES(tests, oracle);
    ADD_EXAMPLES(tests, active_bpel);
}
