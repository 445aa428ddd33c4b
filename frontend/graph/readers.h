/* The readers of workflow graphs, and the choice between them. */
#pragma once

#include "frontend/graph/graph.h"
#include "support/xml.h"

typedef struct {
    const XmlElement **items;
    uint32_t count;
} XmlElements;

/* Returns finished graphs in the arena, which also holds `root`. What a reader approximates goes
 * among the assumptions. */
typedef Graphs GraphReader(Arena *arena, const char *file, const XmlElement *root,
                           Findings *findings);

/* The reader for a document with this root, or nullptr if it holds no workflow graphs. */
GraphReader *graph_reader_for(const XmlElement *root);

bool bpmn_is_root(const XmlElement *root);
GraphReader bpmn_read;

bool jwt_is_root(const XmlElement *root);
GraphReader jwt_read;

bool uml_is_root(const XmlElement *root);
GraphReader uml_read;
