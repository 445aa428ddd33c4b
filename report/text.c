#include "report/report.h"
#include "report/source_lines.h"

#include <inttypes.h>
#include <string.h>

enum {
    LONGEST_SOURCE_LINE = 160, /* characters; the rest is cut */
    ONE_LINE_FILE = 2000,      /* bytes; so long a line holds many elements, and is not shown */
    FIRST_STEPS = 5,           /* a long run is shown by its two ends */
    LAST_STEPS = 15,
};

#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define YELLOW "\033[1;33m"
#define CYAN "\033[1;36m"
#define PLAIN "\033[0m"

static void paint(GString *out, TextStyle style, const char *colour)
{
    if (style.colour)
        g_string_append(out, colour);
}

static void put_painted(GString *out, TextStyle style, const char *colour, const char *text)
{
    paint(out, style, colour);
    g_string_append(out, text);
    paint(out, style, PLAIN);
}

/* Controls, line separators and the marks that reorder text. */
static bool steers_terminal(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

void text_harmless(GString *out, const char *text)
{
    while (*text != '\0') {
        const char *plain = text;
        while (g_ascii_isprint(*text))
            text++;
        g_string_append_len(out, plain, text - plain);
        if (*text == '\0')
            break;
        const gunichar c = g_utf8_get_char_validated(text, -1);
        const bool valid = g_unichar_validate(c);
        if (c == '\t')
            g_string_append_c(out, ' ');
        else if (!valid || c < 0x80)
            g_string_append_printf(out, "\\x%02X", (uint8_t)*text);
        else if (steers_terminal(c))
            g_string_append_printf(out, "\\u%04X", c);
        else
            g_string_append_unichar(out, c);
        text = valid ? g_utf8_next_char(text) : text + 1;
    }
}

static void put_position(GString *out, Position position)
{
    text_harmless(out, position.file);
    if (position.line != 0)
        g_string_append_printf(out, ":%u", position.line);
}

static void begin_line(GString *out, TextStyle style, Position position)
{
    paint(out, style, BOLD);
    put_position(out, position);
    g_string_append(out, ":");
    paint(out, style, PLAIN);
    g_string_append(out, " ");
}

static void put_source_line(GString *out, const char *line, uint32_t number)
{
    if (line == nullptr || line[0] == '\0' || strnlen(line, ONE_LINE_FILE) == ONE_LINE_FILE)
        return;
    g_string_append_printf(out, "%5u | ", number);
    const size_t start = out->len;
    text_harmless(out, line);
    if (g_utf8_strlen(out->str + start, -1) > LONGEST_SOURCE_LINE) {
        const char *cut = g_utf8_offset_to_pointer(out->str + start, LONGEST_SOURCE_LINE);
        g_string_append(g_string_truncate(out, (size_t)(cut - out->str)), "...");
    }
    g_string_append(out, "\n");
}

void text_step(GString *out, const char *file, const TraceStep *step, uint32_t number)
{
    g_string_append_printf(out, "%7u. ", number);
    if (step->process != nullptr) {
        text_harmless(out, step->process);
        g_string_append(out, ": ");
    }
    text_harmless(out, step->name);
    if (step->detail != nullptr) {
        g_string_append(out, ": ");
        text_harmless(out, step->detail);
    }
    g_string_append(out, " (");
    put_position(out, step_position(step, file));
    g_string_append(out, ")\n");
}

static void put_run(GString *out, const char *file, const Finding *finding, TextStyle style)
{
    const uint32_t length = finding->trace_length;
    put_painted(out, style, CYAN, "  run:");
    g_string_append(out, length == 0 ? " at the start, before any step\n" : "\n");
    for (uint32_t i = 0; i < length; i++) {
        if (i == FIRST_STEPS && length > FIRST_STEPS + LAST_STEPS + 1) {
            i = length - LAST_STEPS;
            g_string_append_printf(out, "         ... %u steps; --format json lists them\n",
                                   i - FIRST_STEPS);
        }
        text_step(out, file, &finding->trace[i], i + 1);
    }
}

static void put_finding(GString *out, const Finding *finding, TextStyle style, SourceLines *sources)
{
    static const char *const colours[] = {
        [SEVERITY_NOTE] = CYAN, [SEVERITY_WARNING] = YELLOW, [SEVERITY_ERROR] = RED};
    begin_line(out, style, finding->position);
    put_painted(out, style, colours[finding->severity], severity_name(finding->severity));
    g_string_append(out, ": ");
    text_harmless(out, finding->message);
    g_string_append_printf(out, " [%s]\n", rule_id(finding->rule));
    put_source_line(out, source_line(sources, finding->position), finding->position.line);
    if (finding->hint != nullptr) {
        put_painted(out, style, CYAN, "  hint: ");
        text_harmless(out, finding->hint);
        g_string_append(out, "\n");
    }
    if (finding->has_trace)
        put_run(out, finding->position.file, finding, style);
}

void text_findings(GString *out, const char *file, const Findings *findings, TextStyle style)
{
    g_autoptr(SourceLines) sources = source_lines_new();
    for (guint i = 0; i < findings->items->len; i++)
        put_finding(out, findings->items->pdata[i], style, sources);
    for (guint i = 0; i < findings->assumptions->len; i++) {
        begin_line(out, style, (Position){file, 0});
        put_painted(out, style, CYAN, "assumption");
        g_string_append(out, ": ");
        text_harmless(out, findings->assumptions->pdata[i]);
        g_string_append(out, "\n");
    }
}

static void put_outcome(GString *out, const Outcome *outcome, [[maybe_unused]] const Model *model,
                        TextStyle style)
{
    static const char *const colours[] = {
        [VERDICT_UNDECIDED] = YELLOW, [VERDICT_SOUND] = GREEN, [VERDICT_UNSOUND] = RED};
    text_findings(out, outcome->file, outcome->findings, style);
    if (outcome->verdict == VERDICT_INVALID)
        return;
    for (uint32_t i = 0; outcome->models.count > 1 && i < outcome->models.count; i++) {
        const ModelVerdict *part = &outcome->models.items[i];
        begin_line(out, style, (Position){outcome->file, part->line});
        text_harmless(out, part->name);
        g_string_append(out, " is ");
        put_painted(out, style, colours[part->verdict], verdict_name(part->verdict));
        g_string_append(out, "\n");
    }
    begin_line(out, style, (Position){outcome->file, 0});
    put_painted(out, style, colours[outcome->verdict], verdict_name(outcome->verdict));
    for (Methods left = outcome->methods; left != 0; left &= left - 1) {
        g_string_append(out, left == outcome->methods ? " (" : ", ");
        g_string_append(out, method_name((Method)(left & -left)));
    }
    g_string_append(out, outcome->methods != 0 ? ")\n" : "\n");
}

const ReportFormat TEXT_REPORT = {nullptr, put_outcome, "", ""};

void tally_add(Tally *tally, const Outcome *outcome)
{
    tally->verdicts[outcome->verdict]++;
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        tally->findings[finding->severity]++;
    }
}

void put_counted(GString *out, uint64_t count, const char *noun, const char *after)
{
    g_string_append_printf(out, "%" PRIu64 " %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

void text_summary(GString *out, const Tally *tally)
{
    const uint32_t *files = tally->verdicts;
    put_counted(out,
                files[VERDICT_SOUND] + files[VERDICT_UNSOUND] + files[VERDICT_UNDECIDED] +
                    files[VERDICT_INVALID],
                "file", ": ");
    g_string_append_printf(out, "%u sound, %u unsound, %u undecided, %u invalid; ",
                           files[VERDICT_SOUND], files[VERDICT_UNSOUND], files[VERDICT_UNDECIDED],
                           files[VERDICT_INVALID]);
    put_counted(out, tally->findings[SEVERITY_ERROR], "error", ", ");
    put_counted(out, tally->findings[SEVERITY_WARNING], "warning", ", ");
    put_counted(out, tally->findings[SEVERITY_NOTE], "note", "\n");
}

void text_states(GString *out, const char *file, const StateCount *count)
{
    begin_line(out, (TextStyle){}, (Position){file, 0});
    if (count->finite == ANSWER_NO) {
        g_string_append(out, "unbounded: infinitely many states\n");
        return;
    }
    g_string_append(out, count->finite == ANSWER_YES ? "" : "undecided: at least ");
    put_counted(out, count->states, "state", ", ");
    put_counted(out, count->edges, "edge", "\n");
}
