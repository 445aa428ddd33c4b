/* Exact runs of scopes and their handlers. */
#include "tests/patterns/tests.h"

#define ON_TERMINATION(body) "<terminationHandler>" body "</terminationHandler>"
#define ON_COMPENSATION(body) "<compensationHandler>" body "</compensationHandler>"
#define UNDONE_BY(body) "<scope>" ON_COMPENSATION(body) "<sequence/></scope>"
#define GUARDED(body) "<scope>" CATCH_ALL("{h}") body "</scope>"
#define EXIT "<exit name='exit'/>"
#define EVENTS(events) "<eventHandlers>" events "</eventHandlers>"
#define ALARM(when, body) "<onAlarm name='alarm'>" when "<scope>" body "</scope></onAlarm>"
#define ONCE "<for>'PT1S'</for>"
#define WRITE(name, variable) \
    "<assign name='" name "'><copy><from>1</from><to variable='" variable "'/></copy></assign>"
#define ISOLATED(body) "<scope isolated='yes'><sequence>" body "</sequence></scope>"
#define TYPED_CATCHES                                                                \
    "<faultHandlers><catchAll>{any}</catchAll><catch faultVariable='v' "             \
    "faultMessageType='t:y'>{type}</catch>"                                          \
    "<catch faultName='t:f'>{name}</catch><catch faultName='t:f' faultVariable='v' " \
    "faultMessageType='t:y'>{both}</catch></faultHandlers>"

EXAMPLE_TEST(
    catching,
    {TYPED_CATCHES "<throw name='!' faultName='t:f' faultVariable='y'/>", .runs = "! both"},
    {TYPED_CATCHES "<throw name='!' faultName='t:f' faultVariable='x'/>", .runs = "! name"},
    {TYPED_CATCHES "<throw name='!' faultName='t:g' faultVariable='y'/>", .runs = "! type"},
    {TYPED_CATCHES "{!f}", .runs = "!f name"}, {TYPED_CATCHES "{!g}", .runs = "!g any"},
    {"<faultHandlers><catch faultName='t:f'>{f}</catch><catch "
     "faultName='t:g'>{g}</catch></faultHandlers>"
     "<scope>" CATCH_ALL("<rethrow name='again'/>") "<if>{?}{!f}<else>{!g}</else></if></scope>",
     .runs = "!f again f | !g again g"},
    {CATCH_ALL("{h}") "<if>{?}<throw name='std' "
                      "faultName='bpel:selectionFailure'/><else>{!f}</else></if>",
     .runs = "!f h | std", .attributes = "exitOnStandardFault='yes'"},
    {CATCH_ALL("<scope exitOnStandardFault='yes'>" CATCH_ALL(
         "{h}") "<rethrow name='again'/></scope>") "<throw name='std' "
                                                   "faultName='bpel:selectionFailure'/>",
     .runs = "std again"},
    {"<sequence><invoke {on call}><catch faultName='t:f'>{h}</catch></invoke>{z}</sequence>",
     .runs = "call h z | call z", .handled = true},
    /* Only what could raise the fault does. */
    {CATCH("bpel:selectionFailure", "{h}") "<sequence>{a}" WRITE("w", "x") "{z}</sequence>",
     .runs = "a w h | a w z", .handled = true},
    {CATCH("t:f", "{h}") WRITE("w", "x"), .runs = "w", .handled = true},
    {CATCH("bpelx:remoteFault", "{h}") WRITE("w", "x"), .runs = "w | w h", .handled = true},
    {CATCH_ALL("{h}") "<if>{?}{a}</if>", .runs = "- | a | h", .handled = true},
    {CATCH_ALL("{h}") "<flow>{=l}{a >l?}{b <l}</flow>", .runs = "a | a b | a h", .handled = true})

EXAMPLE_TEST(
    stopping,
    {CATCH_ALL("{h}") "<flow>{!f}<sequence>{a}{b}</sequence></flow>",
     .runs = "!f h | a !f h | a b !f h",
     .hub_runs = "!f a b h | !f a h | !f h | a !f b h | a !f h | a b !f h"},
    /* The stop need not have reached an inner flow's join either. */
    {"<flow>{!f}<sequence><flow>{a}</flow>{b}</sequence></flow>", .runs = "!f | a !f | a b !f",
     .hub_runs = "!f | !f a | !f a b | a !f | a !f b | a b !f"},
    {"<faultHandlers><catch faultName='t:f'>{f}</catch><catch "
     "faultName='t:g'>{g}</catch></faultHandlers><flow>{!f}{!g}</flow>",
     .runs = "!f f | !g g", .hub_runs = "!f !g f | !f !g g | !f f | !g !f f | !g !f g | !g g"},
    {CATCH_ALL("{h}") "<flow>{!f}<scope>" ON_TERMINATION("{outer}") "<scope>" ON_TERMINATION(
         "{inner}") "<sequence/></scope></scope></flow>",
     .runs = "!f h | !f inner outer h | !f outer h"},
    /* A link within a handler may be declared further out. */
    {"<flow>{=l}<scope>" CATCH_ALL("<flow>{a >l}{b <l}</flow>") "<if>{?}{!f}</if></scope></flow>",
     .runs = "- | !f a b"},
    /* A handler that has started runs to its end, and its own fault is lost. */
    {CATCH_ALL("{h}") "<flow>{=l}{!f <l}<scope>" CATCH_ALL(
         "<sequence>{a >l}{b}</sequence>") "{!g}</scope></flow>",
     .runs = "!g a !f b h | !g a b !f h"},
    {CATCH_ALL("{h}") "<flow>{=l}<exit name='exit'>{<l}</exit><scope>" CATCH_ALL(
         "<sequence>{a >l}{b}</sequence>") "{!g}</scope></flow>",
     .runs = "!g a b exit | !g a exit", .hub_runs = "!g a b exit | !g a exit | !g a exit b"},
    {CATCH_ALL("{h}") "<flow><exit name='exit'/><scope>" ON_TERMINATION(
         "{t}") "<sequence/></scope></flow>",
     .runs = "exit"},
    {CATCH("t:g", "{h}") "<flow>{!f}<scope>" ON_TERMINATION("{!g}") "<sequence/></scope></flow>",
     .runs = "!f | !f !g"})

EXAMPLE_TEST(
    compensating,
    {CATCH_ALL("<compensate/>") "<sequence><flow>" UNDOABLE("a")
         UNDOABLE("b") "</flow>{!f}</sequence>",
     .runs = "a b !f -a -b | a b !f -b -a | b a !f -a -b | b a !f -b -a"},
    /* A link orders two scopes, also by way of an activity that is in neither. */
    {"<sequence><flow>{=l m}<scope>" ON_COMPENSATION(
         "{-a}") "{a >l}</scope>{x <l >m}<scope>{<m}" ON_COMPENSATION("{-b}") "{b}</"
                                                                              "scope></"
                                                                              "flow>{!f}</"
                                                                              "sequence>",
     .runs = "a x b !f -b -a"},
    /* Links out of a scope and back into it are no cycle. */
    {"<sequence><flow>{=l m}<scope>" ON_COMPENSATION(
         "{-a}") "<sequence>{a >l}{c <m}</sequence></scope>{x <l "
                 ">m}<scope>" ON_COMPENSATION("<sequence/>") "<sequence/></scope></"
                                                             "flow>{!f}</sequence>",
     .runs = "a x c !f -a"},
    {CATCH_ALL("<sequence><compensateScope "
               "target='Sa'/><compensate/><compensate/></sequence>") "<sequence>" UNDOABLE("a")
         UNDOABLE("b") "{!f}</sequence>",
     .runs = "a b !f -a -b"},
    {CATCH_ALL("<flow><compensate/><compensateScope target='Sa'/></flow>") "<sequence"
                                                                           ">" UNDOABLE("a") "{!f}<"
                                                                                             "/sequ"
                                                                                             "ence"
                                                                                             ">",
     .runs = "a !f -a"},
    {"<sequence><invoke {on a}>" ON_COMPENSATION("{-a}") "</invoke>{!f}</sequence>",
     .runs = "a !f -a"},
    /* A fault in a handler surfaces at the compensate, and uninstalls the rest. */
    {CATCH_ALL("<sequence><scope>" CATCH_ALL(
         "{h}") "<compensate/></scope><compensate/></"
                "sequence>") "<sequence>" UNDOABLE("a") "<scope>" ON_COMPENSATION("{!g}") "{b}</"
                                                                                          "scope>{!"
                                                                                          "f}</"
                                                                                          "sequence"
                                                                                          ">",
     .runs = "a b !f !g h"},
    /* Stopping the compensate stops the handler. */
    {CATCH_ALL("<flow>{!g}<compensate/></flow>") "<sequence>" UNDOABLE("a") "{!f}</sequence>",
     .runs = "a !f !g | a !f -a !g", .hub_runs = "a !f !g | a !f !g -a | a !f -a !g"},
    /* An exit in a handler is not lost to a fault beside the compensate, or in another handler. */
    {CATCH_ALL(GUARDED("<flow>{!g}<compensate/></flow>")) "<sequence>" UNDONE_BY(
         EXIT) "{!f}</sequence>",
     .runs = "!f !g h | !f exit | !f exit !g",
     .hub_runs = "!f !g exit | !f !g h | !f exit | !f exit !g"},
    {CATCH_ALL(GUARDED("<compensate/>")) "<sequence><flow>" UNDONE_BY(EXIT)
         UNDONE_BY("{!g}") "</flow>{!f}</sequence>",
     .runs = "!f !g exit | !f !g h | !f exit | !f exit !g"},
    /* No round, one, or at least two. */
    {"<sequence><while>{?}" UNDOABLE("a") "</while>{!f}</sequence>",
     .runs = "!f | a !f -a | a a !f -a -a | a a !f -a -a -a | a a a !f -a -a", .longest = 6},
    {"<sequence><repeatUntil><sequence>" UNDOABLE("a")
         UNDOABLE("b") "</sequence>{?}</repeatUntil>{!f}</sequence>",
     .runs = "a b !f -b -a", .longest = 8},
    {"<sequence><while>{?}<scope><sequence>" UNDOABLE("a")
         UNDOABLE("b") "</sequence></scope></while>{!f}</sequence>",
     .runs = "!f | a b !f -b -a | a b a b !f -b -a -b -a", .longest = 9},
    /* A new round of the owner knows nothing of the last. */
    {"<forEach counterName='i' "
     "parallel='no'><startCounterValue>1</startCounterValue><finalCounterValue>2</"
     "finalCounterValue><scope>" CATCH_ALL("<compensate/>") "<if>{?}" UNDOABLE(
         "a") "<else>{!f}</else></if></scope></forEach>",
     .runs = "!f !f | !f a | a !f | a a"},
    {"<sequence><forEach counterName='i' "
     "parallel='yes'><startCounterValue>1</startCounterValue><finalCounterValue>2</"
     "finalCounterValue>" UNDOABLE("a") "</forEach>{!f}</sequence>",
     .runs = "a a !f -a -a"})

EXAMPLE_TEST(
    events,
    {"<sequence><scope>" EVENTS(ALARM(ONCE, "{h}")) "{a}</scope>{z}</sequence>",
     .runs = "a alarm h z | a z | alarm a h z | alarm h a z"},
    {EVENTS(ALARM("<repeatEvery>'PT1S'</repeatEvery>", "{h}")) "<sequence/>",
     .runs = "- | alarm alarm h h | alarm h | alarm h alarm h", .longest = 4},
    /* Two instances overlap, and no more. */
    {EVENTS("<onEvent {on m}><scope>{h}</scope></onEvent>") "<sequence/>",
     .runs = "- | m h | m h m h | m h m h m h | m h m m h h | m m h h | m m h h m h | m m h m h h",
     .longest = 6},
    {EVENTS(ALARM(ONCE, "{h}")) "<receive {on start} createInstance='yes'/>",
     .runs = "start | start alarm h"},
    /* Their fault is the scope's, and they do not serve its handler. */
    {CATCH_ALL("{h}") EVENTS(ALARM(ONCE, "{!f}")) "{a}",
     .runs = "a | a alarm !f h | alarm !f a h | alarm !f h | alarm a !f h", .only_qut = true},
    {CATCH_ALL("{h}") EVENTS(ALARM(ONCE, "{e}")) "{!f}", .runs = "!f h | alarm !f h | alarm e !f h",
     .only_qut = true})

EXAMPLE_TEST(
    isolation,
    {"<flow>" ISOLATED(WRITE("a", "x") "{b}") ISOLATED(WRITE("c", "x")) "</flow>",
     .runs = "a b c | c a b"},
    {"<flow>" ISOLATED(WRITE("a", "x") "{b}") ISOLATED(WRITE("c", "y")) "</flow>",
     .runs = "a b c | a c b | c a b"},
    {"<flow>" ISOLATED(WRITE("a", "x") "{b}")
         ISOLATED("<forEach counterName='i' "
                  "parallel='no'><startCounterValue>1</startCounterValue><finalCounterValue>$x</"
                  "finalCounterValue><scope>{c}</scope></forEach>") "</flow>",
     .runs = "a b | a b c | c a b", .longest = 3},
    /* A link leaves only when the scope ends, and is false unless it ends well. */
    {"<flow>{=l}<scope isolated='yes'>" CATCH_ALL(
         "{h}") "<sequence>{a >l}<if>{?}{b}<else>{!f}</else></if></sequence></scope>{c <l}</flow>",
     .runs = "a !f h | a b c"},
    {"<flow>{=l}" ISOLATED("{a <l}" WRITE("b", "x")) ISOLATED(WRITE("c", "x") "{d >l}") "</flow>",
     .runs = "c d a b"})

void add_scope_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "scopes");
    ADD_EXAMPLES(tests, catching);
    ADD_EXAMPLES(tests, stopping);
    ADD_EXAMPLES(tests, compensating);
    ADD_EXAMPLES(tests, events);
    ADD_EXAMPLES(tests, isolation);
}
