/* Every goal against the naive reference, on random nets. */
#include "petri/workflow.h"
#include "reduce/reduce.h"
#include "tests/common/random_net.h"
#include "tests/common/reference.h"
#include "tests/reduce/tests.h"

enum { WORD_LENGTH = 4, FEW_STATES = 150 };

static void assert_compatible(Answer large, Answer small, uint32_t seed)
{
    ck_assert_msg(large == small || large == ANSWER_UNKNOWN || small == ANSWER_UNKNOWN, "seed %u",
                  seed);
}

static bool has_dead(const Net *net, const Reference *reference)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (reference->firable[t] == ANSWER_NO)
            return true;
    }
    return false;
}

static Run *random_run(const Net *net, uint32_t seed)
{
    GRand *random = g_rand_new_with_seed(seed);
    g_autofree uint32_t *marking = marking_initial(net);
    Run *run = run_new();
    for (uint32_t i = 0; i < 10 * net->transition_count; i++) {
        const Transition t = g_rand_int(random) % net->transition_count;
        if (marking_enables(net, marking, t)) {
            marking_fire(net, marking, t);
            g_array_append_val(run, t);
        }
    }
    g_rand_free(random);
    return run;
}

static void assert_runs_lift(const Net *net, const Reduction *reduction, uint32_t seed)
{
    const Net *small = reduction_net(reduction);
    g_autoptr(Run) run = random_run(small, seed);
    g_autoptr(Run) lifted = reduction_lift(reduction, run, nullptr);
    g_autofree uint32_t *small_end = run_replay(small, run);
    g_autofree uint32_t *end = run_replay(net, lifted);
    ck_assert_ptr_nonnull(end);
    ck_assert_msg(marking_is_final(net, end) == marking_is_final(small, small_end), "seed %u",
                  seed);
    ck_assert(marking_is_improper(net, end) == marking_is_improper(small, small_end));
    reduction_catch_up(reduction, lifted);
}

START_TEST(answers_are_preserved)
{
    for (uint32_t seed = 0; seed < 300 * test_scale(); seed++) {
        g_autoptr(Net) net = random_net(seed);
        g_auto(Reference) before = reference_explore(net);
        for (ReduceGoal goal = GOAL_COMPLETION; goal <= GOAL_SOUNDNESS; goal++) {
            g_autoptr(Reduction) reduction = reduction_new(net, goal, nullptr);
            const Net *small = reduction_net(reduction);
            g_auto(Reference) after = reference_explore(small);
            assert_compatible(before.completes, after.completes, seed);
            assert_compatible(before.proper, after.proper, seed);
            assert_runs_lift(net, reduction, seed);
            ck_assert(!net_is_ordinary(net) || net_is_ordinary(small));
            if (goal == GOAL_COMPLETION)
                continue;
            if (net_is_workflow(net))
                ck_assert(net_is_workflow(small) &&
                          net_ends_in_sinks(small) >= net_ends_in_sinks(net));
            if (before.bounded == ANSWER_YES && after.bounded == ANSWER_YES)
                ck_assert_msg(has_dead(net, &before) == has_dead(small, &after), "seed %u", seed);
        }
    }
}
END_TEST

typedef struct {
    uint32_t *marking;
    char *word;
    uint32_t length;
} Progress;

static void visit(const Net *net, GHashTable *seen, GQueue *queue, Progress progress)
{
    GString *key = g_string_new(progress.word);
    for (Place p = 0; p < net->place_count; p++)
        g_string_append_c(key, (char)('0' + progress.marking[p]));
    if (g_hash_table_add(seen, g_string_free(key, FALSE)) && progress.length <= WORD_LENGTH) {
        g_queue_push_tail(queue, g_memdup2(&progress, sizeof progress));
    } else {
        g_free(progress.marking);
        g_free(progress.word);
    }
}

/* The short sequences of labels, those of complete runs also with a full stop. */
static GHashTable *words_of(const Net *net)
{
    GHashTable *words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    GQueue queue = G_QUEUE_INIT;
    visit(net, seen, &queue, (Progress){marking_initial(net), g_strdup(""), 0});
    for (Progress *at; (at = g_queue_pop_head(&queue)) != nullptr; g_free(at)) {
        for (Transition t = 0; t < net->transition_count; t++) {
            if (!marking_enables(net, at->marking, t))
                continue;
            const char *label = net->transitions[t].label;
            const Progress next = {g_memdup2(at->marking, sizeof(uint32_t) * net->place_count),
                                   g_strconcat(at->word, label, " ", nullptr),
                                   at->length + (label != nullptr)};
            marking_fire(net, next.marking, t);
            visit(net, seen, &queue, next);
        }
        if (marking_is_final(net, at->marking))
            g_hash_table_add(words, g_strconcat(at->word, ".", nullptr));
        g_hash_table_add(words, at->word);
        g_free(at->marking);
    }
    return words;
}

static uint32_t count_labels(const Net *net)
{
    uint32_t count = 0;
    for (Transition t = 0; t < net->transition_count; t++)
        count += net->transitions[t].label != nullptr;
    return count;
}

START_TEST(visible_runs_are_preserved)
{
    for (uint32_t seed = 0; seed < 300 * test_scale(); seed++) {
        g_autoptr(Net) net = random_workflow_net(seed);
        for (Transition t = 0; t < net->transition_count; t++) {
            if ((seed * 31 + t * t * 7 + t) % 11 > 3)
                net->transitions[t].label = nullptr;
        }
        g_auto(Reference) before = reference_explore(net);
        if (before.bounded != ANSWER_YES || before.states > FEW_STATES)
            continue;
        g_autoptr(Net) small = net_reduce(net, GOAL_VISIBLE, nullptr);
        g_auto(Reference) after = reference_explore(small);
        ck_assert(net_is_workflow(small));
        ck_assert_int_eq(after.completes, before.completes);
        ck_assert(has_dead(net, &before) == has_dead(small, &after));
        ck_assert_uint_eq(count_labels(small), count_labels(net));

        g_autoptr(GHashTable) words = words_of(net);
        g_autoptr(GHashTable) small_words = words_of(small);
        ck_assert_msg(g_hash_table_size(words) == g_hash_table_size(small_words), "seed %u", seed);
        GHashTableIter iterator;
        g_hash_table_iter_init(&iterator, words);
        for (void *word; g_hash_table_iter_next(&iterator, &word, nullptr);)
            ck_assert(g_hash_table_contains(small_words, word));
    }
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, answers_are_preserved);
    tcase_add_test(tests, visible_runs_are_preserved);
}
