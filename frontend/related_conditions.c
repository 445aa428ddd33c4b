/* Conditions are Boolean formulas over tests of subjects. The constants that a subject is compared
 * with cut its values into a few classes, and trying each class gives every combination. */
#include "frontend/conditions.h"

#include "frontend/data.h"
#include "frontend/xpath/constant.h"
#include "support/leaders.h"
#include "support/order.h"

#include <math.h>
#include <string.h>

enum {
    SPARE_TRIALS = 64,    /* on top of two for each test */
    WORK_LIMIT = 1 << 23, /* trials times tests, for one group */
};

/* An expression whose value is not known. Its classes are numbered from 0: for a number, the odd
 * ones are its constants in order and the even ones lie between; for a string, 0 is any other. */
typedef struct Subject {
    GTree *constants; /* of Test, the first with each constant */
    bool numeric;
    uint32_t class_count, class;
    uint32_t first_user; /* the first condition that tests it */
} Subject;

typedef struct Formula {
    enum { FORMULA_CONSTANT, FORMULA_TEST, FORMULA_NOT, FORMULA_AND, FORMULA_OR } kind;
    struct Formula *first, *next;
    bool value;
    /* A test compares the class of its subject with that of its constant. */
    Subject *subject;
    XPathKind comparison;
    double number;
    const char *string;
    const struct Formula *model; /* the test that holds the class of this constant */
    uint32_t class;
} Formula;

typedef struct {
    Arena *arena;
    GHashTable *by_key;
    GPtrArray *subjects;
    uint32_t current;  /* the condition being translated */
    uint32_t *leaders; /* union-find over conditions; the leader is the lowest */
    uint32_t *test_counts;
} Translator;

/* A function of an extension may give another value at each call. */
static bool may_vary(const XPath *node)
{
    if (node->kind != XPATH_CALL)
        return false;
    if (strchr(node->text, ':') == nullptr)
        return xpath_function_varies(node->text);
    return !xpath_calls(node, "getVariableData") && !xpath_calls(node, "getVariableProperty") &&
           !xpath_calls(node, "getContainerData") && !xpath_calls(node, "getContainerProperty");
}

static bool selects_many(const XPath *node)
{
    return node->kind == XPATH_UNION ||
           ((node->kind == XPATH_STEP || node->kind == XPATH_LITERAL) &&
            (strchr(node->text, '*') || strstr(node->text, "//") || strstr(node->text, "::")));
}

static void write_key(GString *key, const XPath *node)
{
    size_t length = strlen(node->text);
    g_string_append_printf(key, "(%d %zu %s", node->kind, length, node->text);
    FOR_OPERANDS (operand, node)
        write_key(key, operand);
    g_string_append_c(key, ')');
}

static int compare_constants(const void *left, const void *right)
{
    const Formula *a = left;
    const Formula *b = right;
    return a->string ? strcmp(a->string, b->string)
                     : (a->number > b->number) - (a->number < b->number);
}

/* One expression is three subjects: as a number, as a string and as a Boolean. */
static Subject *subject_of(Translator *t, const XPath *node, char type)
{
    g_autoptr(GString) key = g_string_new_len(&type, 1);
    write_key(key, node);
    Subject *subject = g_hash_table_lookup(t->by_key, key->str);
    if (subject == nullptr) {
        subject = ARENA_NEW(t->arena, Subject, 1);
        *subject = (Subject){g_tree_new(compare_constants), type == 'n', .first_user = t->current};
        g_ptr_array_add(t->subjects, subject);
        if (xpath_find(node, may_vary) == nullptr)
            g_hash_table_insert(t->by_key, arena_strdup(t->arena, key->str), subject);
    }
    leaders_unite(t->leaders, subject->first_user, t->current);
    return subject;
}

static Formula *new_formula(Translator *t, Formula formula)
{
    return arena_copy(t->arena, &formula, sizeof formula);
}

static Formula *new_test(Translator *t, Subject *subject, XPathKind comparison, double number,
                         const char *string)
{
    Formula *test =
        new_formula(t, (Formula){FORMULA_TEST, .subject = subject, .comparison = comparison,
                                 .number = number, .string = string});
    test->model = g_tree_lookup(subject->constants, test);
    if (test->model == nullptr) {
        g_tree_insert(subject->constants, test, test);
        test->model = test;
    }
    t->test_counts[t->current]++;
    return test;
}

static XPathKind mirrored(XPathKind comparison)
{
    switch (comparison) {
    case XPATH_LESS:
        return XPATH_GREATER;
    case XPATH_LESS_EQUAL:
        return XPATH_GREATER_EQUAL;
    case XPATH_GREATER:
        return XPATH_LESS;
    case XPATH_GREATER_EQUAL:
        return XPATH_LESS_EQUAL;
    default:
        return comparison;
    }
}

/* A subject that is a number equals both '1' and '1.0', and one that is a Boolean equals both
 * 'true' and 'false'. Only a path is sure to be neither. */
static bool may_equal_other_strings(const XPath *subject, const XPath *string)
{
    if (subject->kind == XPATH_PATH)
        return false;
    if (!isnan(xpath_number(string)))
        return string->text[strspn(string->text, "0123456789")] != '\0' ||
               (string->text[0] == '0' && string->text[1] != '\0');
    return subject->kind == XPATH_VARIABLE &&
           (strcmp(string->text, "true") == 0 || strcmp(string->text, "false") == 0);
}

/* nullptr unless it compares a single value with a constant. */
static Formula *translate_comparison(Translator *t, XPathKind comparison, const XPath *subject,
                                     const XPath *constant)
{
    bool is_string = constant->kind == XPATH_LITERAL &&
                     (comparison == XPATH_EQUAL || comparison == XPATH_NOT_EQUAL);
    double number = xpath_number(constant);
    bool is_counted = subject->kind == XPATH_CALL && strchr(subject->text, ':') == nullptr;
    if ((!is_string && isnan(number)) || xpath_is_boolean(subject) ||
        subject->kind == XPATH_LITERAL ||
        (!is_counted && xpath_find(subject, selects_many) != nullptr))
        return nullptr;
    if (!is_string)
        return new_test(t, subject_of(t, subject, 'n'), comparison, number, nullptr);
    if (!may_equal_other_strings(subject, constant))
        return new_test(t, subject_of(t, subject, 's'), comparison, 0, constant->text);

    XPath left = *subject;
    XPath right = *constant;
    left.next = &right;
    right.next = nullptr;
    XPath equality = {XPATH_EQUAL, .text = "", .first = &left};
    return new_test(t, subject_of(t, &equality, 'b'), comparison, 0, "true");
}

static Formula *translate(Translator *t, const XPath *node);

static Formula *negated_if(Translator *t, bool negate, Formula *formula)
{
    return negate ? new_formula(t, (Formula){FORMULA_NOT, .first = formula}) : formula;
}

/* nullptr unless it is `x = true()` or the like. */
static Formula *translate_boolean_equality(Translator *t, const XPath *node, const XPath *subject,
                                           const XPath *constant)
{
    bool equality = node->kind == XPATH_EQUAL || node->kind == XPATH_NOT_EQUAL;
    Answer value = equality && xpath_is_boolean(constant) ? xpath_truth(constant) : ANSWER_UNKNOWN;
    if (value == ANSWER_UNKNOWN)
        return nullptr;
    return negated_if(t, (value == ANSWER_YES) != (node->kind == XPATH_EQUAL),
                      translate(t, subject));
}

static Formula *translate(Translator *t, const XPath *node)
{
    if (node->kind == XPATH_AND || node->kind == XPATH_OR) {
        Formula *chain =
            new_formula(t, (Formula){.kind = node->kind == XPATH_AND ? FORMULA_AND : FORMULA_OR});
        Formula **tail = &chain->first;
        FOR_OPERANDS (operand, node) {
            *tail = translate(t, operand);
            tail = &(*tail)->next;
        }
        return chain;
    }
    if (node->count == 1 && (xpath_calls_core(node, "not") || xpath_calls_core(node, "boolean")))
        return negated_if(t, xpath_calls_core(node, "not"), translate(t, node->first));
    Answer value = xpath_truth(node);
    if (value != ANSWER_UNKNOWN)
        return new_formula(t, (Formula){FORMULA_CONSTANT, .value = value == ANSWER_YES});

    Formula *formula = nullptr;
    for (int side = 0; side < 2 && formula == nullptr && xpath_is_comparison(node); side++) {
        const XPath *subject = side == 0 ? node->first : node->last;
        const XPath *constant = side == 0 ? node->last : node->first;
        formula = translate_boolean_equality(t, node, subject, constant);
        if (formula == nullptr)
            formula = translate_comparison(t, side == 0 ? node->kind : mirrored(node->kind),
                                           subject, constant);
    }
    return formula ? formula : new_test(t, subject_of(t, node, 'b'), XPATH_EQUAL, 0, "true");
}

static bool holds(const Formula *formula)
{
    switch (formula->kind) {
    case FORMULA_CONSTANT:
        return formula->value;
    case FORMULA_TEST:
        return xpath_compare(formula->comparison, formula->subject->class, formula->model->class);
    case FORMULA_NOT:
        return !holds(formula->first);
    default:
        for (const Formula *operand = formula->first; operand != nullptr; operand = operand->next)
            if (holds(operand) == (formula->kind == FORMULA_OR))
                return formula->kind == FORMULA_OR;
        return formula->kind == FORMULA_AND;
    }
}

static void number_classes(Subject *subject)
{
    subject->class_count = 1;
    for (GTreeNode *node = g_tree_node_first(subject->constants); node;
         node = g_tree_node_next(node)) {
        ((Formula *)g_tree_node_key(node))->class = subject->class_count;
        subject->class_count += subject->numeric ? 2 : 1;
    }
    g_clear_pointer(&subject->constants, g_tree_unref);
}

/* Conditions that share subjects. */
typedef struct {
    GArray *members; /* indices into the caller's conditions */
    GPtrArray *formulas, *subjects;
    uint64_t tests;
} Cluster;

typedef struct {
    Arena *arena;
    const Expression *const *conditions;
    GArray *groups;
} Relation;

static void add_alone(Relation *r, uint32_t member)
{
    static const bool values[] = {true, false};
    Answer value = condition_value(r->conditions[member]);
    ConditionGroup group = {arena_copy(r->arena, &member, sizeof member), 1,
                            value == ANSWER_UNKNOWN ? 2 : 1, values + (value == ANSWER_NO)};
    g_array_append_val(r->groups, group);
}

/* How many combinations of classes there are; 0 if too many to try. */
static uint64_t count_trials(const Cluster *cluster)
{
    uint64_t trials = 1;
    for (guint i = 0; i < cluster->subjects->len; i++) {
        trials *= ((const Subject *)cluster->subjects->pdata[i])->class_count;
        if (trials > 2 * cluster->tests + SPARE_TRIALS || trials * cluster->tests > WORK_LIMIT)
            return 0;
    }
    return trials;
}

static void add_cases(Relation *r, const Cluster *cluster, uint64_t trials)
{
    uint32_t width = cluster->members->len;
    g_autofree bool *values = g_new(bool, trials *width);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, nullptr);
    size_t cases = 0;
    for (uint64_t trial = 0; trial < trials; trial++) {
        uint64_t digits = trial;
        for (guint i = 0; i < cluster->subjects->len; i++) {
            Subject *subject = cluster->subjects->pdata[i];
            subject->class = (uint32_t)(digits % subject->class_count);
            digits /= subject->class_count;
        }
        bool *row = values + cases * width;
        for (uint32_t i = 0; i < width; i++)
            row[i] = holds(cluster->formulas->pdata[i]);
        GBytes *key = g_bytes_new(row, width * sizeof *row);
        cases += g_hash_table_add(seen, key) ? 1 : 0;
    }
    ConditionGroup group = {arena_copy(r->arena, cluster->members->data, width * sizeof(uint32_t)),
                            width, (uint32_t)cases,
                            arena_copy(r->arena, values, cases * width * sizeof *values)};
    g_array_append_val(r->groups, group);
}

static void relate(Relation *r, const uint32_t *members, uint32_t count);

/* Halves that are taken to be independent allow more combinations, never fewer. */
static void add_cluster(Relation *r, const Cluster *cluster)
{
    const uint32_t *members = &g_array_index(cluster->members, uint32_t, 0);
    uint32_t count = cluster->members->len;
    uint64_t trials = count_trials(cluster);
    if (count == 1) {
        add_alone(r, members[0]);
    } else if (trials > 0) {
        add_cases(r, cluster, trials);
    } else {
        relate(r, members, count / 2);
        relate(r, members + count / 2, count - count / 2);
    }
}

static void relate(Relation *r, const uint32_t *members, uint32_t count)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    Translator t = {arena,
                    by_key,
                    subjects,
                    0,
                    ARENA_NEW(arena, uint32_t, count),
                    ARENA_NEW(arena, uint32_t, count)};
    Formula **formulas = ARENA_NEW(arena, Formula *, count);
    for (; t.current < count; t.current++) {
        t.leaders[t.current] = t.current;
        formulas[t.current] = translate(&t, r->conditions[members[t.current]]->tree);
    }

    Cluster *clusters = ARENA_NEW(arena, Cluster, count);
    for (uint32_t i = 0; i < count; i++) {
        Cluster *cluster = &clusters[leader_of(t.leaders, i)];
        if (cluster->members == nullptr)
            *cluster = (Cluster){g_array_new(false, false, sizeof(uint32_t)), g_ptr_array_new(),
                                 g_ptr_array_new(), 0};
        g_array_append_vals(cluster->members, &members[i], 1);
        g_ptr_array_add(cluster->formulas, formulas[i]);
        cluster->tests += t.test_counts[i];
    }
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        number_classes(subject);
        g_ptr_array_add(clusters[leader_of(t.leaders, subject->first_user)].subjects, subject);
    }
    for (Cluster *cluster = clusters; cluster < clusters + count; cluster++) {
        if (cluster->members == nullptr)
            continue;
        add_cluster(r, cluster);
        g_array_unref(cluster->members);
        g_ptr_array_unref(cluster->formulas);
        g_ptr_array_unref(cluster->subjects);
    }
}

static int compare_groups(const void *left, const void *right)
{
    return compare_numbers(((const ConditionGroup *)left)->members,
                           ((const ConditionGroup *)right)->members);
}

ConditionGroups conditions_relate(Arena *arena, const Expression *const *conditions, uint32_t count)
{
    g_autoptr(GArray) groups = g_array_sized_new(false, false, sizeof(ConditionGroup), count);
    g_autofree uint32_t *open = g_new(uint32_t, count);
    uint32_t open_count = 0;
    Relation r = {arena, conditions, groups};
    for (uint32_t i = 0; i < count; i++) {
        if (condition_value(conditions[i]) == ANSWER_UNKNOWN && conditions[i]->tree != nullptr)
            open[open_count++] = i;
        else
            add_alone(&r, i);
    }
    if (open_count == 1)
        add_alone(&r, open[0]);
    else if (open_count > 1)
        relate(&r, open, open_count);
    g_array_sort(groups, compare_groups);
    return (ConditionGroups){arena_copy(arena, groups->data, groups->len * sizeof(ConditionGroup)),
                             groups->len};
}
