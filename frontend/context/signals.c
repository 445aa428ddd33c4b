/* Follows every signal from the step that raises it to the region that ends it. */
#include "frontend/context/faults.h"
#include "frontend/context/passes.h"

/* What a compensate can ask for. */
typedef struct {
    Steps scopes;
    Undo *undo; /* once one has */
} Undoable;

typedef struct {
    Plan *plan;
    FaultBook *book;
    Signal *jumps;          /* for each step, the jump that lands on it */
    Undoable *all_children; /* for each step */
    Undoable *named_child;  /* for each activity, in the latest copy of its owner */
} Tracer;

/* Where a step stands. */
typedef struct {
    Signals *region; /* receives what the step raises */
    Catchers *catchers;
    Catchers *on_undo;   /* for faults in the compensation handlers of child scopes */
    Step *fault_handler; /* the one that a rethrow refers to */
    Step *compensator;   /* the scope that a compensate refers to */
    bool region_forked;
    bool forked;
} Setting;

static void trace(Tracer *t, Step *step, Setting setting);

static bool is_generic(const Tracer *t)
{
    return t->plan->semantics.patterns == PATTERNS_GENERIC;
}

static void emit(Tracer *t, Step *step, Setting setting, const Signal *signal)
{
    if (signal == t->plan->exit && setting.forked) {
        step->exits = true;
    } else {
        step->raises = true;
        signals_add(t->plan->arena, setting.region, signal);
    }
}

/* Notes that the step raises the signal, if there is one, in one of its lists. */
static void may_raise(Tracer *t, Step *step, Setting setting, Signals *list, const Signal *signal)
{
    if (signal == nullptr)
        return;
    /* A scope's own exitOnStandardFault applies inside it. */
    const Activity *at = step->activity;
    if (at->kind == ACTIVITY_SCOPE && list != &step->end_raises)
        at = at->parent;
    const Signals signals = signals_at(t->book, signal, at);
    FOR_EACH (each, signals) {
        signals_add(t->plan->arena, list, each);
        emit(t, step, setting, each);
    }
}

static void may_fail(Tracer *t, Step *step, Setting setting, Signals *list, FaultSource source)
{
    may_raise(t, step, setting, list,
              signal_of_source(t->book, setting.catchers, source, step->activity));
}

static bool reads_data(const Expression *condition)
{
    return condition_value(condition) == ANSWER_UNKNOWN;
}

/* What the step can fail at when it acts or decides; SOURCE_COUNT for nothing. */
static FaultSource source_of(const Step *step)
{
    const Activity *activity = step->activity;
    bool evaluates = false;
    switch (step->kind) {
    case ACTIVITY_RECEIVE:
    case ACTIVITY_ON_MESSAGE:
        return SOURCE_INBOUND;
    case ACTIVITY_REPLY:
        return SOURCE_REPLY;
    case ACTIVITY_INVOKE:
        return SOURCE_INVOKE;
    case ACTIVITY_ASSIGN:
        return SOURCE_ASSIGN;
    case ACTIVITY_VALIDATE:
        return SOURCE_VALIDATE;
    case ACTIVITY_OPAQUE:
    case ACTIVITY_EXTENSION:
        return SOURCE_EXTENSION;
    case ACTIVITY_FOR_EACH:
        return step->rounds->reads_data ? SOURCE_COUNTER : SOURCE_COUNT;
    case ACTIVITY_SCOPE:
        return activity->initializes ? SOURCE_INITIALIZER : SOURCE_COUNT;
    case ACTIVITY_THROW:
        return activity->fault->has_data ? SOURCE_THROWN_DATA : SOURCE_COUNT;
    case ACTIVITY_COMPENSATE:
        return step->implicit ? SOURCE_COUNT : SOURCE_COMPENSATE;
    case ACTIVITY_WAIT:
        return SOURCE_EXPRESSION;
    case ACTIVITY_ON_ALARM:
        return step_is_event_handler(step) ? SOURCE_ALARM : SOURCE_EXPRESSION;
    case ACTIVITY_ASSERT:
    case ACTIVITY_WHILE:
    case ACTIVITY_REPEAT_UNTIL:
        evaluates = reads_data(activity->condition);
        break;
    case ACTIVITY_IF:
        evaluates = step->implicit && reads_data(activity->skip_condition);
        FOR_CHILDREN (branch, step)
            evaluates |= branch->activity->kind == ACTIVITY_BRANCH &&
                         reads_data(branch->activity->condition);
        break;
    default:
        break;
    }
    return evaluates ? SOURCE_EXPRESSION : SOURCE_COUNT;
}

static Undo *new_undo(Tracer *t, Step *owner, Steps members)
{
    Arena *arena = t->plan->arena;
    Undo *undo = ARENA_NEW(arena, Undo, 1);
    *undo = (Undo){.index = t->plan->undo_count++, .scope = owner, .members = members};
    FOR_EACH (member, members) {
        FOR_EACH (route, member->scope->on_compensation->routes)
            signals_add(arena, &undo->signals, route.as);
    }
    return ARENA_PUSH(arena, owner->scope->undos, undo);
}

static void note_compensable_children(Tracer *t, const Step *owner)
{
    const Steps children = owner->scope->compensable;
    t->all_children[owner->index].scopes = children;
    FOR_EACH (child, children)
        t->named_child[child->activity->index] = (Undoable){};
    FOR_EACH (child, children)
        ARENA_PUSH(t->plan->arena, t->named_child[child->activity->index].scopes, child);
}

/* A fault in a compensation handler surfaces at the compensate that called it (C13). */
static void trace_compensate(Tracer *t, Step *step, Setting setting)
{
    const Activity *target = step->implicit ? nullptr : step->activity->target;
    const bool unresolved = !step->implicit && step->activity->target_name != nullptr && !target;
    if (setting.compensator == nullptr || unresolved)
        return;
    Undoable *undoable = target != nullptr ? &t->named_child[target->index]
                                           : &t->all_children[setting.compensator->index];
    if (undoable->scopes.count == 0)
        return;
    if (undoable->undo == nullptr)
        undoable->undo = new_undo(t, setting.compensator, undoable->scopes);
    step->undo = undoable->undo;
    FOR_EACH (signal, step->undo->signals)
        emit(t, step, setting, signal);
}

static void trace_rethrow(Tracer *t, Step *step, Setting setting)
{
    step->target = setting.fault_handler;
    if (step->target == nullptr ||
        step->target == catcher_of_termination(t->plan, step->target->parent)) {
        const Signal *forced = signal_of_standard_fault(t->book, "forcedTermination");
        may_raise(t, step, setting, &step->end_raises,
                  step->target == nullptr ? signal_of_fault(t->book, nullptr) : forced);
    }
    if (setting.fault_handler == nullptr)
        return;
    setting.fault_handler->rethrows = true;
    FOR_EACH (signal, step->target->caught)
        emit(t, step, setting, signal);
}

/* The signal that the step is there to raise, always or on a condition; or nullptr. */
static const Signal *intended_signal(Tracer *t, const Step *step)
{
    const Activity *activity = step->activity;
    switch (step->kind) {
    case ACTIVITY_THROW:
        return signal_of_fault(t->book, activity->fault);
    case ACTIVITY_ASSERT:
        return condition_value(activity->condition) == ANSWER_YES
                   ? nullptr
                   : signal_of_fault(t->book, activity->fault);
    case ACTIVITY_RECEIVE:
        return activity->times_out ? signal_of_fault(t->book, activity->fault) : nullptr;
    case ACTIVITY_EXIT:
        return t->plan->exit;
    case ACTIVITY_BREAK:
    case ACTIVITY_CONTINUE:
    case ACTIVITY_REPLAY:
        t->jumps[step->target->index] = (Signal){.kind = SIGNAL_JUMP, .landing = step->target};
        return &t->jumps[step->target->index];
    case ACTIVITY_FOR_EACH:
        if (step->rounds->invalid != nullptr)
            return signal_of_standard_fault(t->book, step->rounds->invalid);
        return step->rounds->counts_failures
                   ? signal_of_standard_fault(t->book, "completionConditionFailure")
                   : nullptr;
    default:
        return nullptr;
    }
}

static void trace_links(Tracer *t, Step *step, Setting setting)
{
    if (step->targets != nullptr && !step->activity->suppress_join_failure)
        may_raise(t, step, setting, &step->targets->failure,
                  signal_of_standard_fault(t->book, "joinFailure"));
    FOR_EACH (link, step->sources) {
        if (reads_data(link->link->condition)) {
            may_fail(t, step, setting, &step->link_raises, SOURCE_EXPRESSION);
            return;
        }
    }
}

static void trace_children(Tracer *t, Step *step, Setting setting)
{
    FOR_CHILDREN (child, step) {
        trace(t, child, setting);
        step->raises |= child->raises;
        step->exits |= child->exits;
    }
}

/* The outermost fork of a region has its flag, and the outermost of all has the one for exit. */
static void trace_fork(Tracer *t, Step *step, Setting setting)
{
    Plan *plan = t->plan;
    Signals raised = {};
    Setting inner = setting;
    inner.forked = inner.region_forked = true;
    if (!setting.region_forked)
        inner.region = &raised;
    trace_children(t, step, inner);
    if (!setting.region_forked && is_generic(t))
        signals_add(plan->arena, &raised, signal_of_fault(t->book, nullptr));
    if (raised.count > 0)
        step->flag = plan_new_flag(plan, step, raised);
    FOR_EACH (signal, raised)
        emit(t, step, setting, signal);
    if (!setting.forked && (step->exits || is_generic(t))) {
        Flag *flag = plan_new_flag(plan, step, (Signals){});
        flag->is_exit = true;
        step->exit_flag = flag;
        step->exits = false;
        emit(t, step, setting, plan->exit);
    }
}

/* Traces the body of a region, and gives what stops it. */
static Signals trace_region(Tracer *t, Step *body, Setting setting)
{
    Signals raised = {};
    setting.region = &raised;
    setting.region_forked = false;
    trace(t, body, setting);
    body->parent->exits |= body->exits;
    return raised;
}

/* Routes a signal out of `region`, to be raised by the step `from` at the activity `at`. */
static void route_out(Tracer *t, Step *region, Route route, Step *from, Setting setting)
{
    const Activity *at = from->kind == ACTIVITY_SCOPE ? from->activity->parent : from->activity;
    const Signals arriving = signals_at(t->book, route.as, at);
    FOR_EACH (signal, arriving) {
        ARENA_PUSH(t->plan->arena, region->routes, ((Route){route.signal, nullptr, signal}));
        emit(t, from, setting, signal);
    }
}

static void trace_landing(Tracer *t, Step *step, Setting setting)
{
    const Signals raised = trace_region(t, step->first_child, setting);
    FOR_EACH (signal, raised) {
        if (signal->landing == step)
            ARENA_PUSH(t->plan->arena, step->routes, ((Route){signal, step, signal}));
        else
            route_out(t, step, (Route){signal, nullptr, signal}, step, setting);
    }
}

static void trace_handler(Tracer *t, Step *handler, Setting outside)
{
    Step *scope = handler->parent;
    Setting inside = outside;
    inside.compensator = scope;
    inside.fault_handler = step_is_fault_handler(handler) ? handler : nullptr;
    if (handler->kind == ACTIVITY_TERMINATION_HANDLER)
        inside.catchers = nullptr;
    if (handler->kind == ACTIVITY_COMPENSATION_HANDLER) {
        inside.catchers = outside.on_undo;
        inside.forked = false;
    }
    const Signals raised = trace_region(t, handler->body, inside);
    scope->exits |= handler->exits;
    FOR_EACH (signal, raised) {
        const Route route = {signal, nullptr, signal};
        if (handler->caught.count > 0)
            route_out(t, handler, route, scope, outside);
        else if (handler->kind == ACTIVITY_COMPENSATION_HANDLER || signal == t->plan->exit)
            ARENA_PUSH(t->plan->arena, handler->routes, route);
    }
}

/* A compensate stands in a handler of the scope, inside any scopes there, or further out. */
static Catchers *catchers_of_undo(Tracer *t, const Step *scope, Setting outside)
{
    Catchers *catchers = outside.on_undo;
    if (scope->scope->compensable.count == 0)
        return nullptr;
    if (scope->scope->owner == nullptr)
        catchers = outside.catchers;
    else
        catchers = catchers_push(t->book, catchers, scope->scope->owner->activity);
    for (uint32_t i = scope->body->end; i < scope->end; i++) {
        const Step *step = t->plan->steps.items[i];
        for (const Step *at = step; step->kind == ACTIVITY_COMPENSATE && at != scope;
             at = at->parent) {
            if (at->parent != scope && at->parent->scope != nullptr && at->parent->body == at)
                catchers = catchers_push(t->book, catchers, at->parent->activity);
        }
    }
    return catchers;
}

static void trace_scope(Tracer *t, Step *step, Setting outside)
{
    Setting inside = outside;
    inside.catchers = catchers_push(t->book, outside.catchers, step->activity);
    inside.on_undo = catchers_of_undo(t, step, outside);
    Signals raised = trace_region(t, step->body, inside);

    /* The check for open requests belongs to the body: the scope can catch its fault (M7). */
    const Signal *at_end =
        signal_of_source(t->book, inside.catchers, SOURCE_SCOPE_END, step->activity);
    step->end_raises = signals_at(t->book, at_end, nullptr);
    signals_add(t->plan->arena, &raised, at_end);

    FOR_EACH (signal, raised) {
        /* A rethrow or compensate may bring in a standard fault that means exit only here. */
        const Signals parts = signals_at(t->book, signal, step->activity);
        FOR_EACH (part, parts) {
            const bool is_fault = part->kind == SIGNAL_FAULT;
            const Signal *rest = is_fault ? route_to_handlers(t->book, signal, part, step) : part;
            route_out(t, step, (Route){signal, nullptr, rest}, step, outside);
        }
    }
    note_compensable_children(t, step);
    for (Step *handler = step->body->next; handler != nullptr; handler = handler->next)
        trace_handler(t, handler, outside);
}

static void trace(Tracer *t, Step *step, Setting setting)
{
    const FaultSource source = source_of(step);
    if (source != SOURCE_COUNT)
        may_fail(t, step, setting, &step->action_raises, source);
    if (step_awaits_answer(t->plan, step)) {
        const Signals answers = signals_of_answers(t->book, setting.catchers, step->activity);
        FOR_EACH (signal, answers)
            may_raise(t, step, setting, &step->answer_raises, signal);
    }
    may_raise(t, step, setting, &step->end_raises, intended_signal(t, step));
    trace_links(t, step, setting);

    if (step->kind == ACTIVITY_SCOPE)
        trace_scope(t, step, setting);
    else if (step->kind == ACTIVITY_COMPENSATE)
        trace_compensate(t, step, setting);
    else if (step->kind == ACTIVITY_RETHROW)
        trace_rethrow(t, step, setting);
    else if (step->landing != LANDING_NONE)
        trace_landing(t, step, setting);
    else if (step->forks)
        trace_fork(t, step, setting);
    else
        trace_children(t, step, setting);
}

void plan_signals(Plan *plan)
{
    g_autoptr(FaultBook) book = fault_book_new(plan);
    Tracer t = {plan, book, ARENA_NEW(plan->arena, Signal, plan->steps.count),
                ARENA_NEW(plan->arena, Undoable, plan->steps.count),
                ARENA_NEW(plan->arena, Undoable, plan->process->activity_count)};
    Signals uncaught = {};
    trace(&t, plan->root, (Setting){.region = &uncaught});
}
