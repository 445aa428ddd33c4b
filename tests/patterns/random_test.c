/* Laws that hold for every process, on random ones. */
#include "analyze/process/process_check.h"
#include "analyze/search/search.h"
#include "patterns/translate.h"
#include "tests/common/random_process.h"
#include "tests/common/runs.h"
#include "tests/patterns/tests.h"

enum { PROCESSES = 150, MOST_STATES = 4000 };

typedef struct {
    Arena *arena;
    Translation translation;
    Runs *runs; /* nullptr if there are too many states */
} Built;

static Built build(const char *document, Semantics semantics)
{
    g_autoptr(Findings) findings = findings_new();
    Built built = {.arena = arena_new()};
    const Process *process = read_document(built.arena, document, findings);
    built.translation = translate_process(plan_process(built.arena, process, semantics, findings));
    built.runs = runs_new(built.translation.net, MOST_STATES);
    return built;
}

static void built_clear(Built *built)
{
    g_clear_pointer(&built->runs, runs_free);
    translation_clear(&built->translation);
    arena_free(built->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Built, built_clear)

static Semantics semantics_for(uint32_t seed)
{
    return (Semantics){seed / 2 % 2, seed / 4 % 2, seed % 3, PATTERNS_TAILORED,
                       .instances = 1 + seed % 5 / 3};
}

/* Gives whether both were small enough to compare. */
static bool expect_included(uint32_t seed, const Built *fewer, const Built *more)
{
    if (fewer->runs == nullptr || more->runs == nullptr)
        return false;
    g_autofree char *extra = runs_extra(fewer->runs, more->runs);
    ck_assert_msg(extra == nullptr, "seed %u: only one net has the run %s", seed, extra);
    return true;
}

START_TEST(every_net_completes_and_needs_no_spare)
{
    uint32_t checked = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_autofree char *document = random_process(seed);
        g_auto(Built) built = build(document, semantics_for(seed));
        const Net *net = built.translation.net;
        if (built.runs == nullptr)
            continue;
        Budget budget = budget_start((Limits){});
        g_auto(Completion) completion = search_completion(net, SEARCH_FULL, &budget);
        ck_assert_msg(completion.completes == ANSWER_YES && completion.proper == ANSWER_YES,
                      "seed %u does not complete", seed);
        g_autofree Answer *firable = g_new0(Answer, net->transition_count);
        search_firable(net, nullptr, firable, SEARCH_FULL, &budget);
        for (Transition t = 0; t < net->transition_count; t++)
            ck_assert_msg(built.translation.meanings[t].event != EVENT_SPARE ||
                              firable[t] == ANSWER_NO,
                          "seed %u needs a spare", seed);
        checked++;
    }
    ck_assert_uint_gt(checked, PROCESSES * test_scale() * 3 / 4);
}
END_TEST

START_TEST(tailored_and_generic_have_the_same_runs)
{
    uint32_t checked = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_autofree char *document = random_process(seed);
        Semantics semantics = semantics_for(seed);
        g_auto(Built) tailored = build(document, semantics);
        semantics.patterns = PATTERNS_GENERIC;
        g_auto(Built) generic = build(document, semantics);
        checked += expect_included(seed, &tailored, &generic) &&
                   expect_included(seed, &generic, &tailored);
    }
    ck_assert_uint_gt(checked, PROCESSES * test_scale() * 2 / 3);
}
END_TEST

START_TEST(hub_has_every_run_of_qut)
{
    uint32_t checked = 0;
    for (uint32_t seed = 0; seed < PROCESSES * test_scale(); seed++) {
        g_autofree char *document = random_process(seed);
        Semantics semantics = semantics_for(seed);
        semantics.dpe = DPE_RECURSIVE;
        semantics.stop = STOP_GLOBAL;
        g_auto(Built) qut = build(document, semantics);
        semantics.dpe = DPE_IMMEDIATE;
        g_auto(Built) immediate = build(document, semantics);
        semantics.stop = STOP_ASYNC;
        g_auto(Built) hub = build(document, semantics);
        checked +=
            expect_included(seed, &qut, &immediate) && expect_included(seed, &immediate, &hub);
    }
    ck_assert_uint_gt(checked, PROCESSES * test_scale() * 2 / 3);
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, every_net_completes_and_needs_no_spare);
    tcase_add_test(tests, tailored_and_generic_have_the_same_runs);
    tcase_add_test(tests, hub_has_every_run_of_qut);
}
