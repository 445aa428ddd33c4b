/* Graphviz's DOT, with a cluster for each scope. */
#include "petri/workflow.h"
#include "petri/write/writers.h"

/* The members of each cluster, as linked lists. Places, transitions and origins are numbered in
 * one range, in this order; the cluster after the last origin is the whole graph. */
typedef struct {
    const Net *net;
    const NodeIds *ids;
    GString *out;
    uint32_t node_count, whole;
    uint32_t *first; /* by cluster */
    uint32_t *next;  /* by member */
    uint32_t *scope; /* by origin: the innermost scope that it is or lies in; NO_NODE until known */
    Transition *giver, *reader; /* by place: the last to give it one token, and to take that too */
} Drawing;

static void put_label(GString *out, const char *text)
{
    put(out, "label=\"");
    put_dot_text(out, text);
    put(out, "\"");
}

static uint32_t scope_of(Drawing *drawing, OriginId id)
{
    if (id == NO_NODE)
        return drawing->whole;
    if (drawing->scope[id] == NO_NODE) {
        const Origin *origin = net_origin(drawing->net, id);
        drawing->scope[id] =
            strcmp(origin->kind, "scope") == 0 ? id : scope_of(drawing, origin->parent);
    }
    return drawing->scope[id];
}

/* A cluster joins the one around it with its first member, so none is empty. */
static void add_member(Drawing *drawing, uint32_t member, OriginId origin)
{
    const uint32_t cluster = scope_of(drawing, origin);
    if (drawing->first[cluster] == NO_NODE && cluster != drawing->whole)
        add_member(drawing, drawing->node_count + cluster,
                   net_origin(drawing->net, cluster)->parent);
    drawing->next[member] = drawing->first[cluster];
    drawing->first[cluster] = member;
}

/* The id stands inside, where the layout leaves room for it. */
static void put_place(GString *out, const PlaceInfo *place, Slice id)
{
    put_between(out, "\"", id, place->final_tokens > 0 ? "\" [peripheries=2, " : "\" [");
    put_between(out, "margin=0.01, label=\"", id, place->tokens > 0 ? "\\n" : "");
    if (place->tokens == 1)
        put(out, "&#9679;");
    else if (place->tokens > 1)
        put_number(out, place->tokens);
    put(out, "\"];\n");
}

static void put_transition(GString *out, const TransitionInfo *transition, Slice id)
{
    put_between(out, "\"", id, "\" [shape=box, style=filled, ");
    put(out,
        transition->label != nullptr ? "fillcolor=lightblue, fontsize=12, " : "fillcolor=gray92, ");
    put_label(out, transition->label != nullptr ? transition->label : id.start);
    put(out, "];\n");
}

static void put_members(const Drawing *drawing, uint32_t cluster)
{
    const Net *net = drawing->net;
    GString *out = drawing->out;
    for (uint32_t m = drawing->first[cluster]; m != NO_NODE; m = drawing->next[m]) {
        if (m < net->place_count) {
            put_place(out, &net->places[m], drawing->ids->places[m]);
        } else if (m < drawing->node_count) {
            const Transition t = m - net->place_count;
            put_transition(out, &net->transitions[t], drawing->ids->transitions[t]);
        } else {
            const OriginId scope = m - drawing->node_count;
            const char *name = net_origin(net, scope)->name;
            g_string_append_printf(out, "subgraph \"cluster-%u\" {\n", scope);
            put_label(out, name != nullptr ? name : "scope");
            put(out, ";\n");
            put_members(drawing, scope);
            put(out, "}\n");
        }
    }
}

static void put_arc(GString *out, Slice source, Slice target, uint32_t weight)
{
    put_between(out, "\"", source, "\" -> ");
    put_between(out, "\"", target, "\"");
    if (weight != 1) {
        put(out, " [label=");
        put_number(out, weight);
        put(out, "]");
    }
    put(out, ";\n");
}

/* A token that is taken and given back is one dashed line with two heads. */
static void put_arcs(const Drawing *drawing, Transition transition)
{
    const Net *net = drawing->net;
    GString *out = drawing->out;
    const Slice *places = drawing->ids->places, id = drawing->ids->transitions[transition];
    FOR_ARCS (arc, net_outputs(net, transition)) {
        if (arc->weight == 1)
            drawing->giver[arc->node] = transition;
    }
    FOR_ARCS (arc, net_inputs(net, transition)) {
        if (arc->weight == 1 && drawing->giver[arc->node] == transition) {
            drawing->reader[arc->node] = transition;
            put_between(out, "\"", places[arc->node], "\" -> ");
            put_between(out, "\"", id, "\" [dir=both, style=dashed];\n");
        } else {
            put_arc(out, places[arc->node], id, arc->weight);
        }
    }
    FOR_ARCS (arc, net_outputs(net, transition)) {
        if (drawing->reader[arc->node] != transition)
            put_arc(out, id, places[arc->node], arc->weight);
    }
}

static uint32_t *unset_numbers(Arena *arena, size_t count)
{
    return memset(ARENA_NEW(arena, uint32_t, count), 0xFF, count * sizeof(uint32_t));
}

void write_dot(GString *out, const Net *net, const NodeIds *ids)
{
    g_autoptr(Arena) arena = arena_new();
    const uint32_t origin_count = net->source->origins->len;
    const uint32_t node_count = net_node_count(net);
    Drawing drawing = {
        .net = net,
        .ids = ids,
        .out = out,
        .node_count = node_count,
        .whole = origin_count,
        .first = unset_numbers(arena, origin_count + 1),
        .next = unset_numbers(arena, node_count + origin_count),
        .scope = unset_numbers(arena, origin_count),
        .giver = unset_numbers(arena, net->place_count),
        .reader = unset_numbers(arena, net->place_count),
    };
    for (uint32_t node = node_count; node-- > 0;)
        add_member(&drawing, node, net_node_origin(net, node));

    put(out, "digraph net {\n"
             "graph [fontname=Helvetica, color=gray60, style=rounded, newrank=true, "
             "ranksep=0.22, nodesep=0.2];\n"
             "node [fontname=Helvetica, fontsize=8, width=0.25, height=0.25];\n"
             "edge [fontname=Helvetica, fontsize=8, arrowsize=0.6];\n");
    put_members(&drawing, drawing.whole);
    for (Transition t = 0; t < net->transition_count; t++)
        put_arcs(&drawing, t);
    put(out, "}\n");
}
