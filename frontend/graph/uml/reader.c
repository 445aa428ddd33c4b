/* Finds the activities in an XMI file. Eclipse UML2 and MagicDraw keep nodes and edges inside their
 * Activity. Enterprise Architect and Visual Paradigm leave some outside, and use an Activity as a
 * step. So an activity here is whatever ownership and edges hold together. */
#include "frontend/graph/readers.h"
#include "frontend/graph/uml/activity.h"

/* A set of nodes, in a union-find forest. */
typedef struct Group {
    struct Group *leader;
    const XmlElement *owner; /* an Activity that holds some of them, or nullptr */
    UmlActivity *activity;
} Group;

typedef struct {
    UmlNode node; /* first, so that a node is its entry */
    Group group;
} Entry;

typedef struct {
    UmlFile file;
    GHashTable *entries; /* by element */
    GHashTable *groups;  /* by Activity */
    GHashTable *interrupting;
    XmlElements edges;
    UmlNodes nodes;
    UmlFlows flows;
} Reader;

static const struct {
    const char *type;
    UmlRole role;
} ROLES[] = {
    {"InitialNode", UML_INITIAL},
    {"ActivityFinalNode", UML_ACTIVITY_FINAL},
    {"FlowFinalNode", UML_FLOW_FINAL},
    {"DecisionNode", UML_DIAMOND},
    {"MergeNode", UML_DIAMOND},
    {"ForkNode", UML_BAR},
    {"JoinNode", UML_BAR},
    {"AcceptEventAction", UML_ACCEPT},
    {"AcceptCallAction", UML_ACCEPT},
    {"RaiseExceptionAction", UML_RAISE},
    {"StructuredActivityNode", UML_STRUCTURED},
    {"structuredNode", UML_STRUCTURED},
    {"SequenceNode", UML_STRUCTURED},
    {"LoopNode", UML_STRUCTURED},
    {"ConditionalNode", UML_STRUCTURED},
    {"ExpansionRegion", UML_STRUCTURED},
    {"InterruptibleActivityRegion", UML_REGION},
    {"ActivityParameterNode", UML_PARAMETER},
    {"ExpansionNode", UML_BUFFER}, /* until its region claims it */
    {"CentralBufferNode", UML_BUFFER},
    {"ObjectNode", UML_BUFFER},
    {"InstanceSpecification", UML_BUFFER},
    {"Object", UML_BUFFER},
    {"Class", UML_BUFFER},
    {"Artifact", UML_BUFFER},
    {"DataStoreNode", UML_STORE},
};

/* Visual Paradigm saves a control node as a Pseudostate, and its type in an extension. */
static const char *const PSEUDOSTATES[][2] = {
    {"initialNode", "InitialNode"},     {"activityFinalNode", "ActivityFinalNode"},
    {"flowFinalNode", "FlowFinalNode"}, {"decisionNode", "DecisionNode"},
    {"mergeNode", "MergeNode"},         {"forkNode", "ForkNode"},
    {"joinNode", "JoinNode"},
};

bool uml_is_root(const XmlElement *root)
{
    return xml_is(root, "XMI") || strstr(root->name.space, "/UML") != nullptr;
}

static bool has_type(const XmlElement *xml, const char *type)
{
    return strcmp(xmi_type(xml), type) == 0;
}

static const char *type_of(const XmlElement *xml)
{
    const XmlElement *extension =
        has_type(xml, "Pseudostate") ? xml_child(xml, "Extension") : nullptr;
    for (size_t i = 0; extension != nullptr && i < G_N_ELEMENTS(PSEUDOSTATES); i++) {
        if (xml_child(extension, PSEUDOSTATES[i][0]) != nullptr)
            return PSEUDOSTATES[i][1];
    }
    return xmi_type(xml);
}

static UmlRole role_of(const char *type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(ROLES); i++) {
        if (strcmp(type, ROLES[i].type) == 0)
            return ROLES[i].role;
    }
    return g_str_has_suffix(type, "Pin") ? UML_BUFFER : UML_ACTION;
}

/* A diagram shows a nameless call by what it calls. */
static Element element_of(const Reader *r, const XmlElement *xml)
{
    static const char *const subjects[] = {"behavior", "operation", "signal", "parameter"};
    const char *name = element_name(r->file.arena, xml_attribute(xml, "name"));
    for (size_t i = 0; name == nullptr && i < G_N_ELEMENTS(subjects); i++) {
        const XmlElement *subject = xmi_one(r->file.xmi, xml, subjects[i]);
        if (subject != nullptr)
            name = element_name(r->file.arena, xml_attribute(subject, "name"));
    }
    return (Element){type_of(xml), name, xmi_id(xml), xml->line};
}

static Group *leader_of(Group *group)
{
    for (; group->leader != group; group = group->leader)
        group->leader = group->leader->leader;
    return group;
}

static Group *group_of(UmlNode *node)
{
    return leader_of(&((Entry *)node)->group);
}

static void unite(Group *a, Group *b)
{
    a = leader_of(a);
    b = leader_of(b);
    b->leader = a;
    if (a->owner == nullptr)
        a->owner = b->owner;
}

static const XmlElement *activity_around(const XmlElement *xml)
{
    for (xml = xml->parent; xml != nullptr && !has_type(xml, "Activity");)
        xml = xml->parent;
    return xml;
}

static void join_activity(Reader *r, UmlNode *node, const XmlElement *activity)
{
    Group *group = g_hash_table_lookup(r->groups, activity);
    if (group == nullptr) {
        group = ARENA_NEW(r->file.arena, Group, 1);
        *group = (Group){.leader = group, .owner = activity};
        g_hash_table_insert(r->groups, (void *)activity, group);
    }
    unite(group, group_of(node));
}

static void attach_pin(Reader *r, UmlNode *pin, UmlNode *owner)
{
    pin->role = UML_PIN;
    pin->scope = nullptr;
    pin->owner = owner;
    ARENA_PUSH(r->file.arena, owner->pins, pin);
    unite(group_of(owner), group_of(pin));
}

static bool is_node_tag(const XmlElement *xml)
{
    return xml_is(xml, "node") || xml_is(xml, "ownedNode") || xml_is(xml, "containedNode") ||
           xml_is(xml, "structuredNode") || xml_is(xml, "executableNode");
}

/* Eclipse UML2 gives a pin no type where its tag implies one. */
static bool is_pin_of(const XmlElement *xml, const UmlNode *owner)
{
    return owner->role <= UML_STRUCTURED && (g_str_has_suffix(xmi_type(xml), "Pin") ||
                                             (has_type(xml, xml->name.local) && !is_node_tag(xml)));
}

static UmlNode *node_for(Reader *r, const XmlElement *xml)
{
    Entry *entry = g_hash_table_lookup(r->entries, xml);
    if (entry != nullptr)
        return &entry->node;
    entry = ARENA_NEW(r->file.arena, Entry, 1);
    entry->group.leader = &entry->group;
    UmlNode *node = &entry->node;
    *node = (UmlNode){.xml = xml, .element = element_of(r, xml)};
    node->role = role_of(node->element.tag);
    g_hash_table_insert(r->entries, (void *)xml, entry);
    ARENA_PUSH(r->file.arena, r->nodes, node);

    const XmlElement *holder = xml->parent;
    if (holder == nullptr)
        return node;
    const char *type = xmi_type(holder);
    const bool in_node = g_hash_table_contains(r->entries, holder) ||
                         g_str_has_suffix(type, "Action") || role_of(type) == UML_STRUCTURED;
    UmlNode *around = in_node && !has_type(holder, "Activity") ? node_for(r, holder) : nullptr;
    if (around != nullptr && is_pin_of(xml, around)) {
        attach_pin(r, node, around);
    } else if (around != nullptr && around->role == UML_STRUCTURED) {
        node->scope = around;
        unite(group_of(around), group_of(node));
    } else if (around != nullptr && around->role == UML_REGION) {
        node->scope = around->scope;
        unite(group_of(around), group_of(node));
    } else if (!has_type(xml, "Activity") && activity_around(xml) != nullptr) {
        join_activity(r, node, activity_around(xml));
    }
    return node;
}

static bool is_edge(const XmlElement *xml)
{
    const char *type = xmi_type(xml);
    return strcmp(type, "ControlFlow") == 0 || strcmp(type, "ObjectFlow") == 0 ||
           strcmp(type, "InterruptFlow") == 0 || strcmp(type, "ActivityEdge") == 0;
}

static void collect(Reader *r, const XmlElement *parent, bool in_activity)
{
    FOR_ELEMENTS (xml, parent) {
        if (xmi_is_reference(xml))
            continue;
        const bool is_group = xml_is(xml, "group") || xml_is(xml, "ownedGroup");
        if (is_edge(xml))
            ARENA_PUSH(r->file.arena, r->edges, xml);
        else if ((in_activity && is_node_tag(xml)) ||
                 (in_activity && is_group && role_of(xmi_type(xml)) == UML_STRUCTURED) ||
                 has_type(xml, "InterruptibleActivityRegion"))
            node_for(r, xml);
        collect(r, xml, (in_activity && !xml_is(xml, "Extension")) || has_type(xml, "Activity"));
    }
}

static void read_flow(Reader *r, const XmlElement *xml)
{
    const XmlElement *source = xmi_one(r->file.xmi, xml, "source");
    const XmlElement *target = xmi_one(r->file.xmi, xml, "target");
    if (source == nullptr || target == nullptr) {
        findings_add(r->file.findings, RULE_SCHEMA, SEVERITY_WARNING,
                     (Position){r->file.file, xml->line},
                     "the %s of this edge is not in the file; the edge is left out",
                     source == nullptr ? "source" : "target");
        return;
    }
    UmlFlow *flow = ARENA_NEW(r->file.arena, UmlFlow, 1);
    *flow = (UmlFlow){.xml = xml,
                      .element = {xmi_type(xml),
                                  element_name(r->file.arena, xml_attribute(xml, "name")),
                                  xmi_id(xml), xml->line},
                      .guard = uml_value(&r->file, xml, "guard"),
                      .carries_data = has_type(xml, "ObjectFlow"),
                      .interrupts = has_type(xml, "InterruptFlow") ||
                                    xmi_one(r->file.xmi, xml, "interrupts") != nullptr};
    flow->source = node_for(r, source);
    flow->target = node_for(r, target);
    ARENA_PUSH(r->file.arena, flow->source->out, flow);
    ARENA_PUSH(r->file.arena, flow->target->in, flow);
    ARENA_PUSH(r->file.arena, r->flows, flow);
    unite(group_of(flow->source), group_of(flow->target));
    const XmlElement *activity = activity_around(xml);
    if (activity != nullptr && activity != source && activity != target)
        join_activity(r, flow->source, activity);
}

/* Those of the feature's elements that are nodes of the same activity. */
static UmlNodes nodes_in(Reader *r, UmlNode *node, const XmlElement *xml, const char *feature)
{
    UmlNodes nodes = {};
    const XmlElements elements = xmi_all(r->file.xmi, xml, feature);
    FOR_EACH (element, elements) {
        UmlNode *other = g_hash_table_lookup(r->entries, element);
        if (other != nullptr && other != node &&
            (node->role == UML_REGION || group_of(other) == group_of(node)))
            ARENA_PUSH(r->file.arena, nodes, other);
    }
    return nodes;
}

/* Versions of UML differ in what they call the nodes of a group. */
static UmlNodes members_of(Reader *r, UmlNode *group)
{
    static const char *const features[] = {"executableNode", "node", "containedNode"};
    UmlNodes members = {};
    for (size_t i = 0; members.count == 0 && i < G_N_ELEMENTS(features); i++)
        members = nodes_in(r, group, group->xml, features[i]);
    return members;
}

static void read_region(Reader *r, UmlNode *region)
{
    region->members = members_of(r, region);
    FOR_EACH (member, region->members)
        unite(group_of(member), group_of(region));
    const XmlElements edges = xmi_all(r->file.xmi, region->xml, "interruptingEdge");
    FOR_EACH (edge, edges)
        g_hash_table_add(r->interrupting, (void *)edge);
}

static void read_structured(Reader *r, UmlNode *node)
{
    static const char *const features[] = {"inputElement", "outputElement"};
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        const UmlNodes elements = nodes_in(r, node, node->xml, features[i]);
        FOR_EACH (element, elements) {
            if (element->role == UML_BUFFER)
                attach_pin(r, element, node);
        }
    }
    /* It may list nodes that the activity owns. */
    const UmlNodes members = members_of(r, node);
    FOR_EACH (member, members) {
        if (member->scope == nullptr && member->role != UML_PIN && !uml_is_inside(node, member))
            member->scope = node;
    }
    if (strcmp(node->element.tag, "SequenceNode") == 0)
        node->members = members;
}

static void read_handlers(Reader *r, UmlNode *node)
{
    FOR_ELEMENTS (handler, node->xml) {
        if (!xml_is(handler, "handler"))
            continue;
        const UmlNodes bodies = nodes_in(r, node, handler, "handlerBody");
        if (bodies.count > 0 && bodies.items[0]->role <= UML_STRUCTURED) {
            bodies.items[0]->handles = true;
            ARENA_PUSH(r->file.arena, node->handlers, bodies.items[0]);
        } else {
            uml_assume(&r->file, &node->element, "has a handler without a body, which never runs");
        }
    }
}

static Graphs lower_groups(Reader *r)
{
    Arena *arena = r->file.arena;
    g_autoptr(GPtrArray) activities = g_ptr_array_new();
    FOR_EACH (node, r->nodes) {
        Group *group = group_of(node);
        if (node->role == UML_REGION && node->members.count + node->in.count + node->out.count == 0)
            continue;
        if (group->activity == nullptr) {
            const XmlElement *owner = group->owner != nullptr ? group->owner : node->xml->parent;
            group->activity = ARENA_NEW(arena, UmlActivity, 1);
            group->activity->element = element_of(r, owner != nullptr ? owner : node->xml);
            g_ptr_array_add(activities, group->activity);
        }
        ARENA_PUSH(arena, group->activity->nodes, node);
    }
    FOR_EACH (flow, r->flows) {
        flow->interrupts |= g_hash_table_contains(r->interrupting, flow->xml);
        ARENA_PUSH(arena, group_of(flow->source)->activity->flows, flow);
    }
    Graphs graphs = {};
    for (guint i = 0; i < activities->len; i++) {
        uml_check_edges(&r->file, activities->pdata[i]);
        uml_settle_scopes(&r->file, activities->pdata[i]);
        ARENA_PUSH(arena, graphs, uml_lower(&r->file, activities->pdata[i]));
    }
    return graphs;
}

Graphs uml_read(Arena *arena, const char *file, const XmlElement *root, Findings *findings)
{
    g_auto(Xmi) xmi = xmi_open(arena, root);
    g_autoptr(GHashTable) entries = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) groups = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GHashTable) interrupting = g_hash_table_new(nullptr, nullptr);
    Reader r = {{arena, file, findings, &xmi}, entries, groups, .interrupting = interrupting};
    collect(&r, root, has_type(root, "Activity"));
    FOR_EACH (edge, r.edges)
        read_flow(&r, edge);
    FOR_EACH (node, r.nodes) {
        if (node->role == UML_REGION)
            read_region(&r, node);
        else if (node->role == UML_STRUCTURED)
            read_structured(&r, node);
        if (node->role <= UML_STRUCTURED)
            read_handlers(&r, node);
    }

    const Graphs graphs = lower_groups(&r);
    if (graphs.count == 0)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){file, root->line},
                     xml_attribute(root, "xmi.version") != nullptr
                         ? "the file is XMI 1, for UML 1; export the model as UML 2"
                         : "the file holds no UML activity with a node");
    return graphs;
}
