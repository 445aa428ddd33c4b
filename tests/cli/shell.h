/* Runs the program as a user does: from a shell, in a fresh folder that holds a few nets. */
#pragma once

#include "tests/common/suite.h"

#include <glib.h>

typedef struct {
    int status;
    char *out, *err;
} Result;

void result_clear(Result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

/* In the script, `bpelnet` is the program under test. */
Result shell(const char *script);

typedef struct {
    const char *script;
    int status;
    const char *out, *err; /* glob patterns */
} Session;

/* Runs the prelude, which may define functions, and then the session. */
void assert_session(const char *prelude, const Session *session);

/* A case whose tests each start in a folder with sound.lola, stuck.lola, leftover.lola, sinks.lola
 * and growing.lola. */
TCase *add_folder_case(Suite *suite, const char *name);

void add_fault_tests(Suite *suite);
void add_install_tests(Suite *suite);
void add_saved_tests(Suite *suite);
void add_service_tests(Suite *suite);
void add_spin_tests(Suite *suite);
