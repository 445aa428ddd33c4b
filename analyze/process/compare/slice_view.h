/* A process's net without the activities that are frozen. Leaving out transitions takes runs away;
 * leaving out places adds runs. */
#pragma once

#include "analyze/process/compare/view.h"

typedef struct {
    View view;
    Net *net;
    Transition *originals; /* for each transition, that of the whole net */
} SliceView;

void slice_view_clear(SliceView *slice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SliceView, slice_view_clear)

/* It has only runs that the whole net has. `frozen` may be NULL. */
SliceView slice_at_most(Arena *arena, const Subject *subject, const bool *frozen);

/* It has all of the whole net's runs in which no frozen activity shows. */
SliceView slice_at_least(Arena *arena, const Subject *subject, const bool *frozen);
