/* The grammar of XPath 1.0. Chains of `or`, of `and` and of steps become one node each. */
%define api.pure full
%define api.prefix {xpath_yy}
%lex-param {void *scanner}
%parse-param {void *scanner} {XPathParse *parse}
%expect 0

%code requires {
#include "frontend/xpath/xpath.h"

typedef struct {
    Arena *arena;
    const XPath *tree;
} XPathParse;
}

%code {
#include "frontend/xpath/lexer.lex.h"

#define YYMAXDEPTH (16 * XPATH_NESTING_LIMIT)

static void xpath_yyerror([[maybe_unused]] void *scanner, [[maybe_unused]] XPathParse *parse,
                          [[maybe_unused]] const char *message)
{
}

static XPath *leaf(XPathParse *parse, XPathKind kind, const char *text)
{
    XPath *node = ARENA_NEW(parse->arena, XPath, 1);
    node->kind = kind;
    node->text = text;
    return node;
}

static XPath *append(XPath *node, XPath *operand)
{
    *(node->last != nullptr ? &node->last->next : &node->first) = operand;
    node->last = operand;
    node->count++;
    node->height = MAX(node->height, operand->height + 1);
    return node;
}

static XPath *unary(XPathParse *parse, XPathKind kind, XPath *operand)
{
    return append(leaf(parse, kind, ""), operand);
}

static XPath *binary(XPathParse *parse, XPathKind kind, XPath *left, XPath *right)
{
    return append(unary(parse, kind, left), right);
}

static XPath *chain(XPathParse *parse, XPathKind kind, XPath *left, XPath *right)
{
    return left->kind == kind ? append(left, right) : binary(parse, kind, left, right);
}

static XPath *descend(XPathParse *parse, XPath *path, XPath *step)
{
    return append(append(path, leaf(parse, XPATH_STEP, "//")), step);
}
}

%union {
    const char *text;
    XPath *node;
}

%token <text> STRING NUMBER VARIABLE NAME WILDCARD NODE_TYPE DOTS
%token DESCEND AXIS
%type <node> expression path steps root step filter primary call arguments predicate
%type <text> test

%left OR
%left AND
%left '=' NOT_EQUAL
%left '<' '>' LESS_EQUAL GREATER_EQUAL
%left '+' '-'
%left TIMES DIV MOD
%precedence NEGATE
%left '|'

/* Bison counts the errors, and GCC warns if nothing reads the count. */
%initial-action { (void)yynerrs; }

%%

whole: expression { parse->tree = $1->height <= XPATH_NESTING_LIMIT ? $1 : nullptr; };

expression
    : expression OR expression            { $$ = chain(parse, XPATH_OR, $1, $3); }
    | expression AND expression           { $$ = chain(parse, XPATH_AND, $1, $3); }
    | expression '=' expression           { $$ = binary(parse, XPATH_EQUAL, $1, $3); }
    | expression NOT_EQUAL expression     { $$ = binary(parse, XPATH_NOT_EQUAL, $1, $3); }
    | expression '<' expression           { $$ = binary(parse, XPATH_LESS, $1, $3); }
    | expression LESS_EQUAL expression    { $$ = binary(parse, XPATH_LESS_EQUAL, $1, $3); }
    | expression '>' expression           { $$ = binary(parse, XPATH_GREATER, $1, $3); }
    | expression GREATER_EQUAL expression { $$ = binary(parse, XPATH_GREATER_EQUAL, $1, $3); }
    | expression '+' expression           { $$ = binary(parse, XPATH_ADD, $1, $3); }
    | expression '-' expression           { $$ = binary(parse, XPATH_SUBTRACT, $1, $3); }
    | expression TIMES expression         { $$ = binary(parse, XPATH_MULTIPLY, $1, $3); }
    | expression DIV expression           { $$ = binary(parse, XPATH_DIVIDE, $1, $3); }
    | expression MOD expression           { $$ = binary(parse, XPATH_MODULO, $1, $3); }
    | expression '|' expression           { $$ = chain(parse, XPATH_UNION, $1, $3); }
    | '-' expression %prec NEGATE         { $$ = unary(parse, XPATH_NEGATE, $2); }
    | filter
    | path
    ;

path: root | steps;

root: '/' { $$ = unary(parse, XPATH_PATH, leaf(parse, XPATH_ROOT, "")); };

steps
    : step                { $$ = unary(parse, XPATH_PATH, $1); }
    | root step           { $$ = append($1, $2); }
    | DESCEND step        { $$ = descend(parse, unary(parse, XPATH_PATH,
                                                      leaf(parse, XPATH_ROOT, "")), $2); }
    | filter '/' step     { $$ = binary(parse, XPATH_PATH, $1, $3); }
    | filter DESCEND step { $$ = descend(parse, unary(parse, XPATH_PATH, $1), $3); }
    | steps '/' step      { $$ = append($1, $3); }
    | steps DESCEND step  { $$ = descend(parse, $1, $3); }
    ;

step
    : test           { $$ = leaf(parse, XPATH_STEP, $1); }
    | DOTS           { $$ = leaf(parse, XPATH_STEP, $1); }
    | '@' test       { $$ = leaf(parse, XPATH_STEP, arena_printf(parse->arena, "@%s", $2)); }
    | NAME AXIS test { $$ = leaf(parse, XPATH_STEP, arena_printf(parse->arena, "%s::%s", $1, $3)); }
    | step predicate { $$ = append($1, $2); }
    ;

test: NAME | WILDCARD | NODE_TYPE;

predicate: '[' expression ']' { $$ = $2; };

filter
    : primary
    | filter predicate { $$ = chain(parse, XPATH_FILTER, $1, $2); }
    ;

primary
    : VARIABLE           { $$ = leaf(parse, XPATH_VARIABLE, $1); }
    | STRING             { $$ = leaf(parse, XPATH_LITERAL, $1); }
    | NUMBER             { $$ = leaf(parse, XPATH_NUMERAL, $1); }
    | '(' expression ')' { $$ = $2; }
    | call ')'
    | arguments ')'
    ;

call: NAME '(' { $$ = leaf(parse, XPATH_CALL, $1); };

arguments
    : call expression          { $$ = append($1, $2); }
    | arguments ',' expression { $$ = append($1, $3); }
    ;

%%
