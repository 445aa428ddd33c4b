#include "report/comparison.h"
#include "report/json_parts.h"

static json_t *count_json(uint64_t count)
{
    return count == 0 ? json_null() : json_integer((json_int_t)count);
}

static json_t *figures_json(const Comparison *comparison)
{
    json_t *all = json_object();
    for (uint32_t i = 0; i < comparison->figure_count; i++) {
        const Figures *figures = &comparison->figures[i];
        json_object_set_new(all, figures_name(i),
                            json_pack("{so so so so}", "places", count_json(figures->places),
                                      "transitions", count_json(figures->transitions),
                                      "full_states", count_json(figures->full_states),
                                      "reduced_states", count_json(figures->reduced_states)));
    }
    return all;
}

static json_t *runs_json(const OneSided *only)
{
    if (!only->runs_known)
        return json_null();
    json_t *runs = json_array();
    FOR_EACH (run, only->runs) {
        json_t *names = json_array();
        for (uint32_t i = 0; i < run.step_count; i++)
            json_array_append_new(names, json_text(run.steps[i].name));
        json_array_append_new(runs, names);
    }
    return runs;
}

static json_t *differences_json(const Comparison *comparison)
{
    json_t *list = json_array();
    for (Side side = 0; side < SIDE_COUNT; side++) {
        FOR_EACH (run, comparison->only[side].runs) {
            json_t *culprit =
                json_pack("{so so so}", "kind", json_text(run.culprit.kind), "name",
                          json_text(run.culprit.name), "line", count_json(run.culprit.line));
            json_array_append_new(list, json_pack("{ss ss so so sI so}", "only", figures_name(side),
                                                  "cause", causes_name(run.causes), "responsible",
                                                  culprit, "message", json_text(run.message),
                                                  "shared_steps", (json_int_t)run.shared, "trace",
                                                  trace_json(run.steps, run.step_count)));
        }
    }
    return list;
}

static json_t *one_sided_findings(const Comparison *comparison, Side side)
{
    if (!comparison->findings_known)
        return nullptr;
    const GPtrArray *findings = comparison->only[side].findings->items;
    json_t *list = json_array();
    for (guint i = 0; i < findings->len; i++)
        json_array_append_new(list, finding_json(findings->pdata[i]));
    return list;
}

void json_comparison(GString *out, const Comparison *comparison)
{
    static const char *const proofs[] = {[PROOF_NONE] = nullptr,
                                         [PROOF_EQUAL_NETS] = "equal-nets",
                                         [PROOF_FRAGMENTS] = "fragments",
                                         [PROOF_SEARCH] = "search"};
    const bool readable = comparison->readable;
    json_t *object = json_pack(
        "{so ss ss? so? so? so so so so? so so? so?}", "file", json_text(comparison->file),
        "verdict", comparison_verdict(comparison), "proof", proofs[comparison->proof], "activities",
        readable ? json_integer(comparison->activities) : nullptr, "scopes",
        readable ? json_integer(comparison->scopes) : nullptr, "figures", figures_json(comparison),
        "only_hub", runs_json(&comparison->only[SIDE_HUB]), "only_qut",
        runs_json(&comparison->only[SIDE_QUT]), "shortest",
        comparison->same == ANSWER_NO ? json_boolean(comparison->shortest) : nullptr, "differences",
        differences_json(comparison), "findings_only_hub", one_sided_findings(comparison, SIDE_HUB),
        "findings_only_qut", one_sided_findings(comparison, SIDE_QUT));
    put_with_findings(out, object, comparison->findings);
}
