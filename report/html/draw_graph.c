/* A graph is drawn at the file's own coordinates where it has them. What a subprocess holds stands
 * on a sheet of its own, unless the file draws it inside. */
#include "report/html/drawing.h"

typedef struct {
    const char *name;
    float width, height; /* where the file gives none */
} Shape;

typedef struct {
    const Graph *graph;
    Arena *arena;
    json_t *sheets;
    uint32_t *position; /* of each node: its index on the sheet in hand, or NO_ELEMENT */
    bool *is_done;      /* of each parent: its children have a sheet */
    NodeList on_sheet;
} Drawer;

static Shape shape_of(const Graph *graph, const Node *node)
{
    static const Shape shapes[] = {
        [NODE_PROCESS] = {"pool", 0, 0},      [NODE_SUBPROCESS] = {"subprocess", 120, 60},
        [NODE_TASK] = {"task", 120, 56},      [NODE_OBJECT] = {"object", 12, 12},
        [NODE_GATEWAY] = {"gateway", 36, 36}, [NODE_START] = {"start", 28, 28},
        [NODE_END] = {"end", 28, 28},         [NODE_CATCH] = {"catch", 32, 32},
        [NODE_THROW] = {"throw", 32, 32},     [NODE_BOUNDARY] = {"catch", 32, 32},
    };
    const bool is_parallel = node->join == LOGIC_ALL || node->split == LOGIC_ALL;
    if (graph->notation != NOTATION_BPMN && node->kind == NODE_GATEWAY && is_parallel)
        return (Shape){"bar", 8, 48};
    if (graph->notation != NOTATION_BPMN && node->kind == NODE_START)
        return (Shape){"initial", 20, 20};
    return shapes[node->kind];
}

static const char *symbol_of(const Graph *graph, const Node *node)
{
    static const char *const triggers[] = {
        [TRIGGER_OUTSIDE] = "timer",         [TRIGGER_MESSAGE] = "message",
        [TRIGGER_SIGNAL] = "signal",         [TRIGGER_ERROR] = "error",
        [TRIGGER_ESCALATION] = "escalation", [TRIGGER_CANCEL] = "one",
        [TRIGGER_COMPENSATE] = "compensate", [TRIGGER_LINK] = "link",
        [TRIGGER_TERMINATE] = "terminate"};
    static const char *const logics[] = {
        [LOGIC_ONE] = "one", [LOGIC_ALL] = "all", [LOGIC_SOME] = "some", [LOGIC_EVENT] = "event"};
    if (node->kind == NODE_GATEWAY)
        return graph->notation == NOTATION_BPMN ? logics[MAX(node->join, node->split)] : nullptr;
    const bool is_event = node->kind >= NODE_START;
    return is_event ? triggers[node->trigger] : nullptr;
}

static bool has_box(const Node *node)
{
    return node->size.x > 0 && node->size.y > 0;
}

static bool children_have_boxes(const Graph *graph, const Node *parent)
{
    FOR_EACH (child, parent->children) {
        if (!has_box(graph_node(graph, child)))
            return false;
    }
    return true;
}

/* A collapsed subprocess is too small for its children, which have coordinates of their own. */
static bool shows_children(const Graph *graph, const Node *parent)
{
    if (parent->children.count == 0 || !children_have_boxes(graph, parent))
        return false;
    FOR_EACH (id, parent->children) {
        const Node *child = graph_node(graph, id);
        const float x = child->corner.x + child->size.x / 2 - parent->corner.x;
        const float y = child->corner.y + child->size.y / 2 - parent->corner.y;
        if (parent->kind != NODE_PROCESS &&
            (x < 0 || y < 0 || x > parent->size.x || y > parent->size.y))
            return false;
    }
    return true;
}

static json_t *element_json(const Drawer *d, const Element *element)
{
    return json_pack("{sI ss ss* ss* ss*}", "line", (json_int_t)element->line, "label",
                     element_label(d->arena, element), "tag", element->tag, "name", element->name,
                     "id", element->id);
}

static json_t *node_json(const Drawer *d, NodeId id)
{
    json_t *object = element_json(d, &graph_node(d->graph, id)->element);
    json_object_set_new(object, "element", json_integer(element_number(id)));
    return object;
}

static void add_node(Drawer *d, json_t *nodes, NodeId id, bool is_placed)
{
    const Node *node = graph_node(d->graph, id);
    const Shape shape = shape_of(d->graph, node);
    const bool is_open = is_placed && shows_children(d->graph, node);
    json_t *object = node_json(d, id);
    json_object_update_new(
        object,
        json_pack("{ss ss* sf sf sf sf sb sb}", "shape", shape.name, "symbol",
                  symbol_of(d->graph, node), "x", (double)node->corner.x, "y",
                  (double)node->corner.y, "w", (double)(is_placed ? node->size.x : shape.width),
                  "h", (double)(is_placed ? node->size.y : shape.height), "open", is_open, "dashed",
                  node->kind == NODE_BOUNDARY ? !node->interrupts : node->on_event));
    d->position[id] = d->on_sheet.count;
    ARENA_PUSH(d->arena, d->on_sheet, id);
    json_array_append_new(nodes, object);
    d->is_done[id] |= is_open;
    for (uint32_t i = 0; is_open && i < node->children.count; i++)
        add_node(d, nodes, node->children.items[i], true);
}

static bool is_on_sheet(const Drawer *d, NodeId node)
{
    return node != NO_ELEMENT && d->position[node] != NO_ELEMENT;
}

static void add_edge(const Drawer *d, json_t *edges, const Edge *edge, bool is_placed)
{
    const bool is_whole = is_on_sheet(d, edge->source) && is_on_sheet(d, edge->target);
    if (!is_whole && (!is_placed || edge->waypoints.count < 2))
        return;
    json_t *object = element_json(d, &edge->element), *points = json_array();
    FOR_EACH (point, edge->waypoints)
        json_array_append_new(points, json_pack("[ff]", (double)point.x, (double)point.y));
    json_object_set_new(object, "points", points);
    json_object_set_new(object, "dashed", json_boolean(edge->kind == EDGE_MESSAGE));
    json_object_set_new(object, "detail", json_text(edge->guard));
    if (d->graph->notation != NOTATION_BPMN)
        json_object_set_new(object, "name", json_text(edge->guard));
    if (is_whole)
        json_object_update_new(object,
                               json_pack("{sI sI}", "from", (json_int_t)d->position[edge->source],
                                         "to", (json_int_t)d->position[edge->target]));
    json_array_append_new(edges, object);
}

static void add_edges_at(const Drawer *d, json_t *edges, NodeId id, bool is_placed)
{
    const Node *node = graph_node(d->graph, id);
    FOR_EACH (edge, node->out)
        add_edge(d, edges, graph_edge(d->graph, edge), is_placed);
    FOR_EACH (edge, node->sent)
        add_edge(d, edges, graph_edge(d->graph, edge), is_placed);
    FOR_EACH (edge, node->received) {
        if (graph_edge(d->graph, edge)->source == NO_ELEMENT)
            add_edge(d, edges, graph_edge(d->graph, edge), is_placed);
    }
    if (!is_placed && node->kind == NODE_BOUNDARY && is_on_sheet(d, node->attached))
        json_array_append_new(edges, json_pack("{sI sI sb}", "from",
                                               (json_int_t)d->position[node->attached], "to",
                                               (json_int_t)d->position[id], "dashed", true));
}

/* Takes the owner, which may be nullptr. */
static void add_sheet(Drawer *d, json_t *owner, NodeList members, bool is_placed)
{
    json_t *nodes = json_array(), *edges = json_array();
    d->on_sheet = (NodeList){};
    FOR_EACH (id, members)
        add_node(d, nodes, id, is_placed);
    FOR_EACH (id, d->on_sheet)
        add_edges_at(d, edges, id, is_placed);
    FOR_EACH (id, d->on_sheet)
        d->position[id] = NO_ELEMENT;
    json_array_append_new(d->sheets, json_pack("{so* so so sb}", "owner", owner, "nodes", nodes,
                                               "edges", edges, "placed", is_placed));
}

static bool exchanges_messages(const Graph *graph, const Node *node)
{
    FOR_EACH (child, node->children) {
        if (exchanges_messages(graph, graph_node(graph, child)))
            return true;
    }
    return node->sent.count + node->received.count > 0;
}

static void draw_graph(const Graph *graph, json_t *sheets)
{
    g_autoptr(Arena) arena = arena_new();
    const uint32_t count = graph->nodes.count;
    Drawer d = {graph, arena, sheets, ARENA_NEW(arena, uint32_t, count),
                .is_done = ARENA_NEW(arena, bool, count)};
    NodeList pools = {};
    for (NodeId id = 0; id < count; id++) {
        const Node *node = graph_node(graph, id);
        d.position[id] = NO_ELEMENT;
        if (node->kind == NODE_PROCESS && children_have_boxes(graph, node) &&
            (has_box(node) || (node->children.count > 0 && exchanges_messages(graph, node))))
            ARENA_PUSH(arena, pools, id);
    }
    if (pools.count > 0)
        add_sheet(&d, nullptr, pools, true);
    for (NodeId id = 0; id < count; id++) {
        const Node *node = graph_node(graph, id);
        if (node->children.count > 0 && !d.is_done[id])
            add_sheet(&d, node_json(&d, id), node->children, children_have_boxes(graph, node));
    }
}

json_t *draw_graphs(Graphs graphs)
{
    json_t *sheets = json_array();
    FOR_EACH (graph, graphs)
        draw_graph(graph, sheets);
    lay_out_sheets(sheets);
    return json_pack("{so}", "sheets", sheets);
}
