#include "analyze/open/together.h"
#include "petri/write/writers.h"
#include "report/guideline.h"
#include "tests/common/shorthand.h"
#include "tests/open/tests.h"

OpenNet *service_under(const char *text, Semantics semantics, Company company)
{
    g_autoptr(Findings) findings = findings_new();
    if (text[0] == '<') {
        g_autoptr(Arena) arena = arena_new();
        return process_open(read_document(arena, text, findings), semantics, company, findings);
    }
    g_autoptr(GBytes) content = g_bytes_new_static(text, strlen(text));
    OpenNet *open = read_owfn("net.owfn", content, findings);
    if (open == nullptr)
        ck_abort_msg("%s", ((const Finding *)findings->items->pdata[0])->message);
    return open;
}

static OpenNet *read_service(const char *text, Company company)
{
    return service_under(text, (Semantics){.instances = DEFAULT_INSTANCES}, company);
}

OpenNet *service_of(const char *text)
{
    return read_service(text, COMPANY_SOUGHT);
}

char *owfn_text(const OpenNet *open)
{
    GString *text = g_string_new(nullptr);
    g_auto(NodeIds) ids = node_ids_new(open->inner);
    write_open_net(text, open, &ids);
    return g_string_free(text, FALSE);
}

Said said_of(Answer answer, const Findings *findings)
{
    Said said;
    g_strlcpy(said.text, answer == ANSWER_YES ? "yes" : "unknown", sizeof said.text);
    ck_assert(findings_have(findings, SEVERITY_ERROR) == (answer == ANSWER_NO));
    if (answer == ANSWER_NO) {
        const Finding *last = findings->items->pdata[findings->items->len - 1];
        g_snprintf(said.text, sizeof said.text, "%s@%u", rule_id(last->rule), last->position.line);
    }
    return said;
}

static Budget ample_budget()
{
    return budget_start((Limits){.states = 1'000'000});
}

Said say_controllable(const char *service, Terms terms)
{
    g_autoptr(OpenNet) open = service_of(service);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Guideline) guideline = nullptr;
    Budget budget = ample_budget();
    return said_of(service_has_partner(open, terms, SYNTHESIS_SMALL, &guideline, &budget, findings),
                   findings);
}

static Wiring *wire(OpenNet *one, OpenNet *other, Findings *findings)
{
    OpenNet *nets[] = {one, other};
    Wiring *wiring = wiring_new(nets, 2, &(WiringOptions){}, findings);
    ck_assert_ptr_nonnull(wiring);
    return wiring;
}

Said say_joined(OpenNet *one, OpenNet *other, Terms terms)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Wiring) wiring = wire(one, other, findings);
    g_autoptr(Composition) composition = composition_new(wiring);
    Budget budget = ample_budget();
    return said_of(composition_check(composition, terms, nullptr, &budget, findings), findings);
}

Said say_together(const char *one, const char *other, Terms terms)
{
    return say_joined(read_service(one, COMPANY_GIVEN), read_service(other, COMPANY_GIVEN), terms);
}

Said say_fits(const char *service, const char *partner, Terms terms)
{
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Wiring) wiring =
        wire(read_service(service, COMPANY_GIVEN), read_service(partner, COMPANY_GIVEN), findings);
    Budget budget = ample_budget();
    return said_of(partner_fits(wiring, terms, &budget, findings), findings);
}

Said say_replaces(const char *new, const char *old, Terms terms)
{
    g_autoptr(OpenNet) after = service_of(new);
    g_autoptr(OpenNet) before = service_of(old);
    g_autoptr(Findings) findings = findings_new();
    Budget budget = ample_budget();
    return said_of(service_replaces(after, before, terms, &budget, findings), findings);
}

char *partner_text(const char *service, Terms terms, Synthesis synthesis, Notation notation)
{
    g_autoptr(OpenNet) open = service_of(service);
    g_autoptr(Findings) findings = findings_new();
    g_autoptr(Guideline) guideline = nullptr;
    Budget budget = ample_budget();
    service_has_partner(open, terms, synthesis, &guideline, &budget, findings);
    if (guideline == nullptr)
        return nullptr;
    GString *text = g_string_new(nullptr);
    (notation == AS_OWFN ? guideline_write_owfn : guideline_write_bpel)(
        text, &(Depiction){guideline, open, .terms = terms});
    return g_string_free(text, FALSE);
}

Suite *test_suite()
{
    Suite *suite = suite_create("open");
    add_format_tests(suite);
    add_obliging_tests(suite);
    add_partner_tests(suite);
    add_process_tests(suite);
    add_random_tests(suite);
    return suite;
}
