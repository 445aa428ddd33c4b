/* The syntax of XPath 1.0. */
#pragma once

#include "support/arena.h"

#include <stdint.h>

enum { XPATH_NESTING_LIMIT = 256 };

typedef enum {
    XPATH_OR, /* or, and: two operands or more */
    XPATH_AND,
    XPATH_EQUAL,
    XPATH_NOT_EQUAL,
    XPATH_LESS,
    XPATH_LESS_EQUAL,
    XPATH_GREATER,
    XPATH_GREATER_EQUAL,
    XPATH_ADD,
    XPATH_SUBTRACT,
    XPATH_MULTIPLY,
    XPATH_DIVIDE,
    XPATH_MODULO,
    XPATH_NEGATE,
    XPATH_UNION,
    XPATH_LITERAL,  /* text, without its quotes */
    XPATH_NUMERAL,  /* text */
    XPATH_VARIABLE, /* text, without the $ */
    XPATH_CALL,     /* text; the operands are the arguments */
    XPATH_FILTER,   /* an expression, then its predicates */
    XPATH_PATH,     /* a step, the root or an expression; then steps */
    XPATH_ROOT,
    XPATH_STEP, /* text: the axis and node test, or "//"; the operands are its predicates */
} XPathKind;

typedef struct XPath {
    XPathKind kind;
    uint32_t count, height;
    const char *text;
    struct XPath *first, *last, *next;
} XPath;

#define FOR_OPERANDS(operand, node) \
    for (const XPath *operand = (node)->first; operand != nullptr; operand = operand->next)

/* nullptr if the text is no XPath 1.0, or nested beyond the limit. */
const XPath *xpath_parse(Arena *arena, const char *text);

static inline bool xpath_is_comparison(const XPath *node)
{
    return XPATH_EQUAL <= node->kind && node->kind <= XPATH_GREATER_EQUAL;
}

/* Is it a call of this function, under any prefix or none? */
bool xpath_calls(const XPath *node, const char *local);

/* Is it a call of a function of XPath's own library by this name? */
bool xpath_calls_core(const XPath *node, const char *name);

/* Is its value a Boolean whatever the data? */
bool xpath_is_boolean(const XPath *node);

/* The argument at this position if it is a string literal, else nullptr. */
const char *xpath_string_argument(const XPath *call, uint32_t position);

/* The first node of the tree that passes the test, or nullptr. */
const XPath *xpath_find(const XPath *tree, bool (*test)(const XPath *));

/* What a path or filter starts from; any other node is its own head. */
const XPath *xpath_head(const XPath *node);

/* Is this function, of an engine or a later XPath, known to give a new value at each call? */
bool xpath_function_varies(const char *name);
