#include "petri/workflow.h"
#include "report/html/drawing.h"

enum {
    EXCERPT_NODES = 120,
    PLACE_SIZE = 28,
    BOX_HEIGHT = 36,
    SILENT_WIDTH = 12,
    LETTER_WIDTH = 7,
    NARROWEST = 5, /* letters */
    WIDEST = 18,
};

/* The nodes to draw: places, then transitions, in one range of numbers. */
typedef struct {
    const Net *net;
    uint32_t *position; /* 1 + the index in `chosen`; 0 if it is not drawn */
    GArray *chosen;
} Selection;

static void choose(const Selection *s, uint32_t node, uint32_t most)
{
    if (node < net_node_count(s->net) && s->position[node] == 0 && s->chosen->len < most)
        s->position[node] = g_array_append_val(s->chosen, node)->len;
}

static void choose_neighbours(const Selection *s, uint32_t node)
{
    const Net *net = s->net;
    const bool is_place = node < net->place_count;
    const Arcs sides[] = {
        is_place ? net_producers(net, node) : net_inputs(net, node - net->place_count),
        is_place ? net_consumers(net, node) : net_outputs(net, node - net->place_count)};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        FOR_ARCS (arc, sides[i])
            choose(s, arc->node + (is_place ? net->place_count : 0), EXCERPT_NODES);
    }
}

/* What is nearest to the findings, or else to the first tokens. */
static void choose_excerpt(const Selection *s, const Findings *findings)
{
    for (guint i = 0; i < findings->items->len; i++) {
        const Finding *finding = findings->items->pdata[i];
        FOR_EACH (element, finding->elements)
            choose(s, element - element_number(0), EXCERPT_NODES / 2);
    }
    for (Place p = 0; p < s->net->place_count && s->chosen->len == 0; p++) {
        if (s->net->places[p].tokens > 0 || p + 1 == s->net->place_count)
            choose(s, p, EXCERPT_NODES);
    }
    for (guint i = 0; i < s->chosen->len; i++)
        choose_neighbours(s, g_array_index(s->chosen, uint32_t, i));
}

static json_t *node_json(const Net *net, uint32_t node)
{
    const bool is_place = node < net->place_count;
    const bool is_silent = !is_place && net->transitions[node - net->place_count].label == nullptr;
    const char *label = net_node_name(net, node);
    const int letters = (int)CLAMP(strlen(label), NARROWEST, WIDEST);
    const int box_width = is_silent ? SILENT_WIDTH : (letters + 2) * LETTER_WIDTH;
    json_t *object =
        json_pack("{sI sI so ss ss si si}", "element", (json_int_t)element_number(node), "line",
                  (json_int_t)net_node_position(net, node).line, "label", json_text(label), "tag",
                  is_place ? "place" : "transition", "shape",
                  is_place    ? "place"
                  : is_silent ? "silent"
                              : "transition",
                  "w", is_place ? PLACE_SIZE : box_width, "h", is_place ? PLACE_SIZE : BOX_HEIGHT);
    if (!is_silent)
        json_object_set_new(object, "name", json_text(label));
    if (is_place)
        json_object_set_new(object, "tokens", json_integer(net->places[node].tokens));
    return object;
}

static void add_arc(json_t *edges, const Selection *s, uint32_t from, uint32_t to, uint32_t weight)
{
    if (s->position[from] != 0 && s->position[to] != 0)
        json_array_append_new(edges,
                              json_pack("{sI sI so*}", "from", (json_int_t)s->position[from] - 1,
                                        "to", (json_int_t)s->position[to] - 1, "name",
                                        weight > 1 ? json_sprintf("%u", weight) : nullptr));
}

static void add_change(json_t *changes, const Selection *s, Place place, json_int_t tokens)
{
    if (s->position[place] != 0)
        json_array_append_new(changes,
                              json_pack("[II]", (json_int_t)element_number(place), tokens));
}

/* `effects` has, by a transition's number, the tokens that it adds to the places drawn. */
static void add_transition(json_t *edges, json_t *effects, const Selection *s, Transition t)
{
    const uint32_t node = s->net->place_count + t;
    json_auto_t *changes = json_array();
    FOR_ARCS (arc, net_inputs(s->net, t)) {
        add_arc(edges, s, arc->node, node, arc->weight);
        add_change(changes, s, arc->node, -(json_int_t)arc->weight);
    }
    FOR_ARCS (arc, net_outputs(s->net, t)) {
        add_arc(edges, s, node, arc->node, arc->weight);
        add_change(changes, s, arc->node, arc->weight);
    }
    if (json_array_size(changes) > 0) {
        g_autofree char *key = g_strdup_printf("%u", element_number(node));
        json_object_set(effects, key, changes);
    }
}

json_t *draw_net(const Net *net, const Findings *findings)
{
    const uint32_t count = net_node_count(net);
    const uint32_t arcs =
        net->inputs.start[net->transition_count] + net->outputs.start[net->transition_count];
    g_autofree uint32_t *position = g_new0(uint32_t, count + 1);
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const Selection selection = {net, position, chosen};
    const bool fits = count <= MOST_LAID_OUT_NODES && arcs <= MOST_LAID_OUT_EDGES;
    for (uint32_t node = 0; fits && node < count; node++)
        choose(&selection, node, count);
    if (!fits)
        choose_excerpt(&selection, findings);

    json_t *nodes = json_array(), *edges = json_array(), *effects = json_object();
    for (guint i = 0; i < chosen->len; i++)
        json_array_append_new(nodes, node_json(net, g_array_index(chosen, uint32_t, i)));
    for (Transition t = 0; t < net->transition_count; t++)
        add_transition(edges, effects, &selection, t);
    json_t *note = chosen->len < count
                       ? json_sprintf("An excerpt: %u of the net's %u nodes.", chosen->len, count)
                       : nullptr;
    json_t *sheets = json_pack("[{so so so*}]", "nodes", nodes, "edges", edges, "note", note);
    lay_out_sheets(sheets);
    return json_pack("{so so}", "sheets", sheets, "effects", effects);
}
