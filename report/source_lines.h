/* The lines of the files that findings point at. Each file is read once. */
#pragma once

#include "support/finding.h"

typedef GHashTable SourceLines;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SourceLines, g_hash_table_unref)

SourceLines *source_lines_new();

/* nullptr if the file cannot be read again, as a pipe cannot, or has no such line. The position's
 * file name must outlive the table. */
const char *source_line(SourceLines *lines, Position position);

/* What file_read gave, in UTF-8 if it says which other encoding it has. Each line ends in LF. */
GString *source_text(GBytes *content);
