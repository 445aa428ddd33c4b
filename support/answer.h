#pragma once

/* What is not known is never a guess. Zeroed memory reads as unknown. */
#include <stddef.h>

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;

static inline Answer answer_of(bool holds)
{
    return holds ? ANSWER_YES : ANSWER_NO;
}

static inline Answer answer_not(Answer a)
{
    return a == ANSWER_UNKNOWN ? a : answer_of(a == ANSWER_NO);
}

static inline Answer answer_and(Answer a, Answer b)
{
    return a == ANSWER_NO || b == ANSWER_YES ? a : b;
}

static inline Answer answer_or(Answer a, Answer b)
{
    return a == ANSWER_YES || b == ANSWER_NO ? a : b;
}

/* For when every yes has been found. */
static inline void answers_deny_unknown(Answer *answers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        answers[i] = answer_of(answers[i] == ANSWER_YES);
}
