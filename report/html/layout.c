/* Graphviz sees sizes and indices only, never a user's text. */
#include "report/html/drawing.h"
#include "support/graphviz.h"

enum { POINTS_PER_INCH = 72, LAYOUT_SECONDS = 20, LONGEST_LABEL = 20 };

/* With so many more edges than nodes, dot works for many seconds on a tangle that stays one. */
enum { TANGLE_SURPLUS = 200 };

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static void put_graph(GString *text, const json_t *sheet)
{
    const json_t *nodes = json_object_get(sheet, "nodes"), *edges = json_object_get(sheet, "edges");
    g_string_append(text, "digraph {\n"
                          "graph [rankdir=LR, nodesep=0.55, ranksep=0.45, nslimit=20];\n"
                          "node [shape=box, fixedsize=true, label=\"\"];\n"
                          "edge [arrowhead=none, fontsize=11];\n");
    if (json_array_size(edges) > json_array_size(nodes) + TANGLE_SURPLUS)
        g_string_append(text, "graph [nslimit=1, mclimit=0.1, splines=line];\n");
    const json_t *item = nullptr;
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
    g_string_append(text, "}\n");
}

/* From "x,y x,y", whose y grows upwards. */
static json_t *points_in(const json_t *object, const char *key)
{
    json_t *points = json_array();
    const char *text = json_string_value(json_object_get(object, key));
    for (char *end = nullptr; text != nullptr; text = end) {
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
    return index != nullptr ? json_array_get(list, g_ascii_strtoull(index, nullptr, 10)) : nullptr;
}

static void take_positions(const json_t *layout, const json_t *sheet)
{
    const json_t *nodes = json_object_get(sheet, "nodes"), *edges = json_object_get(sheet, "edges");
    const json_t *placed = nullptr;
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

G_GNUC_PRINTF(2, 3) static void leave_blank(json_t *sheet, const char *note, ...)
{
    va_list arguments;
    va_start(arguments, note);
    g_autofree char *text = g_strdup_vprintf(note, arguments);
    va_end(arguments);
    json_object_set_new(sheet, "note", json_text(text));
    json_array_clear(json_object_get(sheet, "nodes"));
    json_array_clear(json_object_get(sheet, "edges"));
}

static bool is_small_enough(const json_t *sheet)
{
    return json_array_size(json_object_get(sheet, "nodes")) <= MOST_LAID_OUT_NODES &&
           json_array_size(json_object_get(sheet, "edges")) <= MOST_LAID_OUT_EDGES;
}

/* Starting dot takes longer than a small layout, so it gets all the graphs at once. */
static void run_dot(const GPtrArray *sheets)
{
    g_autoptr(GString) graphs = g_string_new(nullptr);
    for (guint i = 0; i < sheets->len; i++)
        put_graph(graphs, sheets->pdata[i]);
    g_autoptr(GError) error = nullptr;
    g_autoptr(GString) output = graphviz_run(graphs, "json0", LAYOUT_SECONDS, &error);
    json_error_t end = {};
    for (size_t i = 0, read = 0; i < sheets->len; i++, read += (size_t)end.position) {
        json_auto_t *layout = output == nullptr ? nullptr
                                                : json_loadb(output->str + read, output->len - read,
                                                             JSON_DISABLE_EOF_CHECK, &end);
        if (layout != nullptr)
            take_positions(layout, sheets->pdata[i]);
        else
            leave_blank(
                sheets->pdata[i], "Not drawn: it needs Graphviz's dot, for at most %d s (%s).",
                LAYOUT_SECONDS, error != nullptr ? error->message : "its output is no JSON");
    }
}

void lay_out_sheets(const json_t *sheets)
{
    g_autoptr(GPtrArray) small = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(sheets); i++) {
        json_t *sheet = json_array_get(sheets, i);
        if (json_is_true(json_object_get(sheet, "placed")))
            continue;
        if (is_small_enough(sheet))
            g_ptr_array_add(small, sheet);
        else
            leave_blank(sheet, "Not drawn: it has more than %d nodes or %d edges.",
                        MOST_LAID_OUT_NODES, MOST_LAID_OUT_EDGES);
    }
    if (small->len > 0)
        run_dot(small);
}
