/* What the passes of process_read share. The tree is mutable only here. */
#pragma once

#include "frontend/data.h"
#include "frontend/vocabulary.h"

typedef struct {
    Arena *arena;
    Process *process;
    Findings *findings;
    const char *language, *query_language; /* the process's defaults, or nullptr */
    GPtrArray *activities, *declarations, *expressions, *copies, *undeclared;
    GPtrArray *link_declarations, *link_ends;
    GHashTable *visible_links; /* by name */
    GPtrArray *joins;          /* of Expression */
    GArray *accesses;          /* those being collected for an activity or expression */
} Reader;

static inline Activity *reader_activity(const Reader *r, uint32_t index)
{
    return g_ptr_array_index(r->activities, index);
}

static inline Tag reader_tag(const Reader *r, const XmlElement *element)
{
    return tag_of(r->process->root->element, element);
}

#define FREEZE(r, list, array)                                                             \
    ((list).items = arena_copy((r)->arena, (array)->pdata, (array)->len * sizeof(void *)), \
     (list).count = (array)->len)

/* reader.c */
void warn_schema(Reader *r, const XmlElement *element, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Warns that something is missing, which an abstract process may leave out. */
void warn_missing(Reader *r, const XmlElement *element, const char *what);
/* "" if it is missing. */
const char *required_attribute(Reader *r, const XmlElement *element, const char *name);
bool read_flag(Reader *r, const XmlElement *element, const char *name, bool otherwise);
QName read_fault_name(Reader *r, const XmlElement *element, const char *text);

/* `holder` has the text as its own or in an attribute. */
Expression *new_expression(Reader *r, const Activity *activity, const XmlElement *holder,
                           const char *text, ExpressionUse use);
/* The child or, as 1.1 has it, the attribute of this name; or nullptr. */
Expression *read_expression(Reader *r, const Activity *activity, const XmlElement *element,
                            const char *name, ExpressionUse use);
/* The same, but a missing expression is an unknown one. */
Expression *require_expression(Reader *r, const Activity *activity, const XmlElement *element,
                               const char *name);

/* activities.c: the tree below the root. False if the process has no activity. */
bool read_tree(Reader *r, const XmlElement *root);

/* details.c */
void read_details(Reader *r, Activity *activity);

/* links.c */
/* Gives what to pass to close_links when the flow ends. */
GPtrArray *open_links(Reader *r, const Activity *flow);
void close_links(Reader *r, GPtrArray *opened);
void read_link_ends(Reader *r, const Activity *activity, const XmlElement *element);
void connect_links(Reader *r);

/* Later passes over the whole tree, in this order. */
void resolve_targets(Reader *r);
void read_declarations(Reader *r);
void resolve_messages(Reader *r);
void resolve_accesses(Reader *r);
