#include "analyze/process/compare/slice_view.h"

#include "analyze/tuples.h"
#include "petri/builder.h"

static bool is_frozen(const Subject *subject, const bool *frozen, OriginId origin)
{
    return frozen != nullptr && origin < subject->process->activity_count && frozen[origin];
}

static void sign_arcs(Numbers *signature, Arcs arcs, const Place *renamed)
{
    FOR_ARCS (arc, arcs) {
        if (renamed[arc->node] != NO_NODE) {
            numbers_add(signature, arc->node);
            numbers_add(signature, arc->weight);
        }
    }
    numbers_add(signature, NO_NODE);
}

/* Without their own places, the steps of frozen branches come to a few kinds. */
static bool is_new_kind(const View *whole, Transition transition, const Place *renamed,
                        Tuples *kinds)
{
    g_auto(Numbers) signature = {};
    numbers_add(&signature, whole->letters[transition]);
    sign_arcs(&signature, net_inputs(whole->net, transition), renamed);
    sign_arcs(&signature, net_outputs(whole->net, transition), renamed);
    return tuples_add(kinds, tuple_of(&signature));
}

static Excerpt shrink(Arena *arena, const View *whole, const bool *ignored)
{
    const Net *net = whole->net;
    NetBuilder *builder = builder_derive(net);
    Excerpt slice = {*whole, .originals = ARENA_NEW(arena, Transition, net->transition_count)};
    slice.view.letters = ARENA_NEW(arena, Letter, net->transition_count);
    slice.view.resting = ARENA_NEW(arena, uint32_t, net->place_count);
    Place *renamed = ARENA_NEW(arena, Place, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        const bool kept = !ignored[p] || p == whole->entry;
        renamed[p] = kept ? builder_add_place(builder, (PlaceInfo){}) : NO_NODE;
        if (kept)
            slice.view.resting[renamed[p]] = whole->resting[p];
    }
    g_auto(Tuples) kinds = tuples_new();
    for (Transition t = 0; t < net->transition_count; t++) {
        if (whole->letters[t] == BARRED || !is_new_kind(whole, t, renamed, &kinds))
            continue;
        const Transition copy = builder_copy_transition(builder, net, t, renamed);
        slice.view.letters[copy] = whole->letters[t];
        slice.originals[copy] = t;
    }
    slice.view.entry = renamed[whole->entry];
    slice.view.net = slice.net = builder_finish(builder);
    return slice;
}

Excerpt slice_at_most(Arena *arena, const Subject *subject, const bool *frozen)
{
    const View whole = view_of(arena, subject);
    const Net *net = subject->net;
    bool *unused = ARENA_NEW(arena, bool, net->place_count);
    for (Place p = 0; p < net->place_count; p++)
        unused[p] = true;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (is_frozen(subject, frozen, net->transitions[t].origin))
            whole.letters[t] = BARRED;
        FOR_ARCS (arc, net_inputs(net, t))
            unused[arc->node] &= whole.letters[t] == BARRED;
    }
    return shrink(arena, &whole, unused);
}

static bool is_variable(const Net *net, Place place)
{
    return net->places[place].claim == CLAIM_VALUE || net->places[place].claim == CLAIM_CHANGED;
}

static bool is_held_back(const Net *net, const bool *ignored, Transition transition)
{
    FOR_ARCS (arc, net_inputs(net, transition)) {
        if (!ignored[arc->node] && !is_variable(net, arc->node))
            return true;
    }
    return false;
}

static void ignore(bool *ignored, Place place, Numbers *work)
{
    if (!ignored[place])
        numbers_add(work, place);
    ignored[place] = true;
}

/* A silent step that nothing holds back would fill its outputs without end, so they go too. */
static void ignore_what_overflows(const View *view, bool *ignored, Numbers *work)
{
    const Net *net = view->net;
    for (uint32_t i = 0; i < work->count; i++) {
        const Place place = work->items[i];
        FOR_ARCS (consumer, net_consumers(net, place)) {
            const Transition step = consumer->node;
            if (view->letters[step] != SILENT || is_held_back(net, ignored, step))
                continue;
            FOR_ARCS (arc, net_outputs(net, step)) {
                if (!is_variable(net, arc->node))
                    ignore(ignored, arc->node, work);
            }
        }
    }
}

Excerpt slice_at_least(Arena *arena, const Subject *subject, const bool *frozen)
{
    const View whole = view_of(arena, subject);
    const Net *net = subject->net;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (whole.letters[t] != SILENT && is_frozen(subject, frozen, net->transitions[t].origin))
            whole.letters[t] = BARRED;
    }
    bool *ignored = ARENA_NEW(arena, bool, net->place_count);
    g_auto(Numbers) work = {};
    for (Place p = 0; p < net->place_count; p++) {
        if (is_frozen(subject, frozen, net->places[p].origin))
            ignore(ignored, p, &work);
    }
    ignore_what_overflows(&whole, ignored, &work);
    return shrink(arena, &whole, ignored);
}
