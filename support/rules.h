/* Every kind of finding, declared once: RULE(constant, id, summary). */
#pragma once

#include "support/static_rules.h"

#define INPUT_RULES(RULE)                                                                     \
    RULE(UNREADABLE, "unreadable", "No model can be built from the file")                     \
    RULE(SCHEMA, "schema", "The file breaks its schema in a way that can be read past")       \
    RULE(UNRESOLVED_IMPORT, "unresolved-import", "An import is not a local file")             \
    RULE(UNDECLARED_NAME, "undeclared-name", "A variable, part, role or set is not declared") \
    RULE(LIMIT, "limit", "An analysis ended at a limit")

#define SOUNDNESS_RULES(RULE)                                                                  \
    RULE(NOT_A_WORKFLOW_NET, "not-a-workflow-net", "The net is no workflow net")               \
    RULE(DEADLOCK, "deadlock", "The model can get stuck before its end")                       \
    RULE(LIVELOCK, "livelock", "The model can enter a loop that it never leaves")              \
    RULE(LACK_OF_SYNCHRONIZATION, "lack-of-synchronization", "Parallel paths merge unjoined")  \
    RULE(IMPROPER_COMPLETION, "improper-completion", "The model can end with tokens left")     \
    RULE(UNBOUNDED, "unbounded", "Tokens can pile up without bound")                           \
    RULE(IMPLICIT_START, "implicit-start", "No path from the initial node leads to an action") \
    RULE(IMPLICIT_END, "implicit-end", "A path stops short of an end event")                   \
    RULE(UNCONSUMED_MESSAGE, "unconsumed-message", "A message can be left at the end")         \
    RULE(DEAD_ACTIVITY, "dead-activity", "An activity can never run")                          \
    RULE(DEAD_HANDLER, "dead-handler", "A handler can never run")

#define HAZARD_RULES(RULE)                                                                       \
    RULE(MISSING_REPLY, "missing-reply", "A request can be left unanswered")                     \
    RULE(MISSING_REQUEST, "missing-request", "A reply can find no open request")                 \
    RULE(CONFLICTING_REQUEST, "conflicting-request",                                             \
         "A request can arrive while its like is open")                                          \
    RULE(CONFLICTING_RECEIVE, "conflicting-receive", "Two activities can wait for one message")  \
    RULE(AMBIGUOUS_RECEIVE, "ambiguous-receive", "One message may match two waiting activities") \
    RULE(UNINITIALIZED_VARIABLE, "uninitialized-variable",                                       \
         "A variable can be read before it is set")                                              \
    RULE(DATA_RACE, "data-race", "Parallel activities can use a variable that one writes")       \
    RULE(JOIN_FAILURE, "join-failure", "A join condition can be false and is not suppressed")    \
    RULE(UNCAUGHT_FAULT, "uncaught-fault", "A fault can end the process unhandled")

#define CONTAINMENT_RULES(RULE)                                                                \
    RULE(MISSING_NODE, "missing-node", "A node of the design is not in the implementation")    \
    RULE(MISSING_PATH, "missing-path", "A path of the design is not in the implementation")    \
    RULE(MISSING_CYCLE, "missing-cycle", "A cycle of the design is not in the implementation") \
    RULE(UNUSED_MAPPING, "unused-mapping", "A name in the map is not in the design")

#define SERVICE_RULES(RULE)                                                                     \
    RULE(BUFFER_OVERFLOW, "buffer-overflow", "A channel can hold more messages than the bound") \
    RULE(UNMATCHED_CHANNEL, "unmatched-channel", "A channel has no counterpart")                \
    RULE(WIRING, "wiring", "It is not clear how the services are joined")                       \
    RULE(HIDDEN_CHOICE, "hidden-choice", "A partner is not told what it needs to know")         \
    RULE(MISFIT, "misfit", "A partner departs from the operating guideline")                    \
    RULE(LOST_PARTNER, "lost-partner", "A new version of a service loses a partner")

#define ALL_RULES(RULE)      \
    INPUT_RULES(RULE)        \
    STANDARD_RULES(RULE)     \
    ANTI_PATTERN_RULES(RULE) \
    SOUNDNESS_RULES(RULE) SERVICE_RULES(RULE) HAZARD_RULES(RULE) CONTAINMENT_RULES(RULE)

typedef enum {
#define RULE_CONSTANT(constant, id, summary) RULE_##constant,
    ALL_RULES(RULE_CONSTANT)
#undef RULE_CONSTANT
        RULE_COUNT
} Rule;

const char *rule_id(Rule rule);
const char *rule_summary(Rule rule);
