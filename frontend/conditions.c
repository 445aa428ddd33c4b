/* One expression at a time. related_conditions.c takes several together. */
#include "frontend/conditions.h"

#include "frontend/data.h"
#include "frontend/xpath/constant.h"

#include <math.h>

Answer condition_value(const Expression *condition)
{
    if (condition == nullptr)
        return ANSWER_YES;
    return condition->tree != nullptr ? xpath_truth(condition->tree) : ANSWER_UNKNOWN;
}

bool expression_number(const Expression *expression, double *number)
{
    double value = expression && expression->tree ? xpath_number(expression->tree) : NAN;
    if (isnan(value))
        return false;
    *number = value;
    return true;
}

bool is_unsigned_int(double number)
{
    return number >= 0 && number <= UINT32_MAX && floor(number) == number;
}

int64_t expression_milliseconds(const Expression *expression)
{
    static const double LONGEST = 1e15;
    const XPath *tree = expression->tree;
    if (tree == nullptr || tree->kind != XPATH_LITERAL || tree->text[0] != 'P')
        return 0;
    double seconds = 0;
    bool in_time = false;
    for (const char *at = tree->text + 1; *at != '\0';) {
        in_time |= *at == 'T';
        at += *at == 'T';
        char *unit = nullptr;
        const double count = g_ascii_strtod(at, &unit);
        const double size = *unit == 'D'   ? 86400
                            : !in_time     ? 0
                            : *unit == 'H' ? 3600
                            : *unit == 'M' ? 60
                                           : *unit == 'S';
        if (!g_ascii_isdigit(*at) || *unit == '\0' || (size == 0 && count > 0))
            return 0;
        seconds += count * size;
        at = unit + 1;
    }
    return seconds * 1000 < LONGEST ? (int64_t)(seconds * 1000) : 0;
}

const char *expression_text(const Expression *expression)
{
    return expression != nullptr ? expression->text : "true()";
}
