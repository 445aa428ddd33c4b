/* A process's net without the activities that are frozen. Leaving out transitions takes runs away;
 * leaving out places adds runs. */
#pragma once

#include "analyze/process/compare/view.h"

/* It has only runs that the whole net has. `frozen` may be nullptr. */
Excerpt slice_at_most(Arena *arena, const Subject *subject, const bool *frozen);

/* It has all of the whole net's runs in which no frozen activity shows. */
Excerpt slice_at_least(Arena *arena, const Subject *subject, const bool *frozen);
