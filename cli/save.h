#pragma once

#include <glib.h>

/* Replaces a file at once or not at all; a device or pipe is written in place. nullptr or "-" is
 * stdout. Complains on failure. */
bool save(const char *path, const GString *content);

/* Complains if the output, which may be nullptr, is one of the files. */
bool spares_inputs(const char *output, char *const *inputs, size_t count);

/* Would one overwrite the other? Either may be nullptr. */
bool is_same_output(const char *a, const char *b);

/* Results go to stdout as they come, or to a file once they are complete. */
typedef struct {
    const char *path; /* or nullptr */
    GString *kept;
} Results;

Results results_open(const char *path);
void results_add(const Results *results, const char *text);
bool results_close(Results *results);
