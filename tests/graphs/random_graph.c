#include "tests/graphs/random_graph.h"

#include <glib.h>

typedef struct {
    GRand *random;
    GString *words;
    Repertoire repertoire;
    uint32_t count;
    GArray *tasks;  /* of the current pool */
    GArray *merges; /* of the current scope: where a stray flow may lead */
} Drawer;

static uint32_t below(const Drawer *d, uint32_t bound)
{
    return (uint32_t)g_rand_int_range(d->random, 0, (gint32)bound);
}

static uint32_t any_of(const Drawer *d, const GArray *nodes)
{
    return g_array_index(nodes, uint32_t, below(d, nodes->len));
}

#define PUT(d, ...) g_string_append_printf((d)->words, __VA_ARGS__)

/* Each function draws something that leads to `next`, and gives its first node. */
static uint32_t block(Drawer *d, uint32_t depth, uint32_t next);

static uint32_t task(Drawer *d, uint32_t next)
{
    const uint32_t id = d->count++;
    PUT(d, "task:n%u%s>n%u ", id,
        d->repertoire == WITH_ALL_HANDLERS && below(d, 10) == 0 ? ".loop" : "", next);
    g_array_append_val(d->tasks, id);
    return id;
}

static uint32_t an_end(Drawer *d)
{
    static const char *const marks[] = {"",        "", ".terminate", ".error", ".escalation",
                                        ".errorA", ""};
    const uint32_t choices[] = {1, 4, 7};
    PUT(d, "end:n%u%s ", d->count, marks[below(d, choices[d->repertoire])]);
    return d->count++;
}

static const char *a_gateway(const Drawer *d)
{
    static const char *const kinds[] = {"xor", "and", "xor", "and", "or"};
    return kinds[below(d, d->repertoire == WITH_GATEWAYS ? 4 : 5)];
}

/* Where a side path goes: to an end of its own, back to the main path, or anywhere. */
static uint32_t side_path(Drawer *d, uint32_t depth, uint32_t next)
{
    const uint32_t where = below(d, 6);
    if (where == 0 && d->merges->len > 0)
        return block(d, depth / 2, any_of(d, d->merges));
    return block(d, depth / 2, where == 1 ? next : an_end(d));
}

static uint32_t branches(Drawer *d, uint32_t depth, uint32_t next)
{
    const uint32_t split = d->count++, join = d->count++;
    const char *kind = a_gateway(d);
    g_array_append_val(d->merges, join);
    const uint32_t left = block(d, depth - 1, join);
    const uint32_t right = below(d, 4) == 0 ? join : block(d, depth - 1, join);
    const uint32_t third = below(d, 4) > 0 ? 0 : side_path(d, depth - 1, join);
    PUT(d, "%s:n%u>n%u ", below(d, 8) == 0 ? a_gateway(d) : kind, join, next);
    PUT(d, "%s:n%u>n%u,n%u%s", kind, split, left, right, below(d, 4) == 0 ? "!" : "");
    if (third != 0)
        PUT(d, ",n%u", third);
    PUT(d, " ");
    return split;
}

static uint32_t loop(Drawer *d, uint32_t depth, uint32_t next)
{
    const uint32_t merge = d->count++, split = d->count++;
    const uint32_t body = block(d, depth - 1, split);
    PUT(d, "%s:n%u>n%u ", below(d, 6) == 0 ? a_gateway(d) : "xor", merge, body);
    PUT(d, "xor:n%u>n%u,n%u ", split, merge, next);
    return merge;
}

static const char *a_trigger(const Drawer *d)
{
    static const char *const marks[] = {".timer",        ".error",        ".escalation",
                                        ".timer.beside", ".cycle.beside", ".escalation.beside",
                                        ".errorA",       ".errorB"};
    return marks[below(d, d->repertoire == WITH_ALL_HANDLERS ? G_N_ELEMENTS(marks) : 2)];
}

static void scope(Drawer *d, uint32_t depth, const char *trigger)
{
    GArray *outer = d->merges;
    g_autoptr(GArray) merges = d->merges = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    const uint32_t first = block(d, depth, an_end(d));
    PUT(d, "start:n%u%s>n%u ", d->count++, trigger, first);
    if (trigger[0] != '\0' && below(d, 4) == 0)
        PUT(d, "start:n%u%s>n%u ", d->count++, a_trigger(d), first);
    while (d->repertoire == WITH_ALL_HANDLERS && below(d, 5) == 0) {
        PUT(d, "sub:n%u.event { ", d->count++);
        scope(d, depth / 2, a_trigger(d));
        PUT(d, "} ");
    }
    d->merges = outer;
}

static uint32_t guarded(Drawer *d, uint32_t depth, uint32_t next)
{
    const uint32_t id = d->count;
    if (below(d, 3) == 0) {
        task(d, next);
    } else {
        PUT(d, "sub:n%u>n%u { ", d->count++, next);
        scope(d, depth - 1, "");
        PUT(d, "} ");
    }
    for (uint32_t left = below(d, 5); left > 1; left -= 2) {
        const uint32_t first = side_path(d, depth - 1, next);
        PUT(d, "on:n%u%s@n%u>n%u ", d->count++, a_trigger(d), id, first);
    }
    return id;
}

static uint32_t escape(Drawer *d, uint32_t next)
{
    const uint32_t end = d->count++, decision = d->count++;
    PUT(d, "end:n%u.%s ", end, below(d, 2) == 0 ? "terminate" : "error");
    const uint32_t first = below(d, 2) == 0 ? end : task(d, end);
    PUT(d, "xor:n%u>n%u,n%u ", decision, first, next);
    return decision;
}

static uint32_t race(Drawer *d, uint32_t next)
{
    const uint32_t first = task(d, next), timer = d->count++;
    PUT(d, "catch:n%u.timer>n%u race:n%u>n%u,n%u ", timer, next, d->count, first, timer);
    return d->count++;
}

/* Any splits without a cycle, whose paths meet in inclusive joins. */
static uint32_t mesh(Drawer *d, uint32_t depth, uint32_t next)
{
    uint32_t joins[4] = {d->count++}, count = 1;
    PUT(d, "or:n%u>n%u ", joins[0], next);
    for (const uint32_t size = 2 + below(d, 3); count < size; count++) {
        const uint32_t split = d->count++;
        const uint32_t left = block(d, depth / 2, joins[count - 1]);
        const uint32_t right = below(d, 8) == 0 ? an_end(d) : joins[below(d, count)];
        PUT(d, "%s:n%u>n%u,n%u ", a_gateway(d), split, left, right);
        PUT(d, "or:n%u>n%u ", joins[count] = d->count++, split);
    }
    return joins[count - 1];
}

static uint32_t block(Drawer *d, uint32_t depth, uint32_t next)
{
    const uint32_t choices[] = {6, 10, 11};
    switch (depth == 0 ? 0 : below(d, choices[d->repertoire])) {
    case 0:
        return task(d, next);
    case 1:
    case 2:
        return block(d, depth - 1, block(d, depth - 1, next));
    case 3:
    case 4:
        return branches(d, depth, next);
    case 5:
        return loop(d, depth, next);
    case 8:
        return escape(d, next);
    case 9:
        return mesh(d, depth, next);
    case 10:
        return race(d, next);
    default:
        return guarded(d, depth, next);
    }
}

/* No task has two messages. */
static void send_messages(Drawer *d, GArray *ours, GArray *theirs)
{
    for (uint32_t left = 1 + below(d, 3); left > 0 && ours->len > 0 && theirs->len > 0; left--) {
        const uint32_t a = below(d, ours->len), b = below(d, theirs->len);
        const uint32_t pair[] = {g_array_index(ours, uint32_t, a),
                                 g_array_index(theirs, uint32_t, b)};
        const uint32_t sender = below(d, 2);
        PUT(d, "n%u=n%u ", pair[sender], pair[1 - sender]);
        g_array_remove_index(ours, a);
        g_array_remove_index(theirs, b);
    }
}

char *random_diagram(uint32_t seed, Repertoire repertoire)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GArray) ours = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) theirs = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Drawer d = {random, g_string_new(nullptr), repertoire, .tasks = ours};
    scope(&d, 2 + below(&d, 2), "");
    if (repertoire != WITH_GATEWAYS && below(&d, 4) == 0) {
        const size_t first_pool = d.words->len;
        PUT(&d, "| ");
        d.tasks = theirs;
        scope(&d, 2, "");
        if (ours->len == 0 || theirs->len == 0)
            g_string_truncate(d.words, first_pool);
        send_messages(&d, ours, theirs);
    }
    return g_string_free(d.words, FALSE);
}
