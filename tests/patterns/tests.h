#pragma once

#include "tests/common/shorthand.h"
#include "tests/common/suite.h"

/* A process in shorthand, and exactly the runs that it has. */
typedef struct {
    const char *content;
    const char *runs;     /* the complete ones, of at most `longest` steps */
    const char *hub_runs; /* if they differ */
    const char *attributes;
    uint32_t longest; /* 12 if not given */
    bool old;         /* BPEL 1.1 */
    bool handled;     /* --faults handled */
    bool only_qut;    /* HUB has too many more runs to list */
} Example;

void expect_runs(const Example *example);

#define EXAMPLE_TEST(name, ...)                             \
    static const Example name##_examples[] = {__VA_ARGS__}; \
    START_TEST(name)                                        \
    {                                                       \
        expect_runs(&name##_examples[_i]);                  \
    }                                                       \
    END_TEST

#define ADD_EXAMPLES(tests, name) tcase_add_loop_test(tests, name, 0, G_N_ELEMENTS(name##_examples))

#define CATCH_ALL(body) "<faultHandlers><catchAll>" body "</catchAll></faultHandlers>"
#define CATCH(fault, body) \
    "<faultHandlers><catch faultName='" fault "'>" body "</catch></faultHandlers>"
/* A scope that does `name`, and "-name" to undo it. */
#define UNDOABLE(name)                                                                     \
    "<scope name='S" name "'><compensationHandler>{-" name "}</compensationHandler>{" name \
    "}</scope>"

void add_structure_tests(Suite *suite);
void add_scope_tests(Suite *suite);
void add_dialect_tests(Suite *suite);
void add_random_tests(Suite *suite);
void add_size_tests(Suite *suite);
