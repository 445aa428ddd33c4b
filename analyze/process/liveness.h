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

/* For each activity. Free it with g_free. */
Life *lives_of(const Subject *subject);

/* Decides as many of them as the budget allows. */
Life *decide_lives(Subject *subject, const CheckOptions *options, Budget *budget, Methods *used);
