/* A net while it is read: what the readers of all formats share. */
#pragma once

#include "petri/builder.h"
#include "petri/read/read.h"
#include "petri/symbols.h"

/* A piece of the input, which must outlive the intake. */
typedef struct {
    Slice text;
    uint32_t line;
} Word;

typedef struct {
    const char *file;
    Findings *findings;
    NetBuilder *builder;
    Symbols places, transitions;
    bool failed;
    uint32_t line;         /* for text formats: where the scanner is */
    char line_end;         /* CR in a text without LF */
    Transition transition; /* the one added last */
} Intake;

Intake intake_start(const char *file, const char *name, Findings *findings);

/* Ends the intake, and leaves the final marking as it is. nullptr after a failure. */
Net *intake_end(Intake *intake);

/* Ends the intake. Without a stated final marking, the sink places give one. nullptr after a
 * failure.
 */
Net *intake_finish(Intake *intake);

/* Only the first failure is reported. Gives false. */
bool intake_fail(Intake *intake, uint32_t line, const char *format, ...) G_GNUC_PRINTF(3, 4);
bool intake_refuse(Intake *intake, uint32_t line, const char *feature);
bool intake_fail_on(Intake *intake, const char *before, Word word, const char *after);

/* Before a text is scanned. Fails on what no text format holds. */
bool intake_accepts_text(Intake *intake, GBytes *content);

/* The rest give false or NO_NODE after a failure. A nullptr name stands for the id. */
Place intake_add_place(Intake *intake, Word id, const char *name);
Transition intake_add_transition(Intake *intake, Word id, const char *name);
Place intake_find_place(Intake *intake, Word id);
bool intake_count(Intake *intake, Word digits, uint32_t *count);

typedef enum { ROLE_MARKED, ROLE_INPUT, ROLE_OUTPUT } PlaceRole;

/* Adds tokens to the initial marking, or an arc to the transition added last. */
bool intake_use_place(Intake *intake, PlaceRole role, Word id, uint32_t count);
