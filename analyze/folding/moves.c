#include "analyze/folding/moves.h"

#include <string.h>

static const Arc *next_kept(const Fold *fold, const Arc *arc, const Arc *end)
{
    while (arc != end && !fold_keeps(fold, arc->node))
        arc++;
    return arc;
}

bool fold_same_places(const Fold *fold, Arcs left, Arcs right)
{
    for (;; left.begin++, right.begin++) {
        left.begin = next_kept(fold, left.begin, left.end);
        right.begin = next_kept(fold, right.begin, right.end);
        if (left.begin == left.end || right.begin == right.end)
            return left.begin == left.end && right.begin == right.end;
        if (fold_group(fold, left.begin->node) != fold_group(fold, right.begin->node))
            return false;
    }
}

/* NO_NODE if the transition has no input in the skeleton, or two that fold into one. */
static Place anchor_of(const Fold *fold, Transition t, Transition *last_taker)
{
    Place anchor = NO_NODE;
    FOR_ARCS (arc, net_inputs(fold->net, t)) {
        if (!fold_keeps(fold, arc->node))
            continue;
        const Place group = fold_group(fold, arc->node);
        if (last_taker[group] == t + 1)
            return NO_NODE;
        last_taker[group] = t + 1;
        anchor = anchor == NO_NODE ? group : anchor;
    }
    return anchor;
}

/* Splits the transitions of one anchor into moves. */
static void add_moves(Moves *moves, const Fold *fold, Place anchor, uint32_t first, uint32_t end)
{
    Transition *all = moves->transitions;
    while (first < end) {
        const Arcs inputs = net_inputs(fold->net, all[first]);
        uint32_t same = first + 1;
        for (uint32_t i = same; i < end; i++) {
            const Transition t = all[i];
            if (fold_same_places(fold, inputs, net_inputs(fold->net, t))) {
                all[i] = all[same];
                all[same++] = t;
            }
        }
        moves->items[moves->count++] = (Move){anchor, first, same - first, false};
        first = same;
    }
}

static bool group_transitions(Moves *moves, const Fold *fold)
{
    const Net *net = fold->net;
    g_autofree Place *anchors = g_new(Place, net->transition_count);
    g_autofree Transition *last_taker = g_new0(Transition, net->place_count);
    g_autofree uint32_t *start = g_new0(uint32_t, net->place_count + 2);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (!fold->in_use[t])
            continue;
        anchors[t] = anchor_of(fold, t, last_taker);
        if (anchors[t] == NO_NODE)
            return false;
        start[anchors[t] + 2]++;
    }
    for (Place p = 0; p < net->place_count; p++)
        start[p + 2] += start[p + 1];
    for (Transition t = 0; t < net->transition_count; t++) {
        if (fold->in_use[t])
            moves->transitions[start[anchors[t] + 1]++] = t;
    }
    for (Place p = 0; p < net->place_count; p++)
        add_moves(moves, fold, p, start[p], start[p + 1]);
    return true;
}

/* Ranks places backwards from the end. A transition makes progress once all its outputs are
 * ranked, and a place is ranked once each move that it anchors can always make progress. Sure
 * moves thus trade a token for tokens of lower rank, and cannot go on for ever. */
typedef struct {
    const Fold *fold;
    Moves *moves;
    Budget *budget;
    Place *values;          /* for each group, the value that it is assumed to have, or NO_NODE */
    GArray *assumed;        /* a stack of the groups that have only one value left to look into */
    uint32_t *move_of;      /* for each transition */
    uint32_t *open_outputs; /* for each transition: those not ranked */
    uint32_t *open_moves;   /* for each place: the total ones that it anchors and are not sure */
    bool *total, *doubtful; /* for each move; doubtful while it waits in `progressing` */
    bool *ranked;
    GArray *newly_ranked, *waited_for; /* stacks of places */
    GArray *progressing;               /* a queue of moves */
} Ranking;

/* Under the assumed values: no if the transition is disabled, yes if it is enabled, and otherwise
 * the first input that matters, and whether it is the only one. A colour comes before the flags,
 * and settles more. */
static Answer is_enabled(const Ranking *r, Transition t, Place *undecided, bool *alone)
{
    const Net *net = r->fold->net;
    Answer enabled = ANSWER_YES;
    FOR_ARCS (arc, net_inputs(net, t)) {
        const PlaceInfo *info = &net->places[arc->node];
        if (info->claim == CLAIM_NONE)
            continue;
        const Place value = r->values[info->leader];
        if (value == NO_NODE) {
            *alone = enabled == ANSWER_YES;
            *undecided = *alone ? arc->node : *undecided;
            enabled = ANSWER_UNKNOWN;
        } else if (info->claim == CLAIM_CHANGED ? value == info->leader : value != arc->node) {
            return ANSWER_NO;
        }
    }
    return enabled;
}

static uint32_t pop(GArray *stack)
{
    const uint32_t top = g_array_index(stack, uint32_t, stack->len - 1);
    stack->len--;
    return top;
}

/* The one value that a variable can have while the place is empty, or NO_NODE. */
static Place opposite_value(const Fold *fold, Place place)
{
    const PlaceInfo *info = &fold->net->places[place];
    if (info->claim == CLAIM_CHANGED)
        return info->leader;
    const Place second = fold->next_value[info->leader];
    if (info->claim != CLAIM_VALUE || second == NO_NODE || fold->next_value[second] != NO_NODE)
        return NO_NODE;
    return place == second ? info->leader : place == info->leader ? second : NO_NODE;
}

static bool covers_all_values(Ranking *r, const Move *move, bool progress);

static bool covers_each_value(Ranking *r, const Move *move, bool progress, Place group)
{
    bool covered = true;
    for (Place value = group; covered && value != NO_NODE; value = r->fold->next_value[value]) {
        r->values[group] = value;
        /* A colour that leads its group need not be one that can be marked. */
        covered = covers_all_values(r, move, progress) ||
                  !fold_uses_any(r->fold, net_producers(r->fold->net, value));
    }
    r->values[group] = NO_NODE;
    return covered;
}

/* Is one of the move's transitions enabled, whatever the values? With `progress`, only those that
 * make progress count. Where a transition needs just one flag, only the flag's other value is left
 * to look into, so all the flags around a step are settled in one go. */
static bool covers_all_values(Ranking *r, const Move *move, bool progress)
{
    const uint32_t assumed_before = r->assumed->len;
    Place undecided = NO_NODE;
    bool covered = false;
    for (uint32_t i = move->first; i < move->first + move->count && !covered; i++) {
        const Transition t = r->moves->transitions[i];
        Place input = NO_NODE;
        bool alone = false;
        const Answer enabled =
            progress && r->open_outputs[t] > 0 ? ANSWER_NO : is_enabled(r, t, &input, &alone);
        covered = enabled == ANSWER_YES;
        if (enabled != ANSWER_UNKNOWN)
            continue;
        const Place group = fold_group(r->fold, input);
        undecided = undecided == NO_NODE ? group : undecided;
        r->values[group] = alone ? opposite_value(r->fold, input) : NO_NODE;
        if (r->values[group] != NO_NODE)
            g_array_append_val(r->assumed, group);
    }
    if (!covered && undecided != NO_NODE && budget_spend(r->budget, move->count))
        covered = r->assumed->len > assumed_before
                      ? covers_all_values(r, move, progress)
                      : covers_each_value(r, move, progress, undecided);
    while (r->assumed->len > assumed_before)
        r->values[pop(r->assumed)] = NO_NODE;
    return covered;
}

static void rank(Ranking *r, Place place)
{
    if (!r->ranked[place]) {
        r->ranked[place] = true;
        g_array_append_val(r->newly_ranked, place);
    }
}

static void note_progress(Ranking *r, Transition t)
{
    const uint32_t move = r->move_of[t];
    if (r->total[move] && !r->doubtful[move]) {
        r->doubtful[move] = true;
        g_array_append_val(r->progressing, move);
    }
}

static void release_producers(Ranking *r, Place group)
{
    for (Place p = group; p != NO_NODE; p = r->fold->next_value[p]) {
        FOR_ARCS (arc, net_producers(r->fold->net, p)) {
            if (r->fold->in_use[arc->node] && --r->open_outputs[arc->node] == 0)
                note_progress(r, arc->node);
        }
    }
}

static void try_move(Ranking *r, uint32_t index)
{
    Move *move = &r->moves->items[index];
    r->doubtful[index] = false;
    if (move->sure || r->ranked[move->anchor] || !covers_all_values(r, move, true))
        return;
    move->sure = true;
    if (--r->open_moves[move->anchor] == 0)
        rank(r, move->anchor);
    FOR_ARCS (arc, net_inputs(r->fold->net, r->moves->transitions[move->first])) {
        const Place group = fold_group(r->fold, arc->node);
        if (fold_keeps(r->fold, group) && !r->ranked[group])
            g_array_append_val(r->waited_for, group);
    }
}

static void start_ranking(Ranking *r)
{
    const Fold *fold = r->fold;
    memset(r->values, 0xff, fold->net->place_count * sizeof(Place));
    for (uint32_t m = 0; m < r->moves->count; m++) {
        const Move *move = &r->moves->items[m];
        r->total[m] = covers_all_values(r, move, false);
        r->open_moves[move->anchor] += r->total[m];
        for (uint32_t i = move->first; i < move->first + move->count; i++) {
            const Transition t = r->moves->transitions[i];
            r->move_of[t] = m;
            FOR_ARCS (arc, net_outputs(fold->net, t))
                r->open_outputs[t] += fold_keeps(fold, arc->node);
        }
    }
    for (Place p = 0; p < fold->net->place_count; p++) {
        if (fold_keeps(fold, p) && fold_group(fold, p) == p && r->open_moves[p] == 0)
            rank(r, p);
    }
}

/* When nothing else helps, a place that a sure move waits for is ranked as it is. Its own moves,
 * such as one more event for an idle handler, are then not needed and not sure. */
static void find_sure_moves(Moves *moves, const Fold *fold, Budget *budget)
{
    const Net *net = fold->net;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) newly_ranked = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GArray) progressing = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) waited_for = g_array_new(FALSE, FALSE, sizeof(Place));
    g_autoptr(GArray) assumed = g_array_new(FALSE, FALSE, sizeof(Place));
    Ranking r = {
        fold,
        moves,
        budget,
        .values = ARENA_NEW(arena, Place, net->place_count),
        .assumed = assumed,
        .move_of = ARENA_NEW(arena, uint32_t, net->transition_count),
        .open_outputs = ARENA_NEW(arena, uint32_t, net->transition_count),
        .open_moves = ARENA_NEW(arena, uint32_t, net->place_count),
        .total = ARENA_NEW(arena, bool, moves->count),
        .doubtful = ARENA_NEW(arena, bool, moves->count),
        .ranked = ARENA_NEW(arena, bool, net->place_count),
        .newly_ranked = newly_ranked,
        .progressing = progressing,
        .waited_for = waited_for,
    };
    start_ranking(&r);
    /* Moves are tried in turn, or a wide one would be tried anew for each of its transitions. */
    for (uint32_t tried = 0; newly_ranked->len + waited_for->len > 0 || tried < progressing->len;) {
        if (newly_ranked->len > 0)
            release_producers(&r, pop(newly_ranked));
        else if (tried < progressing->len)
            try_move(&r, g_array_index(progressing, uint32_t, tried++));
        else
            rank(&r, pop(waited_for));
    }
}

bool moves_init(Moves *moves, const Fold *fold, Budget *budget)
{
    const uint32_t count = fold->net->transition_count;
    *moves = (Moves){.items = g_new(Move, count), .transitions = g_new(Transition, count)};
    if (!group_transitions(moves, fold))
        return false;
    find_sure_moves(moves, fold, budget);
    return true;
}

void moves_clear(Moves *moves)
{
    g_free(moves->items);
    g_free(moves->transitions);
}
