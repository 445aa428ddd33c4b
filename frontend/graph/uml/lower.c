/* The token rules of UML 2.5, clauses 15 and 16, in the terms of the workflow graph. */
#include "frontend/graph/uml/activity.h"

typedef struct {
    const UmlFile *file;
    Graph *graph;
} Lowering;

static const char EXCEPTION[] = "exception"; /* the error code of all that are raised */

static const struct {
    NodeKind kind;
    Logic join, split;
    bool stands_alone; /* UML lets it start and end without an edge */
} RULES[] = {
    [UML_ACTION] = {NODE_TASK, LOGIC_ALL, LOGIC_ALL, true},
    [UML_ACCEPT] = {NODE_TASK, LOGIC_ALL, LOGIC_ALL, true},
    [UML_RAISE] = {NODE_TASK, LOGIC_ALL, LOGIC_ALL, true},
    [UML_STRUCTURED] = {NODE_SUBPROCESS, LOGIC_ALL, LOGIC_ALL, true},
    [UML_REGION] = {NODE_SUBPROCESS, LOGIC_ALL, LOGIC_ALL, true},
    [UML_INITIAL] = {NODE_START, LOGIC_ONE, LOGIC_ONE, false},
    [UML_ACTIVITY_FINAL] = {NODE_END, LOGIC_ONE, LOGIC_ALL, false},
    [UML_FLOW_FINAL] = {NODE_END, LOGIC_ONE, LOGIC_ALL, false},
    [UML_DIAMOND] = {NODE_GATEWAY, LOGIC_ONE, LOGIC_ONE, false},
    [UML_BAR] = {NODE_GATEWAY, LOGIC_ALL, LOGIC_ALL, false},
    [UML_PARAMETER] = {NODE_OBJECT, LOGIC_ONE, LOGIC_ONE, true},
    [UML_BUFFER] = {NODE_OBJECT, LOGIC_ONE, LOGIC_ONE, true},
    [UML_STORE] = {NODE_OBJECT, LOGIC_ONE, LOGIC_ALL, true},
};

static NodeId parent_of(const Lowering *l, NodeId node)
{
    return graph_node(l->graph, node)->parent;
}

/* A silent node that the file does not draw; findings show it as the element that it serves. */
static NodeId add_helper(Lowering *l, Element element, NodeId parent, Logic join, Logic split)
{
    return graph_add_node(l->graph, (Node){element, NODE_OBJECT, join, split, .parent = parent,
                                           .may_start = true, .may_end = true});
}

/* It has no id or name, since it is no element of the file. */
static NodeId add_event(Lowering *l, const Element *origin, Node event)
{
    event.element = (Element){.tag = origin->tag, .line = origin->line};
    event.split = LOGIC_ALL;
    event.interrupts = event.kind == NODE_BOUNDARY;
    return graph_add_node(l->graph, event);
}

static NodeId add_boundary(Lowering *l, const Element *origin, NodeId on, Trigger trigger,
                           const char *code)
{
    return add_event(l, origin,
                     (Node){.kind = NODE_BOUNDARY,
                            .trigger = trigger,
                            .code = code,
                            .parent = parent_of(l, on),
                            .attached = on});
}

static NodeId add_throw(Lowering *l, const Element *origin, NodeId parent, const char *code)
{
    const Node end = {.kind = NODE_END, .trigger = TRIGGER_ERROR, .code = code, .parent = parent};
    return add_event(l, origin, end);
}

static Edge plain_edge(const Lowering *l, NodeId source, NodeId target, bool carries_data)
{
    const Element element = {.tag = carries_data ? "ObjectFlow" : "ControlFlow",
                             .line = graph_node(l->graph, target)->element.line};
    return (Edge){element, .source = source, .target = target};
}

static void connect(Lowering *l, NodeId source, NodeId target, bool carries_data)
{
    graph_add_edge(l->graph, plain_edge(l, source, target, carries_data));
}

/* Editors put `true` on every edge, so it is a guard only where it stands against another. */
static void drop_idle_guards(const UmlNode *node)
{
    bool chooses = false;
    FOR_EACH (flow, node->out)
        chooses |= flow->guard != nullptr && strcmp(flow->guard, "true") != 0;
    FOR_EACH (flow, node->out) {
        const bool is_literal =
            g_strcmp0(flow->guard, "true") == 0 || g_strcmp0(flow->guard, "false") == 0;
        if (is_literal && (!chooses || node->role == UML_BAR))
            flow->guard = nullptr;
    }
}

static Logic split_of(const Lowering *l, const UmlNode *node)
{
    uint32_t guarded = 0;
    FOR_EACH (flow, node->out)
        guarded += flow->guard != nullptr;
    if (guarded == 1 && node->out.count == 1)
        uml_assume(l->file, &node->element, "always takes its only edge, whatever the guard");
    if (RULES[node->role].split == LOGIC_ONE || guarded == 0 || node->out.count == 1)
        return RULES[node->role].split;
    if (node->role == UML_BAR || guarded < node->out.count)
        return LOGIC_SOME;
    uml_assume(l->file, &node->element, "takes exactly one of its guarded edges");
    return LOGIC_ONE;
}

static void add_details(const Lowering *l, const UmlNode *node, Node *lowered)
{
    const char *type = node->element.tag;
    if (node->role == UML_ACTIVITY_FINAL) {
        lowered->trigger = TRIGGER_TERMINATE;
    } else if (node->role == UML_BAR && node->in.count > 1) {
        if (node->out.count <= 1)
            lowered->element.tag = "JoinNode"; /* Enterprise Architect has one type for both */
        const char *condition = uml_value(l->file, node->xml, "joinSpec");
        if (condition != nullptr && strcmp(condition, "and") != 0 &&
            strcmp(condition, "true") != 0) {
            lowered->code = condition;
            uml_assume(l->file, &node->element, "waits for all its edges, whatever its joinSpec");
        }
    } else if (strcmp(type, "LoopNode") == 0 || strcmp(type, "ExpansionRegion") == 0) {
        lowered->repeats = true;
        uml_assume(l->file, &node->element, "repeats all its nodes, one round at a time");
    } else if (strcmp(type, "ConditionalNode") == 0) {
        uml_assume(l->file, &node->element, "runs the nodes of all its clauses");
    } else if (node->role == UML_ACCEPT && node->in.count == 0 && node->interrupts == nullptr) {
        uml_assume(l->file, &node->element, "accepts its event exactly once");
    } else if (node->role == UML_ACTION) {
        const XmlElement *behavior = xmi_one(l->file->xmi, node->xml, "behavior");
        if (behavior == nullptr && strcmp(type, "Activity") == 0)
            behavior = node->xml;
        if (behavior != nullptr && strcmp(xmi_type(behavior), "Activity") == 0)
            lowered->calls = xmi_id(behavior);
    }
}

/* The value that a decision looks at, if an edge of its own brings it. */
static const UmlFlow *decision_input(const Lowering *l, const UmlNode *node)
{
    if (strcmp(node->element.tag, "DecisionNode") != 0 || node->in.count != 2)
        return nullptr;
    const XmlElement *stated = xmi_one(l->file->xmi, node->xml, "decisionInputFlow");
    for (uint32_t i = 0; i < 2; i++) {
        const UmlFlow *flow = node->in.items[i];
        if (flow->xml == stated || (flow->carries_data && !node->in.items[1 - i]->carries_data))
            return flow;
    }
    return nullptr;
}

static void add_node(Lowering *l, UmlNode *node)
{
    if (node->node != 0)
        return;
    if (node->scope != nullptr)
        add_node(l, node->scope);
    const NodeId parent = node->scope != nullptr ? node->scope->node : 0;
    const bool alone = RULES[node->role].stands_alone;
    Node lowered = {node->element,     RULES[node->role].kind, RULES[node->role].join,
                    .parent = parent,  .may_start = alone,     .may_end = alone,
                    .starts_all = true};
    lowered.split = split_of(l, node);
    add_details(l, node, &lowered);
    /* Pins feed and are fed whatever the guards and handlers choose. */
    const Logic split = lowered.split;
    const bool has_exit = node->handlers.count > 0 || (split != LOGIC_ALL && node->pins.count > 0);
    if (has_exit)
        lowered.split = LOGIC_ALL;
    if (decision_input(l, node) != nullptr)
        lowered.join = LOGIC_ALL;
    node->node = node->entry = node->exit = graph_add_node(l->graph, lowered);
    if (has_exit)
        node->exit = add_helper(l, node->element, parent, LOGIC_ONE, split);
    else if (node->role == UML_RAISE)
        node->exit = add_throw(l, &node->element, parent, EXCEPTION); /* its edges get no token */
    if (node->exit != node->node)
        connect(l, node->node, node->exit, false);
}

static bool is_optional(const Lowering *l, const UmlNode *pin)
{
    return pin->role == UML_PIN && g_strcmp0(uml_value(l->file, pin->xml, "lowerValue"), "0") == 0;
}

/* What a store holds is there to be read at any time, as is an object that nothing produces. */
static bool is_always_there(const UmlNode *node)
{
    return node->role == UML_STORE || (node->role == UML_BUFFER && node->in.count == 0);
}

static bool may_be_left_out(const Lowering *l, const UmlFlow *flow)
{
    return is_always_there(flow->source) || is_optional(l, flow->target);
}

/* Marks the flows for which the node does not wait, provided that it waits for some other. */
static void find_passive_flows(Lowering *l, const UmlNode *node)
{
    if (RULES[node->role].join != LOGIC_ALL && decision_input(l, node) == nullptr)
        return;
    const UmlFlows flows = uml_outer_flows(l->file->arena, node, false);
    bool waits = false;
    FOR_EACH (flow, flows)
        waits |= !may_be_left_out(l, flow);
    FOR_EACH (flow, flows) {
        const bool is_given = is_always_there(flow->source) && flow->source->in.count == 0;
        flow->passive = (waits && may_be_left_out(l, flow)) || (is_given && node->role != UML_BAR);
    }
}

static NodeId port_of(Lowering *l, UmlNode *pin, UmlNode *other, bool leaving)
{
    UmlNode *owner = pin->owner;
    const bool inside =
        uml_is_inside(other, owner) || (owner->role == UML_STRUCTURED && other->owner == owner);
    NodeId *port = &pin->ports[inside][leaving];
    if (*port != 0)
        return *port;
    Element element = pin->element;
    if (element.name == nullptr)
        element.name = owner->element.name;
    *port = add_helper(l, element, inside ? owner->node : parent_of(l, owner->node), LOGIC_ONE,
                       LOGIC_ONE);
    if (!inside && leaving)
        connect(l, owner->handlers.count > 0 ? owner->exit : owner->node, *port, true);
    else if (!inside)
        connect(l, *port, owner->entry, true);
    return *port;
}

/* Where the edge goes on once it has left the scope of its source. */
static NodeId leave_scope(Lowering *l, Edge edge, const UmlNode *scope, bool interrupts)
{
    NodeId outside = scope->exit;
    if (scope->role == UML_REGION && (interrupts || !scope->leaves_at_end)) {
        const char *code = arena_printf(l->file->arena, "edge %u", l->graph->edges.count);
        edge.target = add_throw(l, &edge.element, scope->node, code);
        outside = add_boundary(l, &edge.element, scope->node, TRIGGER_ERROR, code);
    } else {
        edge.target = add_helper(l, edge.element, scope->node, LOGIC_ONE, LOGIC_ALL);
    }
    graph_add_edge(l->graph, edge);
    return outside;
}

/* Adds the edge in pieces, each of which stays in one scope. */
static void route(Lowering *l, Edge edge, UmlNode *from, UmlNode *to, bool interrupts)
{
    while (parent_of(l, edge.source) != parent_of(l, edge.target)) {
        /* A parent comes before its children, so the later one cannot hold the other. */
        const NodeId left = parent_of(l, edge.source), entered = parent_of(l, edge.target);
        if (left > entered) {
            while (from->node != left)
                from = from->scope;
            edge.source = leave_scope(l, edge, from, interrupts);
            edge.guard = nullptr;
            edge.is_default = false;
        } else {
            while (to->node != entered)
                to = to->scope;
            const NodeId start = add_helper(l, edge.element, entered, LOGIC_ONE, LOGIC_ALL);
            connect(l, start, edge.target, false);
            edge.target = to->entry;
        }
    }
    graph_add_edge(l->graph, edge);
}

/* An object from which no token goes on holds any number of values. */
static bool only_collects(const UmlNode *node)
{
    if (RULES[node->role].kind != NODE_OBJECT)
        return false;
    FOR_EACH (flow, node->out) {
        if (!flow->passive)
            return false;
    }
    return true;
}

static void add_flow(Lowering *l, const UmlFlow *flow)
{
    UmlNode *from = uml_host(flow->source), *to = uml_host(flow->target);
    const char *weight = uml_value(l->file, flow->xml, "weight");
    if (weight != nullptr && strcmp(weight, "0") != 0 && strcmp(weight, "1") != 0)
        uml_assume(l->file, &flow->element, "passes one token at a time, whatever its weight");
    if (flow->passive) {
        uml_assume(l->file, &to->element, "does not wait for optional or stored data");
        if (is_always_there(from)) {
            ARENA_PUSH(l->file->arena, l->graph->orders, ((Order){from->node, to->node}));
            return;
        }
    }
    Edge edge = {flow->element, .source = from->exit, .target = to->entry, .guard = flow->guard,
                 .is_default = g_strcmp0(flow->guard, "else") == 0};
    if (flow->source->role == UML_PIN)
        edge.source = port_of(l, flow->source, flow->target, true);
    if (flow->passive || only_collects(flow->target)) {
        edge.target =
            add_helper(l, flow->target->element, parent_of(l, edge.source), LOGIC_ONE, LOGIC_ALL);
        ARENA_PUSH(l->file->arena, l->graph->orders, ((Order){edge.target, to->node}));
    } else if (flow->target->role == UML_PIN) {
        edge.target = port_of(l, flow->target, flow->source, false);
    }
    route(l, edge, from, to, flow->interrupts);
}

/* A handler's body takes the place of the node that it protects, unless edges lead on from it. */
static void add_handlers(Lowering *l, UmlNode *node)
{
    uml_assume(l->file, &node->element, "may fail with any exception that it has a handler for");
    node->catcher = add_helper(l, node->element, parent_of(l, node->node), LOGIC_ONE, LOGIC_ONE);
    connect(l, add_boundary(l, &node->element, node->node, TRIGGER_OUTSIDE, nullptr), node->catcher,
            false);
    FOR_EACH (body, node->handlers) {
        graph_node(l->graph, body->node)->join = LOGIC_ONE;
        route(l, plain_edge(l, node->catcher, body->entry, false), node, body, false);
        if (uml_outer_flows(l->file->arena, body, true).count > 0)
            continue;
        graph_node(l->graph, body->exit)->split = LOGIC_ONE;
        route(l, plain_edge(l, body->exit, node->exit, false), body, node, false);
    }
}

/* The nearest handler catches it. With none, the activity ends. */
static void catch_raise(Lowering *l, const UmlNode *raise)
{
    UmlNode *scope = raise->scope;
    while (scope != nullptr && scope->handlers.count == 0)
        scope = scope->scope;
    if (scope != nullptr && !scope->catches_raise) {
        scope->catches_raise = true;
        connect(l, add_boundary(l, &scope->element, scope->node, TRIGGER_ERROR, EXCEPTION),
                scope->catcher, false);
    }
}

/* The edges that UML implies. */
static void add_implied(Lowering *l, UmlNode *node)
{
    if (node->role == UML_RAISE && node->handlers.count == 0)
        catch_raise(l, node);
    if (node->interrupts != nullptr)
        connect(l,
                add_boundary(l, &node->element, node->interrupts->node, TRIGGER_OUTSIDE, nullptr),
                node->entry, false);
    UmlNode *previous = nullptr;
    FOR_EACH (step, node->members) {
        if (node->role != UML_STRUCTURED || step->role > UML_STRUCTURED || step->node == 0)
            continue;
        if (previous != nullptr)
            route(l, plain_edge(l, previous->exit, step->entry, false), previous, step, false);
        previous = step;
    }
}

static bool has_own_node(const UmlNode *node)
{
    const bool is_data = RULES[node->role].kind == NODE_OBJECT;
    return node->role != UML_PIN && !node->dissolved &&
           !(is_data && node->in.count + node->out.count == 0);
}

Graph *uml_lower(const UmlFile *file, const UmlActivity *activity)
{
    Lowering l = {file, graph_begin(file->arena, NOTATION_UML, file->file, activity->element)};
    graph_add_node(
        l.graph, (Node){activity->element, NODE_PROCESS, .parent = NO_ELEMENT, .starts_all = true});
    UmlNodes nodes = {};
    FOR_EACH (node, activity->nodes) {
        drop_idle_guards(node);
        if (has_own_node(node))
            ARENA_PUSH(file->arena, nodes, node);
    }
    FOR_EACH (node, nodes) {
        add_node(&l, node);
        find_passive_flows(&l, node);
    }
    bool has_data = false;
    FOR_EACH (flow, activity->flows) {
        add_flow(&l, flow);
        has_data |= flow->carries_data;
    }
    FOR_EACH (node, nodes) {
        if (node->handlers.count > 0)
            add_handlers(&l, node);
    }
    FOR_EACH (node, nodes)
        add_implied(&l, node);
    if (has_data)
        uml_release_spare_data(file, l.graph);
    graph_finish(l.graph);
    return l.graph;
}
