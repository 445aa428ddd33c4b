#include "analyze/process/messages/futures.h"
#include "analyze/search/space.h"

typedef struct {
    Futures futures;
    MessageSets after; /* by transition, like `fires` */
    bool *fires;
} Summary;

/* What each state can still consume. Most edges lead to later states, so sweeps run backwards. */
static bool spread_backwards(const Space *space, MessageSets consumes, MessageSets ahead)
{
    for (bool grown = true; grown;) {
        if (!budget_spend(space->budget, (uint64_t)space->edges->len * ahead.words))
            return false;
        grown = false;
        for (State state = space->nodes->len; state-- > 0;) {
            const EdgeRange edges = space_edges_of(space, state);
            for (uint32_t i = edges.begin; i < edges.end; i++) {
                const Edge edge = g_array_index(space->edges, Edge, i);
                const TransitionInfo *via = &space->net->transitions[edge.via];
                grown |= message_sets_add(ahead, state, message_set(ahead, edge.target));
                if (via->label != nullptr)
                    grown |= message_sets_add(ahead, state, message_set(consumes, via->origin));
            }
        }
    }
    return true;
}

static void note_ending(void *context, const Step *step, Transition t)
{
    const Summary *summary = context;
    summary->futures.happens[step->index] |= summary->fires[t];
    message_sets_add(summary->futures.after, step->index, message_set(summary->after, t));
}

bool futures_by_search(const Subject *subject, MessageSets consumes, Futures futures,
                       Budget *budget)
{
    const Net *net = subject->net;
    g_autoptr(Space) space = space_new(net, SPACE_WITH_EDGES, budget);
    while (space_next(space))
        space_expand(space, space->enabled);
    const uint64_t states = space->nodes->len;
    if (space->stopped || !budget_holds(budget, states, states * consumes.words * sizeof(uint64_t)))
        return false;

    g_autoptr(Arena) arena = arena_new();
    const MessageSets ahead = message_sets_new(arena, states, consumes.words);
    if (!spread_backwards(space, consumes, ahead))
        return false;
    Summary summary = {futures, message_sets_new(arena, net->transition_count, consumes.words),
                       ARENA_NEW(arena, bool, net->transition_count)};
    for (uint32_t i = 0; i < space->edges->len; i++) {
        const Edge edge = g_array_index(space->edges, Edge, i);
        summary.fires[edge.via] = true;
        message_sets_add(summary.after, edge.via, message_set(ahead, edge.target));
    }
    for_each_ending(subject, note_ending, &summary);
    return true;
}
