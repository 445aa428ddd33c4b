/* What can be said about conditions and counters without any data. */
#pragma once

#include "frontend/process.h"

/* Yes or no for a constant condition. nullptr, an absent condition, is true. */
Answer condition_value(const Expression *condition);

/* The value of a constant expression as a number; false if it is not constant. */
bool expression_number(const Expression *expression, double *number);

/* Is it a value of xsd:unsignedInt, as a forEach needs them? */
bool is_unsigned_int(double number);

/* The length of a literal duration such as 'PT1M30S'. 0 for any other expression, and for one in
 * months or years, whose length varies. */
int64_t expression_milliseconds(const Expression *expression);

/* The text of the expression on one line, for messages. */
const char *expression_text(const Expression *expression);

/* Conditions whose values hang together, and each way in which they can come out. */
typedef struct {
    const uint32_t *members; /* ascending indices into the conditions that were related */
    uint32_t member_count;
    uint32_t case_count;
    const bool *values; /* values[case * member_count + member]; no two cases are alike */
} ConditionGroup;

typedef struct {
    const ConditionGroup *items;
    uint32_t count;
} ConditionGroups;

/* Splits conditions that are evaluated on the same data into independent groups. Every
 * combination that can occur is among the cases. A condition that relates to no other is a group
 * of its own, with one case if it is constant and two if not. An expression that is compared with
 * constants is taken to have one value, and a number if the constants are numbers. A group has at
 * most a few cases for each comparison in it; one that would have more is split. */
ConditionGroups conditions_relate(Arena *arena, const Expression *const *conditions,
                                  uint32_t count);
