#include "cli/save.h"

#include "cli/console.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_same_node(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           is_same_node(&first, &second);
}

static bool cannot_write(const char *path)
{
    return complain("cannot write '%s': %s", path, g_strerror(errno));
}

static bool write_in_place(const char *path, const GString *content)
{
    FILE *stream = fopen(path, "we");
    if (stream == nullptr)
        return cannot_write(path);
    const bool written = print(stream, content);
    return (fclose(stream) == 0 && written) || cannot_write(path);
}

/* The file behind a symbolic link is replaced, not the link. */
static bool replace(const char *path, const GString *content, mode_t mode)
{
    g_autofree char *target = realpath(path, nullptr);
    if (target != nullptr && access(target, W_OK) != 0)
        return cannot_write(path);
    g_autoptr(GError) error = nullptr;
    sigset_t all, before; /* Ctrl-C waits, or it would leave the temporary file behind */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    g_file_set_contents_full(target != nullptr ? target : path, content->str, (gssize)content->len,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             (int)mode, &error);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    if (error == nullptr)
        return true;
    const char *cause = g_strrstr(error->message, ": "); /* before it stands a temporary name */
    return complain("cannot write '%s': %s", path, cause != nullptr ? cause + 2 : error->message);
}

bool save(const char *path, const GString *content)
{
    struct stat file, standard;
    if (path == nullptr || strcmp(path, "-") == 0)
        return print(stdout, content);
    if (stat(path, &file) != 0)
        return replace(path, content, DEFFILEMODE);
    if (fstat(STDOUT_FILENO, &standard) == 0 && is_same_node(&file, &standard))
        return print(stdout, content);
    return S_ISREG(file.st_mode) ? replace(path, content, file.st_mode & ACCESSPERMS)
                                 : write_in_place(path, content);
}

bool spares_inputs(const char *output, char *const *inputs, size_t count)
{
    for (size_t i = 0; output != nullptr && i < count; i++) {
        if (is_same_file(output, inputs[i]))
            return complain("the output '%s' is the input", output);
    }
    return true;
}

bool is_same_output(const char *a, const char *b)
{
    if (a == nullptr || b == nullptr)
        return false;
    g_autofree char *first = g_canonicalize_filename(a, nullptr);
    g_autofree char *second = g_canonicalize_filename(b, nullptr);
    return strcmp(first, second) == 0 || is_same_file(a, b);
}

Results results_open(const char *path)
{
    return (Results){path, path != nullptr ? g_string_new(nullptr) : nullptr};
}

void results_add(const Results *results, const char *text)
{
    if (results->kept != nullptr)
        g_string_append(results->kept, text);
    else if (fputs(text, stdout) >= 0)
        fflush(stdout);
}

bool results_close(Results *results)
{
    g_autoptr(GString) kept = g_steal_pointer(&results->kept);
    return kept == nullptr || save(results->path, kept);
}
