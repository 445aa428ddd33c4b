#include "report/html/html.h"

#include "report/comparison.h"
#include "report/html/drawing.h"
#include "report/json_parts.h"
#include "report/source_lines.h"

enum { LONGEST_LINE = 1000 }; /* bytes of a source line; the rest is cut */

static const char ELLIPSIS[] = "\u2026";

/* clang-format off */
static const unsigned char SCRIPT[] = {
#embed "dom.js" suffix(,)
#embed "marks.js" suffix(,)
#embed "block_tree.js" suffix(,)
#embed "block_layout.js" suffix(,)
#embed "blocks.js" suffix(,)
#embed "sheets.js" suffix(,)
#embed "stage.js" suffix(,)
#embed "source.js" suffix(,)
#embed "finding_list.js" suffix(,)
#embed "model_page.js" suffix(,)
#embed "overview.js" suffix(,)
#embed "main.js" suffix(,)
    0};
static const unsigned char STYLE[] = {
#embed "page.css" suffix(,)
#embed "drawing.css" suffix(,)
    0};
/* clang-format on */

static char *digest_of(const unsigned char *text)
{
    guint8 digest[32];
    gsize length = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, text, -1);
    g_checksum_get_digest(checksum, digest, &length);
    return g_base64_encode(digest, length);
}

/* The policy lets the browser run this script and style, and load nothing. */
static void open_page(GString *out)
{
    g_autofree char *script = digest_of(SCRIPT), *style = digest_of(STYLE);
    g_string_append_printf(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "script-src 'sha256-%s'; style-src 'sha256-%s'\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"generator\" content=\"" PACKAGE_STRING "\">\n"
        "<title>" PACKAGE_NAME "</title>\n<style>%s</style>\n<script>%s</script>\n</head>\n"
        "<body>\n<noscript>This report needs JavaScript.</noscript>\n",
        script, style, (const char *)STYLE, (const char *)SCRIPT);
}

/* Without a '<', no text can end the element. */
static void put_data(GString *out, const char *class, const char *json)
{
    g_string_append_printf(out, "<script type=\"application/json\" class=\"%s\">", class);
    for (const char *bracket; (bracket = strchr(json, '<')) != nullptr; json = bracket + 1)
        g_string_append(g_string_append_len(out, json, bracket - json), "\\u003c");
    g_string_append(g_string_append(out, json), "</script>\n");
}

static json_t *source_json(GBytes *content)
{
    json_t *list = json_array();
    g_autoptr(GString) text = content != nullptr ? source_text(content) : g_string_new(nullptr);
    for (char *rest = text->str; rest != nullptr && *rest != '\0';) {
        char *line = g_strchomp(strsep(&rest, "\n"));
        if (strnlen(line, LONGEST_LINE + sizeof ELLIPSIS) == LONGEST_LINE + sizeof ELLIPSIS)
            memcpy(line + LONGEST_LINE, ELLIPSIS, sizeof ELLIPSIS);
        json_array_append_new(list, json_text(line));
    }
    return list;
}

/* Adds the number of its element to each step in the entry's trace. */
static void number_steps(const json_t *entry, const TraceStep *steps)
{
    const json_t *trace = json_object_get(entry, "trace");
    for (size_t i = 0; i < json_array_size(trace); i++)
        json_object_set_new(json_array_get(trace, i), "element", json_integer(steps[i].element));
}

static json_t *drawing_json(const Model *model, const Findings *findings)
{
    if (model->process != nullptr)
        return draw_process(model->process);
    if (model->net != nullptr)
        return draw_net(model->net, findings);
    return model->graphs.count > 0 ? draw_graphs(model->graphs) : json_null();
}

/* One model's data while its findings are added. The overview reads only the summary. */
typedef struct {
    GString *details;
    json_t *counts; /* by severity */
} Section;

/* Takes `details`, which has what the command says beside its findings. */
static Section begin_section(json_t *details, const Model *model, const Findings *findings)
{
    const Section section = {g_string_new(nullptr), json_object()};
    json_object_set_new(details, "assumptions", texts_json(findings->assumptions));
    json_object_set_new(details, "source", source_json(model->content));
    json_object_set_new(details, "drawing", drawing_json(model, findings));
    json_put_until_list(section.details, details, "findings");
    return section;
}

/* Takes the entry. `only` is the semantics that alone has it, or nullptr. */
static void add_entry(const Section *section, json_t *entry, const char *only)
{
    g_string_append(section->details, json_object_size(section->counts) > 0 ? ", " : "");
    const char *severity = json_string_value(json_object_get(entry, "severity"));
    const json_int_t before = json_integer_value(json_object_get(section->counts, severity));
    json_object_set_new(section->counts, severity, json_integer(before + 1));
    if (only != nullptr)
        json_object_set_new(entry, "only", json_string(only));
    json_put(section->details, entry);
}

static void add_findings(const Section *section, const Findings *findings, const char *only)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        json_t *entry = finding_json(finding), *elements = json_array();
        FOR_EACH (element, finding->elements)
            json_array_append_new(elements, json_integer(element));
        json_object_set_new(entry, "elements", elements);
        number_steps(entry, finding->trace);
        add_entry(section, entry, only);
    }
}

static void end_section(GString *out, const Section *section, const char *file, const char *verdict)
{
    g_autoptr(GString) summary = g_string_new(nullptr);
    json_put(summary, json_pack("{so ss so}", "file", json_text(file), "verdict", verdict, "counts",
                                section->counts));
    put_data(out, "summary", summary->str);
    put_data(out, "details", g_string_append(section->details, "]}")->str);
    g_string_free(section->details, TRUE);
}

static json_t *landmarks_json(Landmarks landmarks)
{
    json_t *list = json_array();
    FOR_EACH (landmark, landmarks)
        json_array_append_new(list, json_pack("{so sI}", "name", json_text(landmark.name), "line",
                                              (json_int_t)landmark.line));
    return list;
}

static void put_outcome(GString *out, const Outcome *outcome, const Model *model,
                        [[maybe_unused]] TextStyle style)
{
    json_t *details = outcome_json(outcome);
    json_object_set_new(details, "dead_steps", landmarks_json(outcome->dead_steps));
    json_object_set_new(details, "unsound", landmarks_json(outcome->unsound_nodes));
    const Section section = begin_section(details, model, outcome->findings);
    add_findings(&section, outcome->findings, nullptr);
    end_section(out, &section, outcome->file, verdict_name(outcome->verdict));
}

const ReportFormat HTML_REPORT = {open_page, put_outcome, "", "</body>\n</html>\n"};

static json_t *difference_json(const char *file, const Difference *run)
{
    json_t *entry =
        json_pack("{ss ss so so sI so sI}", "severity", "difference", "rule",
                  causes_name(run->causes), "message", json_text(run->message), "file",
                  json_text(file), "line", (json_int_t)run->culprit.line, "trace",
                  trace_json(run->steps, run->step_count), "shared", (json_int_t)run->shared);
    number_steps(entry, run->steps);
    return entry;
}

void html_comparison(GString *out, const Comparison *comparison, const Model *model)
{
    const Section section =
        begin_section(json_pack("{sb}", "compares", true), model, comparison->findings);
    for (Side side = 0; comparison->readable && side < SIDE_COUNT; side++) {
        FOR_EACH (run, comparison->only[side].runs)
            add_entry(&section, difference_json(comparison->file, &run), side_name(side));
        add_findings(&section, comparison->only[side].findings, side_name(side));
    }
    add_findings(&section, comparison->findings, nullptr);
    end_section(out, &section, comparison->file, comparison_verdict(comparison));
}
