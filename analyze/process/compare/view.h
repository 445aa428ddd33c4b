/* A net as an observer sees it: which letter each transition shows. */
#pragma once

#include "analyze/process/subject.h"

/* A visible step is its activity's index. The process itself stands for its end. */
typedef uint32_t Letter;
constexpr uint32_t LETTER_END = 0;
constexpr uint32_t SILENT = UINT32_MAX;
constexpr uint32_t BARRED = UINT32_MAX - 1;

typedef struct {
    Letter *items;
    uint32_t count;
} Word;

typedef struct {
    const Net *net;
    Letter *letters;   /* for each transition */
    uint32_t *resting; /* for each place, its tokens while nothing runs */
    Place entry;       /* one more token here starts a run */
    Transition end;    /* of a process; those after it only sweep the variables up */
    Letter first_exit; /* a step with this letter or a later one must leave the net at rest */
} View;

/* The whole process, from after its first transition up to its end. Transitions that are
 * known to be dead are barred. */
View view_of(Arena *arena, const Subject *subject);

/* A view of a part of a net, and the net that has been made for it. */
typedef struct {
    View view;
    Net *net;
    Transition *originals; /* optional: for each transition, that of the whole net */
} Excerpt;

static inline void excerpt_clear(Excerpt *excerpt)
{
    net_free(excerpt->net);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Excerpt, excerpt_clear)
