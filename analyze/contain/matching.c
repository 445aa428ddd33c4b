#include "analyze/contain/matching.h"

#include "support/numbers.h"
#include "support/order.h"

#include <stdlib.h>

#define SEPARATOR "\x1F" /* XML cannot hold it */

typedef struct {
    Matching *matching;
    Arena *arena;
    GHashTable *offers;  /* key -> NodeList of LOW, ascending; a decision also under each guard */
    GHashTable *demands; /* by key */
    GHashTable *aliases; /* by name as compared */
    GHashTable *used;    /* the aliases that some node has */
} Matcher;

typedef struct {
    const char **items;
    uint32_t count;
} Texts;

bool matching_offers(const Matching *matching, const CheckNode *node)
{
    if (!matching->is_loose)
        return node->kind != CHECK_PLUMBING;
    return CHECK_ACTIVITY <= node->kind && node->kind <= CHECK_BLOCK &&
           node->element.name != nullptr;
}

static bool needs_match(const Matching *matching, const CheckNode *node)
{
    return matching_offers(matching, node) && node->kind != CHECK_BLOCK &&
           (!matching->is_loose || node->kind == CHECK_ACTIVITY);
}

static const char *joined(Arena *arena, const char *first, const char *second)
{
    char *text = arena_alloc(arena, strlen(first) + strlen(second) + 2);
    g_stpcpy(g_stpcpy(g_stpcpy(text, first), SEPARATOR), second);
    return text;
}

static const char *compared(const Matcher *m, const char *name)
{
    return m->matching->is_loose ? name_folded(m->arena, name) : name != nullptr ? name : "";
}

/* Of the node, if it had this name. */
static const char *key_of(const Matcher *m, const CheckNode *node, const char *compared_name)
{
    if (m->matching->is_loose)
        return compared_name;
    const char *key = joined(m->arena, node->type, compared_name);
    return node->detail != nullptr ? joined(m->arena, key, node->detail) : key;
}

/* Sorted; none unless it is a decision. */
static Texts guards_of(const Matcher *m, const CheckModel *model, Neighbours successors,
                       NodeId node)
{
    Texts guards = {};
    if (m->matching->is_loose || !model->nodes.items[node].decides)
        return guards;
    FOR_NEIGHBOURS (next, successors, node) {
        if (model->nodes.items[next].kind == CHECK_GUARD)
            ARENA_PUSH(m->arena, guards, model->nodes.items[next].element.name);
    }
    if (guards.count > 1)
        qsort(guards.items, guards.count, sizeof *guards.items, compare_strings);
    return guards;
}

static void offer(Matcher *m, const char *key, NodeId node)
{
    NodeList *nodes = g_hash_table_lookup(m->offers, key);
    if (nodes == nullptr) {
        nodes = ARENA_NEW(m->arena, NodeList, 1);
        g_hash_table_insert(m->offers, (void *)key, nodes);
    }
    if (nodes->count == 0 || nodes->items[nodes->count - 1] != node)
        ARENA_PUSH(m->arena, *nodes, node);
}

static void index_low(Matcher *m)
{
    const CheckModel *low = m->matching->low;
    const Neighbours successors = check_model_neighbours(low, true);
    for (NodeId id = 0; id < low->nodes.count; id++) {
        const CheckNode *node = &low->nodes.items[id];
        if (!matching_offers(m->matching, node))
            continue;
        const char *key = key_of(m, node, compared(m, node->element.name));
        offer(m, key, id);
        const Texts guards = guards_of(m, low, successors, id);
        FOR_EACH (guard, guards)
            offer(m, joined(m->arena, key, guard), id);
    }
}

static NodeList offered(const Matcher *m, const char *key)
{
    const NodeList *nodes = g_hash_table_lookup(m->offers, key);
    return nodes != nullptr ? *nodes : (NodeList){};
}

static bool is_listed(NodeList nodes, NodeId node)
{
    return find_sorted(nodes.items, nodes.count, node) < nodes.count;
}

/* Adds the nodes with this key that have each of the guards; the rarest guard leads. */
static void add_matches(Matcher *m, Demand *demand, const char *key, Texts guards)
{
    NodeList rarest = offered(m, key);
    if (rarest.count == 1)
        demand->other_guards = rarest.items[0];
    NodeList *having = guards.count > 0 ? ARENA_NEW(m->arena, NodeList, guards.count) : nullptr;
    for (uint32_t i = 0; i < guards.count; i++) {
        having[i] = offered(m, joined(m->arena, key, guards.items[i]));
        if (having[i].count < rarest.count)
            rarest = having[i];
    }
    FOR_EACH (node, rarest) {
        uint32_t found = 0;
        while (found < guards.count && is_listed(having[found], node))
            found++;
        if (found == guards.count)
            ARENA_PUSH(m->arena, demand->low, node);
    }
}

/* A decision's guards go by the names that the map gives them; those it waives fall away. */
static Texts mapped_guards(const Matcher *m, Texts guards)
{
    Texts mapped = {};
    FOR_EACH (guard, guards) {
        const Alias *alias = g_hash_table_lookup(m->aliases, guard);
        if (alias == nullptr || alias->matches.count == 1)
            ARENA_PUSH(m->arena, mapped, alias == nullptr ? guard : alias->matches.items[0]);
    }
    return mapped;
}

static Demand *demand_for(Matcher *m, NodeId id)
{
    Matching *matching = m->matching;
    const CheckNode *node = &matching->high->nodes.items[id];
    const char *name = compared(m, node->element.name);
    const Alias *alias = g_hash_table_lookup(m->aliases, name);
    if (alias != nullptr)
        g_hash_table_add(m->used, (void *)alias);
    if (alias != nullptr && alias->matches.count == 0)
        return nullptr;

    const char *key = key_of(m, node, name);
    const Texts guards = guards_of(m, matching->high, matching->successors, id);
    g_autoptr(GString) identity = g_string_new(key);
    FOR_EACH (guard, guards)
        g_string_append(g_string_append(identity, SEPARATOR), guard);
    Demand *demand = g_hash_table_lookup(m->demands, identity->str);
    if (demand != nullptr)
        return demand;

    demand = ARENA_NEW(m->arena, Demand, 1);
    *demand = (Demand){.is_activity = node->kind == CHECK_ACTIVITY, .other_guards = NO_ELEMENT};
    g_hash_table_insert(m->demands, arena_strdup(m->arena, identity->str), demand);
    ARENA_PUSH(m->arena, matching->demands, demand);
    if (alias == nullptr) {
        add_matches(m, demand, key, mapped_guards(m, guards));
        return demand;
    }
    FOR_EACH (other, alias->matches)
        add_matches(m, demand, key_of(m, node, compared(m, other)), mapped_guards(m, guards));
    return demand;
}

Matching matching_find(const CheckModel *high, const CheckModel *low, bool is_loose,
                       const NameMap *map, Findings *findings)
{
    Arena *arena = high->arena;
    Matching matching = {arena,    high,
                         low,      check_model_neighbours(high, true),
                         is_loose, .demand_of = ARENA_NEW(arena, Demand *, high->nodes.count)};
    g_autoptr(GHashTable) offers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) demands = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) aliases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) used = g_hash_table_new(nullptr, nullptr);
    Matcher m = {&matching, arena, offers, demands, aliases, used};
    for (uint32_t i = 0; i < map->count; i++)
        g_hash_table_insert(aliases, (void *)compared(&m, map->items[i].name), &map->items[i]);
    index_low(&m);

    uint32_t nameless = 0;
    for (NodeId id = 0; id < high->nodes.count; id++) {
        const CheckNode *node = &high->nodes.items[id];
        if (needs_match(&matching, node))
            matching.demand_of[id] = demand_for(&m, id);
        else
            nameless += node->kind == CHECK_ACTIVITY && !node->is_copy;
        if (matching.demand_of[id] != nullptr)
            ARENA_PUSH(arena, matching.demand_of[id]->high, id);
    }
    if (nameless > 0)
        findings_assume(findings, "activities without a name need no match; %s has %u", high->file,
                        nameless);
    for (uint32_t i = 0; i < map->count; i++) {
        if (!g_hash_table_contains(used, &map->items[i]))
            findings_add(findings, RULE_UNUSED_MAPPING, SEVERITY_WARNING, (Position){map->file, 0},
                         "'%s' names nothing in %s that needs a match", map->items[i].name,
                         high->file);
    }
    return matching;
}
