/* One object for each input, on one line. */
#include "report/json_parts.h"
#include "report/report.h"

json_t *answer_json(Answer answer)
{
    return answer == ANSWER_UNKNOWN ? json_null() : json_boolean(answer == ANSWER_YES);
}

json_t *line_json(uint32_t line)
{
    return line == 0 ? json_null() : json_integer(line);
}

json_t *texts_json(const GPtrArray *texts)
{
    if (texts == nullptr)
        return json_null();
    json_t *list = json_array();
    for (guint i = 0; i < texts->len; i++)
        json_array_append_new(list, json_text(texts->pdata[i]));
    return list;
}

json_t *trace_json(const TraceStep *steps, uint32_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        json_t *step = json_object();
        json_object_set_new_nocheck(step, "name", json_text(steps[i].name));
        json_object_set_new_nocheck(step, "line", line_json(steps[i].line));
        if (steps[i].detail != nullptr)
            json_object_set_new_nocheck(step, "detail", json_text(steps[i].detail));
        if (steps[i].process != nullptr) {
            json_object_set_new_nocheck(step, "process", json_text(steps[i].process));
            json_object_set_new_nocheck(step, "file", json_text(steps[i].file));
        }
        json_array_append_new(list, step);
    }
    return list;
}

json_t *finding_json(const Finding *finding)
{
    return json_pack(
        "{ss ss so so so so* so*}", "rule", rule_id(finding->rule), "severity",
        severity_name(finding->severity), "message", json_text(finding->message), "file",
        json_text(finding->position.file), "line", line_json(finding->position.line), "hint",
        finding->hint != nullptr ? json_text(finding->hint) : nullptr, "trace",
        finding->has_trace ? trace_json(finding->trace, finding->trace_length) : nullptr);
}

void put_with_findings(GString *out, json_t *object, const Findings *findings)
{
    json_object_set_new(object, "assumptions", texts_json(findings->assumptions));
    json_put_until_list(out, object, "findings");
    for (guint i = 0; i < findings->items->len; i++)
        json_put(g_string_append(out, i > 0 ? ", " : ""), finding_json(findings->items->pdata[i]));
    g_string_append(out, "]}\n");
}

static json_t *models_json(const Outcome *outcome)
{
    json_t *list = json_array();
    FOR_EACH (model, outcome->models)
        json_array_append_new(list, json_pack("{so so ss}", "name", json_text(model.name), "line",
                                              line_json(model.line), "verdict",
                                              verdict_name(model.verdict)));
    return list;
}

json_t *outcome_json(const Outcome *outcome)
{
    json_t *methods = json_array();
    for (Methods left = outcome->methods; left != 0; left &= left - 1)
        json_array_append_new(methods, json_string(method_name((Method)(left & -left))));
    json_t *object = json_pack(
        "{so ss so so so so}", "file", json_text(outcome->file), "verdict",
        verdict_name(outcome->verdict), "completes", answer_json(outcome->completes), "proper",
        answer_json(outcome->proper), "dead", texts_json(outcome->dead), "methods", methods);
    if (outcome->models.count > 0)
        json_object_set_new(object, "models", models_json(outcome));
    return object;
}

static void put_outcome(GString *out, const Outcome *outcome, [[maybe_unused]] const Model *model,
                        [[maybe_unused]] TextStyle style)
{
    put_with_findings(out, outcome_json(outcome), outcome->findings);
}

const ReportFormat JSON_REPORT = {nullptr, put_outcome, "", ""};

void json_states(GString *out, const char *file, const StateCount *count, const Findings *findings)
{
    const bool known = count->finite == ANSWER_YES;
    json_t *object = json_pack("{so so? so? so}", "file", json_text(file), "states",
                               known ? json_integer((json_int_t)count->states) : nullptr, "edges",
                               known ? json_integer((json_int_t)count->edges) : nullptr, "finite",
                               answer_json(count->finite));
    put_with_findings(out, object, findings);
}

void json_run(GString *out, const char *file, const TraceStep *steps, uint32_t count,
              const Findings *findings)
{
    json_t *trace = steps != nullptr ? trace_json(steps, count) : nullptr;
    put_with_findings(out, json_pack("{so so?}", "file", json_text(file), "trace", trace),
                      findings);
}
