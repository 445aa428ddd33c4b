#pragma once

/* What is not known is never a guess. Zeroed memory reads as unknown. */
typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } Answer;
