/* Each route to a verdict against the others, on seeded random diagrams. */
#include "analyze/graph/condense.h"
#include "analyze/graph/graph_check.h"
#include "analyze/graph/judgement.h"
#include "frontend/graph/roles.h"
#include "petri/workflow.h"
#include "tests/graphs/notation.h"
#include "tests/graphs/random_graph.h"
#include "tests/graphs/tests.h"
#include "tests/graphs/token_game.h"

static const Semantics TAILORED = {.instances = DEFAULT_INSTANCES};

typedef struct {
    char *words, *xml;
    Arena *arena;
    Findings *findings;
    Graphs graphs;
    Verdict verdict; /* by the default route */
} Sample;

static Sample sample(uint32_t seed, Repertoire repertoire)
{
    Sample s = {random_diagram(seed, repertoire), .arena = arena_new(), findings_new()};
    s.xml = bpmn_xml(s.words);
    s.graphs = graphs_from_xml(s.arena, s.xml, s.findings);
    g_autoptr(Outcome) outcome = check_xml(s.xml, PATTERNS_TAILORED, 0);
    s.verdict = outcome->verdict;
    ck_assert_msg((s.verdict == VERDICT_UNSOUND) ==
                      findings_have(outcome->findings, SEVERITY_ERROR),
                  "the findings do not fit the verdict: %s", s.words);
    return s;
}

static void sample_clear(Sample *s)
{
    g_free(s->words);
    g_free(s->xml);
    arena_free(s->arena);
    findings_free(s->findings);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static void expect_same(const Sample *s, Verdict other, const char *route)
{
    ck_assert_msg(
        other == s->verdict || other == VERDICT_UNDECIDED || s->verdict == VERDICT_UNDECIDED,
        "%s, but %s by %s: %s", verdict_name(s->verdict), verdict_name(other), route, s->words);
}

START_TEST(the_verdict_is_that_of_the_token_game)
{
    uint32_t verdicts[VERDICT_INVALID] = {};
    const uint32_t count = 200 * test_scale();
    for (uint32_t seed = 0; seed < count; seed++) {
        g_auto(Sample) s = sample(seed, (Repertoire)_i);
        const Verdict played = verdict_from(token_game_is_sound(s.graphs.items[0]));
        expect_same(&s, played, "the token game");
        verdicts[s.verdict == played ? played : VERDICT_UNDECIDED]++;
    }
    ck_assert(verdicts[VERDICT_SOUND] > count / 5 && verdicts[VERDICT_UNSOUND] > count / 10);
}
END_TEST

static Verdict by_full_search(const Sample *s)
{
    const Graph *graph = s->graphs.items[0];
    g_auto(GraphNet) compiled = graph_net(&graph, 1, TAILORED, SINKS_ONE);
    Budget budget = budget_start((Limits){.states = 5000});
    g_auto(Completion) completion = search_completion(compiled.net, SEARCH_FULL, &budget);
    if (completion.completes != ANSWER_YES)
        return verdict_from(completion.completes);
    g_autofree Answer *firable = g_new0(Answer, compiled.net->transition_count);
    search_firable(compiled.net, nullptr, firable, SEARCH_FULL, &budget);
    g_autofree bool *happens = g_new0(bool, graph->nodes.count);
    for (Transition t = 0; t < compiled.net->transition_count; t++) {
        if (compiled.net->transitions[t].label != nullptr && firable[t] == ANSWER_YES)
            happens[sense_at(compiled.transitions, t).node] = true;
    }
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (graph_node(graph, n)->kind == NODE_TASK && !happens[n])
            return VERDICT_UNSOUND;
    }
    return VERDICT_SOUND;
}

START_TEST(structure_agrees_with_search)
{
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_auto(Sample) s = sample(seed, (Repertoire)_i);
        expect_same(&s, by_full_search(&s), "full search");
        g_autoptr(Outcome) generic = check_xml(s.xml, PATTERNS_GENERIC, METHOD_SEARCH);
        expect_same(&s, generic->verdict, "the generic patterns");
    }
}
END_TEST

static uint32_t count_dead_handlers(const Judgement *judgement)
{
    uint32_t count = 0;
    for (NodeId n = 0; n < judgement->graph->nodes.count; n++)
        count += judgement->happens[n] == ANSWER_NO &&
                 node_is_handler(judgement->graph, graph_node(judgement->graph, n));
    return count;
}

static Judgement *judge(const Graph *graph)
{
    Budget budget = budget_start((Limits){.states = 20'000});
    return graph_judge(graph, TAILORED, &(CheckOptions){}, &budget);
}

START_TEST(condensing_keeps_the_verdict_and_the_dead_handlers)
{
    uint32_t sound = 0;
    const uint32_t count = 60 * test_scale();
    for (uint32_t seed = 0; seed < count; seed++) {
        g_auto(Sample) s = sample(seed, (Repertoire)_i);
        g_autoptr(Judgement) whole = judge(s.graphs.items[0]);
        g_autoptr(Judgement) small = judge(graph_condense(s.graphs.items[0]));
        expect_same(&s, whole->diagnosis.verdict, "the whole graph");
        expect_same(&s, small->diagnosis.verdict, "the condensed graph");
        if (whole->diagnosis.verdict != VERDICT_SOUND)
            continue;
        sound++;
        ck_assert_msg(count_dead_handlers(small) >= count_dead_handlers(whole), "%s", s.words);
    }
    ck_assert_uint_gt(sound, count / 5);
}
END_TEST

static Verdict relaxed_verdict(const Sample *s, Methods method)
{
    g_autoptr(Outcome) outcome = outcome_new("test.bpmn");
    Budget budget = budget_start((Limits){.states = 2000});
    graphs_check(s->graphs, TAILORED, &(CheckOptions){method, .relaxed = true}, &budget, outcome);
    return outcome->verdict;
}

START_TEST(relaxed_soundness_is_that_of_a_search_of_the_whole_graph)
{
    uint32_t only_relaxed = 0;
    for (uint32_t seed = 0; seed < 60 * test_scale(); seed++) {
        g_auto(Sample) s = sample(seed, (Repertoire)_i);
        const Verdict strict = s.verdict;
        s.verdict = relaxed_verdict(&s, 0);
        expect_same(&s, relaxed_verdict(&s, METHOD_SEARCH), "search");
        ck_assert_msg(strict != VERDICT_SOUND || s.verdict != VERDICT_UNSOUND, "%s", s.words);
        only_relaxed += strict == VERDICT_UNSOUND && s.verdict == VERDICT_SOUND;
    }
    ck_assert_uint_gt(only_relaxed, 0);
}
END_TEST

START_TEST(the_compiled_net_has_the_same_verdict)
{
    for (uint32_t seed = 0; seed < 40 * test_scale(); seed++) {
        g_auto(Sample) s = sample(seed, (Repertoire)_i);
        g_autoptr(Outcome) outcome = outcome_new("net");
        g_autoptr(Net) net = graphs_compile(s.graphs, TAILORED, outcome->findings);
        ck_assert_msg(net_is_workflow(net) && net_is_ordinary(net), "no workflow net: %s", s.words);
        if (outcome->findings->items->len > 0)
            continue;
        Budget budget = budget_start((Limits){.states = 200'000});
        net_check(net, &(CheckOptions){}, &budget, outcome);
        expect_same(&s, outcome->verdict, "the compiled net");
    }
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_loop_test(tests, the_verdict_is_that_of_the_token_game, WITH_GATEWAYS,
                        WITH_SCOPES + 1);
    tcase_add_loop_test(tests, structure_agrees_with_search, WITH_GATEWAYS, WITH_ALL_HANDLERS + 1);
    tcase_add_loop_test(tests, condensing_keeps_the_verdict_and_the_dead_handlers, WITH_SCOPES,
                        WITH_ALL_HANDLERS + 1);
    tcase_add_loop_test(tests, relaxed_soundness_is_that_of_a_search_of_the_whole_graph,
                        WITH_GATEWAYS, WITH_SCOPES + 1);
    tcase_add_loop_test(tests, the_compiled_net_has_the_same_verdict, WITH_GATEWAYS,
                        WITH_ALL_HANDLERS + 1);
}
