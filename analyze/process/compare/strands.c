#include "analyze/process/compare/strands.h"

#include "petri/builder.h"
#include "support/leaders.h"

/* The fragment under one semantics. */
typedef struct {
    View view;
    Transition split, join;
    uint32_t first_node; /* the number of its first place among the nodes of both nets */
    Place *renamed;      /* NO_NODE but for the strand in hand */
} Rope;

typedef struct {
    Indices transitions[SIDE_COUNT];
} Strand;

static bool find_ends(Rope *rope)
{
    const View *view = &rope->view;
    const Arcs starters = net_consumers(view->net, view->entry);
    uint32_t exits = 0;
    for (Transition t = 0; t < view->net->transition_count; t++) {
        if (arcs_count(net_inputs(view->net, t)) == 0)
            return false;
        if (view->letters[t] != SILENT && view->letters[t] >= view->first_exit) {
            rope->join = t;
            exits++;
        }
    }
    if (exits != 1 || arcs_count(starters) != 1)
        return false;
    rope->split = starters.begin->node;
    return view->letters[rope->split] == SILENT &&
           arcs_count(net_inputs(view->net, rope->split)) == 1 &&
           arcs_count(net_outputs(view->net, rope->join)) == 0;
}

static uint32_t node_of(const Rope *rope, Transition transition)
{
    return rope->first_node + net_inputs(rope->view.net, transition).begin->node;
}

/* `seen` leads from a letter to a node of a step that shows it. */
static void connect(const Rope *rope, uint32_t *leaders, GHashTable *seen)
{
    const Net *net = rope->view.net;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (t == rope->split || t == rope->join)
            continue;
        const uint32_t node = node_of(rope, t);
        FOR_ARCS (arc, net_inputs(net, t))
            leaders_unite(leaders, node, rope->first_node + arc->node);
        FOR_ARCS (arc, net_outputs(net, t))
            leaders_unite(leaders, node, rope->first_node + arc->node);
        if (rope->view.letters[t] == SILENT)
            continue;
        const uint32_t *known = g_hash_table_lookup(seen, &rope->view.letters[t]);
        if (known != nullptr)
            leaders_unite(leaders, node, (uint32_t)(known - leaders));
        g_hash_table_insert(seen, &rope->view.letters[t], &leaders[node]);
    }
}

static void name_places(const Rope *rope, NetBuilder *builder, Arcs arcs, Indices *named,
                        Arena *arena)
{
    FOR_ARCS (arc, arcs) {
        if (rope->renamed[arc->node] != NO_NODE)
            continue;
        rope->renamed[arc->node] = builder_add_place(builder, (PlaceInfo){});
        ARENA_PUSH(arena, *named, arc->node);
    }
}

/* The strand between the split and the join. */
static Excerpt cut_strand(Arena *arena, const Rope *rope, Indices members)
{
    const Net *whole = rope->view.net;
    NetBuilder *builder = builder_derive(whole);
    Indices named = {};
    name_places(rope, builder, net_inputs(whole, rope->split), &named, arena);
    FOR_EACH (transition, members) {
        name_places(rope, builder, net_inputs(whole, transition), &named, arena);
        name_places(rope, builder, net_outputs(whole, transition), &named, arena);
    }
    View view = {.letters = ARENA_NEW(arena, Letter, members.count + 2),
                 .resting = ARENA_NEW(arena, uint32_t, named.count),
                 .entry = rope->renamed[rope->view.entry],
                 .first_exit = rope->view.first_exit};
    for (uint32_t i = 0; i < members.count + 2; i++) {
        const Transition t = i == 0 ? rope->split : i == 1 ? rope->join : members.items[i - 2];
        view.letters[builder_copy_transition(builder, whole, t, rope->renamed)] =
            rope->view.letters[t];
    }
    FOR_EACH (place, named) {
        view.resting[rope->renamed[place]] = rope->view.resting[place];
        rope->renamed[place] = NO_NODE;
    }
    Net *net = builder_finish(builder);
    view.net = net;
    return (Excerpt){view, net, nullptr};
}

static bool views_agree(const View *views, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    return contrast_search(arena, views, WANT_ANY, budget).complete;
}

static bool strand_agrees(const Rope *ropes, const Strand *strand, Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    g_auto(Excerpt) qut = cut_strand(arena, &ropes[SIDE_QUT], strand->transitions[SIDE_QUT]);
    g_auto(Excerpt) hub = cut_strand(arena, &ropes[SIDE_HUB], strand->transitions[SIDE_HUB]);
    return views_agree((View[]){[SIDE_QUT] = qut.view, [SIDE_HUB] = hub.view}, budget);
}

/* A place that only the split and the join touch is in no strand, and must not hold the join up. */
static bool has_blocking_place(const Rope *rope)
{
    const Net *net = rope->view.net;
    for (Place p = 0; p < net->place_count; p++) {
        const Arcs in = net_producers(net, p), out = net_consumers(net, p);
        const uint32_t given = arcs_weight(in, rope->split), taken = arcs_weight(out, rope->join);
        const bool loose = arcs_count(in) == (given > 0) && arcs_count(out) == (taken > 0);
        if (loose && given != taken)
            return true;
    }
    return false;
}

static bool can_part(Rope *ropes)
{
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (!find_ends(&ropes[side]) || has_blocking_place(&ropes[side]))
            return false;
    }
    const Rope *qut = &ropes[SIDE_QUT], *hub = &ropes[SIDE_HUB];
    return qut->view.letters[qut->join] == hub->view.letters[hub->join];
}

/* One for each node; most are empty. */
static Strand *find_strands(Arena *arena, Rope *ropes, uint32_t node_count)
{
    uint32_t *leaders = ARENA_NEW(arena, uint32_t, node_count);
    Place *renamed = ARENA_NEW(arena, Place, node_count);
    for (uint32_t node = 0; node < node_count; node++) {
        leaders[node] = node;
        renamed[node] = NO_NODE;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int_hash, g_int_equal);
    for (Side side = 0; side < SIDE_COUNT; side++)
        connect(&ropes[side], leaders, seen);
    Strand *strands = ARENA_NEW(arena, Strand, node_count);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Rope *rope = &ropes[side];
        rope->renamed = renamed + rope->first_node;
        for (Transition t = 0; t < rope->view.net->transition_count; t++) {
            Strand *strand = &strands[leader_of(leaders, node_of(rope, t))];
            if (t != rope->split && t != rope->join)
                ARENA_PUSH(arena, strand->transitions[side], t);
        }
    }
    return strands;
}

bool strands_agree(const View views[SIDE_COUNT], Budget *budget)
{
    const uint32_t qut_places = views[SIDE_QUT].net->place_count;
    const uint32_t node_count = qut_places + views[SIDE_HUB].net->place_count;
    Rope ropes[SIDE_COUNT] = {{.view = views[SIDE_QUT]},
                              {.view = views[SIDE_HUB], .first_node = qut_places}};
    if (!can_part(ropes))
        return views_agree(views, budget);
    g_autoptr(Arena) arena = arena_new();
    const Strand *strands = find_strands(arena, ropes, node_count);
    for (const Strand *strand = strands; strand != strands + node_count; strand++) {
        const uint32_t size =
            strand->transitions[SIDE_QUT].count + strand->transitions[SIDE_HUB].count;
        if (size > 0 && !strand_agrees(ropes, strand, budget))
            return false;
    }
    return true;
}
