/* A message can follow a step if something consumes it later in a sequence, beside the step, in a
 * loop around it, or in a handler that may still start. Links and conditions are not looked at. */
#include "analyze/process/messages/futures.h"

typedef struct {
    const Subject *subject;
    MessageSets consumes;
    Futures futures;
    MessageSets inside;     /* by step: what running it can consume */
    MessageSets undone;     /* by undo: the same */
    MessageSets after_undo; /* by undo: what can follow a handler that it calls */
    bool *undo_known;
} Bounds;

static bool is_compensation_handler(const Step *step)
{
    return step->kind == ACTIVITY_COMPENSATION_HANDLER;
}

static const uint64_t *undone_by(const Bounds *b, const Undo *undo)
{
    if (!b->undo_known[undo->index]) {
        FOR_EACH (member, undo->members)
            message_sets_add(b->undone, undo->index,
                             message_set(b->inside, member->scope->on_compensation->index));
    }
    b->undo_known[undo->index] = true;
    return message_set(b->undone, undo->index);
}

/* A compensation handler runs inside its callers, which come later in the plan. */
static void gather_inside(const Bounds *b, const Step *step)
{
    if (b->futures.happens[step->index])
        message_sets_add(b->inside, step->index, message_set(b->consumes, step->activity->index));
    if (step->undo != nullptr)
        message_sets_add(b->inside, step->index, undone_by(b, step->undo));
    FOR_CHILDREN (child, step) {
        gather_inside(b, child);
        if (!is_compensation_handler(child))
            message_sets_add(b->inside, step->index, message_set(b->inside, child->index));
    }
}

/* Gives each child what those before it in the list can consume. */
static void add_earlier(const Bounds *b, const GPtrArray *children, bool backwards)
{
    g_autofree uint64_t *bits = g_new0(uint64_t, b->inside.words);
    const MessageSets passed = {bits, b->inside.words};
    for (guint i = 0; i < children->len; i++) {
        const Step *child = children->pdata[backwards ? children->len - 1 - i : i];
        message_sets_add(b->futures.after, child->index, bits);
        message_sets_add(passed, 0, message_set(b->inside, child->index));
    }
}

static void add_siblings(const Bounds *b, const Step *step, const GPtrArray *children)
{
    if (step->kind == ACTIVITY_SCOPE) {
        for (const Step *handler = step->body->next; handler != nullptr; handler = handler->next) {
            if (!is_compensation_handler(handler))
                message_sets_add(b->futures.after, step->body->index,
                                 message_set(b->inside, handler->index));
        }
    } else if (!step_is_choice(step) && children->len > 1) {
        add_earlier(b, children, true);
        if (step->kind != ACTIVITY_SEQUENCE)
            add_earlier(b, children, false);
    }
}

static void inherit(const Bounds *b, const Step *step)
{
    const MessageSets after = b->futures.after;
    if (is_compensation_handler(step)) {
        FOR_EACH (undo, step->parent->scope->undone_by)
            message_sets_add(after, step->index, message_set(b->after_undo, undo->index));
    } else if (step->parent != nullptr) {
        message_sets_add(after, step->index, message_set(after, step->parent->index));
    }
    if (step->repeats)
        message_sets_add(after, step->index, message_set(b->inside, step->index));
}

/* From the last child to the first, so that callers come before their compensation handlers. */
static void hand_down(const Bounds *b, const Step *step)
{
    const MessageSets after = b->futures.after;
    inherit(b, step);
    if (step->undo != nullptr) {
        message_sets_add(b->after_undo, step->undo->index, message_set(after, step->index));
        message_sets_add(b->after_undo, step->undo->index, undone_by(b, step->undo));
    }
    g_autoptr(GPtrArray) children = g_ptr_array_new();
    FOR_CHILDREN (child, step)
        g_ptr_array_add(children, child);
    add_siblings(b, step, children);
    for (guint i = children->len; i-- > 0;)
        hand_down(b, children->pdata[i]);
    if (step_is_event(step) && step->body != nullptr)
        message_sets_add(after, step->index, message_set(b->inside, step->body->index));
}

static void note_ending(void *context, const Step *step, Transition t)
{
    const Bounds *b = context;
    b->futures.happens[step->index] |= b->subject->firable[t] != ANSWER_NO;
}

void futures_by_structure(const Subject *subject, MessageSets consumes, Futures futures)
{
    const Plan *plan = subject->plan;
    g_autoptr(Arena) arena = arena_new();
    Bounds b = {
        .subject = subject,
        .consumes = consumes,
        .futures = futures,
        .inside = message_sets_new(arena, plan->steps.count, consumes.words),
        .undone = message_sets_new(arena, plan->undo_count, consumes.words),
        .after_undo = message_sets_new(arena, plan->undo_count, consumes.words),
        .undo_known = ARENA_NEW(arena, bool, plan->undo_count),
    };
    for_each_ending(subject, note_ending, &b);
    gather_inside(&b, plan->root);
    hand_down(&b, plan->root);
}
