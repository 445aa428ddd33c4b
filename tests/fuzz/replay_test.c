/* Runs each file in inputs/ through its target: the seeds, and what the fuzzer once found. */
#include "tests/common/suite.h"
#include "tests/fuzz/targets.h"

#include <glib/gstdio.h>
#include <glob.h>

static glob_t list_inputs(void)
{
    g_autofree char *pattern =
        g_build_filename(g_getenv("SOURCE_DIR"), "tests/fuzz/inputs/*/*", NULL);
    glob_t inputs;
    g_assert_cmpint(glob(pattern, 0, NULL, &inputs), ==, 0);
    return inputs;
}

START_TEST(input_passes_its_target)
{
    glob_t inputs = list_inputs();
    const char *path = inputs.gl_pathv[_i];
    printf("%s\n", path);
    fflush(stdout);
    const FuzzTarget *target = fuzz_target_named(strrchr(path, '.') + 1);
    g_autofree char *folder = g_dir_make_tmp("bpelnet-test-XXXXXX", NULL);
    g_autofree char *data = NULL;
    gsize size = 0;
    ck_assert(target != NULL && folder != NULL && g_file_get_contents(path, &data, &size, NULL));
    fuzz_run(target, folder, data, size);
    ck_assert_int_eq(g_rmdir(folder), 0);
    globfree(&inputs);
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("fuzz");
    glob_t inputs = list_inputs();
    tcase_add_loop_test(add_case(suite, "inputs"), input_passes_its_target, 0,
                        (int)inputs.gl_pathc);
    globfree(&inputs);
    return suite;
}
