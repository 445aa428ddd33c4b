#include "analyze/process/compare/view.h"

View view_of(Arena *arena, const Subject *subject)
{
    const Net *net = subject->net;
    const Arcs started = net_outputs(net, 0);
    Transition end = net->transition_count - 1;
    while (subject->meanings[end].event != EVENT_END)
        end--;
    const View view = {
        .net = net,
        .end = end,
        .letters = ARENA_NEW(arena, Letter, net->transition_count),
        .resting = ARENA_NEW(arena, uint32_t, net->place_count),
        .entry = started.begin->node,
        .first_exit = BARRED,
    };
    FOR_ARCS (arc, started)
        view.resting[arc->node] = arc->node == view.entry ? 0 : arc->weight;
    for (Transition t = 0; t < net->transition_count; t++) {
        const TransitionInfo *info = &net->transitions[t];
        view.letters[t] = info->label != nullptr ? info->origin : SILENT;
        if (t == 0 || t > end || subject->firable[t] == ANSWER_NO)
            view.letters[t] = BARRED;
    }
    view.letters[end] = LETTER_END;
    return view;
}
