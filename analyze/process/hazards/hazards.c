#include "analyze/process/hazards/hazards.h"

#include "analyze/process/hazards/reliance.h"

/* For each family of hazards, so that none starves the next. It is counted, so the findings are the
 * same anywhere. */
enum { BASE_WORK = 100'000'000, WORK_PER_TRANSITION = 2000 };

void report_hazards(const Subject *subject, const Budget *clock, Findings *findings)
{
    static void (*const families[])(Inquiry *) = {find_variable_hazards, find_request_hazards,
                                                  find_fault_hazards};
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) reported = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) thrown = g_hash_table_new(g_str_hash, g_str_equal);
    Inquiry inquiry = {subject, arena, findings, reported, .thrown = thrown};
    survey_failures(&inquiry);
    const uint64_t for_size = (uint64_t)WORK_PER_TRANSITION * subject->net->transition_count;
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
        inquiry.budget = work_on_clock(clock, BASE_WORK + for_size);
        families[i](&inquiry);
    }
    if (!inquiry.incomplete)
        return;
    Budget timer = work_on_clock(clock, 0);
    findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){subject->process->file, 0},
                 "the search for hazards in requests, variables and faults ended at its %s "
                 "limit; there may be more",
                 limit_name(budget_look(&timer) ? LIMIT_WORK : LIMIT_TIME));
}
