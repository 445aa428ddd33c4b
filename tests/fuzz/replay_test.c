/* Runs each file in inputs/ through its target: the seeds, and what the fuzzer once found. */
#include "tests/common/suite.h"
#include "tests/fuzz/targets.h"

#include <glib/gstdio.h>
#include <glob.h>

static glob_t list_inputs()
{
    g_autofree char *pattern =
        g_build_filename(g_getenv("SOURCE_DIR"), "tests/fuzz/inputs/*/*", nullptr);
    glob_t inputs;
    g_assert_cmpint(glob(pattern, 0, nullptr, &inputs), ==, 0);
    return inputs;
}

START_TEST(input_passes_its_target)
{
    glob_t inputs = list_inputs();
    const char *path = inputs.gl_pathv[_i];
    printf("%s\n", path);
    fflush(stdout);
    const FuzzTarget *target = fuzz_target_named(strrchr(path, '.') + 1);
    g_autofree char *folder = g_dir_make_tmp("bpelnet-test-XXXXXX", nullptr);
    g_autofree char *data = nullptr;
    gsize size = 0;
    ck_assert(target != nullptr && folder != nullptr &&
              g_file_get_contents(path, &data, &size, nullptr));
    fuzz_run(target, folder, data, size);
    ck_assert_int_eq(g_rmdir(folder), 0);
    globfree(&inputs);
}
END_TEST

Suite *test_suite()
{
    Suite *suite = suite_create("fuzz");
    glob_t inputs = list_inputs();
    tcase_add_loop_test(add_case(suite, "inputs"), input_passes_its_target, 0,
                        (int)inputs.gl_pathc);
    globfree(&inputs);
    return suite;
}
