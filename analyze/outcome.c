#include "analyze/outcome.h"

Outcome *outcome_new(const char *file)
{
    Outcome *outcome = g_new0(Outcome, 1);
    outcome->findings = findings_new();
    outcome->file = arena_strdup(outcome->findings->arena, file);
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    if (outcome == nullptr)
        return;
    g_clear_pointer(&outcome->dead, g_ptr_array_unref);
    findings_free(outcome->findings);
    g_free(outcome);
}

Verdict verdict_from(Answer sound)
{
    if (sound == ANSWER_UNKNOWN)
        return VERDICT_UNDECIDED;
    return sound == ANSWER_YES ? VERDICT_SOUND : VERDICT_UNSOUND;
}

char *outcome_note_dead(Outcome *outcome, const char *name, uint32_t line)
{
    char *copy = arena_strdup(outcome->findings->arena, name);
    ARENA_PUSH(outcome->findings->arena, outcome->dead_steps, ((Landmark){copy, line}));
    return copy;
}

void explain_undecided(Position position, const Budget *budget, Findings *findings)
{
    if (budget->reached == LIMIT_NONE)
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, position,
                     "the chosen method does not decide this model");
    else
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, position,
                     "the check ended at the %s limit", limit_name(budget->reached));
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_UNDECIDED] = "undecided",
        [VERDICT_SOUND] = "sound",
        [VERDICT_UNSOUND] = "unsound",
        [VERDICT_INVALID] = "invalid",
    };
    return names[verdict];
}

const char *method_name(Method method)
{
    static const char *const names[] = {
        "reduction", "decomposition", "rank-theorem", "folding", "random-runs", "search",
    };
    return names[g_bit_nth_lsf(method, -1)];
}
