/* Rules on XPath expressions. */
#include "frontend/conditions.h"
#include "frontend/rules/checker.h"

#include <libxml/tree.h>
#include <string.h>

static void check_language(Checker *c, const XmlElement *element)
{
    static const char *const attributes[] = {"expressionLanguage", "queryLanguage"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++) {
        const char *language = xml_attribute(element, attributes[i]);
        if (!language_is_xpath_1(language) &&
            seen_before(c, element, "language %s", language) == nullptr)
            REPORT(c, RULE_SA00004, element,
                   "an engine without the language '%s' rejects this process", language);
    }
}

/* Inside a predicate there is a context node. */
static bool needs_context(const XPath *node)
{
    if (node->kind == XPATH_STEP || node->kind == XPATH_ROOT)
        return true;
    if (node->kind == XPATH_PATH || node->kind == XPATH_FILTER)
        return needs_context(node->first);
    FOR_OPERANDS (operand, node)
        if (needs_context(operand))
            return true;
    return false;
}

/* To XPath a path of one step; to its author, a value that lacks its $, quotes or parentheses. */
static bool is_lone_word(const XPath *tree)
{
    return tree->kind == XPATH_PATH && tree->count == 1 && tree->first->count == 0 &&
           xmlValidateNCName((const xmlChar *)tree->first->text, 0) == 0;
}

static bool is_literal_qname(Checker *c, const XmlElement *element, const XPath *node)
{
    if (node->kind != XPATH_LITERAL || xmlValidateQName((const xmlChar *)node->text, 0) != 0)
        return false;
    const char *colon = strchr(node->text, ':');
    return colon == nullptr ||
           xml_namespace(element, arena_strndup(c->arena, node->text,
                                                (size_t)(colon - node->text))) != nullptr;
}

static void check_property_call(Checker *c, const Expression *expression, const XPath *call)
{
    const XmlElement *element = expression->element;
    if (call->count != 2 || call->first->kind != XPATH_LITERAL || call->last->kind != XPATH_LITERAL)
        REPORT(c, RULE_SA00030, element, "getVariableProperty takes two string literals");
    else if (!is_literal_qname(c, element, call->last))
        REPORT(c, RULE_SA00031, element, "'%s' is no QName here", call->last->text);
    else
        require_alias(c, element,
                      declaration_find(expression->activity, DECLARED_VARIABLE, call->first->text),
                      xml_qname(c->arena, element, call->last->text));
}

static void check_transform_call(Checker *c, const XmlElement *element, const XPath *call)
{
    if (xpath_string_argument(call, 0) == nullptr)
        REPORT(c, RULE_SA00039, element, "the style sheet of doXslTransform is no string literal");
    if (call->count > 2 && call->count % 2 != 0) {
        REPORT(c, RULE_SA00040, element, "a parameter of doXslTransform lacks its name or value");
        return;
    }
    uint32_t position = 0;
    FOR_OPERANDS (argument, call) {
        position++;
        if (position > 2 && position % 2 != 0 && !is_literal_qname(c, element, argument))
            REPORT(c, RULE_SA00041, element, "argument %u of doXslTransform is no literal QName",
                   position);
    }
}

static void check_calls(Checker *c, const Expression *expression, const XPath *node)
{
    if (xpath_calls(node, "getVariableProperty"))
        check_property_call(c, expression, node);
    else if (xpath_calls(node, "doXslTransform"))
        check_transform_call(c, expression->element, node);
    FOR_OPERANDS (operand, node)
        check_calls(c, expression, operand);
}

static void check_expression(Checker *c, const Expression *expression)
{
    const XPath *tree = expression->tree;
    check_language(c, expression->element);
    if (tree == nullptr || !expression->xpath_1 || expression->use == EXPRESSION_JOIN)
        return;
    check_calls(c, expression, tree);
    if (expression->use == EXPRESSION_TARGET && xpath_head(tree)->kind != XPATH_VARIABLE)
        REPORT(c, RULE_SA00033, expression->element, "the target '%s' does not start at a variable",
               expression->text);
    else if (expression->use != EXPRESSION_QUERY && is_lone_word(tree))
        REPORT(c, RULE_UNDECLARED_NAME, expression->element, "'%s' is no variable, string or call",
               expression->text)
            ->hint =
            "write $name for a variable, 'text' for a string, and true() or false() for a Boolean";
    else if (expression->use != EXPRESSION_QUERY && needs_context(tree))
        REPORT(c, RULE_SA00027, expression->element,
               "'%s' has a path, but there is no context node for it to start at",
               expression->text);
}

static bool is_not_idempotent(const XPath *node)
{
    return node->kind == XPATH_CALL && xpath_function_varies(node->text);
}

static void check_initializers(Checker *c)
{
    bool *holds_start = ARENA_NEW(c->arena, bool, c->process->activity_count);
    FOR_ACTIVITIES (activity, c->process)
        for (const Activity *scope = activity->scope;
             activity->creates_instance && scope != nullptr; scope = scope->scope)
            holds_start[scope->index] = true;
    FOR_EACH (copy, c->process->copies) {
        const Expression *value = copy->from.expression;
        const XPath *call = holds_start[copy->activity->index] && value && value->tree
                                ? xpath_find(value->tree, is_not_idempotent)
                                : nullptr;
        if (call != nullptr)
            REPORT(c, RULE_SA00026, value->element,
                   "%s() gives another value each time, and is called before the instance exists",
                   call->text);
    }
}

/* True if it is a constant that can be counted with. */
static bool check_count(Checker *c, const Expression *expression, double *number)
{
    if (!expression_number(expression, number))
        return false;
    bool fits = is_unsigned_int(*number);
    if (!fits)
        REPORT(c, RULE_SA00074, expression->element, "%s is no unsigned integer", expression->text);
    return fits;
}

static void check_counter(Checker *c, const Counter *counter)
{
    double first = 0;
    double last = 0;
    double branches = 0;
    bool known = check_count(c, counter->first, &first);
    known &= check_count(c, counter->last, &last);
    known &= check_count(c, counter->branches, &branches);
    if (known && branches > MAX(last - first + 1, 0))
        REPORT(c, RULE_SA00075, counter->branches->element,
               "the forEach waits for %.0f branches, but has %.0f", branches,
               MAX(last - first + 1, 0));
}

void check_expressions(Checker *c)
{
    check_language(c, c->process->root->element);
    FOR_EACH (expression, c->process->expressions)
        check_expression(c, expression);
    check_initializers(c);
    FOR_ACTIVITIES (activity, c->process)
        if (activity->counter != nullptr)
            check_counter(c, activity->counter);
}
