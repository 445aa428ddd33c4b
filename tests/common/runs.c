#include "tests/common/runs.h"

#include "analyze/search/space.h"
#include "support/order.h"

#include <string.h>

struct Runs {
    Budget budget;
    Space *space;
    GArray *final;                /* of bool, for each state */
    uint32_t *seen_in, *closures; /* for each state, the last closure that met it; their count */
};

Runs *runs_new(const Net *net, uint64_t most_states)
{
    g_autoptr(Runs) runs = g_new0(Runs, 1);
    runs->budget = budget_start((Limits){.states = most_states});
    runs->space = space_new(net, SPACE_WITH_EDGES, &runs->budget);
    runs->final = g_array_new(FALSE, FALSE, sizeof(bool));
    while (space_next(runs->space)) {
        const bool final = space_at_final(runs->space);
        g_array_append_val(runs->final, final);
        space_expand(runs->space, runs->space->enabled);
    }
    runs->seen_in = g_new0(uint32_t, runs->final->len + 1);
    runs->closures = &runs->seen_in[runs->final->len];
    return runs->space->stopped ? nullptr : g_steal_pointer(&runs);
}

void runs_free(Runs *runs)
{
    space_free(runs->space);
    g_array_unref(runs->final);
    g_free(runs->seen_in);
    g_free(runs);
}

static const char *label_of(const Runs *runs, uint32_t edge, State *target)
{
    const Edge *found = &g_array_index(runs->space->edges, Edge, edge);
    *target = found->target;
    return runs->space->net->transitions[found->via].label;
}

static void add_state(const Runs *runs, GArray *set, State state)
{
    if (runs->seen_in[state] != *runs->closures)
        g_array_append_val(set, state);
    runs->seen_in[state] = *runs->closures;
}

/* A set of states is a sorted GArray of State. */
static void add_successors(const Runs *runs, GArray *set, State state, const char *label)
{
    const EdgeRange edges = space_edges_of(runs->space, state);
    for (uint32_t edge = edges.begin; edge < edges.end; edge++) {
        State target = 0;
        if (g_strcmp0(label_of(runs, edge, &target), label) == 0)
            add_state(runs, set, target);
    }
}

/* Where the label and any silent steps lead from the set; from the start, if the set is nullptr. */
static GArray *after(const Runs *runs, const GArray *from, const char *label)
{
    GArray *set = g_array_new(FALSE, FALSE, sizeof(State));
    ++*runs->closures;
    if (from == nullptr)
        add_state(runs, set, 0);
    for (guint i = 0; from != nullptr && i < from->len; i++)
        add_successors(runs, set, g_array_index(from, State, i), label);
    for (guint i = 0; i < set->len; i++)
        add_successors(runs, set, g_array_index(set, State, i), nullptr);
    g_array_sort(set, compare_numbers);
    return set;
}

static bool can_end(const Runs *runs, const GArray *set)
{
    for (guint i = 0; i < set->len; i++) {
        if (g_array_index(runs->final, bool, g_array_index(set, State, i)))
            return true;
    }
    return false;
}

static GList *next_labels(const Runs *runs, const GArray *set)
{
    GList *labels = nullptr;
    for (guint i = 0; i < set->len; i++) {
        const EdgeRange edges = space_edges_of(runs->space, g_array_index(set, State, i));
        for (uint32_t edge = edges.begin; edge < edges.end; edge++) {
            State target = 0;
            const char *label = label_of(runs, edge, &target);
            if (label != nullptr &&
                g_list_find_custom(labels, label, (GCompareFunc)strcmp) == nullptr)
                labels = g_list_insert_sorted(labels, (char *)label, (GCompareFunc)strcmp);
        }
    }
    return labels;
}

static char *extend(const char *run, const char *label)
{
    return g_strconcat(run, *run == '\0' ? "" : " ", label, nullptr);
}

static void list_runs(const Runs *runs, const GArray *set, const char *run, uint32_t left,
                      GString *out)
{
    if (can_end(runs, set))
        g_string_append_printf(out, "%s%s", out->len > 0 ? " | " : "", *run == '\0' ? "-" : run);
    g_autoptr(GList) labels = left == 0 ? nullptr : next_labels(runs, set);
    for (const GList *label = labels; label != nullptr; label = label->next) {
        g_autoptr(GArray) next = after(runs, set, label->data);
        g_autofree char *longer = extend(run, label->data);
        list_runs(runs, next, longer, left - 1, out);
    }
}

char *runs_list(const Runs *runs, uint32_t longest)
{
    GString *out = g_string_new(nullptr);
    g_autoptr(GArray) start = after(runs, nullptr, nullptr);
    list_runs(runs, start, "", longest, out);
    return g_string_free(out, FALSE);
}

typedef struct {
    GArray *left, *right;
    char *run;
} Pair;

static void pair_clear(void *data)
{
    Pair *pair = data;
    g_array_unref(pair->left);
    g_array_unref(pair->right);
    g_free(pair->run);
}

static void add_pair(GArray *queue, GHashTable *seen, Pair pair)
{
    GByteArray *key = g_byte_array_new();
    g_byte_array_append(key, (const guint8 *)&pair.left->len, sizeof pair.left->len);
    g_byte_array_append(key, (const guint8 *)pair.left->data,
                        pair.left->len * (guint)sizeof(State));
    g_byte_array_append(key, (const guint8 *)pair.right->data,
                        pair.right->len * (guint)sizeof(State));
    if (g_hash_table_add(seen, g_byte_array_free_to_bytes(key)))
        g_array_append_val(queue, pair);
    else
        pair_clear(&pair);
}

char *runs_extra(const Runs *left, const Runs *right)
{
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_array_set_clear_func(queue, pair_clear);
    add_pair(queue, seen,
             (Pair){after(left, nullptr, nullptr), after(right, nullptr, nullptr), g_strdup("")});
    for (guint i = 0; i < queue->len; i++) {
        const Pair pair = g_array_index(queue, Pair, i);
        if (pair.right->len == 0)
            return g_strdup(pair.run);
        if (can_end(left, pair.left) && !can_end(right, pair.right))
            return extend(pair.run, "(end)");
        g_autoptr(GList) labels = next_labels(left, pair.left);
        for (const GList *label = labels; label != nullptr; label = label->next)
            add_pair(queue, seen,
                     (Pair){after(left, pair.left, label->data),
                            after(right, pair.right, label->data), extend(pair.run, label->data)});
    }
    return nullptr;
}
