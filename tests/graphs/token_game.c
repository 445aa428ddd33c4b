#include "tests/graphs/token_game.h"

#include <string.h>

enum { MOST_STATES = 4000, MOST_MESSAGES = 2 };

/* A state has a byte for each edge, and then one for each node: is the activity running? */
typedef struct {
    const Graph *graph;
    size_t size;
    GPtrArray *states;
    GHashTable *numbers;
    GArray *steps; /* pairs of states */
    uint32_t current;
    bool *happens;
    bool is_unsafe, is_too_large;
} Game;

typedef uint8_t *State;

static uint8_t *running(const Game *game, State state, NodeId node)
{
    return &state[game->graph->edges.count + node];
}

static bool is_inside(const Graph *graph, NodeId node, NodeId scope)
{
    while (node != NO_ELEMENT && node != scope)
        node = graph_node(graph, node)->parent;
    return node == scope;
}

static bool stops(const Node *node)
{
    return node->kind == NODE_END && node->trigger != TRIGGER_NONE;
}

static void judge(Game *game, State state)
{
    for (NodeId n = 0; n < game->graph->nodes.count; n++) {
        const Node *node = graph_node(game->graph, n);
        uint32_t tokens = 0;
        FOR_EACH (e, node->in) {
            game->is_unsafe |= state[e] > 1;
            tokens += state[e];
        }
        game->is_unsafe |=
            (tokens > 1 && node->join == LOGIC_ONE && !stops(node)) || *running(game, state, n) > 1;
        FOR_EACH (e, node->received)
            game->is_too_large |= state[e] > MOST_MESSAGES;
    }
}

static void reach(Game *game, State state)
{
    GBytes *key = g_bytes_new(state, game->size);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(game->numbers, key)) - 1;
    if (number == NO_ELEMENT) {
        number = game->states->len;
        g_ptr_array_add(game->states, g_bytes_ref(key));
        g_hash_table_insert(game->numbers, key, GUINT_TO_POINTER(number + 1));
        judge(game, state);
    }
    g_bytes_unref(key);
    g_array_append_vals(game->steps, (uint32_t[]){game->current, number}, 2);
}

static bool may_take(const Game *game, const Node *node, uint32_t set)
{
    const uint32_t all = (1U << node->out.count) - 1;
    if (node->out.count < 2 || node->split == LOGIC_ALL || node->kind != NODE_GATEWAY)
        return set == all;
    bool is_single = set != 0 && (set & (set - 1)) == 0, has_default = false;
    for (uint32_t i = 0; i < node->out.count; i++)
        has_default |=
            (set >> i & 1) != 0 && graph_edge(game->graph, node->out.items[i])->is_default;
    return is_single || (node->split == LOGIC_SOME && set != 0 && !has_default);
}

static void leave(Game *game, State state, NodeId id)
{
    const Node *node = graph_node(game->graph, id);
    game->happens[id] = true;
    for (uint32_t set = 0; set < 1U << node->out.count; set++) {
        if (!may_take(game, node, set))
            continue;
        g_autofree State next = g_memdup2(state, game->size);
        for (uint32_t i = 0; i < node->out.count; i++)
            next[node->out.items[i]] = (uint8_t)(next[node->out.items[i]] + (set >> i & 1));
        FOR_EACH (message, node->sent)
            next[message]++;
        reach(game, next);
    }
}

static void complete(Game *game, State state, NodeId id)
{
    const EdgeList received = graph_node(game->graph, id)->received;
    if (received.count > 0 && state[received.items[0]]-- == 0)
        return;
    leave(game, state, id);
}

/* Ends the activity with all that is in it, and goes on from `then`. */
static void cancel(Game *game, State state, NodeId activity, NodeId then)
{
    g_autofree State next = g_memdup2(state, game->size);
    for (NodeId n = 0; n < game->graph->nodes.count; n++) {
        if (!is_inside(game->graph, n, activity))
            continue;
        *running(game, next, n) = 0;
        const EdgeList inner = n == activity ? (EdgeList){} : graph_node(game->graph, n)->in;
        FOR_EACH (e, inner)
            next[e] = 0;
    }
    leave(game, next, then);
}

/* The boundary event that catches an error from this node, or else its process. */
static NodeId error_goes_to(const Graph *graph, NodeId id)
{
    while (graph_node(graph, id)->parent != NO_ELEMENT) {
        id = graph_node(graph, id)->parent;
        FOR_EACH (h, graph_node(graph, id)->handlers) {
            if (graph_node(graph, h)->trigger == TRIGGER_ERROR)
                return h;
        }
    }
    return id;
}

static void begin_scope(const Game *game, State state, const Node *scope)
{
    FOR_EACH (child, scope->children) {
        if (graph_node(game->graph, child)->kind == NODE_START)
            state[graph_node(game->graph, child)->out.items[0]]++;
    }
}

static void enter(Game *game, State state, NodeId id)
{
    const Node *node = graph_node(game->graph, id);
    if (node->kind == NODE_SUBPROCESS || node->handlers.count > 0) {
        ++*running(game, state, id);
        begin_scope(game, state, node);
        reach(game, state);
    } else if (node->trigger == TRIGGER_TERMINATE) {
        cancel(game, state, node->parent, node->parent);
    } else if (stops(node)) {
        const NodeId target = error_goes_to(game->graph, id);
        const Node *catcher = graph_node(game->graph, target);
        cancel(game, state, catcher->kind == NODE_BOUNDARY ? catcher->attached : target, target);
    } else {
        complete(game, state, id);
    }
}

/* The flows into the join that a token in this node has a path to, as bits. */
static uint32_t flows_ahead(const Graph *graph, NodeId id, NodeId join, bool *seen)
{
    if (id == join || seen[id])
        return 0;
    seen[id] = true;
    uint32_t set = 0;
    FOR_EACH (e, graph_node(graph, id)->out) {
        for (uint32_t i = 0; i < graph_node(graph, join)->in.count; i++)
            set |= (uint32_t)(graph_node(graph, join)->in.items[i] == e) << i;
        set |= flows_ahead(graph, graph_edge(graph, e)->target, join, seen);
    }
    FOR_EACH (h, graph_node(graph, id)->handlers)
        set |= flows_ahead(graph, h, join, seen);
    return set;
}

static bool holds_token(const Game *game, State state, NodeId id)
{
    bool holds = *running(game, state, id) > 0;
    FOR_EACH (e, graph_node(game->graph, id)->in)
        holds |= state[e] > 0;
    return holds;
}

static bool can_join(const Game *game, State state, NodeId id)
{
    const Node *join = graph_node(game->graph, id);
    uint32_t marked = 0;
    for (uint32_t i = 0; i < join->in.count; i++)
        marked |= (uint32_t)(state[join->in.items[i]] > 0) << i;
    if (join->join == LOGIC_ALL || marked == 0)
        return marked == (1U << join->in.count) - 1;
    FOR_EACH (other, graph_node(game->graph, join->parent)->children) {
        g_autofree bool *seen = g_new0(bool, game->graph->nodes.count);
        const uint32_t ahead =
            holds_token(game, state, other) ? flows_ahead(game->graph, other, id, seen) : 0;
        if (ahead != 0 && (ahead & marked) == 0)
            return false;
    }
    return true;
}

static void try_to_enter(Game *game, State state, NodeId id)
{
    const Node *node = graph_node(game->graph, id);
    FOR_EACH (e, node->in) {
        if (state[e] == 0 || (node->join != LOGIC_ONE && !can_join(game, state, id)))
            continue;
        g_autofree State next = g_memdup2(state, game->size);
        FOR_EACH (taken, node->in)
            next[taken] = taken == e || node->join != LOGIC_ONE ? 0 : next[taken];
        enter(game, next, id);
    }
}

/* An error that no end throws comes from a task that is about to run. */
static bool can_interrupt(const Game *game, State state, NodeId handler)
{
    const Graph *graph = game->graph;
    const NodeId activity = graph_node(graph, handler)->attached;
    if (graph_node(graph, handler)->trigger != TRIGGER_ERROR ||
        graph_node(graph, activity)->kind == NODE_TASK)
        return true;
    bool task_is_ready = false;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        const Node *node = graph_node(graph, n);
        if (node->kind == NODE_END && node->trigger == TRIGGER_ERROR &&
            error_goes_to(graph, n) == handler)
            return false;
        FOR_EACH (e, node->in)
            task_is_ready |=
                state[e] > 0 && node->kind == NODE_TASK && is_inside(graph, n, activity);
    }
    return task_is_ready;
}

static bool is_idle(const Game *game, State state, NodeId scope)
{
    bool idle = true;
    FOR_EACH (child, graph_node(game->graph, scope)->children)
        idle &= !holds_token(game, state, child);
    return idle;
}

static void try_to_end(Game *game, State state, NodeId id)
{
    FOR_EACH (h, graph_node(game->graph, id)->handlers) {
        if (can_interrupt(game, state, h))
            cancel(game, state, id, h);
    }
    g_autofree State next = g_memdup2(state, game->size);
    *running(game, next, id) = 0;
    if (is_idle(game, state, id))
        complete(game, next, id);
}

static State state_at(const Game *game, uint32_t number)
{
    return (State)g_bytes_get_data(game->states->pdata[number], nullptr);
}

static bool always_completes(const Game *game)
{
    g_autofree bool *completes = g_new0(bool, game->states->len);
    for (uint32_t s = 0; s < game->states->len; s++) {
        completes[s] = true;
        for (NodeId n = 0; n < game->graph->nodes.count; n++)
            completes[s] &= !holds_token(game, state_at(game, s), n);
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = game->steps->len; i > 0; i -= 2) {
            const uint32_t *step = &g_array_index(game->steps, uint32_t, i - 2);
            changed |= completes[step[1]] && !completes[step[0]];
            completes[step[0]] |= completes[step[1]];
        }
    }
    return memchr(completes, false, game->states->len) == nullptr;
}

static void explore(Game *game)
{
    const Graph *graph = game->graph;
    g_autofree State first = g_malloc0(game->size);
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (graph_node(graph, n)->kind == NODE_PROCESS)
            begin_scope(game, first, graph_node(graph, n));
    }
    reach(game, first);
    for (; game->current < game->states->len && !game->is_unsafe && !game->is_too_large;
         game->current++) {
        State state = state_at(game, game->current);
        for (NodeId n = 0; n < graph->nodes.count; n++) {
            try_to_enter(game, state, n);
            if (*running(game, state, n) > 0)
                try_to_end(game, state, n);
        }
        game->is_too_large |= game->states->len > MOST_STATES;
    }
}

Answer token_game_is_sound(const Graph *graph)
{
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree bool *happens = g_new0(bool, graph->nodes.count);
    Game game = {
        graph, graph->edges.count + graph->nodes.count, states, numbers, steps, .happens = happens};
    explore(&game);
    if (game.is_unsafe || game.is_too_large)
        return game.is_unsafe ? ANSWER_NO : ANSWER_UNKNOWN;
    for (NodeId n = 0; n < graph->nodes.count; n++) {
        if (graph_node(graph, n)->kind == NODE_TASK && !happens[n])
            return ANSWER_NO;
    }
    return answer_of(always_completes(&game));
}
