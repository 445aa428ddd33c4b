#include "report/comparison.h"

#include <inttypes.h>

enum { STEPS_SHOWN = 15 };

static void put_states(GString *out, uint64_t count)
{
    if (count == 0)
        g_string_append_printf(out, "%16s", "unknown");
    else
        g_string_append_printf(out, "%16" PRIu64, count);
}

static void put_figures(GString *out, const Comparison *comparison)
{
    static const char *const rows[] = {"QUT (recursive, global)", "HUB (immediate, async)",
                                       "immediate, global", "recursive, async"};
    text_harmless(out, comparison->file);
    g_string_append_printf(out, ": %u %s, %u %s\n\n", comparison->activities,
                           comparison->activities == 1 ? "activity" : "activities",
                           comparison->scopes, comparison->scopes == 1 ? "scope" : "scopes");
    g_string_append_printf(out, "  %-24s%8s%13s%16s%16s\n", "DPE, stop", "places", "transitions",
                           "full states", "reduced states");
    for (uint32_t i = 0; i < comparison->figure_count; i++) {
        const Figures *figures = &comparison->figures[i];
        g_string_append_printf(out, "  %-24s%8u%13u", rows[i], figures->places,
                               figures->transitions);
        put_states(out, figures->full_states);
        put_states(out, figures->reduced_states);
        g_string_append_c(out, '\n');
    }
    g_string_append_c(out, '\n');
}

static void put_difference(GString *out, const char *file, Side side, const Difference *run)
{
    static const char *const causes[] = {[CAUSE_DPE] = "dead-path elimination",
                                         [CAUSE_STOP] = "stopping",
                                         [CAUSE_DPE | CAUSE_STOP] =
                                             "dead-path elimination and stopping together"};
    text_harmless(out, file);
    g_string_append_printf(out, ":%u: only under %s, by %s: ", run->culprit.line, side_name(side),
                           causes[run->causes]);
    text_harmless(out, run->message);
    g_string_append(out, "\n  run:\n");
    const uint32_t first = run->step_count > STEPS_SHOWN + 1 ? run->step_count - STEPS_SHOWN : 0;
    if (first > 0)
        g_string_append_printf(out, "         ... %u steps; --format json lists them\n", first);
    g_autofree char *parting = g_strdup_printf("not possible here under %s", side_name(!side));
    for (uint32_t i = first; i < run->step_count; i++) {
        TraceStep step = run->steps[i];
        step.detail = i == run->shared ? parting : nullptr;
        text_step(out, file, &step, i + 1);
    }
    if (run->shared == run->step_count)
        g_string_append_printf(out, "         the process ends: %s\n", parting);
}

static void put_conclusion(GString *out, const Comparison *comparison)
{
    static const char *const proofs[] = {
        [PROOF_EQUAL_NETS] = "the two nets are equal",
        [PROOF_FRAGMENTS] = "the nets differ only in fragments that have the same runs",
        [PROOF_SEARCH] = "a search has covered them all"};
    text_harmless(out, comparison->file);
    g_string_append_printf(out, ": %s", comparison_verdict(comparison));
    if (comparison->same == ANSWER_YES)
        g_string_append_printf(out, " runs under QUT and HUB: %s", proofs[comparison->proof]);
    if (comparison->same == ANSWER_NO)
        g_string_append(out,
                        comparison->shortest
                            ? " runs; no run parts earlier than those shown, which are a sample"
                            : " runs; those shown are a sample, and there may be shorter ones");
    g_string_append_c(out, '\n');
    for (Side side = 0; comparison->same == ANSWER_NO && side < SIDE_COUNT; side++) {
        const OneSided *only = &comparison->only[side];
        if (only->runs.count == 0)
            g_string_append_printf(
                out,
                only->runs_known ? "  no run is only %s's\n"
                                 : "  no run was found to be only %s's, but not all were tried\n",
                side_name(side));
    }
    if (!comparison->findings_known)
        g_string_append(out, "  the findings were not compared: a check reached its limit\n");
}

void text_comparison(GString *out, const Comparison *comparison, TextStyle style)
{
    put_figures(out, comparison);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const OneSided *only = &comparison->only[side];
        for (uint32_t i = 0; i < only->runs.count; i++)
            put_difference(out, comparison->file, side, &only->runs.items[i]);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (comparison->only[side].findings->items->len == 0)
            continue;
        g_string_append_printf(out, "\nFindings that only %s has:\n", side_name(side));
        text_findings(out, comparison->file, comparison->only[side].findings, style);
    }
    text_findings(out, comparison->file, comparison->findings, style);
    put_conclusion(out, comparison);
}
