/* The process tree: one shape for every BPEL dialect. All of it lives in the process's arena. */
#pragma once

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
    ACTIVITY_SUBPROCESS, /* Oracle's inlineSubProcess: a child of the process that only calls run */
} ActivityKind;

typedef struct Activity Activity;
typedef struct Expression Expression;

/* A fault as it is thrown, declared or caught. */
typedef struct {
    QName name;    /* local is NULL where a catch names none */
    bool has_data; /* for a catch: it has a fault variable */
    /* Of the data; local is NULL where it does not apply or is not known. A message of one part
     * that is an element has both. */
    QName message_type, element;
} Fault;

typedef struct {
    const char *name;
    uint32_t line;
    uint32_t index; /* in Process.links */
    const Activity *flow, *source, *target;
    const Expression *condition; /* the transition condition, or NULL */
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
    const char *partner_link, *operation;
    Answer two_way;
    const Fault *faults; /* those that the WSDL declares for an invoke's operation */
    uint32_t fault_count;
} Message;

typedef struct {
    const Expression *first, *last; /* for flowN, first is NULL: it counts from 1 */
    const Expression *branches;     /* the completion condition, or NULL */
    bool parallel;
    bool successful_only;
} Counter;

struct Activity {
    ActivityKind kind;
    uint32_t line;
    uint32_t index;   /* in Process.activities: a parent comes before its children */
    uint32_t end;     /* the subtree is the activities from index up to, not including, end */
    const char *tag;  /* the element's local name: "switch" */
    const char *name; /* or NULL */
    const XmlElement *element;
    const Activity *parent, *first_child, *next;
    const Activity *body; /* the one child that a loop, scope or part runs; else NULL */

    /* Only links with one source and one target stand here; the others are findings. */
    Links links, sources, targets;
    const Join *join; /* with targets: never NULL, the default being their disjunction */

    const Expression *condition;
    const Expression *skip_condition; /* Oracle: if it holds, the activity counts as done */
    const Fault *fault;
    const Message *message;
    const Counter *counter;
    const char *target_name;
    const Activity *target; /* NULL if there is none, or target_name does not resolve */

    bool implicit;               /* the reader added it; it has no element of its own */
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
    bool abstract;
    const Activity *root;
    const Activity *const *activities;
    uint32_t activity_count;
    Links links;
} Process;

#define FOR_CHILDREN(child, node)                                                    \
    for (__typeof__((node)->first_child) child = (node)->first_child; child != NULL; \
         child = child->next)

static inline bool activity_contains(const Activity *outer, const Activity *inner)
{
    return outer->index <= inner->index && inner->index < outer->end;
}

/* Every dialect's standard faults get this namespace, whatever the file calls it. */
#define BPEL_FAULT_SPACE "http://docs.oasis-open.org/wsbpel/2.0/process/executable"

typedef struct {
    char **import_map; /* "PREFIX=DIR" entries up to a NULL; or NULL */
} ReadOptions;

/* Builds the tree from a parsed file, whose arena must outlive it. Gives NULL, with an
 * `unreadable` error among the findings, if the file is no process or has no activity. */
const Process *process_read(Arena *arena, const char *file, const XmlElement *root,
                            const ReadOptions *options, Findings *findings);
