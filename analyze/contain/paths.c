/* Missing paths, without the paper's two full closures. Call a node of HIGH an anchor if it has
 * exactly one match. A path through an anchor is in LOW if its two halves are, so only the hops,
 * the paths that pass no anchor, need a look. */
#include "analyze/contain/containment.h"

#include <stdlib.h>

/* A demand that LOW meets. */
typedef struct {
    const Demand *demand;
    uint32_t component; /* the highest among its matches */
    uint32_t slice;     /* in which `reaches` was last set, from 1 */
    Row reaches;
} Station;

typedef struct {
    NodeId from; /* in HIGH */
    const Demand *ends[2];
} Hop;

enum { FROM, TO };

typedef struct {
    const Matching *matching;
    Reach *low;
    Reach high;
    Station *stations; /* in the order of LOW, so that a slice's hops lie close together there */
    uint32_t station_count;
    Station **station_of; /* by node of HIGH */
    Row *implements;      /* by node of LOW: the activities of the slice that it is a match of */
    Hop missing[ROW_BITS];
    uint32_t missing_count;
} Finder;

static int compare_stations(const void *a, const void *b)
{
    const Station *x = a, *y = b;
    if (x->component != y->component)
        return x->component < y->component ? -1 : 1;
    return x->demand->high.items[0] < y->demand->high.items[0] ? -1 : 1;
}

static void find_stations(Finder *f)
{
    const Matching *matching = f->matching;
    const uint32_t node_count = matching->high->nodes.count;
    f->stations = ARENA_NEW(matching->arena, Station, matching->demands.count);
    FOR_EACH (demand, matching->demands) {
        Station station = {.demand = demand};
        FOR_EACH (node, demand->low)
            station.component = MAX(station.component, f->low->component[node]);
        if (demand->low.count > 0)
            f->stations[f->station_count++] = station;
    }
    qsort(f->stations, f->station_count, sizeof *f->stations, compare_stations);

    bool *is_anchor = ARENA_NEW(matching->arena, bool, node_count);
    f->station_of = ARENA_NEW(matching->arena, Station *, node_count);
    for (Station *station = f->stations; station < f->stations + f->station_count; station++) {
        FOR_EACH (node, station->demand->high) {
            f->station_of[node] = station;
            is_anchor[node] = station->demand->low.count == 1;
        }
    }
    f->high = reach_new(matching->high, is_anchor);
}

/* Two activities that the map gives to one node of LOW need no path between them. */
static Row reached_in_low(const Finder *f, const Station *station, const Station *slice)
{
    Row row = {};
    if (station->demand->is_activity) {
        FOR_EACH (node, station->demand->low)
            row_add(&row, &f->implements[node]);
        if (slice <= station && station - slice < ROW_BITS)
            row.words[(station - slice) / 64] &= ~(UINT64_C(1) << (station - slice) % 64);
    }
    const Row by_path = reach_union(f->low, station->demand->low);
    row_add(&row, &by_path);
    return row;
}

static void spread_slice(Finder *f, const Station *slice, uint32_t count)
{
    reach_clear(&f->high);
    reach_clear(f->low);
    for (uint32_t bit = 0; bit < count; bit++) {
        const Demand *demand = slice[bit].demand;
        reach_add_targets(&f->high, demand->high, bit);
        reach_add_targets(f->low, demand->low, bit);
        for (uint32_t i = 0; demand->is_activity && i < demand->low.count; i++)
            row_set(&f->implements[demand->low.items[i]], bit);
    }
    reach_spread(&f->high, NO_ELEMENT);
    uint32_t last = 0;
    FOR_EACH (node, f->high.reached) {
        if (f->station_of[node] != nullptr)
            last = MAX(last, f->station_of[node]->component);
    }
    reach_spread(f->low, last);
}

/* The hops to the stations from `first` on. False if more are missing than there is room for. */
static bool check_slice(Finder *f, uint32_t first)
{
    const Station *slice = f->stations + first;
    const uint32_t count = MIN(ROW_BITS, f->station_count - first);
    spread_slice(f, slice, count);
    FOR_EACH (node, f->high.reached) {
        Station *station = f->station_of[node];
        if (station == nullptr)
            continue;
        if (station->slice != first + 1)
            station->reaches = reached_in_low(f, station, slice);
        station->slice = first + 1;
        const Row *hops = reach_row(&f->high, node);
        for (uint32_t bit = 0; (bit = row_next(hops, &station->reaches, bit)) < ROW_BITS;) {
            if (f->missing_count == ROW_BITS)
                return false;
            f->missing[f->missing_count++] = (Hop){node, {station->demand, slice[bit].demand}};
            row_set(&station->reaches, bit);
        }
    }
    for (uint32_t bit = 0; bit < count; bit++) {
        FOR_EACH (node, slice[bit].demand->low)
            f->implements[node] = (Row){};
    }
    return true;
}

/* leads[a][b][i] has bit j if, in LOW, end a of missing hop i is or reaches end b of hop j. */
typedef struct {
    Row leads[2][2][ROW_BITS];
} Relations;

static const Relations *relate(Finder *f)
{
    Relations *relations = ARENA_NEW(f->matching->arena, Relations, 1);
    for (uint32_t b = FROM; b <= TO; b++) {
        reach_clear(f->low);
        for (uint32_t j = 0; j < f->missing_count; j++)
            reach_add_targets(f->low, f->missing[j].ends[b]->low, j);
        reach_spread(f->low, NO_ELEMENT);
        for (uint32_t k = 0; k < 2 * f->missing_count; k++) {
            const Demand *end = f->missing[k / 2].ends[k % 2];
            Row *row = &relations->leads[k % 2][b][k / 2];
            *row = reach_union(f->low, end->low);
            for (uint32_t j = 0; j < f->missing_count; j++) {
                if (f->missing[j].ends[b] == end)
                    row_set(row, j);
            }
        }
    }
    return relations;
}

/* Would LOW have the hop, given all the other missing hops but those in `excluded`? */
static bool follows_from_others(const Relations *relations, uint32_t hop, Row excluded)
{
    row_set(&excluded, hop);
    Row usable = relations->leads[FROM][FROM][hop];
    for (uint32_t other = 0; (other = row_next(&usable, &excluded, 0)) < ROW_BITS;) {
        if (row_has(&relations->leads[TO][TO][other], hop))
            return true;
        row_set(&excluded, other);
        row_add(&usable, &relations->leads[TO][FROM][other]);
    }
    return false;
}

/* The node of HIGH at which the hop ends: the nearest one with its demand. */
static NodeId end_of(const Matching *matching, const Hop *hop)
{
    if (hop->ends[TO]->high.count == 1)
        return hop->ends[TO]->high.items[0];
    g_autofree bool *seen = g_new0(bool, matching->high->nodes.count);
    g_autofree NodeId *queue = g_new(NodeId, matching->high->nodes.count + 1);
    queue[0] = hop->from;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        FOR_NEIGHBOURS (next, matching->successors, queue[head]) {
            if (matching->demand_of[next] == hop->ends[TO])
                return next;
            if (!seen[next])
                queue[tail++] = next;
            seen[next] = true;
        }
    }
    g_assert_not_reached();
}

static int compare_hops(const void *a, const void *b)
{
    const Hop *x = a, *y = b;
    if (x->from != y->from)
        return x->from < y->from ? -1 : 1;
    return x->ends[TO]->high.items[0] < y->ends[TO]->high.items[0] ? -1 : 1;
}

static void report_causes(Finder *f, Containment *result)
{
    const CheckNode *high = f->matching->high->nodes.items, *low = f->matching->low->nodes.items;
    qsort(f->missing, f->missing_count, sizeof *f->missing, compare_hops);
    const Relations *relations = relate(f);
    Row dropped = {};
    for (uint32_t i = 0; i < f->missing_count; i++) {
        if (follows_from_others(relations, i, dropped)) {
            row_set(&dropped, i);
            continue;
        }
        const Hop *hop = &f->missing[i];
        const MissingPath path = {
            &high[hop->from].element, &high[end_of(f->matching, hop)].element,
            &low[hop->ends[FROM]->low.items[0]].element, &low[hop->ends[TO]->low.items[0]].element,
            hop->ends[FROM] != hop->ends[TO] && row_has(&relations->leads[TO][FROM][i], i)};
        ARENA_PUSH(f->matching->arena, result->paths, path);
    }
}

void find_missing_paths(const Matching *matching, Reach *low, Budget *budget, Containment *result)
{
    Finder f = {matching, low, .implements = ARENA_NEW(matching->arena, Row, low->node_count)};
    find_stations(&f);
    for (uint32_t first = 0; first < f.station_count && !result->has_more_paths;
         first += ROW_BITS) {
        if (!budget_look(budget))
            break;
        result->has_more_paths = !check_slice(&f, first);
    }
    if (f.missing_count > 0)
        report_causes(&f, result);
}
