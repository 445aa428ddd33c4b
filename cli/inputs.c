#include "cli/inputs.h"

#include "analyze/model.h"
#include "cli/console.h"

#include <dirent.h>
#include <stdlib.h>

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static bool is_folder(const struct dirent *entry, const char *path)
{
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* A pipe or device could block, or never end. A broken link stays, for its reader to report. */
static bool is_special(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* What cannot be listed is an input itself: a file, or a folder whose error its reader reports. */
static void add_inputs(GPtrArray *inputs, const char *path)
{
    struct dirent **entries = nullptr;
    const int count = scandir(path, &entries, is_visible, alphasort);
    if (count < 0)
        g_ptr_array_add(inputs, g_strdup(path));
    for (int i = 0; i < count; i++) {
        g_autofree char *inner = g_build_filename(path, entries[i]->d_name, nullptr);
        if (is_folder(entries[i], inner))
            add_inputs(inputs, inner);
        else if (has_model_extension(inner) && !is_special(inner))
            g_ptr_array_add(inputs, g_steal_pointer(&inner));
        free(entries[i]);
    }
    free(entries);
}

GPtrArray *find_inputs(char *const *paths)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    for (; *paths != nullptr; paths++) {
        const guint before = inputs->len;
        add_inputs(inputs, *paths);
        if (inputs->len == before) {
            complain("the folder '%s' holds no model", *paths);
            return nullptr;
        }
    }
    return g_steal_pointer(&inputs);
}
