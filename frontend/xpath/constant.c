#include "frontend/xpath/constant.h"

#include <math.h>
#include <string.h>

/* XPath has no exponent, plus sign or hexadecimal form. */
static double parse_number(const char *text)
{
    if (text[strspn(text, "-.0123456789 \t\r\n")] != '\0')
        return NAN;
    char *end = nullptr;
    double number = g_ascii_strtod(text, &end);
    return end != text && end[strspn(end, " \t\r\n")] == '\0' ? number : NAN;
}

static double calculate(XPathKind kind, double left, double right)
{
    switch (kind) {
    case XPATH_ADD:
        return left + right;
    case XPATH_SUBTRACT:
        return left - right;
    case XPATH_MULTIPLY:
        return left * right;
    case XPATH_DIVIDE:
        return right != 0 ? left / right : NAN;
    default:
        return fmod(left, right);
    }
}

double xpath_number(const XPath *node)
{
    if (node->kind == XPATH_NUMERAL || node->kind == XPATH_LITERAL)
        return parse_number(node->text);
    if (node->kind == XPATH_NEGATE)
        return -xpath_number(node->first);
    if (XPATH_ADD <= node->kind && node->kind <= XPATH_MODULO)
        return calculate(node->kind, xpath_number(node->first), xpath_number(node->last));
    if (xpath_calls_core(node, "number") && node->count == 1)
        return xpath_number(node->first);
    return NAN;
}

bool xpath_compare(XPathKind kind, double left, double right)
{
    switch (kind) {
    case XPATH_EQUAL:
        return left == right;
    case XPATH_NOT_EQUAL:
        return left != right;
    case XPATH_LESS:
        return left < right;
    case XPATH_LESS_EQUAL:
        return left <= right;
    case XPATH_GREATER:
        return left > right;
    default:
        return left >= right;
    }
}

/* Section 3.4: equality compares Booleans if it has one, else numbers if it has one. */
static Answer comparison_truth(const XPath *node)
{
    const XPath *left = node->first;
    const XPath *right = node->last;
    if (node->kind == XPATH_EQUAL || node->kind == XPATH_NOT_EQUAL) {
        bool wants_equal = node->kind == XPATH_EQUAL;
        if (xpath_is_boolean(left) || xpath_is_boolean(right)) {
            Answer a = xpath_truth(left);
            Answer b = xpath_truth(right);
            return a == ANSWER_UNKNOWN || b == ANSWER_UNKNOWN ? ANSWER_UNKNOWN
                                                              : answer_of((a == b) == wants_equal);
        }
        if (left->kind == XPATH_LITERAL && right->kind == XPATH_LITERAL)
            return answer_of((strcmp(left->text, right->text) == 0) == wants_equal);
    }
    double a = xpath_number(left);
    double b = xpath_number(right);
    return isnan(a) || isnan(b) ? ANSWER_UNKNOWN : answer_of(xpath_compare(node->kind, a, b));
}

static Answer chain_truth(const XPath *node)
{
    const bool is_or = node->kind == XPATH_OR;
    Answer result = answer_of(!is_or);
    FOR_OPERANDS (operand, node)
        result = (is_or ? answer_or : answer_and)(result, xpath_truth(operand));
    return result;
}

Answer xpath_truth(const XPath *node)
{
    if (node->kind == XPATH_OR || node->kind == XPATH_AND)
        return chain_truth(node);
    if (xpath_is_comparison(node))
        return comparison_truth(node);
    if (node->kind == XPATH_LITERAL)
        return answer_of(node->text[0] != '\0');
    if (node->count == 0 && (xpath_calls_core(node, "true") || xpath_calls_core(node, "false")))
        return answer_of(node->text[0] == 't');
    if (node->count == 1 && xpath_calls_core(node, "boolean"))
        return xpath_truth(node->first);
    if (node->count == 1 && xpath_calls_core(node, "not"))
        return answer_not(xpath_truth(node->first));
    double number = xpath_number(node);
    return isnan(number) ? ANSWER_UNKNOWN : answer_of(number != 0);
}
