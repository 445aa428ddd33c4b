#include "frontend/xpath/xpath.h"

#include "frontend/xpath/lexer.lex.h"
#include "support/xml.h"

#include <string.h>

const XPath *xpath_parse(Arena *arena, const char *text)
{
    XPathParse parse = {.arena = arena};
    yyscan_t scanner = nullptr;
    if (xpath_yylex_init_extra(arena, &scanner) != 0)
        return nullptr;
    xpath_yy_scan_string(text, scanner);
    bool parsed = xpath_yyparse(scanner, &parse) == 0;
    xpath_yylex_destroy(scanner);
    return parsed ? parse.tree : nullptr;
}

bool xpath_calls(const XPath *node, const char *local)
{
    return node->kind == XPATH_CALL && strcmp(without_prefix(node->text), local) == 0;
}

bool xpath_calls_core(const XPath *node, const char *name)
{
    return node->kind == XPATH_CALL && strcmp(node->text, name) == 0;
}

bool xpath_is_boolean(const XPath *node)
{
    static const char *const functions[] = {"true",     "false",       "not",  "boolean",
                                            "contains", "starts-with", "lang", nullptr};
    return node->kind == XPATH_OR || node->kind == XPATH_AND || xpath_is_comparison(node) ||
           (node->kind == XPATH_CALL && g_strv_contains(functions, node->text));
}

const char *xpath_string_argument(const XPath *call, uint32_t position)
{
    FOR_OPERANDS (argument, call)
        if (position-- == 0)
            return argument->kind == XPATH_LITERAL ? argument->text : nullptr;
    return nullptr;
}

const XPath *xpath_find(const XPath *tree, bool (*test)(const XPath *))
{
    if (test(tree))
        return tree;
    FOR_OPERANDS (operand, tree) {
        const XPath *found = xpath_find(operand, test);
        if (found != nullptr)
            return found;
    }
    return nullptr;
}

const XPath *xpath_head(const XPath *node)
{
    while (node->kind == XPATH_PATH || node->kind == XPATH_FILTER)
        node = node->first;
    return node;
}

bool xpath_function_varies(const char *name)
{
    static const char *const functions[] = {"random",
                                            "current-dateTime",
                                            "current-date",
                                            "current-time",
                                            "getCurrentDateTime",
                                            "getCurrentDate",
                                            "getCurrentTime",
                                            "generateGUID",
                                            "generate-guid",
                                            "getGUID",
                                            "uuid",
                                            "sequence-next-val",
                                            nullptr};
    return g_strv_contains(functions, without_prefix(name));
}
