#include "report/tree.h"

#include "report/json_parts.h"
#include "report/report.h"

/* Deeper fragments are indented no further. */
enum { DEEPEST_INDENT = 40 };

static const char *const CATEGORIES[] = {
    [CATEGORY_SEQUENCE] = "sequence",
    [CATEGORY_SEQUENTIAL_BRANCHING] = "sequential-branching",
    [CATEGORY_CYCLE] = "cycle",
    [CATEGORY_CONCURRENT_BRANCHING] = "concurrent-branching",
    [CATEGORY_INCLUSIVE_BRANCHING] = "inclusive-branching",
    [CATEGORY_UNSTRUCTURED_CONCURRENT] = "unstructured-concurrent",
    [CATEGORY_UNSTRUCTURED_SEQUENTIAL] = "unstructured-sequential",
    [CATEGORY_COMPLEX] = "complex",
    [CATEGORY_COMPLEX_UNSOUND] = "complex",
};

static const char *const MEASURES[MEASURE_COUNT] = {"g", "fmax", "g-fmax", "g/fmax"};

static const char *const CLASSES[CLASS_COUNT] = {
    [CLASS_WELL_STRUCTURED] = "well-structured",
    [CLASS_CONCURRENT] = "unstructured concurrent",
    [CLASS_ACYCLIC_SEQUENTIAL] = "unstructured sequential, acyclic",
    [CLASS_CYCLIC_SEQUENTIAL] = "unstructured sequential, cyclic",
    [CLASS_COMPLEX_SOUND] = "complex, sound",
    [CLASS_COMPLEX_UNDECIDED] = "complex, undecided",
    [CLASS_COMPLEX_UNSOUND] = "complex, unsound",
    [CLASS_COMPLEX_UNSOUND_BY_HEURISTIC] = "complex, unsound by the heuristic",
};

static void put_landmark(GString *out, const char *before, Landmark landmark)
{
    g_string_append(out, before);
    text_harmless(out, landmark.name);
    if (landmark.line != 0)
        g_string_append_printf(out, " (line %u)", landmark.line);
}

static void put_tree(GString *out, const Tree *tree)
{
    put_landmark(out, "", tree->owner);
    if (tree->fragment_count == 0) {
        g_string_append(out, " has no tree: ");
        text_harmless(out, tree->why_none);
    }
    g_string_append_c(out, '\n');
    for (uint32_t f = 0; f < tree->fragment_count; f++) {
        const TreeFragment *fragment = &tree->fragments[f];
        g_string_append_printf(out, "%*s%s, %s, ",
                               2 + 2 * (int)MIN(fragment->depth, DEEPEST_INDENT), "",
                               CATEGORIES[fragment->category], verdict_name(fragment->verdict));
        put_counted(out, fragment->size, "edge", ":");
        put_landmark(out, " from ", fragment->first);
        put_landmark(out, " to ", fragment->last);
        g_string_append_c(out, '\n');
    }
}

void text_forest(GString *out, const Forest *forest)
{
    FOR_EACH (tree, forest->trees)
        put_tree(out, &tree);
    text_harmless(out, forest->outcome->file);
    g_string_append_printf(out, ": %s\n", verdict_name(forest->outcome->verdict));
}

static json_t *landmark_json(Landmark landmark)
{
    return json_pack("{so so}", "name", json_text(landmark.name), "line", line_json(landmark.line));
}

static json_t *fragment_json(const TreeFragment *fragment)
{
    json_t *nodes = json_array();
    FOR_EACH (node, fragment->nodes)
        json_array_append_new(nodes, landmark_json(node));
    return json_pack("{so? ss sb ss sI so so so}", "parent",
                     fragment->parent == NO_INDEX ? nullptr : json_integer(fragment->parent),
                     "category", CATEGORIES[fragment->category], "cyclic", fragment->has_cycle,
                     "verdict", verdict_name(fragment->verdict), "edges",
                     (json_int_t)fragment->size, "first", landmark_json(fragment->first), "last",
                     landmark_json(fragment->last), "nodes", nodes);
}

static json_t *tree_json(const Tree *tree)
{
    json_t *object = landmark_json(tree->owner), *fragments = json_array();
    for (uint32_t f = 0; f < tree->fragment_count; f++)
        json_array_append_new(fragments, fragment_json(&tree->fragments[f]));
    json_object_set_new(object, "edges",
                        tree->fragment_count == 0 ? json_null() : json_integer(tree->size));
    json_object_set_new(object, "fragments", fragments);
    if (tree->fragment_count == 0)
        json_object_set_new(object, "reason", json_text(tree->why_none));
    return object;
}

void json_forest(GString *out, const Forest *forest)
{
    json_t *trees = json_array();
    FOR_EACH (tree, forest->trees)
        json_array_append_new(trees, tree_json(&tree));
    const Outcome *outcome = forest->outcome;
    put_with_findings(out,
                      json_pack("{so ss so}", "file", json_text(outcome->file), "verdict",
                                verdict_name(outcome->verdict), "trees", trees),
                      outcome->findings);
}

static double share(double part, uint32_t whole)
{
    return whole == 0 ? 0 : part / whole;
}

void text_tree_statistics(GString *out, const TreeStatistics *statistics)
{
    put_counted(out, statistics->graphs, "graph", " with a tree, ");
    g_string_append_printf(out, "%u without\n\n%-8s %9s %9s %9s\n", statistics->without_tree,
                           "edges", "maximum", "average", "minimum");
    for (Measure m = 0; m < MEASURE_COUNT; m++) {
        const int digits = m == MEASURE_RATIO;
        g_string_append_printf(out, "%-8s %9.*f %9.1f %9.*f\n", MEASURES[m], digits,
                               statistics->measures[m].most,
                               share(statistics->measures[m].sum, statistics->graphs), digits,
                               statistics->measures[m].least);
    }
    g_string_append_printf(out, "\n%-34s %15s %15s\n", "category", "fragments", "graphs");
    for (FragmentClass c = 0; c < CLASS_COUNT; c++)
        g_string_append_printf(
            out, "%-34s %8u %5.1f%% %8u %5.1f%%\n", CLASSES[c], statistics->fragments_in[c],
            100 * share(statistics->fragments_in[c], statistics->fragments),
            statistics->graphs_in[c], 100 * share(statistics->graphs_in[c], statistics->graphs));
}

void json_tree_statistics(GString *out, const TreeStatistics *statistics)
{
    json_t *sizes = json_object(), *classes = json_object();
    for (Measure m = 0; m < MEASURE_COUNT && statistics->graphs > 0; m++)
        json_object_set_new(sizes, MEASURES[m],
                            json_pack("{sf sf sf}", "maximum", statistics->measures[m].most,
                                      "average",
                                      share(statistics->measures[m].sum, statistics->graphs),
                                      "minimum", statistics->measures[m].least));
    for (FragmentClass c = 0; c < CLASS_COUNT; c++)
        json_object_set_new(classes, CLASSES[c],
                            json_pack("{sI sI}", "fragments",
                                      (json_int_t)statistics->fragments_in[c], "graphs",
                                      (json_int_t)statistics->graphs_in[c]));
    json_put(out,
             json_pack("{s{sI sI so so}}", "statistics", "graphs", (json_int_t)statistics->graphs,
                       "without_tree", (json_int_t)statistics->without_tree, "sizes", sizes,
                       "categories", classes));
    g_string_append_c(out, '\n');
}
