/* Eclipse Java Workflow Tooling: each Activity of a .workflow file is one graph. */
#include "frontend/graph/readers.h"
#include "frontend/graph/xmi.h"

typedef struct {
    Arena *arena;
    const char *file;
    Findings *findings;
    Xmi *xmi;
    GHashTable *paths; /* of each activity */
    XmlElements activities;

    Graph *graph;
    GHashTable *nodes; /* element -> NodeId, which is 0 only for the activity */
    XmlElements edges;
} Reader;

static const struct {
    const char *type;
    NodeKind kind;
    Logic join, split;
} NODE_TYPES[] = {
    {"InitialNode", NODE_START, LOGIC_ONE, LOGIC_ALL},
    {"FinalNode", NODE_END, LOGIC_ONE, LOGIC_ALL},
    {"DecisionNode", NODE_GATEWAY, LOGIC_ONE, LOGIC_ONE},
    {"MergeNode", NODE_GATEWAY, LOGIC_ONE, LOGIC_ONE},
    {"ForkNode", NODE_GATEWAY, LOGIC_ALL, LOGIC_ALL},
    {"JoinNode", NODE_GATEWAY, LOGIC_ALL, LOGIC_ALL},
};

bool jwt_is_root(const XmlElement *root)
{
    if (xml_is(root, "XMI") && root->first_child != nullptr)
        root = root->first_child;
    return xml_is(root, "Model") && strstr(root->name.space, "org.eclipse.jwt") != nullptr;
}

static Element element_of(const Reader *r, const XmlElement *xml, const char *path)
{
    return (Element){xmi_type(xml), element_name(r->arena, xml_attribute(xml, "name")), path,
                     xml->line};
}

static bool has_node(const XmlElement *scope, const char *type)
{
    FOR_ELEMENTS (child, scope) {
        if (xml_is(child, "nodes") && strcmp(xmi_type(child), type) == 0)
            return true;
    }
    return false;
}

static Node node_of(Reader *r, const XmlElement *xml, const char *path)
{
    Node node = {.element = element_of(r, xml, path), .split = LOGIC_ALL, .starts_all = true};
    node.kind = xml_child(xml, "nodes") != nullptr ? NODE_SUBPROCESS : NODE_TASK;
    for (size_t i = 0; i < G_N_ELEMENTS(NODE_TYPES); i++) {
        if (strcmp(node.element.tag, NODE_TYPES[i].type) == 0) {
            node.kind = NODE_TYPES[i].kind;
            node.join = NODE_TYPES[i].join;
            node.split = NODE_TYPES[i].split;
        }
    }
    node.calls = g_hash_table_lookup(r->paths, xmi_one(r->xmi, xml, "linksto"));
    if (node.calls != nullptr)
        findings_assume(r->findings, "%s is one step; the activity it links to is checked apart",
                        element_describe(r->arena, &node.element));
    return node;
}

/* A subprocess may do without an initial or a final node; an activity may not. */
static void read_scope(Reader *r, const XmlElement *scope, NodeId parent)
{
    const bool is_subprocess = graph_node(r->graph, parent)->kind == NODE_SUBPROCESS;
    const bool may_start = is_subprocess && !has_node(scope, "InitialNode");
    const bool may_end = is_subprocess && !has_node(scope, "FinalNode");
    const char *path = graph_node(r->graph, parent)->element.id;
    uint32_t index = 0;
    FOR_ELEMENTS (child, scope) {
        if (xml_is(child, "edges"))
            ARENA_PUSH(r->arena, r->edges, child);
        if (!xml_is(child, "nodes"))
            continue;
        Node node = node_of(r, child, arena_printf(r->arena, "%s/@nodes.%u", path, index++));
        node.parent = parent;
        node.may_start = may_start;
        node.may_end = may_end;
        const NodeId id = graph_add_node(r->graph, node);
        g_hash_table_insert(r->nodes, (void *)child, GUINT_TO_POINTER(id));
        if (node.kind == NODE_SUBPROCESS)
            read_scope(r, child, id);
    }
}

static const char *guard_of(const Reader *r, const XmlElement *edge)
{
    static const char *const texts[] = {"textualdescription", "shortdescription", "name"};
    const XmlElement *guard = xml_child(edge, "guard");
    const char *text = nullptr;
    for (size_t i = 0; guard != nullptr && text == nullptr && i < G_N_ELEMENTS(texts); i++)
        text = element_name(r->arena, xml_attribute(guard, texts[i]));
    return text;
}

static NodeId end_of(Reader *r, const XmlElement *edge, const char *end)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(r->nodes, xmi_one(r->xmi, edge, end)));
}

static void read_edge(Reader *r, const XmlElement *xml)
{
    const Edge edge = {.element = {.tag = "ActivityEdge", .line = xml->line},
                       .source = end_of(r, xml, "source"),
                       .target = end_of(r, xml, "target"),
                       .guard = guard_of(r, xml)};
    const Position position = {r->file, xml->line};
    if (edge.source == 0 || edge.target == 0)
        findings_add(r->findings, RULE_SCHEMA, SEVERITY_WARNING, position,
                     "the %s of this edge is no node of its activity; the edge is left out",
                     edge.source == 0 ? "source" : "target");
    else if (graph_node(r->graph, edge.source)->parent != graph_node(r->graph, edge.target)->parent)
        findings_add(r->findings, RULE_SCHEMA, SEVERITY_WARNING, position,
                     "this edge crosses the border of a subprocess, and is left out");
    else
        graph_add_edge(r->graph, edge);
}

/* JWT gives a step one edge each way, and no meaning to more. */
static void name_implicit_gateways(const Reader *r)
{
    for (NodeId id = 0; id < r->graph->nodes.count; id++) {
        const Node *node = graph_node(r->graph, id);
        if (node->kind != NODE_TASK && node->kind != NODE_SUBPROCESS)
            continue;
        if (node->in.count > 1)
            findings_assume(r->findings, "%s merges its incoming edges",
                            element_describe(r->arena, &node->element));
        if (node->out.count > 1)
            findings_assume(r->findings, "%s forks to its outgoing edges",
                            element_describe(r->arena, &node->element));
    }
}

static Graph *read_activity(Reader *r, const XmlElement *activity)
{
    g_hash_table_remove_all(r->nodes);
    const Element element = element_of(r, activity, g_hash_table_lookup(r->paths, activity));
    r->graph = graph_begin(r->arena, NOTATION_JWT, r->file, element);
    r->edges = (XmlElements){};
    const Node process = {element, NODE_PROCESS, .parent = NO_ELEMENT, .starts_all = true};
    read_scope(r, activity, graph_add_node(r->graph, process));
    FOR_EACH (edge, r->edges)
        read_edge(r, edge);
    graph_finish(r->graph);
    name_implicit_gateways(r);
    return r->graph;
}

static void find_activities(Reader *r, const XmlElement *package, const char *path)
{
    uint32_t packages = 0, elements = 0;
    FOR_ELEMENTS (child, package) {
        if (xml_is(child, "subpackages"))
            find_activities(r, child,
                            arena_printf(r->arena, "%s/@subpackages.%u", path, packages++));
        if (!xml_is(child, "elements"))
            continue;
        if (xml_child(child, "nodes") != nullptr) {
            ARENA_PUSH(r->arena, r->activities, child);
            g_hash_table_insert(r->paths, (void *)child,
                                arena_printf(r->arena, "%s/@elements.%u", path, elements));
        }
        elements++;
    }
}

Graphs jwt_read(Arena *arena, const char *file, const XmlElement *root, Findings *findings)
{
    g_auto(Xmi) xmi = xmi_open(arena, root);
    g_autoptr(GHashTable) paths = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) nodes = g_hash_table_new(nullptr, nullptr);
    Reader r = {arena, file, findings, &xmi, .paths = paths, .nodes = nodes};
    if (xml_is(root, "XMI"))
        find_activities(&r, root->first_child, "/0");
    else
        find_activities(&r, root, "/");

    Graphs graphs = {};
    FOR_EACH (activity, r.activities)
        ARENA_PUSH(arena, graphs, read_activity(&r, activity));
    if (graphs.count == 0)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, root->line},
                     "the workflow has no activity with a node");
    return graphs;
}
