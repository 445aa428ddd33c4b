#include "cli/console.h"

#include <inttypes.h>
#include <unistd.h>

enum { QUIET_SECONDS = 1, UPDATE_MICROSECONDS = 250'000 };

static bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

TextStyle style_for(FILE *stream)
{
    const char *refusal = g_getenv("NO_COLOR");
    return (TextStyle){.colour = (refusal == nullptr || refusal[0] == '\0') && is_terminal(stream)};
}

bool print(FILE *stream, const GString *text)
{
    return fwrite(text->str, 1, text->len, stream) == text->len && fflush(stream) == 0;
}

bool complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(GString) line = g_string_new("bpelnet: error: ");
    text_harmless(line, message);
    print(stderr, g_string_append_c(line, '\n'));
    return false;
}

void print_findings(const char *file, const Findings *findings)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    text_findings(text, file, findings, style_for(stderr));
    print(stderr, text);
}

void remark_on(const char *path, Severity severity, const char *message, const char *hint)
{
    g_autoptr(Findings) findings = findings_new();
    findings_add(findings, RULE_LIMIT, severity, (Position){path, 0}, "%s", message)->hint = hint;
    print_findings(path, findings);
}

static void show_progress(void *listener, uint64_t states, double seconds)
{
    const Progress *progress = listener;
    StatusLine *status = progress->line;
    if (seconds < QUIET_SECONDS || !g_mutex_trylock(&status->lock))
        return;
    const int64_t now = g_get_monotonic_time();
    if (now >= status->next_update) {
        g_autofree char *name = g_path_get_basename(progress->file);
        g_autofree char *text =
            g_strdup_printf("%.40s: %" PRIu64 " states after %.0f s", name, states, seconds);
        g_autoptr(GString) line = g_string_new("\r\033[K");
        text_harmless(line, text);
        print(stderr, line);
        status->shown = true;
        status->next_update = now + UPDATE_MICROSECONDS;
    }
    g_mutex_unlock(&status->lock);
}

Budget watched_budget(Limits limits, Progress *progress)
{
    Budget budget = budget_start(limits);
    if (is_terminal(stderr)) {
        budget.on_progress = show_progress;
        budget.listener = progress;
    }
    return budget;
}

void status_line_erase(StatusLine *line)
{
    if (line->shown)
        fputs("\r\033[K", stderr);
    line->shown = false;
}
