/* The search against the naive reachability graph, and the structure against the search. */
#include "analyze/process/subject.h"
#include "tests/common/random_process.h"
#include "tests/common/reference.h"
#include "tests/messages/tests.h"

enum { PROCESSES = 150, MOST_TRANSITIONS = 150 };

/* Two in three empty activities become receives. Those whose names end alike share a message. */
static char *process_with_receives(uint32_t seed)
{
    g_autofree char *document = random_process(seed);
    g_autoptr(GRegex) empty =
        g_regex_new("<empty (name='e\\d*([0124578])'.*?)</empty>", 0, 0, nullptr);
    return g_regex_replace(empty, document, -1, 0,
                           "<receive partnerLink='p' operation='m\\2' \\1</receive>", 0, nullptr);
}

static uint64_t consumed_by(const MessageAnalysis *analysis, const Activity *activity)
{
    const bool receives =
        activity->kind == ACTIVITY_RECEIVE || activity->kind == ACTIVITY_ON_MESSAGE;
    for (uint32_t m = 0; receives && m < analysis->messages.count; m++) {
        if (strcmp(analysis->messages.items[m].operation, activity->message->operation) == 0)
            return UINT64_C(1) << m;
    }
    return 0;
}

/* False if the graph is too large. */
static bool agrees_with_graph(const Subject *subject, const MessageAnalysis *exact, uint32_t seed)
{
    const Net *net = subject->net;
    g_autofree uint64_t *marks = g_new0(uint64_t, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (net->transitions[t].label != nullptr)
            marks[t] = consumed_by(exact, subject->meanings[t].step->activity);
    }
    g_autofree uint64_t *after = reference_marks_after(net, marks);
    if (after == nullptr)
        return false;
    FOR_EACH (found, exact->activities) {
        uint64_t expected = 0;
        bool is_visible = false;
        for (Transition t = 0; t < net->transition_count; t++) {
            if (net->transitions[t].label != nullptr &&
                subject->meanings[t].step->activity == found.activity) {
                expected |= after[t];
                is_visible = true;
            }
        }
        ck_assert_msg(!is_visible || found.consumable[0] == expected, "seed %u, line %u", seed,
                      found.activity->line);
    }
    return true;
}

/* What follows a basic activity also follows the completion of its predecessor in a sequence,
 * unless the activity before it was skipped. */
static void check_completions(const MessageAnalysis *exact, uint32_t seed)
{
    FOR_EACH (first, exact->activities) {
        const Activity *activity = first.activity;
        if (activity->parent->kind != ACTIVITY_SEQUENCE || activity->targets.count > 0 ||
            activity->skip_condition != nullptr)
            continue;
        FOR_EACH (next, exact->activities) {
            if (next.activity == activity->next && next.happens)
                ck_assert_msg(first.happens && (next.consumable[0] & ~first.consumable[0]) == 0,
                              "seed %u, line %u", seed, activity->line);
        }
    }
}

static void check_bound(const MessageAnalysis *exact, const MessageAnalysis *bound, uint32_t seed)
{
    for (uint32_t i = 0; i < exact->activities.count; i++) {
        const Aftermath real = exact->activities.items[i], assumed = bound->activities.items[i];
        ck_assert_msg(assumed.happens >= real.happens &&
                          (real.consumable[0] & ~assumed.consumable[0]) == 0,
                      "seed %u, line %u", seed, real.activity->line);
    }
}

static bool check_process(uint32_t seed)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Findings) findings = findings_new();
    g_autofree char *document = process_with_receives(seed);
    const Process *process = read_document(arena, document, findings);
    Semantics semantics = seed / 2 % 2 == 0 ? QUT : HUB;
    semantics.faults = (FaultModel)(seed % 3);
    g_autoptr(Subject) subject = subject_new(process, semantics, findings);
    if (subject->net->transition_count > MOST_TRANSITIONS)
        return false;
    const MessageAnalysis *exact =
        analyze_messages(arena, process, semantics, MESSAGES_BY_SEARCH, findings);
    if (!exact->exact)
        return false;
    check_completions(exact, seed);
    check_bound(exact, analyze_messages(arena, process, semantics, MESSAGES_BY_STRUCTURE, findings),
                seed);
    return agrees_with_graph(subject, exact, seed);
}

START_TEST(search_is_exact_and_structure_is_safe)
{
    const uint32_t count = PROCESSES * test_scale();
    uint32_t compared = 0;
    for (uint32_t seed = 0; seed < count; seed++)
        compared += check_process(seed);
    ck_assert_uint_gt(compared, count / 2);
}
END_TEST

void add_random_tests(Suite *suite)
{
    tcase_add_test(add_case(suite, "random"), search_is_exact_and_structure_is_safe);
}
