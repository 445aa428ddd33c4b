#include "analyze/process/compare/fragments.h"

#include "analyze/process/compare/indifference.h"
#include "analyze/process/compare/strands.h"
#include "analyze/tuples.h"
#include "petri/builder.h"

/* Fragments are numbered from 1. */
typedef uint32_t Fragment;
constexpr uint32_t OUTSIDE = 0;
constexpr uint32_t UNTOUCHED = UINT32_MAX;

typedef struct {
    View view;
    Fragment *owner;  /* for each place: the one fragment that touches it, or OUTSIDE */
    Place *twin;      /* for each place outside: that of the other net, or NO_NODE */
    Place *renamed;   /* for each place, its number in the fragment's own net */
    Indices *members; /* for each fragment, its transitions */
    Place *entries;   /* for each fragment */
} Half;

typedef struct {
    Arena *arena;
    const Process *process;
    Fragment *fragment_of; /* for each origin */
    uint32_t count;
    Half halves[SIDE_COUNT];
} Cut;

static const Step *ancestor_at(const Step *step, uint32_t depth)
{
    while (step->depth > depth)
        step = step->parent;
    return step;
}

/* A fork whose branches can be stopped, or the home of a link that a skip passes. */
static void mark_roots(const Plan *plan, bool *is_root)
{
    FOR_EACH (step, plan->steps) {
        const bool stops = step->flag != nullptr || step->exit_flag != nullptr ||
                           (step->rounds && step->rounds->met);
        if (stops)
            is_root[step->activity->index] = true;
        if (step->skippable && step_is_linked(step))
            is_root[ancestor_at(step, step->outermost_home)->activity->index] = true;
    }
}

static void find_fragments(Cut *cut, const Subject *const *subjects)
{
    const Process *process = cut->process;
    bool *is_root = ARENA_NEW(cut->arena, bool, process->activity_count);
    for (Side side = 0; side < SIDE_COUNT; side++)
        mark_roots(subjects[side]->plan, is_root);
    for (uint32_t i = 1; i < process->activity_count; i++) {
        cut->fragment_of[i] = cut->fragment_of[process->activities[i]->parent->index];
        if (cut->fragment_of[i] == OUTSIDE && is_root[i])
            cut->fragment_of[i] = ++cut->count;
    }
}

static Fragment fragment_of(const Cut *cut, const Half *half, Transition transition)
{
    return cut->fragment_of[half->view.net->transitions[transition].origin];
}

/* The process's first and last step only lay out and take back what rests in a fragment. */
static Fragment owner_of(const Cut *cut, const Half *half, Place place)
{
    const Arcs sides[] = {net_producers(half->view.net, place),
                          net_consumers(half->view.net, place)};
    Fragment owner = UNTOUCHED;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        FOR_ARCS (arc, sides[i]) {
            const bool frames = arc->node == 0 || arc->node == half->view.end;
            if (arc->node > half->view.end || (frames && half->view.resting[place] > 0))
                continue;
            const Fragment user = fragment_of(cut, half, arc->node);
            owner = owner == UNTOUCHED || owner == user ? user : OUTSIDE;
        }
    }
    return owner == UNTOUCHED ? OUTSIDE : owner;
}

/* A fragment takes from one place outside, which nothing else takes from. */
static bool find_entry(const Cut *cut, Half *half, Fragment fragment)
{
    const Net *net = half->view.net;
    Place entry = NO_NODE;
    FOR_EACH (transition, half->members[fragment]) {
        FOR_ARCS (arc, net_inputs(net, transition)) {
            if (half->owner[arc->node] == fragment)
                continue;
            if (entry != NO_NODE && entry != arc->node)
                return false;
            entry = arc->node;
        }
    }
    if (entry == NO_NODE || half->view.resting[entry] > 0)
        return false;
    FOR_ARCS (arc, net_consumers(net, entry)) {
        if (fragment_of(cut, half, arc->node) != fragment)
            return false;
    }
    half->entries[fragment] = entry;
    return true;
}

static bool cut_half(const Cut *cut, Half *half, const Subject *subject)
{
    Arena *arena = cut->arena;
    const Net *net = subject->net;
    *half = (Half){
        .view = view_of(arena, subject),
        .owner = ARENA_NEW(arena, Fragment, net->place_count),
        .twin = ARENA_NEW(arena, Place, net->place_count),
        .renamed = ARENA_NEW(arena, Place, net->place_count),
        .members = ARENA_NEW(arena, Indices, cut->count + 1),
        .entries = ARENA_NEW(arena, Place, cut->count + 1),
    };
    for (Place p = 0; p < net->place_count; p++) {
        half->owner[p] = owner_of(cut, half, p);
        half->twin[p] = half->renamed[p] = NO_NODE;
    }
    for (Transition t = 0; t < net->transition_count; t++) {
        if (t == 0 || half->view.letters[t] != BARRED)
            ARENA_PUSH(arena, half->members[fragment_of(cut, half, t)], t);
    }
    for (Fragment fragment = 1; fragment <= cut->count; fragment++) {
        if (!find_entry(cut, half, fragment))
            return false;
    }
    return true;
}

static bool make_twins(const Cut *cut, Place in_qut, Place in_hub)
{
    Place *of_qut = &cut->halves[SIDE_QUT].twin[in_qut];
    Place *of_hub = &cut->halves[SIDE_HUB].twin[in_hub];
    if (*of_qut == NO_NODE && *of_hub == NO_NODE) {
        *of_qut = in_hub;
        *of_hub = in_qut;
    }
    return *of_qut == in_hub;
}

static bool has_arc_outside(const Half *half, Arcs *arcs)
{
    while (arcs->begin != arcs->end && half->owner[arcs->begin->node] != OUTSIDE)
        arcs->begin++;
    return arcs->begin != arcs->end;
}

static bool arcs_match(const Cut *cut, Arcs qut, Arcs hub)
{
    for (;; qut.begin++, hub.begin++) {
        const bool in_qut = has_arc_outside(&cut->halves[SIDE_QUT], &qut);
        const bool in_hub = has_arc_outside(&cut->halves[SIDE_HUB], &hub);
        if (!in_qut || !in_hub)
            return in_qut == in_hub;
        if (qut.begin->weight != hub.begin->weight ||
            !make_twins(cut, qut.begin->node, hub.begin->node))
            return false;
    }
}

static bool outsides_match(const Cut *cut)
{
    const Half *qut = &cut->halves[SIDE_QUT], *hub = &cut->halves[SIDE_HUB];
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): cut_half has filled both */
    bool match = qut->members[OUTSIDE].count == hub->members[OUTSIDE].count;
    for (Fragment fragment = 1; match && fragment <= cut->count; fragment++)
        match = make_twins(cut, qut->entries[fragment], hub->entries[fragment]);
    for (uint32_t i = 0; match && i < qut->members[OUTSIDE].count; i++) {
        const Transition q = qut->members[OUTSIDE].items[i], h = hub->members[OUTSIDE].items[i];
        match = qut->view.letters[q] == hub->view.letters[h] &&
                arcs_match(cut, net_inputs(qut->view.net, q), net_inputs(hub->view.net, h)) &&
                arcs_match(cut, net_outputs(qut->view.net, q), net_outputs(hub->view.net, h));
    }
    return match;
}

/* A step that leaves the fragment shows what it marks outside, in the numbers of QUT's net. */
static Letter letter_in_fragment(const Cut *cut, Side side, Transition transition, Tuples *exits)
{
    const Half *half = &cut->halves[side];
    g_auto(Numbers) marked = {};
    FOR_ARCS (arc, net_outputs(half->view.net, transition)) {
        if (half->owner[arc->node] != OUTSIDE)
            continue;
        numbers_add(&marked, side == SIDE_QUT ? arc->node : half->twin[arc->node]);
        numbers_add(&marked, arc->weight);
    }
    if (marked.count == 0)
        return half->view.letters[transition];
    numbers_add(&marked, half->view.letters[transition]);
    return cut->process->activity_count + tuples_enter(exits, tuple_of(&marked));
}

static Place copy_place(const Half *half, NetBuilder *builder, Place place)
{
    if (half->renamed[place] == NO_NODE)
        half->renamed[place] =
            builder_add_place(builder, (PlaceInfo){.tokens = half->view.resting[place]});
    return half->renamed[place];
}

/* The fragment as a net of its own. */
static Excerpt cut_out(const Cut *cut, Side side, Fragment fragment, Tuples *exits)
{
    const Half *half = &cut->halves[side];
    const Net *whole = half->view.net;
    NetBuilder *builder = builder_derive(whole);
    View view = {.letters = ARENA_NEW(cut->arena, Letter, half->members[fragment].count),
                 .entry = copy_place(half, builder, half->entries[fragment]),
                 .first_exit = cut->process->activity_count};
    FOR_EACH (transition, half->members[fragment]) {
        const Transition copy = builder_add_transition(builder, whole->transitions[transition]);
        view.letters[copy] = letter_in_fragment(cut, side, transition, exits);
        FOR_ARCS (arc, net_inputs(whole, transition))
            builder_add_input(builder, copy, copy_place(half, builder, arc->node), arc->weight);
        FOR_ARCS (arc, net_outputs(whole, transition)) {
            if (half->owner[arc->node] == fragment)
                builder_add_output(builder, copy, copy_place(half, builder, arc->node),
                                   arc->weight);
        }
    }
    Net *net = builder_finish(builder);
    view.net = net;
    view.resting = ARENA_NEW(cut->arena, uint32_t, net->place_count);
    for (Place p = 0; p < net->place_count; p++)
        view.resting[p] = net->places[p].tokens;
    return (Excerpt){view, net, nullptr};
}

static bool fragment_agrees(const Cut *cut, Fragment fragment, Budget *budget)
{
    g_auto(Tuples) exits = tuples_new();
    g_auto(Excerpt) qut = cut_out(cut, SIDE_QUT, fragment, &exits);
    g_auto(Excerpt) hub = cut_out(cut, SIDE_HUB, fragment, &exits);
    return strands_agree((View[]){[SIDE_QUT] = qut.view, [SIDE_HUB] = hub.view}, budget);
}

/* For each fragment, whether its plan leaves a doubt. An activity can have several steps. */
static const bool *find_doubtful(const Cut *cut, const Plan *plan)
{
    bool *doubtful = ARENA_NEW(cut->arena, bool, cut->count + 1);
    FOR_EACH (step, plan->steps) {
        const Fragment fragment = cut->fragment_of[step->activity->index];
        if (fragment != OUTSIDE && cut->fragment_of[step->parent->activity->index] != fragment)
            doubtful[fragment] = doubtful[fragment] || !is_indifferent(step);
    }
    return doubtful;
}

static Cut cut_start(Arena *arena, const Process *process)
{
    const uint32_t origin_count = process->activity_count + process->links.count;
    return (Cut){arena, process, .fragment_of = ARENA_NEW(arena, Fragment, origin_count)};
}

static bool cut_matches(Cut *cut, const Subject *const *subjects)
{
    return cut_half(cut, &cut->halves[SIDE_QUT], subjects[SIDE_QUT]) &&
           cut_half(cut, &cut->halves[SIDE_HUB], subjects[SIDE_HUB]) && outsides_match(cut);
}

bool nets_are_equal(const Subject *const subjects[SIDE_COUNT])
{
    g_autoptr(Arena) arena = arena_new();
    Cut cut = cut_start(arena, subjects[SIDE_QUT]->process);
    return cut_matches(&cut, subjects);
}

bool fragments_agree(const Subject *const subjects[SIDE_COUNT], Budget *budget)
{
    g_autoptr(Arena) arena = arena_new();
    Cut cut = cut_start(arena, subjects[SIDE_QUT]->process);
    find_fragments(&cut, subjects);
    bool agree = cut_matches(&cut, subjects);
    const bool *doubtful = find_doubtful(&cut, subjects[SIDE_QUT]->plan);
    for (Fragment fragment = 1; agree && fragment <= cut.count; fragment++)
        agree = !doubtful[fragment] || fragment_agrees(&cut, fragment, budget);
    return agree;
}
