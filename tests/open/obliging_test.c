/* The partner that is guessed, or proved by folding, against the search of its composition. */
#include "analyze/open/obliging.h"
#include "report/guideline.h"
#include "tests/common/shorthand.h"
#include "tests/open/tests.h"

/* As an .owfn text, or nullptr. */
static char *obliging_text(const OpenNet *open, Terms terms)
{
    Budget budget = budget_start((Limits){.work = 1'000'000});
    g_autoptr(Guideline) guideline = find_obliging_partner(open, terms, &budget);
    if (guideline == nullptr)
        return nullptr;
    GString *text = g_string_new(nullptr);
    guideline_write_owfn(text, &(Depiction){guideline, open, .terms = terms});
    return g_string_free(text, FALSE);
}

START_TEST(a_guess_that_is_accepted_is_a_partner)
{
    uint32_t found = 0;
    for (uint32_t seed = 0; seed < 400 * test_scale(); seed++) {
        g_autofree char *service = random_service(seed, 0);
        g_autoptr(OpenNet) open = service_of(service);
        g_autofree char *partner = obliging_text(open, terms_of(seed));
        ck_assert_msg(partner == nullptr || is_yes(say_together(service, partner, terms_of(seed))),
                      "seed %u", seed);
        found += partner != nullptr;
    }
    ck_assert_uint_gt(found, 20);
}
END_TEST

START_TEST(a_proof_by_folding_gives_a_partner)
{
    uint32_t proved = 0;
    for (uint32_t seed = 0; seed < 100 * test_scale(); seed++) {
        g_autofree char *process = talking_process(seed);
        g_autoptr(OpenNet) open = service_of(process);
        if (open->responses == nullptr || open->channels.count == 0)
            continue;
        g_autofree char *partner = obliging_text(open, LIVELOCK_FREE);
        const Said said = say_together(process, partner, LIVELOCK_FREE);
        ck_assert_msg(strchr(said.text, '@') == nullptr, "seed %u: %s", seed, said.text);
        proved += is_yes(said);
    }
    ck_assert_uint_gt(proved, 10);
}
END_TEST

#define ASK "<invoke partnerLink='p' operation='a#' outputVariable='x'/>"
#define GET "<receive partnerLink='p' operation='g#'/>"

static const char *const BRANCHES[] = {
    "<if>{?}" ASK "</if>",
    "<sequence>" ASK GET "</sequence>",
    "<while>{?}" ASK "</while>",
    "<sequence>" ASK "<if>{?}{!f}</if></sequence>",
};

START_TEST(a_wide_flow_has_a_partner)
{
    g_autofree char *content = shorthand_repeat(
        "<sequence><receive createInstance='yes' partnerLink='p' operation='go'/><scope>"
        "<faultHandlers><catchAll>{h}</catchAll></faultHandlers><flow>",
        BRANCHES[_i], 30, "</flow></scope></sequence>");
    g_autofree char *process = shorthand_document(DIALECT_2_0, "", content);
    assert_said(say_controllable(process, LIVELOCK_FREE), "yes");
}
END_TEST

void add_obliging_tests(Suite *suite)
{
    TCase *tests = add_case(suite, "obliging");
    tcase_add_test(tests, a_guess_that_is_accepted_is_a_partner);
    tcase_add_test(tests, a_proof_by_folding_gives_a_partner);
    tcase_add_loop_test(tests, a_wide_flow_has_a_partner, 0, G_N_ELEMENTS(BRANCHES));
}
