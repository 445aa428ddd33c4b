#include "tests/common/temporary_file.h"

#include <check.h>
#include <glib/gstdio.h>

TemporaryFile *temporary_file(const char *content)
{
    char *path = nullptr;
    ck_assert(g_close(g_file_open_tmp("bpelnet-test-XXXXXX", &path, nullptr), nullptr));
    ck_assert(g_file_set_contents_full(path, content, -1, G_FILE_SET_CONTENTS_NONE, 0600, nullptr));
    return path;
}

void temporary_file_remove(TemporaryFile *file)
{
    ck_assert_int_eq(g_remove(file), 0);
    g_free(file);
}
