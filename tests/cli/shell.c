#include "tests/cli/shell.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

#define HEAD "PLACE i, a, b, o;\nMARKING i;\n"

static const struct {
    const char *name, *content;
} FILES[] = {
    {"sound.lola", HEAD "TRANSITION fork CONSUME i; PRODUCE a, b;\n"
                        "TRANSITION join CONSUME a, b; PRODUCE o;\n"},
    {"stuck.lola", HEAD "TRANSITION left CONSUME i; PRODUCE a;\n"
                        "TRANSITION right CONSUME i; PRODUCE b;\n"
                        "TRANSITION both CONSUME i; PRODUCE a, b;\n"
                        "TRANSITION join CONSUME a, b; PRODUCE o;\n"},
    {"leftover.lola", HEAD "TRANSITION fork CONSUME i; PRODUCE a, b;\n"
                           "TRANSITION left CONSUME a; PRODUCE o;\n"
                           "TRANSITION right CONSUME b; PRODUCE o;\n"},
    {"sinks.lola", HEAD "TRANSITION fork CONSUME i; PRODUCE a, b;\n"
                        "TRANSITION end CONSUME a; PRODUCE o;\n"},
    {"growing.lola", HEAD "TRANSITION start CONSUME i; PRODUCE a;\n"
                          "TRANSITION grow CONSUME a; PRODUCE a, b;\n"
                          "TRANSITION end CONSUME a, b; PRODUCE o;\n"},
};

void result_clear(Result *result)
{
    g_free(result->out);
    g_free(result->err);
}

Result shell(const char *script)
{
    g_autofree char *program = g_strconcat("bpelnet() { \"$BPELNET\" \"$@\"; }\n", script, nullptr);
    char *command[] = {(char[]){"/bin/sh"}, (char[]){"-c"}, program, nullptr};
    Result result = {};
    ck_assert(g_spawn_sync(nullptr, command, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr,
                           &result.out, &result.err, &result.status, nullptr));
    result.status = WIFEXITED(result.status) ? WEXITSTATUS(result.status) : -1;
    return result;
}

void assert_session(const char *prelude, const Session *session)
{
    g_autofree char *script = g_strconcat(prelude, session->script, nullptr);
    g_auto(Result) result = shell(script);
    ck_assert_msg(
        result.status == session->status && g_pattern_match_simple(session->out, result.out) &&
            g_pattern_match_simple(session->err, result.err),
        "%s\nstatus %d\n%.1000s%.1000s", session->script, result.status, result.out, result.err);
}

static void enter_folder()
{
    g_autofree char *folder = g_dir_make_tmp("bpelnet-test-XXXXXX", nullptr);
    ck_assert(folder != nullptr && g_chdir(folder) == 0 && g_setenv("TEST_FOLDER", folder, TRUE));
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++)
        ck_assert(g_file_set_contents(FILES[i].name, FILES[i].content, -1, nullptr));
}

static void remove_folder()
{
    ck_assert_int_eq(g_chdir("/"), 0);
    g_auto(Result) result = shell("rm -r \"$TEST_FOLDER\"");
    ck_assert_int_eq(result.status, 0);
}

TCase *add_folder_case(Suite *suite, const char *name)
{
    TCase *tests = add_case(suite, name);
    tcase_add_checked_fixture(tests, enter_folder, remove_folder);
    return tests;
}
