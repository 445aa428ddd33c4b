#include "support/finding.h"

static const struct {
    const char *id, *summary;
} RULES[] = {
#define RULE_ROW(constant, id, summary) {id, summary},
    ALL_RULES(RULE_ROW)
#undef RULE_ROW
};

const char *rule_id(Rule rule)
{
    return RULES[rule].id;
}

const char *rule_summary(Rule rule)
{
    return RULES[rule].summary;
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return names[severity];
}

Findings *findings_new()
{
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){
        .arena = arena_new(),
        .items = g_ptr_array_new(),
        .assumptions = g_ptr_array_new(),
        .assumed = g_hash_table_new(g_str_hash, g_str_equal),
    };
    return findings;
}

void findings_free(Findings *findings)
{
    if (findings == nullptr)
        return;
    g_hash_table_unref(findings->assumed);
    g_ptr_array_unref(findings->assumptions);
    g_ptr_array_unref(findings->items);
    arena_free(findings->arena);
    g_free(findings);
}

Finding *findings_add(Findings *findings, Rule rule, Severity severity, Position position,
                      const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = ARENA_NEW(findings->arena, Finding, 1);
    *finding = (Finding){
        .rule = rule,
        .severity = severity,
        .position = {arena_strdup(findings->arena, position.file), position.line},
        .message = arena_vprintf(findings->arena, format, arguments),
    };
    va_end(arguments);
    g_ptr_array_add(findings->items, finding);
    return finding;
}

void findings_set_trace(Findings *findings, Finding *finding, const TraceStep *steps,
                        uint32_t count)
{
    finding->trace = ARENA_NEW(findings->arena, TraceStep, count);
    finding->trace_length = count;
    finding->has_trace = true;
    for (uint32_t i = 0; i < count; i++) {
        finding->trace[i] = (TraceStep){
            .name = arena_strdup(findings->arena, steps[i].name),
            .line = steps[i].line,
            .detail = arena_strdup(findings->arena, steps[i].detail),
            .process = arena_strdup(findings->arena, steps[i].process),
            .file = arena_strdup(findings->arena, steps[i].file),
            .element = steps[i].element,
        };
    }
}

void findings_assume(Findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(findings->arena, format, arguments);
    va_end(arguments);
    if (g_hash_table_add(findings->assumed, text))
        g_ptr_array_add(findings->assumptions, text);
}

bool findings_have(const Findings *findings, Severity at_least)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        if (finding->severity >= at_least)
            return true;
    }
    return false;
}
