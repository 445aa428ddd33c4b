/* Inbound messages: requests and their replies (M4 to M9), and competing ones (M1 to M3). */
#include "analyze/process/hazards/pairs.h"
#include "analyze/process/hazards/reliance.h"
#include "analyze/process/hazards/steering.h"
#include "analyze/process/trace.h"

/* All that receives or answers one operation of one copy of a partner link. */
typedef struct {
    const Message *message;
    const Step *owner;
    Uses inbound, replies;
} Operation;

/* Those of them that share a message exchange. */
typedef struct {
    const Declaration *declared;
    const Step *owner;     /* the innermost of what declares its partner link and its exchange */
    Uses inbound, replies; /* sorted */
    bool used_in_compensation;
    Fact open, closed;
} Exchange;

typedef struct {
    Exchange **items;
    uint32_t count;
} Exchanges;

static guint hash_operation(const void *key)
{
    const Operation *operation = key;
    return message_operation_hash(operation->message) ^ operation->owner->index;
}

static gboolean same_operation(const void *left, const void *right)
{
    const Operation *a = left, *b = right;
    return a->owner == b->owner && message_operation_equal(a->message, b->message);
}

static GPtrArray *operations_of(Inquiry *inquiry)
{
    GPtrArray *operations = g_ptr_array_new();
    g_autoptr(GHashTable) known = g_hash_table_new(hash_operation, same_operation);
    for (Transition t = 0; t < inquiry->subject->net->transition_count; t++) {
        const Step *step = inquiry_step(inquiry, t);
        if (inquiry->subject->meanings[t].event != EVENT_PERFORM ||
            step->activity->message == nullptr || step->kind == ACTIVITY_INVOKE ||
            !inquiry_may_fire(inquiry, t) || step->activity->message->operation[0] == '\0')
            continue;
        const Message *message = step->activity->message;
        const Operation key = {.message = message, .owner = declaring_step(step, message->partner)};
        Operation *operation = g_hash_table_lookup(known, &key);
        if (operation == nullptr) {
            operation = arena_copy(inquiry->arena, &key, sizeof key);
            g_hash_table_add(known, operation);
            g_ptr_array_add(operations, operation);
        }
        Uses *uses = step->kind == ACTIVITY_REPLY ? &operation->replies : &operation->inbound;
        ARENA_PUSH(inquiry->arena, *uses, ((Use){t, step, {.kind = ACCESS_WRITE}}));
    }
    return operations;
}

/* Does the other step use each of this one's correlation sets, in the same copy if `same_copy`? */
static bool shares_sets(const Step *step, const Step *other, bool same_copy)
{
    const Message *ours = step->activity->message, *theirs = other->activity->message;
    for (uint32_t i = 0; i < ours->correlation_count; i++) {
        const Declaration *set = ours->correlations[i].set;
        bool shared = false;
        for (uint32_t j = 0; j < theirs->correlation_count; j++)
            shared |= theirs->correlations[j].set == set;
        if (!shared || (same_copy && declaring_step(step, set) != declaring_step(other, set)))
            return false;
    }
    return true;
}

static bool have_same_sets(const Use *a, const Use *b, bool same_copy)
{
    return shares_sets(a->step, b->step, same_copy) && shares_sets(b->step, a->step, same_copy);
}

/* The copies of an event handler stand for one handler that stays enabled. */
static bool conflict(const Use *a, const Use *b)
{
    const bool one_handler = a->step->activity == b->step->activity &&
                             a->step->parent == b->step->parent && step_is_event_handler(a->step);
    return !one_handler && have_same_sets(a, b, true);
}

static bool are_ambiguous(const Use *a, const Use *b)
{
    return !have_same_sets(a, b, false);
}

/* If both wait from the moment that their fork starts, no timing can save them. */
static Severity severity_of_conflict(const Inquiry *inquiry, const Witness *witness)
{
    const UsePair *pair = witness->question.about;
    const Step *fork = pair->first->step;
    while (!step_contains(fork, pair->second->step))
        fork = fork->parent;
    for (uint32_t i = 0; i < witness->run->len; i++) {
        const Transition t = run_step(witness->run, i);
        if (inquiry->subject->net->transitions[t].label != nullptr &&
            step_contains(fork, inquiry_step(inquiry, t)))
            return SEVERITY_WARNING;
    }
    const bool certain =
        fork->kind != ACTIVITY_FOR_EACH && !run_depends_on_data(inquiry->subject, witness->run);
    return certain ? SEVERITY_ERROR : SEVERITY_WARNING;
}

static void report_competition(Inquiry *inquiry, const Operation *operation, Rule rule)
{
    const bool conflicting = rule == RULE_CONFLICTING_RECEIVE;
    g_auto(Witness) witness =
        find_clash(inquiry, rule, operation->inbound, conflicting ? conflict : are_ambiguous);
    if (witness.run == nullptr)
        return;
    const UsePair *pair = witness.question.about;
    const Activity *activity = pair->first->step->activity;
    const Hazard hazard = {
        rule, conflicting ? severity_of_conflict(inquiry, &witness) : SEVERITY_WARNING, activity,
        conflicting ? "order the two, or give each a correlation set of its own"
                    : "make sure that no message matches both, or order the two",
        activity->message->operation};
    report_witness(inquiry, &witness, hazard,
                   "%s and %s can wait for '%s' on '%s' at the same time, with %s correlation sets",
                   describe(inquiry, activity), describe_other(inquiry, pair),
                   operation->message->operation, operation->message->partner_link,
                   conflicting ? "the same" : "different");
    if (hazard.severity == SEVERITY_ERROR) {
        doom_step(inquiry, pair->first->step, "conflictingReceive");
        doom_step(inquiry, pair->second->step, "conflictingReceive");
    }
}

/* An instance of an event handler or of a parallel forEach has its own default exchange (M9).
 * Engines differ in that, so it counts only where the instance both receives and replies. */
static const Step *exchange_owner(const Operation *operation, const Step *step)
{
    const Declaration *declared = step->activity->message->exchange;
    const Step *owner = declaring_step(step, declared);
    for (const Step *at = step; declared == nullptr && at->parent != nullptr; at = at->parent) {
        const bool is_instance =
            step_is_event_handler(at) ||
            (at->parent->forks && at->parent->activity->kind == ACTIVITY_FOR_EACH &&
             !step_is_choice(at->parent));
        if (is_instance && uses_within(operation->inbound, at) > 0 &&
            uses_within(operation->replies, at) > 0) {
            owner = at;
            break;
        }
    }
    return owner->depth > operation->owner->depth ? owner : operation->owner;
}

static uint32_t exchange_uses_within(const Exchange *exchange, const Step *step)
{
    return uses_within(exchange->inbound, step) + uses_within(exchange->replies, step);
}

/* May another request or reply of the exchange come between this one and what precedes it? */
static bool runs_beside_others(const Exchange *exchange, const Step *step)
{
    if (!step_contains(exchange->owner, step)) /* an onEvent, whose own scope declares it (E9) */
        return true;
    for (; step != exchange->owner; step = step->parent) {
        const Step *around = step->parent;
        if (step->kind == ACTIVITY_COMPENSATION_HANDLER)
            return true;
        if (around->forks && !step_is_choice(around) &&
            (exchange->used_in_compensation ||
             exchange_uses_within(exchange, around) > exchange_uses_within(exchange, step)))
            return true;
    }
    return false;
}

static guint hash_exchange(const void *key)
{
    const Exchange *exchange = key;
    return g_direct_hash(exchange->declared) ^ exchange->owner->index;
}

static gboolean same_exchange(const void *left, const void *right)
{
    const Exchange *a = left, *b = right;
    return a->declared == b->declared && a->owner == b->owner;
}

/* A new one is added to both the list and the table. */
static Exchange *exchange_of(Inquiry *inquiry, Exchanges *exchanges, GHashTable *known,
                             const Operation *operation, const Step *step)
{
    const Exchange key = {.declared = step->activity->message->exchange,
                          .owner = exchange_owner(operation, step)};
    Exchange *exchange = g_hash_table_lookup(known, &key);
    if (exchange == nullptr) {
        exchange =
            ARENA_PUSH(inquiry->arena, *exchanges, arena_copy(inquiry->arena, &key, sizeof key));
        g_hash_table_add(known, exchange);
    }
    return exchange;
}

static void add_to_exchange(Inquiry *inquiry, Exchange *exchange, Use use)
{
    const bool replies = use.step->kind == ACTIVITY_REPLY;
    Uses *uses = replies ? &exchange->replies : &exchange->inbound;
    Fact *made_true = replies ? &exchange->closed : &exchange->open;
    Fact *made_false = replies ? &exchange->open : &exchange->closed;
    ARENA_PUSH(inquiry->arena, *uses, use);
    exchange->used_in_compensation |= is_in_compensation(use.step);
    ARENA_PUSH(inquiry->arena, made_true->sets, use.transition);
    ARENA_PUSH(inquiry->arena, made_false->clears, use.transition);
}

/* Its request arrives before it starts. */
static bool is_event_scope(const Step *scope)
{
    return scope->parent != nullptr && step_is_event_handler(scope->parent);
}

/* A request must be answered before the process ends, or its exchange is declared anew. */
static void add_deadlines(Inquiry *inquiry, Exchanges exchanges)
{
    const Subject *subject = inquiry->subject;
    g_autofree Transition *reentry =
        g_new0(Transition, subject->plan->steps.count); /* 0 for none */
    Indices ends = {};
    for (Transition t = 0; t < subject->net->transition_count; t++) {
        const Meaning meaning = subject->meanings[t];
        if (meaning.event == EVENT_END)
            ARENA_PUSH(inquiry->arena, ends, t);
        if (meaning.event == EVENT_ENTER && meaning.step->scope->reentered &&
            !is_event_scope(meaning.step))
            reentry[meaning.step->index] = t;
    }
    FOR_EACH (exchange, exchanges) {
        Questions *needed = &exchange->closed.needed;
        if (exchange->inbound.count == 0)
            continue;
        if (reentry[exchange->owner->index] != 0)
            ARENA_PUSH(inquiry->arena, *needed,
                       ((Question){reentry[exchange->owner->index], NO_NODE, nullptr}));
        FOR_EACH (t, ends)
            ARENA_PUSH(inquiry->arena, *needed, ((Question){t, NO_NODE, nullptr}));
    }
}

static const Activity *last_request(const Exchange *exchange, const Run *run)
{
    for (uint32_t i = run->len; i-- > 0;) {
        FOR_EACH (use, exchange->inbound) {
            if (use.transition == run_step(run, i))
                return use.step->activity;
        }
    }
    g_assert_not_reached();
}

static Questions only(Inquiry *inquiry, Questions questions, bool deadlines)
{
    Questions chosen = {};
    FOR_EACH (question, questions) {
        if ((question.about == nullptr) == deadlines)
            ARENA_PUSH(inquiry->arena, chosen, question);
    }
    return chosen;
}

/* " after throw "x" at line 3", for the last step that has left the normal path. */
static const char *cause_of_end(const Inquiry *inquiry, const Run *run)
{
    for (uint32_t i = run->len; i-- > 0;) {
        const Meaning *meaning = &inquiry->subject->meanings[run_step(run, i)];
        const bool faults = meaning_raises_fault(meaning);
        const bool exits = meaning->signal != nullptr && meaning->signal->kind == SIGNAL_EXIT &&
                           (meaning->event == EVENT_RAISE || meaning->event == EVENT_FAIL);
        if ((!faults && !exits) || (meaning->event == EVENT_RAISE && meaning->step->implicit))
            continue;
        const Activity *activity = meaning->step->activity;
        const char *name = faults ? fault_raised(inquiry->subject, run, i, meaning) : nullptr;
        const char *what = name != nullptr
                               ? arena_printf(inquiry->arena, "the fault '%s' in ", name)
                           : activity->kind == ACTIVITY_EXIT ? ""
                                                             : "a fault in ";
        return arena_printf(inquiry->arena, " after %s%s at line %u", what,
                            describe(inquiry, activity), activity->line);
    }
    return "";
}

static bool report_missing_reply(Inquiry *inquiry, const Exchange *exchange)
{
    const Fact *closed = &exchange->closed;
    g_auto(Witness) witness = find_witness(inquiry, RULE_MISSING_REPLY, closed,
                                           only(inquiry, closed->needed, true), RELY_ON_ANY);
    if (witness.run == nullptr)
        return false;
    const Activity *request = last_request(exchange, witness.run);
    const Severity severity = severity_of(inquiry, closed, &witness);
    const Hazard hazard = {RULE_MISSING_REPLY, severity, request,
                           "reply on this path too, with a faultName if the request has failed",
                           request->message->operation};
    report_witness(inquiry, &witness, hazard, "the request that %s takes %s unanswered%s",
                   describe(inquiry, request),
                   severity == SEVERITY_ERROR ? "is left" : "can be left",
                   cause_of_end(inquiry, witness.run));
    return true;
}

/* BPEL 1.1 tells open requests apart by their correlation sets (V14). */
static bool requests_can_conflict(const Inquiry *inquiry, const Exchange *exchange)
{
    FOR_EACH (use, exchange->inbound) {
        if (inquiry->subject->process->dialect == DIALECT_1_1 &&
            !have_same_sets(&use, &exchange->inbound.items[0], true))
            return false;
    }
    return true;
}

static void report_conflicting_request(Inquiry *inquiry, const Exchange *exchange)
{
    const Fact *closed = &exchange->closed;
    g_auto(Witness) witness = find_witness(inquiry, RULE_CONFLICTING_REQUEST, closed,
                                           only(inquiry, closed->needed, false), RELY_ON_LIKELY);
    if (witness.run == nullptr)
        return;
    const Activity *second = ((const Step *)witness.question.about)->activity;
    const Hazard hazard = {RULE_CONFLICTING_REQUEST, severity_of(inquiry, closed, &witness), second,
                           "reply first, or give each request a messageExchange of its own",
                           second->message->operation};
    report_witness(inquiry, &witness, hazard,
                   "%s can take a request for '%s' while the one from line %u is unanswered",
                   describe(inquiry, second), second->message->operation,
                   last_request(exchange, witness.run)->line);
}

static void report_missing_request(Inquiry *inquiry, const Exchange *exchange)
{
    g_auto(Witness) witness = find_witness(inquiry, RULE_MISSING_REQUEST, &exchange->open,
                                           exchange->open.needed, RELY_ON_LIKELY);
    if (witness.run == nullptr)
        return;
    const Activity *reply = ((const Step *)witness.question.about)->activity;
    const Hazard hazard = {
        RULE_MISSING_REQUEST, severity_of(inquiry, &exchange->open, &witness), reply,
        "check that the request has come, has no other reply, and has this reply's "
        "messageExchange",
        reply->message->operation};
    report_witness(inquiry, &witness, hazard, "%s can run while no request for '%s' is open%s",
                   describe(inquiry, reply), reply->message->operation,
                   cause_of_end(inquiry, witness.run));
}

static void report_exchange(Inquiry *inquiry, Exchange *exchange)
{
    obscure_ways_around(inquiry, &exchange->closed);
    obscure_ways_around(inquiry, &exchange->open);
    const bool unanswered = report_missing_reply(inquiry, exchange);
    if (!requests_can_conflict(inquiry, exchange))
        return;
    /* What one run of an inner scope leaves open is gone in the next. */
    if (!unanswered || exchange->owner->parent == nullptr)
        report_conflicting_request(inquiry, exchange);
    trust_steered_guards(inquiry, &exchange->open);
    report_missing_request(inquiry, exchange);
}

static Exchanges exchanges_of(Inquiry *inquiry, const Operation *operation)
{
    Exchanges exchanges = {};
    g_autoptr(GHashTable) known = g_hash_table_new(hash_exchange, same_exchange);
    sort_uses(operation->inbound);
    sort_uses(operation->replies);
    FOR_EACH (use, operation->inbound) {
        if (use.step->activity->message->two_way == ANSWER_YES)
            add_to_exchange(inquiry, exchange_of(inquiry, &exchanges, known, operation, use.step),
                            use);
    }
    FOR_EACH (use, operation->replies)
        add_to_exchange(inquiry, exchange_of(inquiry, &exchanges, known, operation, use.step), use);
    FOR_EACH (exchange, exchanges)
        exchange->closed.initially = exchange->closed.alternates = exchange->open.alternates = true;
    return exchanges;
}

/* A request needs its exchange closed, and a reply needs it open. */
static void add_needs(Inquiry *inquiry, Exchange *exchange, bool parallel)
{
    for (int replies = 0; replies < 2; replies++) {
        Fact *needed = replies ? &exchange->open : &exchange->closed;
        const Uses uses = replies ? exchange->replies : exchange->inbound;
        FOR_EACH (use, uses) {
            if (runs_beside_others(exchange, use.step) == parallel)
                ARENA_PUSH(inquiry->arena, needed->needed,
                           ((Question){use.transition, NO_NODE, use.step}));
        }
    }
}

/* What runs in parallel stays a suspect. */
static void sift_exchanges(Inquiry *inquiry, Exchanges exchanges)
{
    Facts facts = {};
    FOR_EACH (exchange, exchanges) {
        add_needs(inquiry, exchange, false);
        ARENA_PUSH(inquiry->arena, facts, &exchange->open);
        ARENA_PUSH(inquiry->arena, facts, &exchange->closed);
    }
    sift_facts(inquiry, facts, (Indices){});
    FOR_EACH (exchange, exchanges)
        add_needs(inquiry, exchange, true);
}

void find_request_hazards(Inquiry *inquiry)
{
    g_autoptr(GPtrArray) operations = operations_of(inquiry);
    Exchanges exchanges = {};
    for (guint i = 0; i < operations->len; i++) {
        report_competition(inquiry, operations->pdata[i], RULE_CONFLICTING_RECEIVE);
        report_competition(inquiry, operations->pdata[i], RULE_AMBIGUOUS_RECEIVE);
        /* In an abstract process, whatever is missing may have been left out on purpose. */
        const Exchanges own = inquiry->subject->process->abstract
                                  ? (Exchanges){}
                                  : exchanges_of(inquiry, operations->pdata[i]);
        FOR_EACH (exchange, own)
            ARENA_PUSH(inquiry->arena, exchanges, exchange);
    }
    add_deadlines(inquiry, exchanges);
    sift_exchanges(inquiry, exchanges);
    FOR_EACH (exchange, exchanges)
        report_exchange(inquiry, exchange);
}
