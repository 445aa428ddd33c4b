/* BPMN 2.0: the flow nodes. docs/graphs.md says what each one means. */
#include "frontend/graph/bpmn.h"

#include "frontend/graph/pools.h"

typedef struct {
    const char *tag;
    NodeKind kind;
    Logic join, split;
} Shape;

/* An activity or an event merges its incoming flows and forks to its outgoing ones. */
#define IMPLICIT LOGIC_ONE, LOGIC_SOME
static const Shape SHAPES[] = {
    {"task", NODE_TASK, IMPLICIT},
    {"userTask", NODE_TASK, IMPLICIT},
    {"serviceTask", NODE_TASK, IMPLICIT},
    {"sendTask", NODE_TASK, IMPLICIT},
    {"receiveTask", NODE_TASK, IMPLICIT},
    {"manualTask", NODE_TASK, IMPLICIT},
    {"scriptTask", NODE_TASK, IMPLICIT},
    {"businessRuleTask", NODE_TASK, IMPLICIT},
    {"callActivity", NODE_TASK, IMPLICIT},
    {"adHocSubProcess", NODE_TASK, IMPLICIT},
    {"subProcess", NODE_SUBPROCESS, IMPLICIT},
    {"transaction", NODE_SUBPROCESS, IMPLICIT},
    {"startEvent", NODE_START, IMPLICIT},
    {"endEvent", NODE_END, IMPLICIT},
    {"intermediateCatchEvent", NODE_CATCH, IMPLICIT},
    {"intermediateThrowEvent", NODE_THROW, IMPLICIT},
    {"implicitThrowEvent", NODE_THROW, IMPLICIT},
    {"boundaryEvent", NODE_BOUNDARY, IMPLICIT},
    {"exclusiveGateway", NODE_GATEWAY, LOGIC_ONE, LOGIC_ONE},
    {"parallelGateway", NODE_GATEWAY, LOGIC_ALL, LOGIC_ALL},
    {"inclusiveGateway", NODE_GATEWAY, LOGIC_SOME, LOGIC_SOME},
    {"complexGateway", NODE_GATEWAY, LOGIC_SOME, LOGIC_SOME},
    {"eventBasedGateway", NODE_GATEWAY, LOGIC_ONE, LOGIC_EVENT},
};

/* Of several definitions on one event, a later one here decides its trigger. */
static const struct {
    const char *tag;
    Trigger trigger;
    const char *reference, *code; /* the attribute that names what is thrown, and that one's code */
} DEFINITIONS[] = {
    {"messageEventDefinition", TRIGGER_MESSAGE, nullptr, nullptr},
    {"signalEventDefinition", TRIGGER_SIGNAL, "signalRef", "name"},
    {"timerEventDefinition", TRIGGER_OUTSIDE, nullptr, nullptr},
    {"conditionalEventDefinition", TRIGGER_OUTSIDE, nullptr, nullptr},
    {"compensateEventDefinition", TRIGGER_COMPENSATE, nullptr, nullptr},
    {"linkEventDefinition", TRIGGER_LINK, nullptr, nullptr},
    {"escalationEventDefinition", TRIGGER_ESCALATION, "escalationRef", "escalationCode"},
    {"cancelEventDefinition", TRIGGER_CANCEL, nullptr, nullptr},
    {"errorEventDefinition", TRIGGER_ERROR, "errorRef", "errorCode"},
    {"terminateEventDefinition", TRIGGER_TERMINATE, nullptr, nullptr},
};

bool bpmn_is_root(const XmlElement *root)
{
    return xml_is(root, "definitions") &&
           (strstr(root->name.space, "/BPMN/") != nullptr ||
            (root->name.space[0] == '\0' && xml_child(root, "process") != nullptr));
}

static bool is_bpmn(const Bpmn *bpmn, const XmlElement *xml)
{
    return strcmp(xml->name.space, bpmn->root->name.space) == 0;
}

/* Is it BPMN's element of this name, and not a vendor's? */
static bool bpmn_is(const Bpmn *bpmn, const XmlElement *xml, const char *local)
{
    return xml_is(xml, local) && is_bpmn(bpmn, xml);
}

static const char *text_at(const Bpmn *bpmn, const XmlElement *xml, const char *attribute)
{
    return element_name(bpmn->arena, xml_attribute(xml, attribute));
}

Element bpmn_element(const Bpmn *bpmn, const XmlElement *xml)
{
    return (Element){xml->name.local, text_at(bpmn, xml, "name"), text_at(bpmn, xml, "id"),
                     xml->line};
}

/* Some references are qualified names. */
void *bpmn_resolve(const Bpmn *bpmn, GHashTable *table, const char *reference)
{
    void *found = reference == nullptr ? nullptr : g_hash_table_lookup(table, reference);
    if (found != nullptr)
        return found;
    const char *name = element_name(bpmn->arena, reference);
    return name == nullptr ? nullptr : g_hash_table_lookup(table, without_prefix(name));
}

/* Of a node whose id is taken by one in another process or subprocess. */
static char *local_key(const Bpmn *bpmn, const XmlElement *container, const char *id)
{
    return arena_printf(bpmn->arena, "%p %s", (const void *)container, id);
}

NodeId bpmn_node_at(const Bpmn *bpmn, const XmlElement *xml, const char *attribute)
{
    const char *reference = xml_attribute(xml, attribute);
    const void *found = nullptr;
    if (reference != nullptr && g_hash_table_size(bpmn->namesakes) > 0)
        found = g_hash_table_lookup(bpmn->namesakes, local_key(bpmn, xml->parent, reference));
    if (found == nullptr)
        found = bpmn_resolve(bpmn, bpmn->nodes, reference);
    return GPOINTER_TO_UINT(found) - 1;
}

static bool flag_at(const Bpmn *bpmn, const XmlElement *xml, const char *attribute, bool otherwise)
{
    const char *value = text_at(bpmn, xml, attribute);
    return value == nullptr ? otherwise : strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
}

static const Shape *shape_of(const Bpmn *bpmn, const XmlElement *xml)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
        if (bpmn_is(bpmn, xml, SHAPES[i].tag))
            return &SHAPES[i];
    }
    return nullptr;
}

static bool has_flow_nodes(const Bpmn *bpmn, const XmlElement *container)
{
    FOR_ELEMENTS (child, container) {
        if (shape_of(bpmn, child) != nullptr)
            return true;
    }
    return false;
}

static const char *code_of(const Bpmn *bpmn, const XmlElement *definition, size_t row)
{
    if (DEFINITIONS[row].trigger == TRIGGER_LINK)
        return text_at(bpmn, definition, "name");
    if (DEFINITIONS[row].reference == nullptr)
        return nullptr;
    const char *reference = text_at(bpmn, definition, DEFINITIONS[row].reference);
    const XmlElement *thrown = bpmn_resolve(bpmn, bpmn->definitions, reference);
    const char *code = thrown == nullptr ? nullptr : text_at(bpmn, thrown, DEFINITIONS[row].code);
    return code != nullptr || reference == nullptr ? code : without_prefix(reference);
}

static void read_trigger(const Bpmn *bpmn, const XmlElement *event, Node *node)
{
    size_t first_row = 0;
    FOR_ELEMENTS (child, event) {
        const XmlElement *definition = xml_is(child, "eventDefinitionRef")
                                           ? bpmn_resolve(bpmn, bpmn->definitions, child->text)
                                           : child;
        for (size_t row = first_row; definition != nullptr && row < G_N_ELEMENTS(DEFINITIONS);
             row++) {
            if (!bpmn_is(bpmn, definition, DEFINITIONS[row].tag))
                continue;
            node->trigger = DEFINITIONS[row].trigger;
            node->code = code_of(bpmn, definition, row);
            node->repeats = xml_child(definition, "timeDuration") == nullptr &&
                            xml_child(definition, "timeDate") == nullptr;
            first_row = row;
        }
    }
    const char *interrupts = node->kind == NODE_BOUNDARY ? "cancelActivity" : "isInterrupting";
    node->interrupts = flag_at(bpmn, event, interrupts, true) || node->trigger == TRIGGER_ERROR ||
                       node->trigger == TRIGGER_CANCEL;
}

static void read_activity(const Bpmn *bpmn, const XmlElement *activity, Node *node)
{
    const XmlElement *instances = xml_child(activity, "multiInstanceLoopCharacteristics");
    node->repeats =
        instances != nullptr || xml_child(activity, "standardLoopCharacteristics") != nullptr;
    node->overlaps = instances != nullptr && !flag_at(bpmn, instances, "isSequential", false);
    node->compensates = flag_at(bpmn, activity, "isForCompensation", false);
    node->on_event = flag_at(bpmn, activity, "triggeredByEvent", false);
    node->trigger = xml_is(activity, "receiveTask") ? TRIGGER_MESSAGE : TRIGGER_NONE;
    if (node->kind == NODE_SUBPROCESS && !has_flow_nodes(bpmn, activity))
        node->kind = NODE_TASK;
}

static void name_approximation(const Bpmn *bpmn, const XmlElement *xml, const Node *node)
{
    const char *how = nullptr;
    if (xml_is(xml, "callActivity"))
        how = "is one step; a process that it calls is checked on its own";
    else if (xml_is(xml, "adHocSubProcess"))
        how = "is one step; what it contains is not checked";
    else if (xml_is(xml, "complexGateway"))
        how = "counts as an inclusive gateway";
    else if (flag_at(bpmn, xml, "parallelMultiple", false))
        how = "waits for one of its triggers, not for all";
    if (how != nullptr)
        findings_assume(bpmn->findings, "%s %s", element_describe(bpmn->arena, &node->element),
                        how);
}

static NodeId add_node(Bpmn *bpmn, const XmlElement *xml, Node node)
{
    const NodeId id = graph_add_node(bpmn->graph, node);
    ARENA_PUSH(bpmn->arena, bpmn->sources, xml);
    if (node.element.id == nullptr)
        return id;
    const void *first = g_hash_table_lookup(bpmn->nodes, node.element.id);
    if (first == nullptr) {
        g_hash_table_insert(bpmn->nodes, (char *)node.element.id, GUINT_TO_POINTER(id + 1));
        return id;
    }
    findings_add(
        bpmn->findings, RULE_SCHEMA, SEVERITY_WARNING, (Position){bpmn->graph->file, xml->line},
        "the id '%s' is used twice; a reference means the first beside it, or else the first",
        node.element.id);
    char *key = local_key(bpmn, xml->parent, node.element.id);
    if (bpmn->sources.items[GPOINTER_TO_UINT(first) - 1]->parent != xml->parent &&
        !g_hash_table_contains(bpmn->namesakes, key))
        g_hash_table_insert(bpmn->namesakes, key, GUINT_TO_POINTER(id + 1));
    return id;
}

static Node node_of(const Bpmn *bpmn, const XmlElement *xml, const Shape *shape, NodeId parent)
{
    Node node = {.element = bpmn_element(bpmn, xml),
                 .kind = shape->kind,
                 .join = shape->join,
                 .split = shape->split,
                 .parent = parent,
                 .attached = NO_ELEMENT};
    if (node.kind == NODE_TASK || node.kind == NODE_SUBPROCESS)
        read_activity(bpmn, xml, &node);
    else if (node.kind != NODE_GATEWAY)
        read_trigger(bpmn, xml, &node);
    const bool is_link = node.trigger == TRIGGER_LINK;
    node.may_end = node.kind != NODE_GATEWAY && !(is_link && node.kind == NODE_THROW);
    node.instantiates = flag_at(bpmn, xml, "instantiate", false);
    const char *called = text_at(bpmn, xml, "calledElement");
    node.calls = called == nullptr ? nullptr : without_prefix(called);
    name_approximation(bpmn, xml, &node);
    return node;
}

static void read_container(Bpmn *bpmn, const XmlElement *container, NodeId parent)
{
    /* Without a start event, all that has no incoming flow starts. */
    const bool starts_all = xml_child(container, "startEvent") == nullptr;
    graph_node(bpmn->graph, parent)->starts_all = starts_all;
    FOR_ELEMENTS (child, container) {
        if (bpmn_is(bpmn, child, "sequenceFlow")) {
            ARENA_PUSH(bpmn->arena, bpmn->flows, child);
            continue;
        }
        if (bpmn_is(bpmn, child, "association"))
            ARENA_PUSH(bpmn->arena, bpmn->associations, child);
        const Shape *shape = shape_of(bpmn, child);
        if (shape == nullptr)
            continue;
        if (shape->kind == NODE_BOUNDARY) {
            ARENA_PUSH(bpmn->arena, bpmn->boundaries, child);
            continue;
        }
        Node node = node_of(bpmn, child, shape, parent);
        node.may_start = (starts_all && node.trigger != TRIGGER_LINK) || node.instantiates;
        const NodeId id = add_node(bpmn, child, node);
        if (node.kind == NODE_SUBPROCESS)
            read_container(bpmn, child, id);
        else if (node.kind == NODE_START && node.trigger == TRIGGER_COMPENSATE)
            graph_node(bpmn->graph, parent)->compensates =
                graph_node(bpmn->graph, parent)->on_event;
    }
}

/* It belongs beside its activity, wherever the file has put it. One on nothing lacks its way in. */
static void read_boundary(Bpmn *bpmn, const XmlElement *xml)
{
    NodeId attached = bpmn_node_at(bpmn, xml, "attachedToRef");
    const Node *activity = attached == NO_ELEMENT ? nullptr : graph_node(bpmn->graph, attached);
    if (activity != nullptr && activity->kind != NODE_TASK && activity->kind != NODE_SUBPROCESS)
        activity = nullptr;
    const NodeId parent =
        activity != nullptr ? activity->parent : bpmn_node_at(bpmn, xml->parent, "id");
    if (parent == NO_ELEMENT)
        return;
    Node node = node_of(bpmn, xml, shape_of(bpmn, xml), parent);
    node.attached = activity == nullptr ? NO_ELEMENT : attached;
    node.compensates = node.trigger == TRIGGER_COMPENSATE;
    add_node(bpmn, xml, node);
}

static void read_collaboration(Bpmn *bpmn, const XmlElement *collaboration)
{
    FOR_ELEMENTS (child, collaboration) {
        if (bpmn_is(bpmn, child, "participant"))
            ARENA_PUSH(bpmn->arena, bpmn->participants, child);
        else if (bpmn_is(bpmn, child, "messageFlow"))
            ARENA_PUSH(bpmn->arena, bpmn->message_flows, child);
        else if (bpmn_is(bpmn, child, "association"))
            ARENA_PUSH(bpmn->arena, bpmn->associations, child);
    }
}

/* A pool gives its name to its process, and its id stands for it. */
static void read_participant(Bpmn *bpmn, const XmlElement *xml)
{
    const NodeId process = bpmn_node_at(bpmn, xml, "processRef");
    if (process == NO_ELEMENT || graph_node(bpmn->graph, process)->kind != NODE_PROCESS)
        return;
    const Element pool = bpmn_element(bpmn, xml);
    if (pool.name != nullptr)
        graph_node(bpmn->graph, process)->element.name = pool.name;
    if (pool.id != nullptr && !g_hash_table_contains(bpmn->nodes, pool.id))
        g_hash_table_insert(bpmn->nodes, (char *)pool.id, GUINT_TO_POINTER(process + 1));
    const XmlElement *multiplicity = xml_child(xml, "participantMultiplicity");
    if (multiplicity != nullptr && g_strcmp0(xml_attribute(multiplicity, "maximum"), "1") != 0)
        findings_assume(bpmn->findings, "%s has one instance at a time",
                        element_describe(bpmn->arena, &pool));
}

static void read_definitions(Bpmn *bpmn)
{
    FOR_ELEMENTS (child, bpmn->root) {
        const char *id = text_at(bpmn, child, "id");
        if (id != nullptr)
            g_hash_table_insert(bpmn->definitions, (char *)id, (void *)child);
    }
    FOR_ELEMENTS (child, bpmn->root) {
        if (bpmn_is(bpmn, child, "collaboration")) {
            read_collaboration(bpmn, child);
        } else if (bpmn_is(bpmn, child, "process") && has_flow_nodes(bpmn, child)) {
            const Node process = {.element = bpmn_element(bpmn, child), .kind = NODE_PROCESS};
            read_container(bpmn, child, add_node(bpmn, child, process));
        }
    }
    FOR_EACH (boundary, bpmn->boundaries)
        read_boundary(bpmn, boundary);
    FOR_EACH (participant, bpmn->participants)
        read_participant(bpmn, participant);
    bpmn_connect(bpmn);
    FOR_ELEMENTS (child, bpmn->root) {
        if (xml_is(child, "BPMNDiagram"))
            bpmn_read_diagram(bpmn, child);
    }
}

Graphs bpmn_read(Arena *arena, const char *file, const XmlElement *root, Findings *findings)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) edges = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) definitions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) namesakes = g_hash_table_new(g_str_hash, g_str_equal);
    Bpmn bpmn = {.arena = arena,
                 .findings = findings,
                 .root = root,
                 .nodes = nodes,
                 .edges = edges,
                 .namesakes = namesakes,
                 .definitions = definitions};
    bpmn.graph = graph_begin(arena, NOTATION_BPMN, file, bpmn_element(&bpmn, root));
    read_definitions(&bpmn);
    if (bpmn.graph->nodes.count > 0)
        return graph_split_by_messages(bpmn.graph);
    findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, root->line},
                 "no process in this BPMN file has a task, an event or a gateway");
    return (Graphs){};
}
