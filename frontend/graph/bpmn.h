/* What the parts of the BPMN reader share. They read a whole file into one graph. */
#pragma once

#include "frontend/graph/readers.h"

typedef struct {
    Arena *arena;
    Findings *findings;
    const XmlElement *root;
    Graph *graph;
    XmlElements sources; /* the element of each node */
    XmlElements flows, message_flows, associations, participants, boundaries; /* read last */
    /* Each by id. */
    GHashTable *nodes, *edges; /* their numbers, plus one */
    GHashTable *definitions;   /* the root's children */
    GHashTable *namesakes; /* as `nodes`, by container and id: those whose id is taken elsewhere */
} Bpmn;

Element bpmn_element(const Bpmn *bpmn, const XmlElement *xml);

/* What the reference in an attribute names in one of the tables, or nullptr. */
void *bpmn_resolve(const Bpmn *bpmn, GHashTable *table, const char *reference);
NodeId bpmn_node_at(const Bpmn *bpmn, const XmlElement *xml, const char *attribute);

/* Adds the edges, once all nodes are there. */
void bpmn_connect(Bpmn *bpmn);
void bpmn_read_diagram(const Bpmn *bpmn, const XmlElement *diagram);
