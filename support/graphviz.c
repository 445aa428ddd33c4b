#include "support/graphviz.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static void limit_time(void *seconds)
{
    const rlim_t most = GPOINTER_TO_UINT(seconds);
    setrlimit(RLIMIT_CPU, &(struct rlimit){most, most});
}

GString *graphviz_run(const GString *graph, const char *format, unsigned seconds, GError **error)
{
    g_autofree char *path = nullptr;
    const int descriptor = g_file_open_tmp("bpelnet-XXXXXX.dot", &path, error);
    if (descriptor < 0)
        return nullptr;
    g_close(descriptor, nullptr);

    g_autofree char *option = g_strconcat("-T", format, nullptr);
    char *command[] = {(char[]){"dot"}, option, path, nullptr};
    g_autofree char *output = nullptr;
    int status = 0;
    const bool done = g_file_set_contents_full(path, graph->str, (gssize)graph->len,
                                               G_FILE_SET_CONTENTS_NONE, 0600, error) &&
                      g_spawn_sync(nullptr, command, nullptr, G_SPAWN_SEARCH_PATH,
                                   seconds > 0 ? limit_time : nullptr, GUINT_TO_POINTER(seconds),
                                   &output, nullptr, &status, error) &&
                      g_spawn_check_wait_status(status, error);
    g_unlink(path);
    return done ? g_string_new(output) : nullptr;
}
