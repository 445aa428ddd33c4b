/* Which visible steps and which handlers can run, as far as the transitions are known. */
#pragma once

#include "analyze/process/subject.h"
#include "analyze/soundness.h"

typedef struct {
    Answer runs;
    bool visible;
    bool handler;
    /* Is it outside every handler that never runs? Only then does it count against soundness. */
    Answer expected;
} Life;

/* Does it make the process unsound? */
static inline bool life_is_a_defect(Life life)
{
    return life.runs == ANSWER_NO && life.expected == ANSWER_YES && life.visible && !life.handler;
}

/* For each activity. Free it with g_free. */
Life *lives_of(const Subject *subject);

/* Decides as many of them as the budget allows; with less effort if the process is, or turns out,
 * `unsound`. */
Life *decide_lives(Subject *subject, const CheckOptions *options, bool unsound, Budget *budget,
                   Methods *used);
