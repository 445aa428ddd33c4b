/* The command line. cli/option_table.c declares, explains and reads each option. */
#pragma once

#include "analyze/model.h"
#include "analyze/open/wiring.h"
#include "petri/formats.h"
#include "report/report.h"

/* As bits: the groups of options that a command takes. */
typedef enum {
    FOR_CHECK = 1 << 0,
    FOR_COMPILE = 1 << 1,
    FOR_STATES = 1 << 2,
    FOR_MODELS = 1 << 3, /* commands that load a model */
    FOR_NETS = 1 << 4,   /* commands that work on its compiled net */
    FOR_SEARCH = 1 << 5, /* commands with limits */
    FOR_TEXT_OR_JSON = 1 << 6,
    FOR_COMPARE = 1 << 7,
    FOR_CONTAINS = 1 << 10,
    FOR_MESSAGES = 1 << 12,
    FOR_PARTNER = 1 << 15,
} OptionGroup;

typedef struct {
    const char *name;
    const char *operands;
    uint32_t operand_count; /* 0: one or more */
    uint32_t groups;
    const char *summary, *examples;
} Usage;

typedef struct {
    char **files;
    ModelOptions model;
    CheckOptions check;
    Limits limits;
    const ReportFormat *report;
    bool disabled[RULE_COUNT];
    bool strict, stubborn;
    bool combinations, csv;
    bool loose;
    uint32_t jobs;
    const Format *format; /* or NULL, like the three paths */
    const char *output, *map, *properties;
    const char *annotate;
    bool faults_given;
    Terms terms;
    WiringOptions wiring;
    bool bound_given, criterion_given, together, open, small;
    char **partners, **guidelines; /* paths to write, up to a NULL; or NULL */
    const char *fits, *replaces;
    GPtrArray *values; /* owns the text of all values */
} Options;

typedef enum { PARSED_NOTHING, PARSED_HELP, PARSED_OPTIONS } Parsed;

/* The arguments start with the command's name and end with NULL. Prints the help, or complains,
 * unless the result is PARSED_OPTIONS. */
Parsed options_parse(Options *options, const Usage *usage, char **arguments);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
