/* UML starts an action that no edge enters, and lets it end without one. Beside an initial or a
 * final node that is more often a forgotten edge, unless the action deals in data. */
#include "frontend/graph/uml/activity.h"

static bool is_plain_step(const UmlNode *node)
{
    bool has_data = node->pins.count > 0;
    FOR_EACH (flow, node->in)
        has_data |= flow->carries_data;
    FOR_EACH (flow, node->out)
        has_data |= flow->carries_data;
    const bool is_in_sequence = node->scope != nullptr && node->scope->members.count > 0;
    return node->role == UML_ACTION && !has_data && !node->handles && !is_in_sequence;
}

static void warn(const UmlFile *file, const UmlNode *node, Rule rule, const char *rest)
{
    findings_add(file->findings, rule, SEVERITY_WARNING, (Position){file->file, node->element.line},
                 "%s has no %s", element_describe(file->arena, &node->element), rest);
}

void uml_check_edges(const UmlFile *file, const UmlActivity *activity)
{
    g_autoptr(GHashTable) with_initial = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) with_final = g_hash_table_new(nullptr, nullptr);
    FOR_EACH (node, activity->nodes) {
        if (node->role == UML_INITIAL)
            g_hash_table_add(with_initial, node->scope);
        else if (node->role == UML_ACTIVITY_FINAL || node->role == UML_FLOW_FINAL)
            g_hash_table_add(with_final, node->scope);
    }
    FOR_EACH (node, activity->nodes) {
        if (!is_plain_step(node))
            continue;
        if (node->in.count == 0 && g_hash_table_contains(with_initial, node->scope))
            warn(file, node, RULE_IMPLICIT_START, "incoming edge, so it starts with its activity");
        if (node->out.count == 0 && g_hash_table_contains(with_final, node->scope))
            warn(file, node, RULE_IMPLICIT_END, "outgoing edge, so its path ends there");
    }
}
