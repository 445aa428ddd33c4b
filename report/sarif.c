/* SARIF 2.1.0: one run, whose results are streamed between a fixed opening and closing. */
#include "petri/write/text.h"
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

static void put_message(GString *out, const char *text, const char *separator, const char *addition)
{
    g_autofree char *whole =
        g_strconcat(text, addition != nullptr ? separator : "", addition, nullptr);
    put(out, "\"message\": {\"text\": ");
    json_put(out, json_text(whole));
    put(out, "}");
}

/* It needs no escapes in JSON. */
static char *uri_of(const char *file)
{
    g_autofree char *path = g_uri_escape_string(file, "/", FALSE);
    return g_strconcat(g_path_is_absolute(path) ? "file://" : "", path, nullptr);
}

static void put_physical_location(GString *out, const char *uri, uint32_t line)
{
    put_between(out, "\"physicalLocation\": {\"artifactLocation\": {\"uri\": \"", slice_of(uri),
                "\"}");
    if (line != 0) {
        put(out, ", \"region\": {\"startLine\": ");
        put_number(out, line);
        put(out, "}");
    }
    put(out, "}");
}

/* As a tree of Jansson's, a step would be five objects, and runs have millions of steps in all. */
static void put_code_flow(GString *out, const char *model_uri, const Finding *finding)
{
    put(out, ", \"codeFlows\": [{\"threadFlows\": [{\"locations\": [");
    for (uint32_t i = 0; i < finding->trace_length; i++) {
        const TraceStep *step = &finding->trace[i];
        g_autofree char *own_uri = step->file != nullptr ? uri_of(step->file) : nullptr;
        put(out, i > 0 ? ", {\"location\": {" : "{\"location\": {");
        put_physical_location(out, own_uri != nullptr ? own_uri : model_uri, step->line);
        put(out, ", ");
        put_message(out, step->name, ": ", step->detail);
        put(out, "}}");
    }
    put(out, "]}]}]");
}

static void put_result(GString *out, const char *model_uri, const Finding *finding)
{
    g_autofree char *uri = uri_of(finding->position.file);
    g_string_append_printf(out, "{\"ruleId\": \"%s\", \"ruleIndex\": %d, \"level\": \"%s\", ",
                           rule_id(finding->rule), (int)finding->rule,
                           severity_name(finding->severity));
    put_message(out, finding->message, "\nHint: ", finding->hint);
    put(out, ", \"locations\": [{");
    put_physical_location(out, uri, finding->position.line);
    put(out, "}]");
    if (finding->trace_length > 0)
        put_code_flow(out, model_uri, finding);
    put(out, "}");
}

static void put_results(GString *out, const Outcome *outcome, [[maybe_unused]] const Model *model,
                        [[maybe_unused]] TextStyle style)
{
    g_autofree char *model_uri = uri_of(outcome->file);
    for (guint i = 0; i < outcome->findings->items->len; i++) {
        put(out, i > 0 ? SARIF_REPORT.separator : "");
        put_result(out, model_uri, outcome->findings->items->pdata[i]);
    }
}

const ReportFormat SARIF_REPORT = {open_run, put_results, ",\n", "\n]}]}\n"};
