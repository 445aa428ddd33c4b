#include "support/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Not g_file_get_contents: a pipe or device has no size to check beforehand. Gives an errno. */
static int read_all(int descriptor, GBytes **content)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (status.st_size > FILE_SIZE_LIMIT)
        return EFBIG;

    size_t size = 0;
    size_t capacity = (size_t)status.st_size + 1;
    g_autofree char *data = g_malloc(capacity);
    for (ssize_t got; (got = read(descriptor, data + size, capacity - size)) != 0;) {
        if (got < 0)
            return errno;
        size += (size_t)got;
        if (size > FILE_SIZE_LIMIT)
            return EFBIG;
        if (size == capacity) {
            capacity *= 2;
            data = g_realloc(data, capacity);
        }
    }
    data[size] = '\0';
    *content = g_bytes_new_take(g_steal_pointer(&data), size);
    return 0;
}

GBytes *file_read(const char *path, Findings *findings)
{
    GBytes *content = nullptr;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    int error = descriptor < 0 ? errno : read_all(descriptor, &content);
    if (descriptor >= 0)
        close(descriptor);

    if (error == EFBIG)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){path, 0},
                     "the file is larger than the limit of %d MiB", FILE_SIZE_LIMIT >> 20);
    else if (error != 0)
        findings_add(findings, RULE_UNREADABLE, SEVERITY_ERROR, (Position){path, 0},
                     "cannot read the file: %s", g_strerror(error));
    return content;
}

bool file_has_extension(const char *path, const char *extension)
{
    const size_t whole = strlen(path), length = strlen(extension);
    return whole >= length && g_ascii_strcasecmp(path + whole - length, extension) == 0;
}
