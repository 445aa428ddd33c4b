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
    FOR_COMPARE = 1 << 2,
    FOR_STATES = 1 << 3,
    FOR_PARTNER = 1 << 4,
    FOR_CONTAINS = 1 << 5,
    FOR_MESSAGES = 1 << 6,
    FOR_MODELS = 1 << 7, /* commands that load a model */
    FOR_NETS = 1 << 8,   /* commands that work on its compiled net */
    FOR_SEARCH = 1 << 9, /* commands with limits */
    FOR_TEXT_OR_JSON = 1 << 10,
} OptionGroup;

typedef struct {
    const char *name;
    const char *operands;
    uint32_t operand_count; /* 0: one or more */
    uint32_t groups;
    const char *summary, *examples;
} Usage;

/* A path, a list of them or a format that is not given is nullptr. Lists end with nullptr. */
typedef struct {
    char **files;
    ModelOptions model;
    bool faults_given;
    Limits limits;
    const ReportFormat *report;
    const char *output;

    /* check */
    CheckOptions check;
    bool disabled[RULE_COUNT];
    bool strict;
    uint32_t jobs;

    /* compile; contains has a map too */
    const Format *format;
    const char *map, *properties;

    /* Services, in check, compile and partner. */
    Terms terms;
    WiringOptions wiring;
    bool bound_given, criterion_given, together, open;

    /* partner */
    char **partners, **guidelines;
    const char *fits, *replaces;
    bool small;

    bool combinations, csv; /* compare */
    bool stubborn;          /* states */
    bool loose;             /* contains */
    const char *annotate;   /* messages */

    GPtrArray *values; /* owns the text of all values */
} Options;

typedef enum { PARSED_NOTHING, PARSED_HELP, PARSED_OPTIONS } Parsed;

/* The arguments start with the command's name and end with nullptr. Prints the help, or complains,
 * unless the result is PARSED_OPTIONS. */
Parsed options_parse(Options *options, const Usage *usage, char **arguments);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
