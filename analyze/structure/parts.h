/* A workflow net as a tree of fragments, and each fragment as a net of its own. */
#pragma once

#include "analyze/structure/sese.h"
#include "petri/net.h"

/* The graph's nodes are numbered as in petri/workflow.h; start, stop and the ends follow. */
typedef struct {
    const Net *net;
    GateGraph graph;
    StructureTree *tree;
    uint32_t *copy_of; /* scratch: each node's number in the part that is being built */
} NetTree;

/* nullptr unless it is an ordinary workflow net with the usual final marking. */
NetTree *net_tree_new(const Net *net);
void net_tree_free(NetTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NetTree, net_tree_free)

/* A fragment between a source, its place 0, and a sink. Of each child, only the first and last node
 * are left. */
typedef struct {
    Net *net;
    GArray *places;      /* for each of its places, the one of the whole net that it stands for */
    GArray *transitions; /* likewise, or NO_NODE for a step that the whole net takes by itself */
} FragmentNet;

/* For a fragment that is no sequence. */
FragmentNet fragment_net(NetTree *tree, uint32_t fragment);
void fragment_net_clear(FragmentNet *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FragmentNet, fragment_net_clear)
