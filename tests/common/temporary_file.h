#pragma once

#include <glib.h>

/* The path of a temporary file, which is removed with it. */
typedef char TemporaryFile;
TemporaryFile *temporary_file(const char *content);
void temporary_file_remove(TemporaryFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TemporaryFile, temporary_file_remove)
