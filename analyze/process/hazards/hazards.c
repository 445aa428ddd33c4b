#include "analyze/process/hazards/hazards.h"

#include "analyze/process/hazards/reliance.h"

/* For all hazards of a process together. It is counted, so the findings are the same anywhere. */
enum { BASE_WORK = 200'000'000, WORK_PER_TRANSITION = 2000 };

void report_hazards(const Subject *subject, double seconds, Findings *findings)
{
    g_autoptr(Arena) arena = arena_new();
    const uint64_t work =
        BASE_WORK + (uint64_t)WORK_PER_TRANSITION * subject->net->transition_count;
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) thrown = g_hash_table_new(g_str_hash, g_str_equal);
    Inquiry inquiry = {subject,
                       arena,
                       findings,
                       reported,
                       .budget = budget_start((Limits){.work = work, .seconds = seconds}),
                       .thrown = thrown};
    survey_failures(&inquiry);
    find_variable_hazards(&inquiry);
    find_request_hazards(&inquiry);
    find_fault_hazards(&inquiry);
    if (inquiry.incomplete)
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){subject->process->file, 0},
                     "the search for hazards in requests, variables and faults ended at its %s "
                     "limit; there may be more",
                     limit_name(inquiry.budget.reached == LIMIT_TIME ? LIMIT_TIME : LIMIT_WORK));
}
