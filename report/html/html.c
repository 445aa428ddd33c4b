#include "report/html/html.h"

#include "report/comparison.h"
#include "report/html/drawing.h"
#include "report/json_parts.h"
#include "report/source_lines.h"

enum { LONGEST_LINE = 1000 }; /* bytes of a source line; the rest is cut */

static const unsigned char SCRIPT[] = {
#include "report/html/script.inc"
    0};
static const unsigned char STYLE[] = {
#include "report/html/style.inc"
    0};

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
static void put_data(GString *out, const char *class, json_t *data)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_put(text, data);
    g_string_append_printf(out, "<script type=\"application/json\" class=\"%s\">", class);
    for (const char *rest = text->str; *rest != '\0';) {
        const size_t length = strcspn(rest, "<");
        g_string_append_len(out, rest, (gssize)length);
        g_string_append(out, rest[length] == '<' ? "\\u003c" : "");
        rest += length + (rest[length] == '<');
    }
    g_string_append(out, "</script>\n");
}

static json_t *source_json(GBytes *content)
{
    json_t *list = json_array();
    g_autoptr(GString) text = content != NULL ? source_text(content) : g_string_new(NULL);
    for (char *rest = text->str; rest != NULL && *rest != '\0';) {
        char *line = g_strchomp(strsep(&rest, "\n"));
        line[strnlen(line, LONGEST_LINE)] = '\0';
        json_array_append_new(list, json_text(line));
    }
    return list;
}

/* As trace_json, with the numbers of the elements. */
static json_t *steps_json(const TraceStep *steps, uint32_t count)
{
    json_t *list = trace_json(steps, count);
    for (uint32_t i = 0; i < count; i++)
        json_object_set_new(json_array_get(list, i), "element", json_integer(steps[i].element));
    return list;
}

static json_t *located_findings_json(const Findings *findings)
{
    json_t *list = findings_json(findings);
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        json_t *object = json_array_get(list, i), *elements = json_array();
        FOR_EACH (element, finding->elements)
            json_array_append_new(elements, json_integer(element));
        json_object_set_new(object, "elements", elements);
        if (finding->has_trace)
            json_object_set_new(object, "trace", steps_json(finding->trace, finding->trace_length));
    }
    return list;
}

static json_t *drawing_json(const Model *model, const Findings *findings)
{
    if (model->process != NULL)
        return draw_process(model->process);
    if (model->net != NULL)
        return draw_net(model->net, findings);
    return model->graphs.count > 0 ? draw_graphs(model->graphs) : json_null();
}

/* The overview reads only the summaries. Takes `details`, which has the findings. */
static void put_model(GString *out, const char *file, const char *verdict, json_t *details,
                      const Model *model, const Findings *findings)
{
    json_t *counts = json_object(), *finding = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(details, "findings"), i, finding)
    {
        const char *severity = json_string_value(json_object_get(finding, "severity"));
        const json_int_t before = json_integer_value(json_object_get(counts, severity));
        json_object_set_new(counts, severity, json_integer(before + 1));
    }
    put_data(
        out, "summary",
        json_pack("{so ss so}", "file", json_text(file), "verdict", verdict, "counts", counts));
    json_object_set_new(details, "assumptions", texts_json(findings->assumptions));
    json_object_set_new(details, "source", source_json(model->content));
    json_object_set_new(details, "drawing", drawing_json(model, findings));
    put_data(out, "details", details);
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
                        G_GNUC_UNUSED TextStyle style)
{
    json_t *details = outcome_json(outcome);
    json_object_set_new(details, "dead_steps", landmarks_json(outcome->dead_steps));
    json_object_set_new(details, "unsound", landmarks_json(outcome->unsound_nodes));
    json_object_set_new(details, "findings", located_findings_json(outcome->findings));
    put_model(out, outcome->file, verdict_name(outcome->verdict), details, model,
              outcome->findings);
}

const ReportFormat HTML_REPORT = {open_page, put_outcome, "", "</body>\n</html>\n"};

/* Takes `more`, and says of each that only this side has it. */
static void add_one_sided(json_t *findings, json_t *more, Side side)
{
    json_t *finding = NULL;
    size_t i = 0;
    json_array_foreach(more, i, finding)
        json_object_set_new(finding, "only", json_string(side == SIDE_QUT ? "QUT" : "HUB"));
    json_array_extend(findings, more);
    json_decref(more);
}

static json_t *differences_json(const Comparison *comparison, Side side)
{
    json_t *list = json_array();
    FOR_EACH (run, comparison->only[side].runs)
        json_array_append_new(
            list,
            json_pack("{ss ss so so sI so sI}", "severity", "difference", "rule",
                      causes_name(run.causes), "message", json_text(run.message), "file",
                      json_text(comparison->file), "line", (json_int_t)run.culprit.line, "trace",
                      steps_json(run.steps, run.step_count), "shared", (json_int_t)run.shared));
    return list;
}

void html_comparison(GString *out, const Comparison *comparison, const Model *model)
{
    json_t *findings = json_array();
    for (Side side = 0; comparison->readable && side < SIDE_COUNT; side++) {
        add_one_sided(findings, differences_json(comparison, side), side);
        add_one_sided(findings, located_findings_json(comparison->only[side].findings), side);
    }
    json_auto_t *shared = located_findings_json(comparison->findings);
    json_array_extend(findings, shared);
    put_model(out, comparison->file, comparison_verdict(comparison),
              json_pack("{so sb}", "findings", findings, "compares", true), model,
              comparison->findings);
}
