#include "analyze/folding/folding.h"

#include "analyze/folding/moves.h"
#include "petri/builder.h"

/* A transition is compared with so many before it in its move, to leave out repeats. */
enum { LOOK_BACK = 8 };

typedef struct {
    const Fold *fold;
    const Moves *moves;
    NetBuilder *builder;
    Place *places;    /* for each group, its place in the skeleton, or NO_NODE */
    Place *committed; /* likewise: where its token waits for a sure move only */
} Skeleton;

static Place skeleton_place(Skeleton *s, Place place)
{
    const Place group = fold_group(s->fold, place);
    if (s->places[group] == NO_NODE) {
        const PlaceInfo *info = &s->fold->net->places[group];
        s->places[group] =
            builder_add_place(s->builder, (PlaceInfo){.role = info->role,
                                                      .origin = info->origin,
                                                      .tokens = info->tokens,
                                                      .final_tokens = group == s->fold->end});
    }
    return s->places[group];
}

static bool needs_only_its_anchor(const Skeleton *s, const Move *move)
{
    uint32_t kept = 0;
    FOR_ARCS (arc, net_inputs(s->fold->net, s->moves->transitions[move->first]))
        kept += fold_keeps(s->fold, arc->node);
    return kept == 1;
}

/* The skeleton must not escape a deadlock by a move that the net may lack. So a token that anchors
 * such a move may give it up for good, unless a sure move is open to it anyway. */
static void add_commitments(Skeleton *s)
{
    const Moves *moves = s->moves;
    for (uint32_t m = 0; m < moves->count;) {
        const Place anchor = moves->items[m].anchor;
        bool unsure = false, always_moves = false;
        for (; m < moves->count && moves->items[m].anchor == anchor; m++) {
            unsure |= !moves->items[m].sure;
            always_moves |= moves->items[m].sure && needs_only_its_anchor(s, &moves->items[m]);
        }
        if (!unsure || always_moves)
            continue;
        const OriginId origin = s->fold->net->places[anchor].origin;
        const Transition commit = builder_add_transition(
            s->builder, (TransitionInfo){.role = "commit", .origin = origin});
        s->committed[anchor] =
            builder_add_place(s->builder, (PlaceInfo){.role = "committed", .origin = origin});
        builder_add_input(s->builder, commit, skeleton_place(s, anchor), 1);
        builder_add_output(s->builder, commit, s->committed[anchor], 1);
    }
}

static bool is_repeat(const Skeleton *s, const Move *move, uint32_t index)
{
    const Net *net = s->fold->net;
    const Transition *all = s->moves->transitions;
    for (uint32_t i = index; i > move->first && i + LOOK_BACK > index; i--) {
        if (fold_same_places(s->fold, net_outputs(net, all[i - 1]), net_outputs(net, all[index])))
            return true;
    }
    return false;
}

static void add_transition(Skeleton *s, Transition t, bool sure)
{
    const Net *net = s->fold->net;
    const TransitionInfo *info = &net->transitions[t];
    const Transition folded = builder_add_transition(
        s->builder, (TransitionInfo){.role = info->role, .origin = info->origin});
    FOR_ARCS (arc, net_inputs(net, t)) {
        if (!fold_keeps(s->fold, arc->node))
            continue;
        const Place committed = sure ? s->committed[fold_group(s->fold, arc->node)] : NO_NODE;
        builder_add_input(s->builder, folded,
                          committed != NO_NODE ? committed : skeleton_place(s, arc->node), 1);
    }
    FOR_ARCS (arc, net_outputs(net, t)) {
        if (fold_keeps(s->fold, arc->node))
            builder_add_output(s->builder, folded, skeleton_place(s, arc->node), 1);
    }
}

static Net *skeleton_of(const Fold *fold, const Moves *moves)
{
    const uint32_t place_count = fold->net->place_count;
    g_autofree Place *places = g_new(Place, place_count);
    g_autofree Place *committed = g_new(Place, place_count);
    for (Place p = 0; p < place_count; p++)
        places[p] = committed[p] = NO_NODE;
    Skeleton s = {fold, moves, builder_derive(fold->net), places, committed};
    skeleton_place(&s, fold->source);
    skeleton_place(&s, fold->end);
    add_commitments(&s);
    FOR_EACH (move, *moves) {
        for (uint32_t i = move.first; i < move.first + move.count; i++) {
            if (!is_repeat(&s, &move, i))
                add_transition(&s, moves->transitions[i], move.sure);
        }
    }
    return builder_finish(s.builder);
}

static Net *fold_net(const Net *net, const Answer *firable, Budget *budget)
{
    g_auto(Fold) fold = {};
    g_auto(Moves) moves = {};
    if (!fold_init(&fold, net, firable) || !moves_init(&moves, &fold, budget))
        return nullptr;
    return skeleton_of(&fold, &moves);
}

bool folding_proves_completion(const Net *net, const Answer *firable, Budget *budget, Methods *used)
{
    g_autoptr(Net) skeleton = fold_net(net, firable, budget);
    if (skeleton == nullptr)
        return false;
    Methods methods = METHOD_FOLDING;
    g_auto(Completion) completion =
        decide_completion(skeleton, &(CheckOptions){}, budget, &methods);
    const bool proven = completion.completes == ANSWER_YES && completion.proper == ANSWER_YES;
    if (proven)
        *used |= methods;
    return proven;
}
