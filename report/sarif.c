/* SARIF 2.1.0: one run, whose results are streamed between a fixed opening and closing. */
#include "report/json_text.h"
#include "report/report.h"

static void open_run(GString *out)
{
    json_t *rules = json_array();
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        json_array_append_new(rules, json_pack("{ss s{ss}}", "id", rule_id(rule),
                                               "shortDescription", "text", rule_summary(rule)));
    g_string_append(out, "{\"$schema\": \"https://json.schemastore.org/sarif-2.1.0.json\", "
                         "\"version\": \"2.1.0\", \"runs\": [{\"tool\": ");
    json_put(out, json_pack("{s{ss ss so}}", "driver", "name", PACKAGE_NAME, "version",
                            PACKAGE_VERSION, "rules", rules));
    g_string_append(out, ", \"results\": [\n");
}

static json_t *message_json(const char *text, const char *separator, const char *addition)
{
    g_autofree char *whole =
        g_strconcat(text, addition != nullptr ? separator : "", addition, nullptr);
    return json_pack("{so}", "text", json_text(whole));
}

static json_t *location_json(Position position)
{
    g_autofree char *path = g_uri_escape_string(position.file, "/", FALSE);
    g_autofree char *uri = g_strconcat(g_path_is_absolute(path) ? "file://" : "", path, nullptr);
    json_t *region =
        position.line != 0 ? json_pack("{sI}", "startLine", (json_int_t)position.line) : nullptr;
    return json_pack("{s{s{ss} so*}}", "physicalLocation", "artifactLocation", "uri", uri, "region",
                     region);
}

static json_t *code_flows_json(const char *file, const Finding *finding)
{
    if (finding->trace_length == 0)
        return nullptr;
    json_t *steps = json_array();
    for (uint32_t i = 0; i < finding->trace_length; i++) {
        const TraceStep *step = &finding->trace[i];
        json_t *location = location_json(step_position(step, file));
        json_object_set_new(location, "message", message_json(step->name, ": ", step->detail));
        json_array_append_new(steps, json_pack("{so}", "location", location));
    }
    return json_pack("[{s[{so}]}]", "threadFlows", "locations", steps);
}

static void put_results(GString *out, const Outcome *outcome, [[maybe_unused]] const Model *model,
                        [[maybe_unused]] TextStyle style)
{
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        const Finding *finding = outcome->findings->items->pdata[i];
        g_string_append(out, i > 0 ? SARIF_REPORT.separator : "");
        json_put(out,
                 json_pack("{ss si ss so s[o] so*}", "ruleId", rule_id(finding->rule), "ruleIndex",
                           (int)finding->rule, "level", severity_name(finding->severity), "message",
                           message_json(finding->message, "\nHint: ", finding->hint), "locations",
                           location_json(finding->position), "codeFlows",
                           code_flows_json(outcome->file, finding)));
    }
}

const ReportFormat SARIF_REPORT = {open_run, put_results, ",\n", "\n]}]}\n"};
