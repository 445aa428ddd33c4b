/* The check model of Tran, Muram and Zdun, "A Graph-Based Approach for Containment Checking of
 * Behavior Models of Software Systems": a plain directed graph in which a guard is a node. */
#pragma once

#include "frontend/graph/graph.h"
#include "frontend/process.h"
#include "petri/net.h"
#include "support/digraph.h"

typedef enum {
    CHECK_PLUMBING, /* only carries paths; a merge is of this kind */
    CHECK_ACTIVITY,
    CHECK_LANDMARK, /* an event or a structured activity: it can stand for another's activity */
    CHECK_BLOCK,    /* likewise, but never asked for: a sequence or scope of BPEL */
    CHECK_CONTROL,
    CHECK_GUARD,
} CheckKind;

typedef struct {
    CheckKind kind;
    Element element;    /* a guard's name is its text */
    const char *type;   /* with the name and the detail, what a match in one notation shares */
    const char *detail; /* a join's condition, or nullptr */
    bool decides;       /* its match must have its guards too */
    bool is_copy;       /* of a node in a body that is called more than once */
} CheckNode;

typedef struct {
    Arena *arena;
    const char *file;
    const char *notation; /* "BPEL", "UML" */
    struct {
        CheckNode *items;
        uint32_t count;
    } nodes;
    struct {
        DirectedEdge *items;
        uint32_t count;
    } edges;
} CheckModel;

/* Each lives in the arena, and outlives its source. */
CheckModel check_model_of_graphs(Arena *arena, Graphs graphs, Findings *findings);
CheckModel check_model_of_process(Arena *arena, const Process *process, Findings *findings);
CheckModel check_model_of_net(Arena *arena, const Net *net);

/* Copies its text. */
uint32_t check_model_add(CheckModel *model, CheckNode node);
void check_model_connect(CheckModel *model, uint32_t from, uint32_t to);

/* Through a new guard node, unless the guard is nullptr. */
void check_model_guard(CheckModel *model, uint32_t from, uint32_t to, const char *guard,
                       uint32_t line);

Neighbours check_model_neighbours(const CheckModel *model, bool forward);
