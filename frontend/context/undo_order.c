#include "frontend/context/undo_order.h"

constexpr uint32_t NO_NODE = UINT32_MAX;

typedef struct {
    Arena *arena;
    Steps members;
    uint32_t next_member; /* the first that has no node yet */
    bool follows_links;
    UndoOrder order;
    struct {
        Indices *items;
        uint32_t count;
    } successors;
    GHashTable *starts, *ends; /* a linked step's node, plus one */
    PlanLinks links;
} Sketch;

static uint32_t add_step(Sketch *s, const Step *step, uint32_t after);

static void add_edge(Sketch *s, uint32_t from, uint32_t to)
{
    if (from != NO_NODE && to != NO_NODE && from != to)
        ARENA_PUSH(s->arena, s->successors.items[from], to);
}

static uint32_t add_node(Sketch *s, UndoNode node, uint32_t after)
{
    ARENA_PUSH(s->arena, s->order, node);
    ARENA_PUSH(s->arena, s->successors, (Indices){});
    add_edge(s, after, s->order.count - 1);
    return s->order.count - 1;
}

/* One node after all of these, which is `after` itself if there are none. */
static uint32_t join(Sketch *s, Indices nodes, uint32_t after)
{
    if (nodes.count <= 1)
        return nodes.count == 0 ? after : nodes.items[0];
    const uint32_t joined = add_node(s, (UndoNode){}, NO_NODE);
    FOR_EACH (node, nodes)
        add_edge(s, node, joined);
    return joined;
}

static void remember(GHashTable *nodes, const Step *step, uint32_t node)
{
    g_hash_table_insert(nodes, (Step *)step, GUINT_TO_POINTER(node + 1));
}

static void collect_links(Sketch *s, const Step *step, bool deep)
{
    FOR_EACH (link, step->sources)
        ARENA_PUSH(s->arena, s->links, link);
    FOR_CHILDREN (child, step) {
        if (deep && step_is_linked(child))
            collect_links(s, child, deep);
    }
}

/* A link to or from anything inside a scope counts for the scope as a whole. */
static uint32_t add_member(Sketch *s, const Step *scope, uint32_t after)
{
    const uint32_t node = add_node(s, (UndoNode){.scope = scope}, after);
    s->next_member++;
    if (s->follows_links) {
        remember(s->starts, scope, node);
        remember(s->ends, scope, node);
        collect_links(s, scope, true);
    }
    return node;
}

static uint32_t add_children(Sketch *s, const Step *step, uint32_t after)
{
    /* Branches exclude each other, so any order will do, unless links bring their own. */
    const bool parallel =
        step_is_choice(step) ? s->follows_links && step_is_linked(step) : step->forks;
    Indices ends = {};
    FOR_CHILDREN (child, step) {
        const uint32_t end = add_step(s, child, after);
        if (!parallel)
            after = end;
        else if (end != after)
            ARENA_PUSH(s->arena, ends, end);
    }
    return join(s, ends, after);
}

static uint32_t add_structure(Sketch *s, const Step *step, uint32_t after)
{
    if (s->follows_links && step->targets != nullptr) {
        after = add_node(s, (UndoNode){}, after);
        remember(s->starts, step, after);
    }
    after = add_children(s, step, after);
    if (s->follows_links && step->sources.count > 0) {
        after = add_node(s, (UndoNode){}, after);
        remember(s->ends, step, after);
        collect_links(s, step, false);
    }
    return after;
}

static bool is_forked_in_round(const Step *scope)
{
    for (const Step *at = scope; at != scope->scope->round; at = at->parent) {
        if (at->parent->forks && !step_is_choice(at->parent))
            return true;
    }
    return false;
}

/* The nodes before this stand for the first round. Scopes that ran in parallel may overlap. */
static uint32_t add_later_rounds(Sketch *s, Steps scopes, uint32_t after)
{
    bool whole = true;
    FOR_EACH (scope, scopes)
        whole &= scope->scope->certain;
    UndoNode in_turn = {.whole_rounds = whole};
    Indices ends = {};
    FOR_EACH (scope, scopes) {
        UndoNode alone = {.whole_rounds = whole};
        UndoNode *node = is_forked_in_round(scope) ? &alone : &in_turn;
        ARENA_PUSH(s->arena, node->repeated, scope);
        if (node == &alone)
            ARENA_PUSH(s->arena, ends, add_node(s, alone, after));
    }
    if (in_turn.repeated.count > 0)
        ARENA_PUSH(s->arena, ends, add_node(s, in_turn, after));
    return join(s, ends, after);
}

/* Gives the node that stands for the step's end. */
static uint32_t add_step(Sketch *s, const Step *step, uint32_t after)
{
    const uint32_t first = s->next_member;
    const Step *member = first < s->members.count ? s->members.items[first] : nullptr;
    const bool has_member = member != nullptr && step_contains(step, member);
    if (!has_member && !(s->follows_links && step_is_linked(step)))
        return after;
    after = step == member ? add_member(s, step, after) : add_structure(s, step, after);
    if (has_member && member->scope->round == step)
        after =
            add_later_rounds(s, (Steps){s->members.items + first, s->next_member - first}, after);
    return after;
}

static uint32_t node_of(const Sketch *s, GHashTable *nodes, const Step *step)
{
    for (const Step *at = step; at != nullptr; at = at->parent) {
        const uint32_t node = GPOINTER_TO_UINT(g_hash_table_lookup(nodes, at));
        if (node != 0 && (at == step || s->order.items[node - 1].scope == at))
            return node - 1;
    }
    return NO_NODE;
}

static void keep_edge(Sketch *s, uint32_t from, uint32_t to)
{
    ARENA_PUSH(s->arena, s->order.items[from].later, s->order.edge_count);
    ARENA_PUSH(s->arena, s->order.items[to].earlier, s->order.edge_count);
    s->order.edge_count++;
}

/* Links out of a scope and back into it close a cycle. A depth-first walk leaves out an edge of
 * each, and ties whatever then leads nowhere to the last node. */
static void keep_acyclic_edges(Sketch *s)
{
    enum { UNSEEN, OPEN, CLOSED };
    const uint32_t last = s->order.count - 1;
    uint8_t *state = ARENA_NEW(s->arena, uint8_t, s->order.count);
    uint32_t *followed = ARENA_NEW(s->arena, uint32_t, s->order.count);
    uint32_t *path = ARENA_NEW(s->arena, uint32_t, s->order.count);
    state[0] = OPEN;
    for (uint32_t depth = 1; depth > 0;) {
        const uint32_t node = path[depth - 1];
        if (followed[node] == s->successors.items[node].count) {
            if (s->order.items[node].later.count == 0 && node != last)
                keep_edge(s, node, last);
            state[node] = CLOSED;
            depth--;
            continue;
        }
        const uint32_t next = s->successors.items[node].items[followed[node]++];
        if (state[next] != OPEN)
            keep_edge(s, node, next);
        if (state[next] == UNSEEN) {
            state[next] = OPEN;
            path[depth++] = next;
        }
    }
}

UndoOrder undo_order(Arena *arena, const Undo *undo)
{
    g_autoptr(GHashTable) starts = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) ends = g_hash_table_new(nullptr, nullptr);
    Sketch s = {.arena = arena, .members = undo->members, .starts = starts, .ends = ends};
    uint32_t forked = 0;
    FOR_EACH (member, undo->members)
        forked += member->scope->forked;
    s.follows_links = forked > 1;

    const Step *only = undo->members.count == 1 ? undo->members.items[0] : nullptr;
    const Step *root = only == nullptr      ? undo->scope->body
                       : only->scope->round ? only->scope->round
                                            : only;
    const uint32_t end = add_step(&s, root, add_node(&s, (UndoNode){}, NO_NODE));
    add_node(&s, (UndoNode){}, end);
    FOR_EACH (link, s.links)
        add_edge(&s, node_of(&s, ends, link->source), node_of(&s, starts, link->target));
    keep_acyclic_edges(&s);
    return s.order;
}
