/* One id for each node, the same in every format: "approve.ready", "invoke_L12.run.2".
 *
 * An id is unique among places and transitions, an XML NCName, and a LoLA identifier that is no
 * keyword. It holds letters, digits, '_' and '.' only, so a writer's own ids use '-'. */
#pragma once

#include "petri/symbols.h"

typedef struct {
    Arena *arena;
    Slice *places, *transitions; /* each followed by a NUL */
} NodeIds;

NodeIds node_ids_new(const Net *net);
void node_ids_clear(NodeIds *ids);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NodeIds, node_ids_clear)
