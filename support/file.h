/* Input files. */
#pragma once

#include "support/finding.h"

enum { FILE_SIZE_LIMIT = 256 << 20 }; /* bytes */

/* The whole content of a file or pipe, followed by a NUL that its size does not count; or nullptr,
 * with one `unreadable` error among the findings. */
GBytes *file_read(const char *path, Findings *findings);

/* In any case; the extension includes its dot. */
bool file_has_extension(const char *path, const char *extension);
