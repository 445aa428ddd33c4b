#include "analyze/graph/tree.h"

static FragmentClass class_of(const TreeFragment *fragment)
{
    switch (fragment->category) {
    case CATEGORY_UNSTRUCTURED_CONCURRENT:
        return CLASS_CONCURRENT;
    case CATEGORY_UNSTRUCTURED_SEQUENTIAL:
        return fragment->has_cycle ? CLASS_CYCLIC_SEQUENTIAL : CLASS_ACYCLIC_SEQUENTIAL;
    case CATEGORY_COMPLEX:
    case CATEGORY_COMPLEX_UNSOUND:
        break;
    default:
        return CLASS_WELL_STRUCTURED;
    }
    if (fragment->verdict != VERDICT_UNSOUND)
        return fragment->verdict == VERDICT_SOUND ? CLASS_COMPLEX_SOUND : CLASS_COMPLEX_UNDECIDED;
    return fragment->category == CATEGORY_COMPLEX ? CLASS_COMPLEX_UNSOUND
                                                  : CLASS_COMPLEX_UNSOUND_BY_HEURISTIC;
}

static void add_tree(TreeStatistics *statistics, const Tree *tree)
{
    FragmentClass worst = CLASS_WELL_STRUCTURED;
    uint32_t largest = 0;
    for (uint32_t f = 0; f < tree->fragment_count; f++) {
        const TreeFragment *fragment = &tree->fragments[f];
        largest = MAX(largest, fragment->size);
        if (fragment->category == CATEGORY_SEQUENCE)
            continue;
        worst = MAX(worst, class_of(fragment));
        statistics->fragments++;
        statistics->fragments_in[class_of(fragment)]++;
    }
    const double values[MEASURE_COUNT] = {tree->size, largest, tree->size - largest,
                                          (double)tree->size / largest};
    for (Measure m = 0; m < MEASURE_COUNT; m++) {
        statistics->measures[m].least =
            statistics->graphs == 0 ? values[m] : MIN(statistics->measures[m].least, values[m]);
        statistics->measures[m].most = MAX(statistics->measures[m].most, values[m]);
        statistics->measures[m].sum += values[m];
    }
    statistics->graphs++;
    statistics->graphs_in[worst]++;
}

void statistics_add(TreeStatistics *statistics, const Forest *forest)
{
    FOR_EACH (tree, forest->trees) {
        if (tree.fragment_count == 0)
            statistics->without_tree++;
        else
            add_tree(statistics, &tree);
    }
}
