/* Spin, on the exported Promela, must count our states and reach our verdict. */
#include "tests/cli/shell.h"

#include <string.h>

static const struct {
    const char *model;
    uint64_t final_markings; /* that can be reached */
    const char *error;       /* Spin's first, or nullptr */
} MODELS[] = {
    {"stuck.lola", 1, "invalid end state"},
    {"leftover.lola", 0, "assertion violated"},
    {"sinks.lola", 1, nullptr},
    {"\"$SOURCE_DIR/examples/link-cycle.bpel\"", 0, "invalid end state"},
    {"\"$SOURCE_DIR/examples/loan-approval.bpel\"", 1, nullptr},
    {"--semantics hub \"$SOURCE_DIR/examples/loan-approval.bpel\"", 1, nullptr},
};

static uint64_t number_before(const char *text, const char *words)
{
    const char *digits = strstr(text, words);
    ck_assert_msg(digits != nullptr, "no '%s' in: %.1000s", words, text);
    while (digits > text && g_ascii_isdigit(digits[-1]))
        digits--;
    return g_ascii_strtoull(digits, nullptr, 10);
}

START_TEST(spin_agrees)
{
    g_autofree char *script = g_strdup_printf(
        "set -- %s; bpelnet states \"$@\" && bpelnet compile \"$@\" -o net.pml && "
        "spin -a net.pml && cc -w -DSAFETY -o pan pan.c && ./pan -c0 -w16 && bpelnet check \"$@\"",
        MODELS[_i].model);
    g_auto(Result) result = shell(script);
    ck_assert_uint_eq(number_before(result.out, " states, stored"),
                      number_before(result.out, " states, ") + MODELS[_i].final_markings);
    const char *error = MODELS[_i].error;
    ck_assert_ptr_nonnull(strstr(result.out, error != nullptr ? error : "errors: 0"));
    ck_assert_int_eq(result.status, error != nullptr);
}
END_TEST

void add_spin_tests(Suite *suite)
{
    tcase_add_loop_test(add_folder_case(suite, "spin"), spin_agrees, 0, G_N_ELEMENTS(MODELS));
}
