/* A UML activity as the file states it, free of its tool's habits. reader.c collects it, scopes.c
 * settles what lies inside what, lower.c makes the workflow graph, and spare.c tidies its data. */
#pragma once

#include "frontend/graph/graph.h"
#include "frontend/graph/xmi.h"

typedef enum {
    UML_ACTION,
    UML_ACCEPT,
    UML_RAISE,
    UML_STRUCTURED,
    UML_REGION, /* interruptible */
    UML_INITIAL,
    UML_ACTIVITY_FINAL,
    UML_FLOW_FINAL,
    UML_DIAMOND, /* a decision, a merge, or both */
    UML_BAR,     /* a fork, a join, or both */
    UML_PIN,     /* also an expansion node */
    UML_PARAMETER,
    UML_BUFFER,
    UML_STORE,
} UmlRole;

typedef struct UmlNode UmlNode;

typedef struct {
    const XmlElement *xml;
    Element element;
    UmlNode *source, *target;
    const char *guard;
    bool carries_data;
    bool interrupts;
    bool passive; /* set by uml_lower: its target does not wait for it */
} UmlFlow;

typedef struct {
    UmlFlow **items;
    uint32_t count;
} UmlFlows;

typedef struct {
    UmlNode **items;
    uint32_t count;
} UmlNodes;

struct UmlNode {
    const XmlElement *xml;
    Element element;
    UmlRole role;
    UmlNode *scope; /* the structured node or region around it, or nullptr; nullptr for a pin */
    UmlNode *owner; /* of a pin */
    UmlFlows in, out;
    UmlNodes pins;
    UmlNodes members;  /* what a region holds; the steps of a sequence node */
    UmlNodes handlers; /* the bodies of the exception handlers that protect it */
    bool handles;      /* it is such a body */

    /* Set by uml_settle_scopes. */
    bool dissolved;      /* a structured node or region whose nodes belong to the scope around it */
    bool leaves_at_end;  /* a region with one way out, taken when all inside is done */
    UmlNode *interrupts; /* the region in which this event waits from outside */

    /* Set by uml_lower; 0 until then. */
    NodeId node;
    NodeId entry, exit; /* where its incoming and outgoing flows attach */
    NodeId catcher;     /* chooses among its handlers */
    bool catches_raise;
    NodeId ports[2][2]; /* of a pin: by whether flows attach inside the owner, and leave the pin */
};

typedef struct {
    Element element;
    UmlNodes nodes;
    UmlFlows flows;
} UmlActivity;

typedef struct {
    Arena *arena;
    const char *file;
    Findings *findings;
    Xmi *xmi;
} UmlFile;

/* Names an approximation: the element, then the rest of the sentence. */
void uml_assume(const UmlFile *file, const Element *element, const char *rest);

/* The text of a guard, a weight or another value specification, or nullptr. */
const char *uml_value(const UmlFile *file, const XmlElement *element, const char *feature);

/* A pin stands where its owner does. */
static inline UmlNode *uml_host(UmlNode *node)
{
    return node->role == UML_PIN ? node->owner : node;
}

/* At any depth. */
bool uml_is_inside(UmlNode *node, const UmlNode *scope);

/* The flows that reach or leave it from outside, those at its pins too. */
UmlFlows uml_outer_flows(Arena *arena, const UmlNode *node, bool leaving);

/* Warns of the actions that lack an edge where their scope has an initial or a final node. */
void uml_check_edges(const UmlFile *file, const UmlActivity *activity);

void uml_settle_scopes(const UmlFile *file, UmlActivity *activity);

/* A finished graph. */
Graph *uml_lower(const UmlFile *file, const UmlActivity *activity);

/* Takes a graph that is not finished. */
void uml_release_spare_data(const UmlFile *file, Graph *graph);
