/* What a process declares, and how its activities and expressions use that. */
#pragma once

#include "frontend/process.h"
#include "frontend/wsdl.h"
#include "frontend/xpath/xpath.h"

typedef enum {
    DECLARED_VARIABLE,
    DECLARED_PARTNER_LINK,
    DECLARED_CORRELATION_SET,
    DECLARED_MESSAGE_EXCHANGE,
} DeclarationKind;

struct Declaration {
    DeclarationKind kind;
    uint32_t index; /* in Process.declarations */
    const char *name;
    const XmlElement *element;
    /* Each run of it has its own copy. A scope; for an implicit variable the catch,
     * event or forEach, whose accesses write it. */
    const Activity *owner;
    bool implicit;
    bool external; /* the engine gives it a value: from a database in Apache ODE, as JSON in Oracle
                    */

    /* Variables: local is nullptr in those that do not apply. */
    QName message_type, element_type, type;
    const Definition *message; /* has the parts; nullptr without its WSDL */
};

typedef enum {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_UPDATE, /* a write through a query: by the standard it needs a value to change */
} AccessKind;

struct Access {
    AccessKind kind;
    uint32_t line;
    const Declaration *variable;
    const char *part; /* nullptr for the whole variable */
};

typedef enum { INITIATE_NO, INITIATE_YES, INITIATE_JOIN } Initiate;

struct Correlation {
    const XmlElement *element;
    const char *name;
    const Declaration *set; /* nullptr if undeclared */
    Initiate initiate;
};

typedef enum {
    EXPRESSION_VALUE,
    EXPRESSION_JOIN,
    EXPRESSION_TARGET, /* of a <to> */
    EXPRESSION_QUERY,  /* has a context node */
} ExpressionUse;

struct Expression {
    const char *text;          /* on one line */
    const XmlElement *element; /* holds it as its text or in an attribute */
    const Activity *activity;  /* where its names are looked up */
    ExpressionUse use;
    const XPath *tree; /* nullptr if it is opaque, in another language, or does not parse */
    bool xpath_1;      /* its language is XPath 1.0, and not a later version */
    Accesses reads;    /* of a condition or counter; those of a copy or timer are its activity's */
};

/* A <from> or <to>. What it does not state is nullptr. */
typedef struct {
    const XmlElement *element;
    const Declaration *variable; /* that of the attribute */
    const char *part;
    QName property;
    const Expression *expression, *query;
} CopyEnd;

struct Copy {
    const XmlElement *element; /* <copy>, or the <variable> that it initializes */
    const Activity *activity;
    CopyEnd from, to;
    Accesses accesses; /* its share of the activity's */
};

/* A variable that is used where none of its name is declared. */
struct Undeclared {
    const char *name;
    uint32_t line;
};

/* A <source> or <target>. */
struct LinkEnd {
    const XmlElement *element;
    const char *name;
    const Activity *activity;
    LinkDeclaration *declaration; /* nullptr if no flow around it has the name */
    bool is_source;
    bool repeated; /* the activity has listed this end before */
};

/* A <link>, whether or not it is sound enough to stand in the tree. */
struct LinkDeclaration {
    Link link;
    uint32_t source_count, target_count;
    bool repeated; /* its flow has declared the name before */
};

static inline bool link_is_whole(const LinkDeclaration *declaration)
{
    return declaration != nullptr && declaration->source_count == 1 &&
           declaration->target_count == 1;
}

/* The innermost declaration of the name, from this activity outward; or nullptr. */
const Declaration *declaration_find(const Activity *from, DeclarationKind kind, const char *name);

/* The first declaration of the name by this very activity, or nullptr. */
const Declaration *declaration_in(const Activity *owner, DeclarationKind kind, const char *name);

/* The order of Activity.declarations, for qsort: by kind, name and index. */
int declaration_compare(const void *left, const void *right);

/* The link that a node of a join condition stands for, as $l or getLinkStatus('l'); or nullptr. */
const char *joined_link_name(const XPath *node);

/* How many of message type, element and type it states. */
static inline int variable_type_count(const Declaration *variable)
{
    return (variable->message_type.local != nullptr) + (variable->element_type.local != nullptr) +
           (variable->type.local != nullptr);
}

/* Oracle's REST bindings know no WSDL: their variables have no types, their partners no roles. */
static inline bool variable_is_json(const Declaration *variable)
{
    return xml_qualified_attribute(variable->element, "json") != nullptr;
}

static inline bool partner_is_rest(const Declaration *partner)
{
    return xml_qualified_attribute(partner->element, "wadl") != nullptr;
}

/* The alias that finds the property in the variable, or nullptr. */
const Definition *variable_alias(const Process *process, const Declaration *variable,
                                 QName property);

/* The type of a partner link; local is nullptr if it states none. */
QName partner_link_type(Arena *arena, const Declaration *partner);

/* "myRole" or "partnerRole": the one that a message activity uses. */
const char *role_attribute(const Activity *activity);

/* The port type of that role; local is nullptr if it is not known, or `partner` is nullptr. */
QName partner_port_type(Arena *arena, const Imports *imports, const Declaration *partner,
                        const Activity *activity);

/* For tables of Message that go by the names of partner link and operation. */
guint message_operation_hash(const void *message);
gboolean message_operation_equal(const void *left, const void *right);

/* Does the node call a function that BPEL adds to XPath, other than getLinkStatus? */
bool calls_bpel_function(const XPath *node);
