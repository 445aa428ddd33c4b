/* The standard streams. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* Colour on a terminal, unless NO_COLOR is set. */
TextStyle style_for(FILE *stream);

/* Writes and flushes. A failure stays on the stream, where main finds it. */
bool print(FILE *stream, const GString *text);

/* "bpelnet: error: ..." on stderr. Gives false. */
bool complain(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* On stderr. */
void print_findings(const char *file, const Findings *findings);

/* A finding about an output, on stderr. */
void remark_on(const char *path, Severity severity, const char *message, const char *hint);

/* One line on stderr that shows a long search, if that is a terminal. Threads share it. */
typedef struct {
    GMutex lock; /* also held to print anything else */
    bool shown;
    int64_t next_update;
} StatusLine;

typedef struct {
    StatusLine *line;
    const char *file;
} Progress;

/* A budget that reports to `progress`, which must outlive it. */
Budget watched_budget(Limits limits, Progress *progress);

/* With the lock held, if other threads run. */
void status_line_erase(StatusLine *line);
