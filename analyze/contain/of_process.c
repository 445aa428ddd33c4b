/* The check model of BPEL. Unlike frontend/flow_graph.h, which says what must come first, it says
 * what can follow what: loops lead back, and nothing follows a throw but a handler. */
#include "analyze/contain/calls.h"
#include "frontend/data.h"

typedef struct {
    CheckModel model;
    Calls calls;
    const Process *process;
    Piece *pieces; /* by activity, in the copy being built */
} Builder;

static Piece build(Builder *b, const Activity *activity, uint32_t on_fault);

static void connect(Builder *b, uint32_t from, uint32_t to)
{
    if (to != NO_ELEMENT)
        check_model_connect(&b->model, from, to);
}

static uint32_t add_plumbing(Builder *b)
{
    return check_model_add(&b->model, (CheckNode){});
}

static void connect_if(Builder *b, uint32_t from, uint32_t to, const Expression *condition)
{
    if (condition == nullptr || condition->element == nullptr || condition->text[0] == '\0')
        connect(b, from, to);
    else
        check_model_guard(&b->model, from, to, condition->text, condition->element->line);
}

static CheckNode check_node_of(const Activity *activity)
{
    CheckNode node = {.element = {activity->tag, activity->name, nullptr, activity->line},
                      .type = activity->tag,
                      .decides = activity->kind == ACTIVITY_IF || activity->kind == ACTIVITY_WHILE};
    if (activity->name == nullptr && activity->message != nullptr &&
        activity->message->operation[0] != 0)
        node.element.name = activity->message->operation;

    if (activity->implicit || activity->parent == nullptr || activity->kind == ACTIVITY_BRANCH)
        node.kind = CHECK_PLUMBING;
    else if (activity->kind < ACTIVITY_SEQUENCE || activity->kind == ACTIVITY_ON_MESSAGE)
        node.kind = CHECK_ACTIVITY;
    else if (activity->kind == ACTIVITY_SEQUENCE || activity->kind == ACTIVITY_SCOPE)
        node.kind = CHECK_BLOCK;
    else
        node.kind = CHECK_LANDMARK;
    return node;
}

static const Activity *compensation_handler_of(const Activity *activity)
{
    FOR_CHILDREN (child, activity) {
        if (child->kind == ACTIVITY_COMPENSATION_HANDLER)
            return child;
    }
    return nullptr;
}

/* The outermost handlers of the target, or of the scope's body, run last to first. */
static void build_compensate(Builder *b, const Activity *activity, Piece self, uint32_t on_fault)
{
    const Activity *undone = activity->target;
    if (activity->target_name == nullptr && activity->handler != nullptr)
        undone = activity->handler->parent->body;
    uint32_t after = self.exit;
    for (uint32_t i = undone != nullptr ? undone->index : 0;
         undone != nullptr && i < undone->end;) {
        const Activity *inner = b->process->activities[i];
        const Activity *handler = compensation_handler_of(inner);
        if (handler != nullptr) {
            const uint32_t before = add_plumbing(b);
            calls_add(&b->calls, (Call){handler, {before, after}, on_fault});
            connect(b, before, after);
            after = before;
        }
        i = handler != nullptr || activity_is_handler(inner) ? inner->end : i + 1;
    }
    connect(b, self.entry, after);
}

static void build_basic(Builder *b, const Activity *activity, Piece self, uint32_t on_fault)
{
    if (activity->kind != ACTIVITY_EXIT)
        connect(b, self.entry, on_fault);
    switch (activity->kind) {
    case ACTIVITY_THROW:
    case ACTIVITY_RETHROW:
    case ACTIVITY_EXIT:
        break;
    case ACTIVITY_BREAK:
        connect(b, self.entry, b->pieces[activity->target->index].exit);
        break;
    case ACTIVITY_CONTINUE:
    case ACTIVITY_REPLAY:
        connect(b, self.entry, b->pieces[activity->target->index].entry);
        break;
    case ACTIVITY_COMPENSATE:
        build_compensate(b, activity, self, on_fault);
        break;
    case ACTIVITY_CALL:
        calls_add(&b->calls, (Call){activity->target, self, on_fault});
        [[fallthrough]];
    default:
        connect(b, self.entry, self.exit);
    }
}

/* Also a part, whose one child is its body. */
static void build_sequence(Builder *b, const Activity *activity, Piece self, uint32_t on_fault)
{
    uint32_t previous = self.entry;
    FOR_CHILDREN (child, activity) {
        const Piece piece = build(b, child, on_fault);
        connect(b, previous, piece.entry);
        previous = piece.exit;
    }
    connect(b, previous, self.exit);
}

/* A flow, an if or a pick. */
static void build_branches(Builder *b, const Activity *activity, Piece self, uint32_t on_fault)
{
    bool may_do_nothing = true;
    FOR_CHILDREN (child, activity) {
        const Piece piece = build(b, child, on_fault);
        const Expression *condition = child->kind == ACTIVITY_BRANCH ? child->condition : nullptr;
        connect_if(b, self.entry, piece.entry, condition);
        connect(b, piece.exit, self.exit);
        may_do_nothing &= condition != nullptr;
    }
    if (may_do_nothing)
        connect(b, self.entry, self.exit);
}

static void build_loop(Builder *b, const Activity *loop, Piece self, uint32_t on_fault)
{
    const Piece body = build(b, loop->body, on_fault);
    connect(b, body.exit, self.entry);
    if (loop->kind == ACTIVITY_REPEAT_UNTIL) {
        connect(b, self.entry, body.entry);
        connect_if(b, body.exit, self.exit, loop->condition);
    } else {
        connect_if(b, self.entry, body.entry, loop->condition);
        connect(b, self.entry, self.exit);
    }
}

/* Any step of a scope may be the last before a fault or termination handler. */
static void build_scope(Builder *b, const Activity *scope, Piece self, uint32_t on_fault)
{
    uint32_t stopped = on_fault;
    FOR_CHILDREN (child, scope) {
        if (stopped == on_fault && activity_is_handler(child) &&
            child->kind != ACTIVITY_COMPENSATION_HANDLER) {
            stopped = add_plumbing(b);
            connect(b, self.entry, stopped);
            connect(b, stopped, on_fault);
        }
    }
    const Piece body = build(b, scope->body, stopped);
    connect(b, self.entry, body.entry);
    connect(b, body.exit, self.exit);
    FOR_CHILDREN (child, scope) {
        if (child == scope->body || child->kind == ACTIVITY_SUBPROCESS)
            continue;
        if (child->kind == ACTIVITY_COMPENSATION_HANDLER) {
            calls_add(&b->calls, (Call){child, {body.exit, add_plumbing(b)}, NO_ELEMENT});
            continue;
        }
        const bool is_event = activity_is_event_handler(child);
        const Piece handler = build(b, child, is_event ? stopped : on_fault);
        connect(b, is_event ? self.entry : stopped, handler.entry);
        if (child->kind != ACTIVITY_TERMINATION_HANDLER)
            connect(b, handler.exit, self.exit);
        if (child->kind == ACTIVITY_ON_MESSAGE || child->repeats)
            connect(b, handler.exit, handler.entry);
    }
}

static Piece build(Builder *b, const Activity *activity, uint32_t on_fault)
{
    const uint32_t entry = check_model_add(&b->model, check_node_of(activity));
    const Piece self = b->pieces[activity->index] = (Piece){entry, add_plumbing(b)};
    const ActivityKind kind = activity->kind;
    if (kind < ACTIVITY_SEQUENCE)
        build_basic(b, activity, self, on_fault);
    else if (kind == ACTIVITY_FLOW || kind == ACTIVITY_IF || kind == ACTIVITY_PICK)
        build_branches(b, activity, self, on_fault);
    else if (activity_is_loop(activity))
        build_loop(b, activity, self, on_fault);
    else if (kind == ACTIVITY_SCOPE)
        build_scope(b, activity, self, on_fault);
    else
        build_sequence(b, activity, self, on_fault);

    FOR_EACH (link, activity->links) {
        const Piece source = b->pieces[link->source->index],
                    target = b->pieces[link->target->index];
        /* An end in a compensation handler, against the standard, may not be built yet. */
        if (source.entry > entry && target.entry > entry)
            connect_if(b, source.exit, target.entry, link->condition);
    }
    return self;
}

static Piece build_body(void *builder, const void *body, uint32_t on_fault)
{
    return build(builder, body, on_fault);
}

CheckModel check_model_of_process(Arena *arena, const Process *process, Findings *findings)
{
    g_autofree Piece *pieces = g_new0(Piece, process->activity_count);
    Builder b = {{arena, arena_strdup(arena, process->file), .notation = "BPEL"},
                 .process = process,
                 .pieces = pieces};
    b.calls = (Calls){&b.model, findings, build_body, .builder = &b};
    calls_open(&b.calls);
    calls_build_root(&b.calls, process->root);
    FOR_CHILDREN (child, process->root) {
        if (child->kind == ACTIVITY_SUBPROCESS)
            calls_build_root(&b.calls, child);
    }
    calls_close(&b.calls);
    return b.model;
}
