#include "report/comparison.h"

#include <inttypes.h>
#include <string.h>

enum { VERDICT_WIDTH = 9, CAUSE_WIDTH = 8, NARROWEST = 6 };

static const char *const COLUMNS[] = {"places", "transitions", "full", "reduced"};

const char *comparison_verdict(const Comparison *comparison)
{
    static const char *const names[] = {
        [ANSWER_YES] = "same", [ANSWER_NO] = "different", [ANSWER_UNKNOWN] = "undecided"};
    return comparison->readable ? names[comparison->same] : "invalid";
}

const char *causes_name(uint32_t causes)
{
    static const char *const names[] = {"", [CAUSE_DPE] = "dpe", [CAUSE_STOP] = "stop",
                                        [CAUSE_DPE | CAUSE_STOP] = "dpe+stop"};
    return names[causes];
}

const char *side_name(Side side)
{
    return side == SIDE_QUT ? "QUT" : "HUB";
}

const char *figures_name(uint32_t index)
{
    static const char *const names[] = {"qut", "hub", "immediate_global", "recursive_async"};
    return names[index];
}

static int width_of(const char *heading)
{
    return (int)MAX(strlen(heading), NARROWEST);
}

/* A negative width aligns to the left. */
static void put_cell(GString *out, bool csv, int width, const char *text)
{
    g_string_append_printf(out, csv ? "%*s," : "%*s  ", csv ? 0 : width, text);
}

static void put_count(GString *out, bool csv, const char *heading, bool known, uint64_t count)
{
    g_autofree char *digits = g_strdup_printf("%" PRIu64, count);
    put_cell(out, csv, width_of(heading), known ? digits : csv ? "" : "?");
}

/* Above the four columns of each semantics. */
static void put_group_headings(GString *out, uint32_t count)
{
    int group = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
        group += width_of(COLUMNS[i]) + 2;
    g_string_append_printf(out, "%*s", width_of("activities") + width_of("scopes") + 4, "");
    for (uint32_t i = 0; i < count; i++)
        g_string_append_printf(out, "%-*s", i + 1 < count ? group : 0, figures_name(i));
    g_string_append_c(out, '\n');
}

void comparison_header(GString *out, bool csv, bool all_four)
{
    const uint32_t count = all_four ? 4 : 2;
    if (csv)
        g_string_append(out, "file,");
    else
        put_group_headings(out, count);
    put_cell(out, csv, width_of("activities"), "activities");
    put_cell(out, csv, width_of("scopes"), "scopes");
    for (uint32_t i = 0; i < count; i++) {
        for (size_t column = 0; column < G_N_ELEMENTS(COLUMNS); column++) {
            if (csv)
                g_string_append_printf(out, "%s_", figures_name(i));
            put_cell(out, csv, width_of(COLUMNS[column]), COLUMNS[column]);
        }
    }
    put_cell(out, csv, -VERDICT_WIDTH, "runs");
    g_string_append(out, csv ? "cause\n" : "cause     file\n");
}

/* Quoted, and not to be taken for a formula by a spreadsheet. */
static void put_csv_text(GString *out, const char *text)
{
    g_autoptr(GString) field = g_string_new(strspn(text, "=+-@") > 0 ? "./" : "");
    text_harmless(field, text);
    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(out, "\"%s\",", field->str);
}

static uint32_t all_causes(const Comparison *comparison)
{
    uint32_t causes = 0;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (run, comparison->only[side].runs)
            causes |= run.causes;
    }
    return causes;
}

void comparison_row(GString *out, bool csv, bool all_four, const Comparison *comparison)
{
    if (csv)
        put_csv_text(out, comparison->file);
    put_count(out, csv, "activities", comparison->readable, comparison->activities);
    put_count(out, csv, "scopes", comparison->readable, comparison->scopes);
    for (uint32_t i = 0; i < (all_four ? 4U : 2U); i++) {
        const Figures *figures = &comparison->figures[i];
        const uint64_t counts[] = {figures->places, figures->transitions, figures->full_states,
                                   figures->reduced_states};
        for (size_t column = 0; column < G_N_ELEMENTS(COLUMNS); column++)
            put_count(out, csv, COLUMNS[column], counts[column] > 0, counts[column]);
    }
    put_cell(out, csv, -VERDICT_WIDTH, comparison_verdict(comparison));
    if (csv) {
        g_string_append(out, causes_name(all_causes(comparison)));
    } else {
        put_cell(out, csv, -CAUSE_WIDTH, causes_name(all_causes(comparison)));
        text_harmless(out, comparison->file);
    }
    g_string_append_c(out, '\n');
}
