#include "analyze/open/caller.h"

#include "analyze/folding/folding.h"

enum { FOLDING_WORK = 20'000'000, WORK_PER_TRANSITION = 1000 };

/* What can fire if the partner sends no fault, and nothing to an event handler. */
static Answer *firable_when_obliged(const Subject *subject)
{
    const Net *net = subject->net;
    Answer *firable = ARENA_NEW(subject->arena, Answer, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        const Meaning *meaning = &subject->meanings[t];
        if ((meaning->event == EVENT_ANSWER && meaning->signal != nullptr) ||
            (meaning->event == EVENT_PERFORM && meaning->step->kind == ACTIVITY_ON_MESSAGE &&
             step_is_event_handler(meaning->step)))
            firable[t] = ANSWER_NO;
    }
    search_unmarkable(net, firable);
    return firable;
}

static bool runs_at_most_once(const Step *step)
{
    while (step != nullptr && !step->repeats)
        step = step->parent;
    return step == nullptr;
}

/* Every run takes it, before anything else. */
static bool is_sure_start(const Step *receive)
{
    if (receive->end_raises.count > 0)
        return false;
    for (const Step *at = receive; at->parent != nullptr; at = at->parent) {
        const Step *around = at->parent;
        const bool leads = around->kind == ACTIVITY_SCOPE
                               ? at == around->body
                               : around->kind == ACTIVITY_SEQUENCE && at == around->first_child;
        if (!leads || at->action_raises.count + around->action_raises.count > 0)
            return false;
    }
    return true;
}

/* An event handler for an operation named like an answer shares that answer's channel. */
static bool may_lose_an_answer(const Plan *plan, const StepChannels *channels, const OpenNet *open)
{
    g_autofree bool *is_answer = g_new0(bool, open->channels.count + 1);
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        if (channels[i].answer != NO_NODE)
            is_answer[channels[i].answer] = true;
    }
    for (uint32_t i = 0; i < plan->steps.count; i++) {
        if (channels[i].own != NO_NODE && is_answer[channels[i].own])
            return true;
    }
    return false;
}

/* nullptr unless no channel is used twice, and the only request to the process starts it. Then
 * nothing overflows, an answer is there when it is awaited, and one that comes too late is
 * discarded. */
static const Uses *list_responses(const Plan *plan, const StepChannels *channels,
                                  const OpenNet *open)
{
    Arena *arena = open_net_arena(open);
    const uint32_t start = open->channels.count;
    Uses *responses = ARENA_NEW(arena, Uses, start + 1);
    g_autofree bool *used = g_new0(bool, start + 1);
    FOR_EACH (step, plan->steps) {
        const StepChannels uses = channels[step->index];
        if (uses.own == NO_NODE || step_is_event_handler(step))
            continue;
        const bool receives = open->channels.items[uses.own].kind == CHANNEL_INPUT;
        if (used[uses.own] || !runs_at_most_once(step) || (receives && !is_sure_start(step)))
            return nullptr;
        used[uses.own] = true;
        if (receives)
            ARENA_PUSH(arena, responses[start], ((Arc){uses.own, 1}));
        else if (uses.answer != NO_NODE)
            ARENA_PUSH(arena, responses[uses.own], ((Arc){uses.answer, 1}));
    }
    return responses;
}

const Uses *prove_responses(const Subject *subject, const StepChannels *channels,
                            const OpenNet *open)
{
    const Uses *responses = list_responses(subject->plan, channels, open);
    if (responses == nullptr || may_lose_an_answer(subject->plan, channels, open))
        return nullptr;
    const uint64_t for_size = (uint64_t)WORK_PER_TRANSITION * subject->net->transition_count;
    Budget budget = budget_start((Limits){.work = FOLDING_WORK + for_size});
    Methods methods = 0;
    const Answer *firable = firable_when_obliged(subject);
    return folding_proves_completion(subject->net, firable, &budget, &methods) ? responses
                                                                               : nullptr;
}
