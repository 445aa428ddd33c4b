#include "report/partner.h"

#include "report/json_parts.h"

void text_advice(GString *out, const Advice *advice, TextStyle style)
{
    static const char *const answers[][3] = {
        {"undecided", "not controllable", "controllable"},
        {"undecided whether it fits ", "does not fit ", "fits "},
        {"undecided whether it can replace ", "cannot replace ", "can replace "},
    };
    text_findings(out, advice->file, advice->findings, style);
    if (!advice->readable)
        return;
    text_harmless(out, advice->file);
    g_string_append_printf(out, ": %s", answers[advice->question][advice->answer]);
    text_harmless(out, advice->other != nullptr ? advice->other : "");
    g_string_append_printf(out, " (%s, bound %u)", criterion_name(advice->terms.criterion),
                           advice->terms.bound);
    if (advice->guideline != nullptr) {
        g_string_append(out, advice->most_permissive ? "; the most permissive partner has "
                                                     : "; one partner has ");
        put_counted(out, advice->guideline->nodes->len, "state", " and ");
        put_counted(out, guideline_edge_count(advice->guideline), "edge", "");
    }
    g_string_append(out, "\n");
}

void json_advice(GString *out, const Advice *advice)
{
    static const char *const answers[] = {"controllable", "fits", "replaces"};
    static const char *const others[] = {"", "partner", "old"};
    json_t *object =
        json_pack("{so so sI ss}", "file", json_text(advice->file), answers[advice->question],
                  answer_json(advice->answer), "bound", (json_int_t)advice->terms.bound,
                  "criterion", criterion_name(advice->terms.criterion));
    if (advice->other != nullptr)
        json_object_set_new(object, others[advice->question], json_text(advice->other));
    if (advice->guideline != nullptr)
        json_object_set_new(object, "synthesized",
                            json_pack("{sb sI sI}", "most_permissive", advice->most_permissive,
                                      "nodes", (json_int_t)advice->guideline->nodes->len, "edges",
                                      (json_int_t)guideline_edge_count(advice->guideline)));
    put_with_findings(out, object, advice->findings);
}
