#include "analyze/process/messages/messages.h"

#include "analyze/process/messages/futures.h"
#include "frontend/data.h"

/* The search gets a fraction of a second, on top of what a large process without parallelism needs.
 */
enum { SEARCH_WORK = 200'000'000, WORK_PER_TRANSITION = 100, SEARCH_BYTES = 128 << 20 };

static bool is_receiver(const Activity *activity)
{
    return activity->kind == ACTIVITY_RECEIVE || activity->kind == ACTIVITY_ON_MESSAGE;
}

static bool is_left_open(const char *name)
{
    return name[0] == '\0' || strcmp(name, "##opaque") == 0;
}

static bool may_consume_anything(const Activity *activity)
{
    return activity->kind == ACTIVITY_OPAQUE ||
           (is_receiver(activity) && (is_left_open(activity->message->partner_link) ||
                                      is_left_open(activity->message->operation)));
}

/* Gives a table from each Message to its index. */
static GHashTable *list_messages(Arena *arena, const Process *process, MessageAnalysis *analysis)
{
    GHashTable *indices = g_hash_table_new(message_operation_hash, message_operation_equal);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        const Message *message = activity->message;
        if (!is_receiver(activity) || may_consume_anything(activity))
            continue;
        if (!g_hash_table_contains(indices, message)) {
            g_hash_table_insert(indices, (void *)message,
                                GUINT_TO_POINTER(analysis->messages.count));
            const Inbound inbound = {message->partner_link, message->operation, {"", nullptr}};
            ARENA_PUSH(arena, analysis->messages, inbound);
        }
        const guint index = GPOINTER_TO_UINT(g_hash_table_lookup(indices, message));
        if (analysis->messages.items[index].type.local == nullptr)
            analysis->messages.items[index].type = message->inbound;
    }
    return indices;
}

static MessageSets find_consumers(const Subject *subject, GHashTable *indices, uint32_t words)
{
    const Process *process = subject->process;
    const MessageSets consumes = message_sets_new(subject->arena, process->activity_count, words);
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Activity *activity = process->activities[i];
        if (may_consume_anything(activity)) {
            memset(message_set(consumes, i), 0xFF, words * sizeof(uint64_t));
        } else if (is_receiver(activity)) {
            const guint index = GPOINTER_TO_UINT(g_hash_table_lookup(indices, activity->message));
            message_set(consumes, i)[index / 64] = UINT64_C(1) << index % 64;
        }
    }
    return consumes;
}

/* With one copy for instances that can overlap, the net lacks what a second one consumes. */
static bool hides_an_instance(const Step *step)
{
    if (step->kind == ACTIVITY_FOR_EACH)
        return step->forks && step->first_child->next == nullptr &&
               !(step->rounds->exact && step->rounds->least <= 1);
    if (!step_is_event_handler(step) || !step->repeats)
        return false;
    uint32_t copies = 0;
    for (const Step *copy = step->parent->first_child; copy != nullptr && copies < 2;
         copy = copy->next)
        copies += copy->activity == step->activity;
    return copies < 2;
}

/* A recursive call, or a jump out of a compensation handler: the net does not follow it. */
static bool hides_control(const Step *step)
{
    return step->kind == ACTIVITY_EXTENSION && step->activity->target != nullptr;
}

static bool any_step(const Plan *plan, bool (*holds)(const Step *))
{
    FOR_EACH (step, plan->steps) {
        if (holds(step))
            return true;
    }
    return false;
}

/* Gives whether they are exact. */
static bool find_futures(const Subject *subject, MessageSets consumes, Futures futures,
                         MessageMethod method, Findings *findings)
{
    const Plan *plan = subject->plan;
    if (any_step(plan, hides_control)) {
        memset(futures.happens, true, plan->steps.count);
        memset(futures.after.bits, 0xFF, sizeof(uint64_t) * plan->steps.count * consumes.words);
        findings_assume(findings, "every message counts as consumable, since the net does not "
                                  "follow a call or jump");
        return false;
    }
    const uint64_t for_size = (uint64_t)WORK_PER_TRANSITION * subject->net->transition_count;
    Budget budget = budget_start((Limits){.work = SEARCH_WORK + for_size, .bytes = SEARCH_BYTES});
    if (method == MESSAGES_BY_SEARCH && !any_step(plan, hides_an_instance) &&
        futures_by_search(subject, consumes, futures, &budget))
        return true;
    futures_by_structure(subject, consumes, futures);
    findings_assume(findings, "the lists follow from the nesting of the activities, without links "
                              "and conditions; more messages may be unconsumable");
    return false;
}

static bool is_listed(const Activity *activity)
{
    const ActivityKind kind = activity->kind;
    return activity->parent != nullptr && !activity->implicit &&
           (kind <= ACTIVITY_SCOPE || kind == ACTIVITY_ON_MESSAGE || kind == ACTIVITY_ON_ALARM);
}

/* An activity can have several steps: one for each instance, and for each call. */
static void list_activities(Arena *arena, const Subject *subject, Futures futures,
                            MessageAnalysis *analysis)
{
    const Process *process = subject->process;
    const MessageSets after = message_sets_new(arena, process->activity_count, futures.after.words);
    g_autofree bool *happens = g_new0(bool, process->activity_count);
    FOR_EACH (step, subject->plan->steps) {
        if (!futures.happens[step->index])
            continue;
        happens[step->activity->index] = true;
        message_sets_add(after, step->activity->index, message_set(futures.after, step->index));
    }
    for (uint32_t i = 0; i < process->activity_count; i++) {
        const Aftermath aftermath = {process->activities[i], happens[i], message_set(after, i)};
        if (is_listed(aftermath.activity))
            ARENA_PUSH(arena, analysis->activities, aftermath);
    }
}

const MessageAnalysis *analyze_messages(Arena *arena, const Process *process, Semantics semantics,
                                        MessageMethod method, Findings *findings)
{
    g_autoptr(Subject) subject = subject_new(process, semantics, findings);
    if (subject == nullptr)
        return nullptr;
    MessageAnalysis *analysis = ARENA_NEW(arena, MessageAnalysis, 1);
    g_autoptr(GHashTable) indices = list_messages(arena, process, analysis);
    if ((uint64_t)analysis->messages.count * process->activity_count > MOST_MESSAGE_PAIRS) {
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){process->file, 0},
                     "%u activities and %u messages make more pairs than the limit of %d",
                     process->activity_count, analysis->messages.count, MOST_MESSAGE_PAIRS);
        return nullptr;
    }
    const uint32_t words = analysis->messages.count / 64 + 1;
    const uint32_t step_count = subject->plan->steps.count;
    const Futures futures = {message_sets_new(subject->arena, step_count, words),
                             ARENA_NEW(subject->arena, bool, step_count)};
    analysis->exact =
        find_futures(subject, find_consumers(subject, indices, words), futures, method, findings);
    list_activities(arena, subject, futures, analysis);
    return analysis;
}
