/* The process tree: one shape for every BPEL dialect. All of it lives in the process's arena. */
#pragma once

#include "frontend/wsdl.h"
#include "support/answer.h"
#include "support/xml.h"

typedef enum {
    DIALECT_1_1, /* and 1.0 */
    DIALECT_2_0, /* and the draft of 2004 */
} Dialect;

typedef enum {
    /* Basic activities: no children. */
    ACTIVITY_RECEIVE,
    ACTIVITY_REPLY,
    ACTIVITY_INVOKE, /* with inline handlers: the body of an implicit scope, which has its links */
    ACTIVITY_ASSIGN,
    ACTIVITY_VALIDATE,
    ACTIVITY_WAIT,
    ACTIVITY_EMPTY,
    ACTIVITY_OPAQUE,
    ACTIVITY_EXTENSION, /* a foreign element that does not steer control */
    ACTIVITY_THROW,     /* fault */
    ACTIVITY_RETHROW,
    ACTIVITY_EXIT,       /* also terminate */
    ACTIVITY_COMPENSATE, /* also compensateScope: target_name, target */
    ACTIVITY_ASSERT,     /* Oracle: raises fault unless condition holds */
    ACTIVITY_REPLAY,     /* Oracle: runs the scope `target` again */
    ACTIVITY_CALL,       /* Oracle: runs the subprocess `target` */
    ACTIVITY_BREAK,      /* ActiveBPEL: target is the loop */
    ACTIVITY_CONTINUE,
    /* Structured activities. */
    ACTIVITY_SEQUENCE, /* any number of children, also none */
    ACTIVITY_FLOW,     /* likewise; links */
    ACTIVITY_IF,       /* also switch; children are BRANCH */
    ACTIVITY_PICK,     /* children are ON_MESSAGE and ON_ALARM */
    ACTIVITY_WHILE,    /* condition, body */
    ACTIVITY_REPEAT_UNTIL,
    ACTIVITY_FOR_EACH, /* also flowN; counter, body */
    ACTIVITY_SCOPE,    /* also the process; children are its events and handlers, and its body */
    /* Parts of structured activities: each has a body. */
    ACTIVITY_BRANCH,     /* condition; none for else and otherwise, which come last */
    ACTIVITY_ON_MESSAGE, /* of a pick, or of a scope: also onEvent */
    ACTIVITY_ON_ALARM,   /* of a pick, or of a scope */
    ACTIVITY_CATCH,      /* fault */
    ACTIVITY_CATCH_ALL,
    ACTIVITY_TERMINATION_HANDLER,
    ACTIVITY_COMPENSATION_HANDLER,
    ACTIVITY_SUBPROCESS, /* Oracle: a child of the process that only calls run; its body is a scope
                          */
} ActivityKind;

typedef struct Activity Activity;

/* Declared in frontend/data.h. */
typedef struct Access Access;
typedef struct Copy Copy;
typedef struct Correlation Correlation;
typedef struct Declaration Declaration;
typedef struct Expression Expression;
typedef struct LinkDeclaration LinkDeclaration;
typedef struct LinkEnd LinkEnd;
typedef struct Undeclared Undeclared;

#define LIST_OF(Type)             \
    struct {                      \
        const Type *const *items; \
        uint32_t count;           \
    }

typedef LIST_OF(Declaration) Declarations;

typedef struct {
    const Access *items;
    uint32_t count;
} Accesses;

/* A fault as it is thrown, declared or caught. */
typedef struct {
    QName name;    /* local is nullptr where a catch names none */
    bool has_data; /* for a catch: it has a fault variable */
    /* Of the data; local is nullptr where it does not apply or is not known. A message of one part
     * that is an element has both; a catch has only what it states. */
    QName message_type, element;
} Fault;

typedef struct {
    const char *name;
    uint32_t line;
    uint32_t index; /* in Process.links */
    const Activity *flow, *source, *target;
    const Expression *condition; /* the transition condition, or nullptr */
} Link;

typedef struct {
    const Link *const *items;
    uint32_t count;
} Links;

typedef enum {
    JOIN_TRUE,
    JOIN_FALSE,
    JOIN_UNKNOWN, /* a part that is no function of the links: a free choice */
    JOIN_LINK,
    JOIN_NOT,
    JOIN_AND,
    JOIN_OR,
    JOIN_XOR,
} JoinKind;

typedef struct Join {
    JoinKind kind;
    uint32_t link; /* JOIN_LINK: an index into the activity's targets */
    uint32_t operand_count;
    const struct Join *const *operands;
} Join;

/* What a receive, reply, invoke or message event says about its message. */
typedef struct {
    const char *partner_link, *operation; /* "" if missing */
    Answer two_way;      /* without WSDL: yes if it is replied to or has an output, else unknown */
    const Fault *faults; /* those that the WSDL declares for an invoke's operation */
    uint32_t fault_count;

    const Declaration *partner;  /* nullptr if undeclared */
    const char *exchange_name;   /* nullptr for the default message exchange */
    const Declaration *exchange; /* nullptr for the default, or if undeclared */
    const Correlation *correlations;
    uint32_t correlation_count;

    /* From the WSDL; nullptr where it does not tell. */
    const Definition *port_type;
    const XmlElement *definition; /* the <operation> */
    /* The message types that the process takes and sends here. Without WSDL they are those of
     * its variables; local is nullptr if there is none or it is not known. */
    QName inbound, outbound;
} Message;

typedef struct {
    const Expression *first, *last; /* for flowN, first is nullptr: it counts from 1 */
    const Expression *branches;     /* the completion condition, or nullptr */
    bool parallel;
    bool successful_only;
} Counter;

struct Activity {
    ActivityKind kind;
    uint32_t line;
    uint32_t index;   /* in Process.activities: a parent comes before its children */
    uint32_t end;     /* the subtree is the activities from index up to, not including, end */
    const char *tag;  /* the element's local name: "switch" */
    const char *name; /* or nullptr */
    const XmlElement *element;
    const Activity *parent, *first_child, *next;
    const Activity *scope;   /* the nearest scope around it */
    const Activity *handler; /* the nearest fault, termination or compensation handler around it */
    const Activity *body;    /* the one child that a loop, scope or part runs; else nullptr */

    /* Only links with one source and one target stand here; the others are findings. */
    Links links, sources, targets;
    const Join *join; /* with targets: never nullptr, the default being their disjunction */

    const Expression *condition;
    const Expression *skip_condition; /* Oracle: if it holds, the activity counts as done */
    /* Of a wait or alarm whose times are all constant, in milliseconds; else 0. */
    int64_t delay, period;
    const Fault *fault;
    const Message *message;
    const Counter *counter;
    const char *target_name;
    const Activity *target; /* nullptr if there is none, or target_name does not resolve */

    Declarations declarations; /* sorted by kind and name */
    /* Of its own step, in order: a scope's initializers, a handler's variable, an invoke's input
     * before its output. A condition's or counter's are in Expression.reads. */
    Accesses accesses;
    bool writes_unknown; /* an extension in it may write any variable in sight */

    bool implicit;               /* the reader added it; its element is a neighbour's */
    bool creates_instance;       /* receive, pick */
    bool suppress_join_failure;  /* inherited */
    bool exit_on_standard_fault; /* inherited */
    bool isolated;               /* scope */
    bool initializes;            /* scope: a variable of it has an initial value */
    bool repeats;                /* onAlarm with repeatEvery */
    bool times_out;              /* Oracle: a receive with for or until raises `fault` */
};

typedef struct {
    Arena *arena;
    const char *file;
    Dialect dialect;
    bool draft; /* 1.0, or the draft of 2004 */
    bool abstract;
    const Activity *root;
    const Activity *const *activities;
    uint32_t activity_count;
    Links links;
    Declarations declarations;
    Imports imports;

    /* What the static rules look at, each in the order read. */
    LIST_OF(Expression) expressions;
    LIST_OF(Copy) copies;
    LIST_OF(Undeclared) undeclared;
    LIST_OF(LinkDeclaration) link_declarations;
    LIST_OF(LinkEnd) link_ends;
} Process;

#define FOR_CHILDREN(child, node)                                                     \
    for (typeof(*(node)->first_child) *child = (node)->first_child; child != nullptr; \
         child = child->next)

static inline bool activity_contains(const Activity *outer, const Activity *inner)
{
    return outer->index <= inner->index && inner->index < outer->end;
}

/* A fault, termination or compensation handler. */
static inline bool activity_is_handler(const Activity *activity)
{
    return ACTIVITY_CATCH <= activity->kind && activity->kind <= ACTIVITY_COMPENSATION_HANDLER;
}

static inline bool activity_is_fault_handler(const Activity *activity)
{
    return activity->kind == ACTIVITY_CATCH || activity->kind == ACTIVITY_CATCH_ALL;
}

static inline bool activity_handles_faults(const Activity *scope)
{
    FOR_CHILDREN (part, scope) {
        if (activity_is_fault_handler(part))
            return true;
    }
    return false;
}

/* Is it in a handler of the nearest scope around it, with no other scope between? */
static inline bool activity_is_in_own_handler(const Activity *activity)
{
    return activity->handler != nullptr && activity->handler->parent == activity->scope;
}

static inline bool activity_is_loop(const Activity *activity)
{
    return ACTIVITY_WHILE <= activity->kind && activity->kind <= ACTIVITY_FOR_EACH;
}

/* An onEvent, onMessage or onAlarm of a scope, and not of a pick. */
static inline bool activity_is_event_handler(const Activity *activity)
{
    return (activity->kind == ACTIVITY_ON_MESSAGE || activity->kind == ACTIVITY_ON_ALARM) &&
           activity->parent->kind == ACTIVITY_SCOPE;
}

/* What is inside may run any number of times, so a link across has no one value (L23). */
static inline bool activity_keeps_links_inside(const Activity *activity)
{
    return activity_is_loop(activity) || activity_is_event_handler(activity) ||
           activity->kind == ACTIVITY_COMPENSATION_HANDLER;
}

/* What a scope stands for in the file: itself, or the subprocess whose body it is. */
static inline const Activity *scope_as_written(const Activity *scope)
{
    return scope->parent != nullptr && scope->parent->kind == ACTIVITY_SUBPROCESS ? scope->parent
                                                                                  : scope;
}

/* For a sentence: "invoke 'ship'", or "the invoke". */
const char *activity_describe(Arena *arena, const Activity *activity);

/* Every dialect's standard faults get this namespace, whatever the file calls it. */
#define BPEL_FAULT_SPACE "http://docs.oasis-open.org/wsbpel/2.0/process/executable"

bool fault_is_standard(QName name);

typedef struct {
    char **import_map;  /* "PREFIX=DIR" entries up to a nullptr; or nullptr */
    ImportCache *cache; /* optional; it must outlive the process */
} ReadOptions;

/* Builds the tree from a parsed file, whose arena must outlive it. Gives nullptr, with an
 * `unreadable` error among the findings, if the file is no process or has no activity. */
const Process *process_read(Arena *arena, const char *file, const XmlElement *root,
                            const ReadOptions *options, Findings *findings);
