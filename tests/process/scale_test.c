/* Processes with far too many markings for a search, each of a kind that needs its own method. */
#include "tests/process/tests.h"

enum { COPIES = 60, WORK = 100'000'000, MOST_STATES = 20'000 };

#define TEN(text) text text text text text text text text text text
#define INVOKE "<invoke partnerLink='p' operation='o' inputVariable='x'/>"
#define MAY_THROW "<if>{?}{!f}</if>"
#define ENDLESS "<while><condition>true()</condition>{b}</while>"
#define UNDOABLE "<scope><compensationHandler>{undo}</compensationHandler>" INVOKE "</scope>"
#define UNDO_ALL "<faultHandlers><catchAll><compensate/></catchAll></faultHandlers>"
#define UNDO_ON_F "<faultHandlers><catch faultName='t:f'><compensate/></catch></faultHandlers>"
#define FOR_EACH_OF_5(parallel, rest)                                       \
    "<forEach counterName='i' parallel='" parallel "'><startCounterValue>1" \
    "</startCounterValue><finalCounterValue>5</finalCounterValue>" rest "</forEach>"

static const struct {
    const char *before, *repeated, *after;
    Answer completes;
    uint32_t dead;
} SHAPES[] = {
    /* Handlers that run only after a late fault. */
    {"<scope>" UNDO_ALL "<flow>", "<sequence>" UNDOABLE UNDOABLE "</sequence>", "</flow></scope>",
     ANSWER_YES, 0},
    {"<scope>" UNDO_ALL "<flow>",
     "<scope isolated='yes'><compensationHandler>{undo}</compensationHandler>" INVOKE "</scope>",
     "</flow></scope>", ANSWER_YES, 0},
    {"<scope>" UNDO_ALL "<while>{?}<pick>", "<onMessage {on m}>" UNDOABLE "</onMessage>",
     "</pick></while></scope>", ANSWER_YES, 0},
    {"<scope><eventHandlers><onEvent {on e}><scope>{b}</scope></onEvent></eventHandlers>"
     "<scope>" UNDO_ON_F "<sequence>",
     UNDOABLE MAY_THROW, "</sequence></scope></scope>", ANSWER_YES, 0},
    {"<flow>", "<scope><terminationHandler>{t}</terminationHandler>{a}</scope>",
     "<scope>" UNDO_ON_F "<sequence>"
     "<scope><compensationHandler><sequence>" TEN(
         "{c}{c}{c}{c}{c}{c}") "<if>{?}{!g}</if></sequence></compensationHandler>{d}</"
                               "scope>" MAY_THROW "</sequence></scope></flow>",
     ANSWER_YES, 0},
    /* Counted loops. */
    {"<scope>" UNDO_ALL "<sequence>",
     FOR_EACH_OF_5("no", "<scope>" INVOKE "</scope>") FOR_EACH_OF_5(
         "yes", "<completionCondition><branches>2</branches></completionCondition><scope>" INVOKE
                "</scope>"),
     "</sequence></scope>", ANSWER_YES, 0},
    /* Dead for a reason that spans the process. */
    {"<scope>" UNDO_ON_F "<sequence><flow>", "<sequence>" UNDOABLE MAY_THROW "</sequence>",
     "</flow>" UNDOABLE "</sequence></scope>", ANSWER_YES, 1},
    {"<flow>", "<scope>" UNDO_ON_F "<sequence>" MAY_THROW UNDOABLE "</sequence></scope>", "</flow>",
     ANSWER_YES, COPIES},
    {"<while>{?}<flow>",
     "<scope>" UNDO_ON_F "<while>{?}<sequence>" MAY_THROW UNDOABLE "</sequence></while></scope>",
     "</flow></while>", ANSWER_YES, 0},
    {"<sequence><flow>", "<sequence>{a}" MAY_THROW "</sequence>", "{!f}</flow>{never}</sequence>",
     ANSWER_YES, 1},
    {"<sequence><flow>", "<sequence>{a}" MAY_THROW "</sequence>",
     "<if>{?}{!g}<else><exit/></else></if></flow>{never}</sequence>", ANSWER_YES, 1},
    /* Saved from an endless loop by a fault that is sure to come. */
    {"<flow>", "<sequence>{a}" MAY_THROW "</sequence>", "{!f}" ENDLESS "</flow>", ANSWER_YES, 0},
    /* Lost only once no branch is left that could fault. */
    {"<flow>", "<sequence>{a}" MAY_THROW "</sequence>", "<if>{?}" ENDLESS "</if></flow>", ANSWER_NO,
     0},
};

START_TEST(a_large_process_is_decided_with_few_markings)
{
    g_autoptr(GString) content = g_string_new(SHAPES[_i / 2].before);
    for (int i = 0; i < COPIES; i++)
        g_string_append(content, SHAPES[_i / 2].repeated);
    g_string_append(content, SHAPES[_i / 2].after);
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", content->str);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Outcome) outcome = outcome_new("test.bpel");
    Semantics semantics = _i % 2 == 0 ? QUT : HUB;
    semantics.faults = FAULTS_HANDLED;
    Budget budget = budget_start((Limits){.states = MOST_STATES, .work = WORK});
    process_check(read_document(arena, document, outcome->findings), semantics, &(CheckOptions){},
                  &budget, outcome);
    ck_assert_int_eq(outcome->completes, SHAPES[_i / 2].completes);
    ck_assert_ptr_nonnull(outcome->dead);
    ck_assert_uint_eq(outcome->dead->len, SHAPES[_i / 2].dead);
}
END_TEST

#define ON_EVENT(name) \
    "<onEvent {on " name "}><scope><sequence>" INVOKE MAY_THROW "</sequence></scope></onEvent>"

/* A net that is read from a file has no claims to fold by. */
static const struct {
    const char *content;
    Verdict verdict;
} EXPORTS[] = {
    {"<scope><eventHandlers>" ON_EVENT("e") ON_EVENT("f") ON_EVENT("g")
         ON_EVENT("h") "</eventHandlers>"
                       "<scope><eventHandlers>" ON_EVENT("i") ON_EVENT("j")
                           ON_EVENT("k") "</eventHandlers>"
                                         "<while>{?}" INVOKE "</while></scope></scope>",
     VERDICT_SOUND},
    {"<flow>" TEN("<sequence>{a}" MAY_THROW "</sequence><sequence>{c}" MAY_THROW
                  "</sequence>") "</flow>",
     VERDICT_SOUND},
    {"<flow>" TEN("<sequence>{a}" MAY_THROW "</sequence><sequence>{c}" MAY_THROW
                  "</sequence>") "<if>{?}" ENDLESS "</if></flow>",
     VERDICT_UNSOUND},
};

START_TEST(the_net_alone_gives_the_verdict_where_threads_share_a_flag)
{
    g_autofree char *document = shorthand_document(DIALECT_2_0, "", EXPORTS[_i / 2].content);
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Outcome) outcome = outcome_new("test.pnml");
    Semantics semantics = _i % 2 == 0 ? QUT : HUB;
    semantics.instances = 2;
    const Process *process = read_document(arena, document, outcome->findings);
    g_autoptr(Net) net = process_compile(process, semantics, outcome->findings);
    for (Place p = 0; p < net->place_count; p++)
        net->places[p].claim = CLAIM_NONE;
    Budget budget = budget_start((Limits){.work = WORK});
    net_check(net, &(CheckOptions){}, &budget, outcome);
    ck_assert_int_eq(outcome->verdict, EXPORTS[_i / 2].verdict);
}
END_TEST

void add_scale_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "scale");
    tcase_add_loop_test(tests, a_large_process_is_decided_with_few_markings, 0,
                        2 * G_N_ELEMENTS(SHAPES));
    tcase_add_loop_test(tests, the_net_alone_gives_the_verdict_where_threads_share_a_flag, 0,
                        2 * G_N_ELEMENTS(EXPORTS));
}
