/* How requests and replies on one operation pair up, as far as the tree shows it. */
#include "frontend/rules/checker.h"

typedef struct {
    const Activity *request;
    const Activity *reply; /* the first after it on its exchange, or nullptr */
} Pending;

static const Activity *common_ancestor(const Activity *a, const Activity *b)
{
    while (!activity_contains(a, b))
        a = a->parent;
    return a;
}

static bool is_concurrent(const Activity *a, const Activity *b)
{
    const Activity *common = common_ancestor(a, b);
    if (common->kind == ACTIVITY_FLOW)
        return common->links.count == 0;
    if (common->kind != ACTIVITY_SCOPE)
        return false;
    while (a->parent != common)
        a = a->parent;
    while (b->parent != common)
        b = b->parent;
    return (activity_is_event_handler(a) && !activity_is_handler(b)) ||
           (activity_is_event_handler(b) && !activity_is_handler(a));
}

static bool follows(const Activity *later, const Activity *earlier)
{
    const Activity *common = common_ancestor(earlier, later);
    return common == earlier || common->kind == ACTIVITY_SEQUENCE;
}

/* Where both use the default exchange, the model shows whether they conflict, and by which run. */
static void check_pair(Checker *c, const Pending *first, const Pending *second)
{
    const Activity *a = first->request;
    const Activity *b = second->request;
    if ((a->message->exchange_name == nullptr) == (b->message->exchange_name == nullptr))
        return;
    bool overlaps = first->reply == nullptr ? follows(b, a) || is_concurrent(a, b)
                                            : is_concurrent(first->reply, b) ||
                                                  (first->reply->index > b->index &&
                                                   follows(b, a) && follows(first->reply, b));
    if (!overlaps)
        return;
    const Activity *unnamed = a->message->exchange_name == nullptr ? a : b;
    REPORT(c, RULE_SA00060, unnamed,
           "this request on '%s' names no message exchange, and can be open together with that at "
           "line %u",
           a->message->operation, (unnamed == a ? b : a)->line);
}

/* The nearest message event around the reply that is for its operation, or nullptr. */
static const Activity *event_around(const Activity *reply)
{
    const Activity *event = reply->parent;
    while (event != nullptr && (event->kind != ACTIVITY_ON_MESSAGE ||
                                !message_operation_equal(event->message, reply->message)))
        event = event->parent;
    return event;
}

static void check_replies(Checker *c, const GPtrArray *activities)
{
    g_autoptr(GHashTable) exchanges = g_hash_table_new(nullptr, nullptr); /* of the requests */
    g_autoptr(GHashTable) answered = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < activities->len; i++) {
        const Activity *activity = activities->pdata[i];
        if (activity->message->exchange_name != nullptr && activity->message->exchange == nullptr)
            return;
        g_hash_table_add(activity->kind == ACTIVITY_REPLY ? answered : exchanges,
                         (void *)activity->message->exchange);
    }
    for (guint i = 0; i < activities->len && g_hash_table_size(exchanges) > 0; i++) {
        const Activity *reply = activities->pdata[i];
        if (reply->kind != ACTIVITY_REPLY)
            continue;
        const Activity *event = event_around(reply);
        if (!g_hash_table_contains(exchanges, reply->message->exchange))
            REPORT(c, RULE_SA00061, reply,
                   "no request on '%s' has the message exchange of this reply",
                   reply->message->operation);
        else if (event != nullptr && !g_hash_table_contains(answered, event->message->exchange))
            REPORT(c, RULE_SA00061, reply,
                   "this reply does not have the message exchange of the %s at line %u, and no "
                   "other has",
                   event->tag, event->line);
    }
}

static void check_overlaps(Checker *c, const GPtrArray *activities)
{
    g_autoptr(GHashTable) by_exchange = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) requests = g_ptr_array_new();
    for (guint i = 0; i < activities->len; i++) {
        const Activity *activity = activities->pdata[i];
        const char *exchange =
            activity->message->exchange_name ? activity->message->exchange_name : "";
        Pending *pending = g_hash_table_lookup(by_exchange, exchange);
        if (activity->kind != ACTIVITY_REPLY) {
            pending = arena_copy(c->arena, &(Pending){activity, nullptr}, sizeof *pending);
            g_hash_table_insert(by_exchange, (void *)exchange, pending);
            g_ptr_array_add(requests, pending);
        } else if (pending != nullptr && pending->reply == nullptr) {
            pending->reply = activity;
        }
    }
    for (guint i = 1; i < requests->len; i++)
        check_pair(c, requests->pdata[i - 1], requests->pdata[i]);
}

void check_requests(Checker *c)
{
    g_autoptr(GHashTable) by_operation =
        g_hash_table_new(message_operation_hash, message_operation_equal);
    g_autoptr(GPtrArray) operations =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    FOR_ACTIVITIES (activity, c->process) {
        const Message *message = activity->message;
        if (message == nullptr || activity->kind == ACTIVITY_INVOKE ||
            message->two_way != ANSWER_YES)
            continue;
        GPtrArray *activities = g_hash_table_lookup(by_operation, message);
        if (activities == nullptr) {
            activities = g_ptr_array_new();
            g_hash_table_insert(by_operation, (void *)message, activities);
            g_ptr_array_add(operations, activities);
        }
        g_ptr_array_add(activities, (void *)activity);
    }
    for (guint i = 0; i < operations->len; i++) {
        check_replies(c, operations->pdata[i]);
        check_overlaps(c, operations->pdata[i]);
    }
}
