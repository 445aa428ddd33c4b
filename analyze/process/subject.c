#include "analyze/process/subject.h"

Subject *subject_new(const Process *process, Semantics semantics, Findings *findings)
{
    g_autoptr(Subject) subject = g_new0(Subject, 1);
    subject->arena = arena_new();
    subject->process = process;
    subject->plan = plan_process(subject->arena, process, semantics, findings);
    if (subject->plan == nullptr)
        return nullptr;
    subject->translation = translate_process(subject->plan);
    subject->net = subject->translation.net;
    subject->meanings = subject->translation.meanings;
    subject->firable = ARENA_NEW(subject->arena, Answer, subject->net->transition_count);
    search_unmarkable(subject->net, subject->firable);
    return g_steal_pointer(&subject);
}

void subject_free(Subject *subject)
{
    translation_clear(&subject->translation);
    arena_free(subject->arena);
    g_free(subject);
}

void subject_drop_spares(Subject *subject)
{
    bool any = false;
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        if (subject->meanings[t].event == EVENT_SPARE && subject->firable[t] != ANSWER_NO) {
            subject->firable[t] = ANSWER_NO;
            any = true;
        }
    }
    if (any)
        search_unmarkable(subject->net, subject->firable);
}

const char *subject_describe(const Subject *subject, const Activity *activity)
{
    return activity_describe(subject->arena, activity);
}
