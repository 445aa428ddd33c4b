#include "analyze/process/messages/futures.h"

static bool is_visible_step(const Step *step)
{
    return step_is_event(step) ||
           (step->kind < ACTIVITY_SEQUENCE && step->kind != ACTIVITY_COMPENSATE);
}

/* A branch of a fork ends on the same place whether it completes, is stopped or is skipped. */
static bool is_normal(const Meaning *meaning)
{
    return !meaning->aborts && !meaning->skips;
}

/* Steps share their last place with others, so only their own transitions count. */
static Arcs own_producers(const Net *net, const Extent *extent, Place place)
{
    if (place == NO_NODE)
        return (Arcs){};
    const Arcs all = net_producers(net, place);
    const Arc *begin = all.begin;
    for (const Arc *limit = all.end; begin != limit;) {
        const Arc *middle = begin + (limit - begin) / 2;
        if (middle->node < extent->first)
            begin = middle + 1;
        else
            limit = middle;
    }
    const Arc *end = begin;
    while (end != all.end && end->node < extent->end)
        end++;
    return (Arcs){begin, end};
}

void for_each_ending(const Subject *subject, void (*note)(void *, const Step *, Transition),
                     void *context)
{
    const Net *net = subject->net;
    for (Transition t = 0; t < net->transition_count; t++) {
        if (net->transitions[t].label != nullptr)
            note(context, subject->meanings[t].step, t);
    }
    FOR_EACH (step, subject->plan->steps) {
        const Extent *extent = &subject->translation.extents[step->index];
        const bool is_translated = extent->first < extent->end;
        if (step->implicit || is_visible_step(step) || !is_translated)
            continue;
        const Place last[] = {extent->finished, extent->recovered};
        for (size_t i = 0; i < G_N_ELEMENTS(last); i++) {
            const Arcs endings = own_producers(net, extent, last[i]);
            FOR_ARCS (arc, endings) {
                if (is_normal(&subject->meanings[arc->node]))
                    note(context, step, arc->node);
            }
        }
    }
}
