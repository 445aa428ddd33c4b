#include "analyze/contain/calls.h"

enum { MOST_COPIED_NODES = 200'000 };

typedef struct {
    Piece piece;
    bool is_open; /* the calls that it makes are still being built */
} BodyCopy;

void calls_open(Calls *calls)
{
    calls->pending = g_array_new(FALSE, FALSE, sizeof(Call));
    calls->copies = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
}

void calls_close(Calls *calls)
{
    g_array_unref(calls->pending);
    g_hash_table_unref(calls->copies);
}

void calls_add(Calls *calls, Call call)
{
    g_array_append_val(calls->pending, call);
}

static Piece build_copy(Calls *calls, const void *body, uint32_t on_fault)
{
    /* A call with no caller marks where the calls of this copy end on the stack. */
    calls_add(calls, (Call){body, {NO_ELEMENT, NO_ELEMENT}, NO_ELEMENT});
    CheckModel *model = calls->model;
    const uint32_t first = model->nodes.count;
    const BodyCopy copy = {calls->build(calls->builder, body, on_fault), true};
    if (!g_hash_table_insert(calls->copies, (void *)body, g_memdup2(&copy, sizeof copy))) {
        calls->copied += model->nodes.count - first;
        for (uint32_t node = first; node < model->nodes.count; node++)
            model->nodes.items[node].is_copy = true;
    }
    return copy.piece;
}

static Piece piece_for(Calls *calls, const Call *call, const BodyCopy *latest)
{
    if (latest == nullptr || (!latest->is_open && calls->copied < MOST_COPIED_NODES))
        return build_copy(calls, call->body, call->on_fault);
    if (!latest->is_open)
        findings_assume(calls->findings,
                        "%s makes so many calls that some share a body, which adds paths",
                        calls->model->file);
    return latest->piece;
}

void calls_build_root(Calls *calls, const void *body)
{
    if (!g_hash_table_contains(calls->copies, body))
        build_copy(calls, body, NO_ELEMENT);
    while (calls->pending->len > 0) {
        const Call call = g_array_index(calls->pending, Call, calls->pending->len - 1);
        g_array_set_size(calls->pending, calls->pending->len - 1);
        BodyCopy *latest = g_hash_table_lookup(calls->copies, call.body);
        if (call.caller.entry == NO_ELEMENT) {
            latest->is_open = false;
            continue;
        }
        const Piece piece = piece_for(calls, &call, latest);
        check_model_connect(calls->model, call.caller.entry, piece.entry);
        check_model_connect(calls->model, piece.exit, call.caller.exit);
    }
}
