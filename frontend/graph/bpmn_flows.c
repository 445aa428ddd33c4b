/* BPMN 2.0: sequence flows, links, message flows and the diagram. */
#include "frontend/graph/bpmn.h"

#include <math.h>

static void add_edge(Bpmn *bpmn, Edge edge)
{
    const EdgeId id = graph_add_edge(bpmn->graph, edge);
    if (edge.element.id != nullptr)
        g_hash_table_insert(bpmn->edges, (char *)edge.element.id, GUINT_TO_POINTER(id + 1));
}

static Edge edge_of(const Bpmn *bpmn, const XmlElement *xml, EdgeKind kind)
{
    return (Edge){.element = bpmn_element(bpmn, xml),
                  .kind = kind,
                  .source = bpmn_node_at(bpmn, xml, "sourceRef"),
                  .target = bpmn_node_at(bpmn, xml, "targetRef")};
}

static bool is_flow_node(const Bpmn *bpmn, NodeId node)
{
    return node != NO_ELEMENT && graph_node(bpmn->graph, node)->kind != NODE_PROCESS;
}

static const char *why_unusable(const Bpmn *bpmn, const Edge *flow)
{
    if (!is_flow_node(bpmn, flow->source))
        return "its source is no task, event or gateway of this file";
    if (!is_flow_node(bpmn, flow->target))
        return "its target is no task, event or gateway of this file";
    const Node *target = graph_node(bpmn->graph, flow->target);
    if (graph_node(bpmn->graph, flow->source)->parent != target->parent)
        return "it crosses the border of a pool or a subprocess";
    if (target->kind == NODE_BOUNDARY)
        return "it enters a boundary event";
    return nullptr;
}

static void read_condition(const Bpmn *bpmn, const XmlElement *xml, Edge *flow)
{
    const XmlElement *source = bpmn->sources.items[flow->source];
    const char *default_flow = element_name(bpmn->arena, xml_attribute(source, "default"));
    const XmlElement *condition = xml_child(xml, "conditionExpression");
    flow->is_default = default_flow != nullptr && g_strcmp0(default_flow, flow->element.id) == 0;
    if (flow->is_default)
        return;
    flow->guard = condition == nullptr ? nullptr : element_name(bpmn->arena, condition->text);
    /* People draw alternatives long before they write the conditions. */
    flow->is_optional =
        default_flow != nullptr || graph_node(bpmn->graph, flow->source)->kind == NODE_GATEWAY;
}

static void read_sequence_flow(Bpmn *bpmn, const XmlElement *xml)
{
    Edge flow = edge_of(bpmn, xml, EDGE_FLOW);
    const char *problem = why_unusable(bpmn, &flow);
    if (problem != nullptr) {
        findings_add(bpmn->findings, RULE_SCHEMA, SEVERITY_WARNING,
                     (Position){bpmn->graph->file, xml->line}, "%s is left out: %s",
                     element_describe(bpmn->arena, &flow.element), problem);
        return;
    }
    read_condition(bpmn, xml, &flow);
    graph_node(bpmn->graph, flow.source)->on_event = false;
    graph_node(bpmn->graph, flow.target)->on_event = false;
    add_edge(bpmn, flow);
}

/* A flow from or to a whole pool, or to a pool that is not drawn out, has that end outside. */
static void read_message_flow(Bpmn *bpmn, const XmlElement *xml)
{
    Edge flow = edge_of(bpmn, xml, EDGE_MESSAGE);
    flow.source = is_flow_node(bpmn, flow.source) ? flow.source : NO_ELEMENT;
    flow.target = is_flow_node(bpmn, flow.target) ? flow.target : NO_ELEMENT;
    if (flow.source != NO_ELEMENT || flow.target != NO_ELEMENT)
        add_edge(bpmn, flow);
}

/* Not every tool marks the activity that a compensation event points at. */
static void read_association(const Bpmn *bpmn, const XmlElement *xml)
{
    const Edge association = edge_of(bpmn, xml, EDGE_FLOW);
    if (!is_flow_node(bpmn, association.source) || !is_flow_node(bpmn, association.target))
        return;
    const Node *source = graph_node(bpmn->graph, association.source);
    if (source->kind == NODE_BOUNDARY && source->compensates)
        graph_node(bpmn->graph, association.target)->compensates = true;
}

/* The names by which a link event is known in its process or subprocess. */
static char *link_key(const Bpmn *bpmn, NodeId parent, const char *name)
{
    return arena_printf(bpmn->arena, "%u %s", parent, name == nullptr ? "" : name);
}

static const char *link_name(const Node *event)
{
    return event->code != nullptr ? event->code : event->element.name;
}

/* A link is a flow from each event that throws it to the one that catches it. */
static void connect_links(Bpmn *bpmn)
{
    g_autoptr(GHashTable) catchers = g_hash_table_new(g_str_hash, g_str_equal);
    for (NodeId n = bpmn->graph->nodes.count; n-- > 0;) {
        const Node *node = graph_node(bpmn->graph, n);
        if (node->trigger == TRIGGER_LINK && node->kind == NODE_CATCH)
            g_hash_table_insert(catchers, link_key(bpmn, node->parent, link_name(node)),
                                GUINT_TO_POINTER(n + 1));
    }
    for (NodeId n = 0; n < bpmn->graph->nodes.count; n++) {
        const Node *node = graph_node(bpmn->graph, n);
        if (node->trigger != TRIGGER_LINK || node->kind != NODE_THROW)
            continue;
        const void *catcher =
            g_hash_table_lookup(catchers, link_key(bpmn, node->parent, link_name(node)));
        if (catcher != nullptr)
            add_edge(bpmn, (Edge){.element = {"link", link_name(node), nullptr, node->element.line},
                                  .source = n,
                                  .target = GPOINTER_TO_UINT(catcher) - 1});
    }
}

void bpmn_connect(Bpmn *bpmn)
{
    FOR_EACH (association, bpmn->associations)
        read_association(bpmn, association);
    FOR_EACH (flow, bpmn->flows)
        read_sequence_flow(bpmn, flow);
    connect_links(bpmn);
    FOR_EACH (flow, bpmn->message_flows)
        read_message_flow(bpmn, flow);
}

static float number_at(const XmlElement *xml, const char *attribute)
{
    const char *text = xml_attribute(xml, attribute);
    const double number = text == nullptr ? 0 : g_ascii_strtod(text, nullptr);
    return fabs(number) <= G_MAXFLOAT ? (float)number : 0;
}

static Point point_at(const XmlElement *xml, const char *x, const char *y)
{
    return (Point){number_at(xml, x), number_at(xml, y)};
}

/* What is drawn twice keeps its first drawing. */
static void read_shape(const Bpmn *bpmn, const XmlElement *shape)
{
    const NodeId id = bpmn_node_at(bpmn, shape, "bpmnElement");
    const XmlElement *bounds = xml_child(shape, "Bounds");
    if (id == NO_ELEMENT || bounds == nullptr || graph_node(bpmn->graph, id)->size.x > 0)
        return;
    graph_node(bpmn->graph, id)->corner = point_at(bounds, "x", "y");
    graph_node(bpmn->graph, id)->size = point_at(bounds, "width", "height");
}

static void read_line(const Bpmn *bpmn, const XmlElement *line)
{
    const void *found = bpmn_resolve(bpmn, bpmn->edges, xml_attribute(line, "bpmnElement"));
    Edge *edge = found == nullptr ? nullptr : graph_edge(bpmn->graph, GPOINTER_TO_UINT(found) - 1);
    if (edge == nullptr || edge->waypoints.count > 0)
        return;
    FOR_ELEMENTS (child, line) {
        if (xml_is(child, "waypoint"))
            ARENA_PUSH(bpmn->arena, edge->waypoints, point_at(child, "x", "y"));
    }
}

void bpmn_read_diagram(const Bpmn *bpmn, const XmlElement *diagram)
{
    FOR_ELEMENTS (plane, diagram) {
        FOR_ELEMENTS (child, plane) {
            if (xml_is(child, "BPMNShape"))
                read_shape(bpmn, child);
            else if (xml_is(child, "BPMNEdge"))
                read_line(bpmn, child);
        }
    }
}
