/* The activities that compensateScope, replay, call, break and continue refer to. */
#include "frontend/reader/reader.h"

#include <string.h>

/* Scopes and subprocesses go by the scope around them and their name. */
static guint hash_named(const void *key)
{
    const Activity *activity = key;
    return g_str_hash(activity->name) ^ g_direct_hash(activity->scope);
}

static gboolean equal_named(const void *left, const void *right)
{
    const Activity *a = left;
    const Activity *b = right;
    return a->scope == b->scope && a->kind == b->kind && strcmp(a->name, b->name) == 0;
}

static const Activity *find_named(GHashTable *named, const Activity *scope, ActivityKind kind,
                                  const char *name)
{
    return g_hash_table_lookup(named, &(Activity){.kind = kind, .name = name, .scope = scope});
}

static const Activity *replayed_scope(const Activity *replay)
{
    for (const Activity *scope = replay->scope; scope != nullptr; scope = scope->scope) {
        const Activity *written = scope_as_written(scope);
        if (replay->target_name ? g_strcmp0(written->name, replay->target_name) == 0
                                : !written->implicit)
            return scope;
    }
    return nullptr;
}

static const Activity *enclosing_loop(const Activity *activity)
{
    while (activity != nullptr && !activity_is_loop(activity)) {
        if (activity->kind == ACTIVITY_COMPENSATION_HANDLER ||
            activity->kind == ACTIVITY_TERMINATION_HANDLER)
            return nullptr;
        activity = activity->parent;
    }
    return activity;
}

static void resolve_target(Reader *r, GHashTable *named, Activity *activity)
{
    const char *name = activity->target_name;
    switch (activity->kind) {
    case ACTIVITY_COMPENSATE:
        if (name != nullptr && activity->handler != nullptr)
            activity->target = find_named(named, activity->handler->parent, ACTIVITY_SCOPE, name);
        return;
    case ACTIVITY_CALL:
        if (name != nullptr)
            activity->target =
                find_named(named, r->process->root, ACTIVITY_SUBPROCESS, without_prefix(name));
        break;
    case ACTIVITY_REPLAY:
        activity->target = replayed_scope(activity);
        break;
    case ACTIVITY_BREAK:
    case ACTIVITY_CONTINUE:
        activity->target = enclosing_loop(activity);
        break;
    default:
        return;
    }
    if (activity->target == nullptr) {
        activity->kind = ACTIVITY_EXTENSION;
        findings_assume(
            r->findings,
            "<%s> at line %u has no target in this file, and is one step that may fault",
            activity->tag, activity->line);
    }
}

void resolve_targets(Reader *r)
{
    bool has_names = false;
    for (uint32_t i = 0; i < r->activities->len; i++)
        has_names |= reader_activity(r, i)->target_name != nullptr;

    g_autoptr(GHashTable) named = g_hash_table_new(hash_named, equal_named);
    for (uint32_t i = r->activities->len; has_names && --i > 0;) { /* the first of a name wins */
        Activity *activity = reader_activity(r, i);
        if ((activity->kind == ACTIVITY_SCOPE || activity->kind == ACTIVITY_SUBPROCESS) &&
            activity->name != nullptr && !activity_is_in_own_handler(activity))
            g_hash_table_add(named, activity);
    }
    for (uint32_t i = 0; i < r->activities->len; i++)
        resolve_target(r, named, reader_activity(r, i));
}
