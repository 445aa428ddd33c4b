/* The man page and the completion read the program's help, and so depend on its layout. */
#include "tests/cli/shell.h"

/* `complete WORD...` prints what bash offers for the last word. */
static const char PRELUDE[] =
    "complete() { bash -c '. \"$SOURCE_DIR/install/completion.bash\"; COMP_WORDS=(\"$0\" \"$@\"); "
    "COMP_CWORD=$#; _bpelnet \"$0\" \"${@: -1}\" \"${COMP_WORDS[$# - 1]}\"; "
    "echo \"${COMPREPLY[*]}\"' \"$BPELNET\" \"$@\"; }\n"
    "manual() { \"$SOURCE_DIR/install/write-manual\" \"$BPELNET\" /doc; }\n";

static const Session SESSIONS[] = {
    {"complete ''", 0, "check compile * --help --version\n", ""},
    {"complete compile --ou", 0, "--output\n", ""},
    {"complete check --semantics ''", 0, "qut hub\n", ""},
    {"complete check --method = r", 0, "reduction rank-theorem\n", ""},
    {"complete check --dpe =", 0, "recursive immediate\n", ""},
    {"complete check --strict ''", 0, "\n", ""},
    {"manual", 0,
     ".TH BPELNET 1*\n.SS bpelnet check *\n.TP\n.B \\-\\-patterns tailored|generic\nThe *"
     "\n.EX\n  bpelnet check *\n.EE\n.SS bpelnet compile *\n.B \\-o, \\-\\-output OUT\nWrite*"
     ".SH EXIT STATUS\n0 *",
     ""},
    /* Each command has an example, and a section with it in the page. */
    {"manual >page; for c in $(complete '' | sed 's/--.*//'); do "
     "grep -q \"^.SS bpelnet $c \" page && grep -q \"^  .*bpelnet $c \" page || echo $c; done",
     0, "", ""},
};

START_TEST(help_gives_the_page_and_the_completion)
{
    assert_session(PRELUDE, &SESSIONS[_i]);
}
END_TEST

void add_install_tests(Suite *suite)
{
    tcase_add_loop_test(add_folder_case(suite, "install"), help_gives_the_page_and_the_completion,
                        0, G_N_ELEMENTS(SESSIONS));
}
