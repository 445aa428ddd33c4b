/* Guidelines against the search of compositions, which shares only the explorer with them. */
#include "analyze/open/knowledge.h"
#include "tests/open/tests.h"

enum { STATES = 4, PARTNERS = 6 };

static int below(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count);
}

static const char *pick(GRand *random, const char *const *items, size_t count)
{
    return items[below(random, (int)count)];
}
#define PICK(random, ...) \
    pick(random, (const char *[]){__VA_ARGS__}, G_N_ELEMENTS(((const char *[]){__VA_ARGS__})))

static void add_step(GString *net, GRand *random, char thread, int from, int to)
{
    g_string_append_printf(net, "TRANSITION t%zu CONSUME %c%d", net->len, thread, from);
    g_string_append(net, PICK(random, "", "", "", ", a", ", b", ", c"));
    const bool locks = below(random, 8) == 0;
    g_string_append_printf(net, "%s; PRODUCE %c%d%s", locks ? ", p1" : "", thread, to,
                           locks ? ", p1" : "");
    g_string_append(net, PICK(random, ";", ";", ";", ", x;", ", y;", ", z;"));
    g_string_append(net, PICK(random, "\n", "\n", "\n", "\n", "\n", "\n", " SYNCHRONIZE s;\n"));
}

char *random_service(uint32_t seed, uint32_t change)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *net = g_string_new("PLACE p0, p1, p2, p3, q0, q1, q2, q3;\n"
                                "INPUT a, b, c; OUTPUT x, y, z; SYNCHRONOUS s;\n");
    const int threads = 1 + (below(random, 3) == 0);
    g_string_append(net, threads == 2 ? "INITIALMARKING p0, q0;\n" : "INITIALMARKING p0, q3;\n");
    g_string_append(net,
                    PICK(random, "FINALMARKING p3, q3;\n", "FINALMARKING p3, q3;\n",
                         "FINALMARKING p3, q3; p1, q3;\n", "FINALCONDITION p3 = 1 OR p0 = 1;\n"));
    for (int thread = 0; thread < threads; thread++) {
        for (int from = 0; from + 1 < STATES; from++)
            add_step(net, random, "pq"[thread], from, from + 1);
        for (int extra = below(random, 3); extra > 0; extra--) {
            const int from = below(random, STATES);
            add_step(net, random, "pq"[thread], from, below(random, STATES));
        }
    }
    g_rand_set_seed(random, seed * 31 + change);
    if (change != 0) {
        const int from = below(random, STATES);
        add_step(net, random, 'p', from, below(random, STATES));
    }
    return g_string_free(net, FALSE);
}

Terms terms_of(uint32_t seed)
{
    return (Terms){1 + seed % 5 / 4, seed % 2};
}

/* The partner without some transitions, and perhaps with a wrong one. It never spins in silence. */
static char *mutate(const char *partner, GRand *random)
{
    g_auto(GStrv) pieces = g_strsplit(partner, "\nTRANSITION ", -1);
    GString *text = g_string_new(pieces[0]);
    const int rarity = 2 + below(random, 8);
    for (char **piece = pieces + 1; *piece != nullptr; piece++) {
        if (below(random, rarity) != 0)
            g_string_append_printf(text, "\nTRANSITION %s", *piece);
    }
    const bool has_three = strstr(pieces[0], "q2") != nullptr;
    if (has_three && below(random, 2) == 0) {
        const int from = below(random, 2);
        const char *taken = PICK(random, "", "", ", x", ", y");
        g_string_append_printf(text, "\nTRANSITION wrong CONSUME q%d%s; PRODUCE q%d%s", from, taken,
                               from + 1, PICK(random, ";", ", a;", ", a, b;", "; SYNCHRONIZE s;"));
    }
    return g_string_free(text, FALSE);
}

static Answer decide_with(const OpenNet *open, Terms terms, Breadth breadth)
{
    Budget budget = budget_start((Limits){});
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Automaton) automaton =
        automaton_new(open, own_letters(open), terms.criterion, &budget, findings);
    g_autoptr(Knowledge) knowledge =
        knowledge_new(automaton, alphabet_of(open), terms, breadth, &budget);
    return knowledge_decide(knowledge, situation_initial(knowledge->situations));
}

START_TEST(the_frugal_search_misses_no_partner)
{
    uint32_t answers[3] = {};
    for (uint32_t seed = 0; seed < 1000 * test_scale(); seed++) {
        g_autofree char *service = random_service(seed, 0);
        g_autoptr(OpenNet) open = service_of(service);
        const Answer answer = decide_with(open, terms_of(seed), BREADTH_FULL);
        const Said said = say_controllable(service, terms_of(seed));
        if (decide_with(open, terms_of(seed), BREADTH_FRUGAL) != answer ||
            is_yes(said) != (answer == ANSWER_YES))
            ck_abort_msg("seed %u:\n%s", seed, service);
        answers[answer]++;
    }
    ck_assert_uint_gt(MIN(answers[ANSWER_YES], answers[ANSWER_NO]), 200);
}
END_TEST

START_TEST(a_synthesized_partner_passes_the_checker)
{
    for (uint32_t seed = 0; seed < 400 * test_scale(); seed++) {
        g_autofree char *service = random_service(seed, 0);
        for (Synthesis synthesis = SYNTHESIS_SMALL; synthesis <= SYNTHESIS_FULL; synthesis++) {
            g_autofree char *partner = partner_text(service, terms_of(seed), synthesis, AS_OWFN);
            ck_assert_msg(partner == nullptr ||
                              is_yes(say_together(service, partner, terms_of(seed))),
                          "seed %u", seed);
        }
    }
}
END_TEST

/* The partners come from a variant too, so an uncontrollable service meets likely ones. */
START_TEST(matching_agrees_with_the_composition)
{
    uint32_t fits[2] = {};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t seed = 0; seed < 150 * test_scale(); seed++) {
        g_autofree char *model = random_service(seed, seed / 2 % 2);
        g_autofree char *service = random_service(seed, seed / 4 % 2);
        const Terms terms = terms_of(seed);
        g_autofree char *best = partner_text(model, (Terms){terms.bound, CRITERION_DEADLOCK_FREE},
                                             SYNTHESIS_FULL, AS_OWFN);
        for (int i = 0; best != nullptr && i < PARTNERS; i++) {
            g_autofree char *partner = mutate(best, random);
            const bool matches = is_yes(say_fits(service, partner, terms));
            ck_assert_msg(matches == is_yes(say_together(service, partner, terms)), "seed %u",
                          seed);
            ck_assert_msg(!matches || is_yes(say_controllable(service, terms)), "seed %u", seed);
            fits[matches]++;
        }
    }
    ck_assert_uint_gt(MIN(fits[false], fits[true]), 50);
}
END_TEST

START_TEST(a_replacement_keeps_every_partner)
{
    uint32_t kept = 0, refused = 0, witnessed = 0;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (uint32_t seed = 0; seed < 150 * test_scale(); seed++) {
        g_autofree char *old = random_service(seed, seed / 2 % 2);
        g_autofree char *new = random_service(seed, 1 - seed / 2 % 2);
        const Terms terms = terms_of(seed);
        const Said said = say_replaces(new, old, terms);
        ck_assert_msg(strchr(say_replaces(old, old, terms).text, '@') == nullptr, "seed %u", seed);
        g_autofree char *best = partner_text(old, terms, SYNTHESIS_FULL, AS_OWFN);
        bool loses = best != nullptr && !is_yes(say_together(new, best, terms));
        for (int i = 0; best != nullptr && !loses && i < PARTNERS; i++) {
            g_autofree char *partner = mutate(best, random);
            loses = is_yes(say_together(old, partner, terms)) &&
                    !is_yes(say_together(new, partner, terms));
        }
        ck_assert_msg(!(loses && is_yes(said)), "seed %u", seed);
        kept += best != nullptr && is_yes(said);
        refused += strchr(said.text, '@') != nullptr;
        witnessed += loses;
    }
    ck_assert_uint_gt(MIN(kept, refused), 10);
    ck_assert_uint_gt(witnessed, refused * 3 / 4);
}
END_TEST

void add_random_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "random");
    tcase_add_test(tests, the_frugal_search_misses_no_partner);
    tcase_add_test(tests, a_synthesized_partner_passes_the_checker);
    tcase_add_test(tests, matching_agrees_with_the_composition);
    tcase_add_test(tests, a_replacement_keeps_every_partner);
}
