/* What the static rules share. The severity, dialects and hint of each are in rules.c. */
#pragma once

#include "frontend/data.h"
#include "frontend/flow_graph.h"
#include "frontend/vocabulary.h"

typedef struct {
    Arena *arena;
    const Process *process;
    Findings *findings;
    FlowGraph graph;
    GHashTable *seen;
    GHashTable *spaces; /* the namespaces in which the imports define something; made on demand */
    Finding discarded;  /* stands for the finding of a rule that does not apply */
} Checker;

#define FOR_ACTIVITIES(activity, process)                                 \
    for (const Activity *activity = (process)->root; activity != nullptr; \
         activity = activity->index + 1 < (process)->activity_count       \
                        ? (process)->activities[activity->index + 1]      \
                        : nullptr)

bool rule_applies(const Checker *c, Rule rule);

Finding *report_at(Checker *c, Rule rule, Position position, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* `where` is anything in the process's file that has a line. */
#define REPORT(c, rule, where, ...) \
    report_at(c, rule, (Position){(c)->process->file, (where)->line}, __VA_ARGS__)

/* The element that first came with this key; nullptr if that is this one. */
const XmlElement *seen_before(Checker *c, const XmlElement *element, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

static inline const char *describe(const Checker *c, const Activity *activity)
{
    return activity_describe(c->arena, activity);
}

static inline bool has_attribute(const XmlElement *element, const char *name)
{
    return xml_attribute(element, name) != nullptr;
}

/* The definition, or nullptr; reports it once if the imports are known to lack it. */
const Definition *require_definition(Checker *c, const XmlElement *user, DefinitionKind kind,
                                     QName name);

/* Reports it if the variable has no alias for the property. */
void require_alias(Checker *c, const XmlElement *user, const Declaration *variable, QName property);

/* Looks at each port type once, so the uses must come first. */
void check_port_type(Checker *c, const Definition *port_type, Position position, bool is_used);

/* The properties of a correlation set, up to one whose local name is nullptr. */
const QName *set_properties(Checker *c, const Declaration *set);

void check_imports(Checker *c);
void check_declarations(Checker *c);
void check_starts(Checker *c);
void check_messages(Checker *c);
void check_requests(Checker *c);
void check_copies(Checker *c);
void check_expressions(Checker *c);
void check_links(Checker *c);
void check_handlers(Checker *c);
void check_anti_patterns(Checker *c);
