#include "analyze/contain/containment.h"

#include "analyze/outcome.h"

enum { MOST_NAMED_ON_CYCLE = 8 };

static const char *described(Arena *arena, const Element *element)
{
    return element->name != nullptr ? arena_printf(arena, "%s '%s'", element->tag, element->name)
                                    : arena_printf(arena, "nameless %s", element->tag);
}

static const char *located(Arena *arena, const Element *element)
{
    return arena_printf(arena, "%s (line %u)", described(arena, element), element->line);
}

static void explain_node(const Containment *result, MissingNode missing, Findings *findings)
{
    Arena *arena = findings->arena;
    Finding *finding = findings_add(findings, RULE_MISSING_NODE, SEVERITY_ERROR,
                                    (Position){result->high, missing.node->line}, "%s has no %s%s",
                                    result->low, described(arena, missing.node),
                                    missing.lacks_guard ? " with the same guards" : "");
    if (missing.near_miss != nullptr)
        finding->hint =
            arena_printf(arena, "the nearest there is %s%s", located(arena, missing.near_miss),
                         missing.lacks_guard ? "" : "; rename it, or use --map");
}

static void explain_path(const Containment *result, MissingPath path, Findings *findings)
{
    Arena *arena = findings->arena;
    Finding *finding = findings_add(
        findings, RULE_MISSING_PATH, SEVERITY_ERROR, (Position){result->high, path.from->line},
        "%s has no path from %s %s", result->low, described(arena, path.from),
        path.from == path.to ? "back to itself"
                             : arena_printf(arena, "to %s", located(arena, path.to)));
    finding->hint =
        path.low_from == path.low_to
            ? arena_printf(arena, "there it is on line %u", path.low_from->line)
            : arena_printf(arena, "there they are on lines %u and %u%s", path.low_from->line,
                           path.low_to->line, path.is_reversed ? ", in the opposite order" : "");
}

static void explain_cycle(const Containment *result, MissingCycle cycle, Findings *findings)
{
    g_autoptr(GString) nodes = g_string_new(nullptr);
    for (uint32_t i = 0; i < MIN(cycle.count, MOST_NAMED_ON_CYCLE); i++)
        g_string_append_printf(nodes, "%s%s", i > 0 ? ", " : "",
                               located(findings->arena, cycle.items[i]));
    if (cycle.count > MOST_NAMED_ON_CYCLE)
        g_string_append_printf(nodes, " and %u more", cycle.count - MOST_NAMED_ON_CYCLE);
    findings_add(findings, RULE_MISSING_CYCLE, SEVERITY_ERROR,
                 (Position){result->high, cycle.items[0]->line}, "%s has no cycle through %s",
                 result->low, nodes->str);
}

static void explain(const Containment *result, Findings *findings)
{
    FOR_EACH (node, result->nodes)
        explain_node(result, node, findings);
    FOR_EACH (path, result->paths)
        explain_path(result, path, findings);
    if (result->has_more_paths)
        findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){result->high, 0},
                     "more paths are missing; only the causes of the first %d are shown", ROW_BITS);
    FOR_EACH (cycle, result->cycles)
        explain_cycle(result, cycle, findings);
}

Containment containment_check(const CheckModel *high, const CheckModel *low,
                              const ContainOptions *options, Budget *budget, Findings *findings)
{
    Containment result = {high->file, low->file, .contained = ANSWER_UNKNOWN};
    const bool differ = strcmp(high->notation, low->notation) != 0;
    if (differ)
        findings_assume(findings, "from %s to %s, guards, events and control nodes need no match",
                        high->notation, low->notation);
    const Matching matching =
        matching_find(high, low, differ || options->is_loose, &options->map, findings);
    if (matching.demands.count == 0) {
        findings_add(findings, RULE_MISSING_NODE, SEVERITY_NOTE, (Position){high->file, 0},
                     "the model has no named activity to look for");
        return result;
    }
    Reach reach = reach_new(low, nullptr);
    find_missing_nodes(&matching, &result);
    find_missing_paths(&matching, &reach, budget, &result);
    find_missing_cycles(&matching, &reach, budget, &result);
    explain(&result, findings);
    const bool is_complete = budget->reached == LIMIT_NONE;
    if (!is_complete)
        explain_undecided((Position){high->file, 0}, budget, findings);
    result.has_more_paths |= !is_complete;
    if (result.nodes.count + result.paths.count + result.cycles.count > 0)
        result.contained = ANSWER_NO;
    else if (is_complete)
        result.contained = ANSWER_YES;
    return result;
}
