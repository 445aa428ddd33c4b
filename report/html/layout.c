/* Graphviz sees sizes and indices only, never a user's text. */
#include "report/html/drawing.h"
#include "support/graphviz.h"

enum { POINTS_PER_INCH = 72, LAYOUT_SECONDS = 20, LONGEST_LABEL = 20 };

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static GString *dot_text(const json_t *nodes, const json_t *edges)
{
    GString *text = g_string_new("digraph {\n"
                                 "graph [rankdir=LR, nodesep=0.55, ranksep=0.45, nslimit=20];\n"
                                 "node [shape=box, fixedsize=true, label=\"\"];\n"
                                 "edge [arrowhead=none, fontsize=11];\n");
    const json_t *item = NULL;
    size_t i = 0;
    json_array_foreach(nodes, i, item)
    {
        const double width = number_in(item, "w"), height = number_in(item, "h");
        const char *shape = json_string_value(json_object_get(item, "shape"));
        const char *outline = strcmp(shape, "gateway") == 0 ? "diamond"
                              : width == height             ? "circle"
                                                            : "box";
        g_string_append_printf(text, "%zu [shape=%s, width=%.3f, height=%.3f];\n", i, outline,
                               width / POINTS_PER_INCH, height / POINTS_PER_INCH);
    }
    json_array_foreach(edges, i, item)
    {
        const size_t letters = json_string_length(json_object_get(item, "name"));
        g_autofree char *room = g_strnfill(MIN(letters, LONGEST_LABEL), 'n');
        g_string_append_printf(text, "%.0f -> %.0f [id=%zu, label=\"%s\"];\n",
                               number_in(item, "from"), number_in(item, "to"), i, room);
    }
    return g_string_append(text, "}\n");
}

/* From "x,y x,y", whose y grows upwards. */
static json_t *points_in(const json_t *object, const char *key)
{
    json_t *points = json_array();
    const char *text = json_string_value(json_object_get(object, key));
    for (char *end = NULL; text != NULL; text = end) {
        const double x = g_ascii_strtod(text, &end);
        if (*end != ',')
            break;
        json_array_append_new(points, json_pack("[ff]", x, -g_ascii_strtod(end + 1, &end)));
    }
    return points;
}

static json_t *item_named(const json_t *list, const json_t *object, const char *key)
{
    const char *index = json_string_value(json_object_get(object, key));
    return index != NULL ? json_array_get(list, g_ascii_strtoull(index, NULL, 10)) : NULL;
}

static void take_positions(const json_t *layout, const json_t *nodes, const json_t *edges)
{
    const json_t *placed = NULL;
    size_t i = 0;
    json_array_foreach(json_object_get(layout, "objects"), i, placed)
    {
        json_t *node = item_named(nodes, placed, "name");
        json_auto_t *centre = points_in(placed, "pos");
        double x = 0, y = 0;
        json_unpack(centre, "[[ff]]", &x, &y);
        json_object_set_new(node, "x", json_real(x - number_in(node, "w") / 2));
        json_object_set_new(node, "y", json_real(y - number_in(node, "h") / 2));
    }
    json_array_foreach(json_object_get(layout, "edges"), i, placed)
    {
        json_t *edge = item_named(edges, placed, "id");
        json_auto_t *label = points_in(placed, "lp");
        json_object_set_new(edge, "points", points_in(placed, "pos"));
        json_object_set_new(edge, "curved", json_true());
        json_object_set(edge, "at", json_array_get(label, 0));
    }
}

/* Gives why there is no layout, or NULL. */
static char *try_layout(const json_t *nodes, const json_t *edges)
{
    if (json_array_size(nodes) > MOST_LAID_OUT_NODES ||
        json_array_size(edges) > MOST_LAID_OUT_EDGES)
        return g_strdup_printf("it has more than %d nodes or %d edges", MOST_LAID_OUT_NODES,
                               MOST_LAID_OUT_EDGES);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) graph = dot_text(nodes, edges);
    g_autoptr(GString) output = graphviz_run(graph, "json0", LAYOUT_SECONDS, &error);
    json_auto_t *layout = output != NULL ? json_loadb(output->str, output->len, 0, NULL) : NULL;
    if (layout == NULL)
        return g_strdup_printf("it needs Graphviz's dot, for at most %d s (%s)", LAYOUT_SECONDS,
                               error != NULL ? error->message : "its output is no JSON");
    take_positions(layout, nodes, edges);
    return NULL;
}

void lay_out_sheet(json_t *sheet)
{
    json_t *nodes = json_object_get(sheet, "nodes"), *edges = json_object_get(sheet, "edges");
    g_autofree char *reason = try_layout(nodes, edges);
    if (reason == NULL)
        return;
    g_autofree char *note = g_strdup_printf("Not drawn: %s.", reason);
    json_object_set_new(sheet, "note", json_text(note));
    json_array_clear(nodes);
    json_array_clear(edges);
}
