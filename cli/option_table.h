#pragma once

#include "cli/options.h"

typedef struct {
    const char *text;
    char **all;      /* every value given for this option, up to a nullptr */
    uint32_t choice; /* its position, where the option has choices */
} Value;

typedef struct {
    const char *name;
    uint32_t groups;
    const char *value; /* "N" in capitals, or the choices as "a|b"; nullptr for a switch */
    const char *help;
    /* Gives nullptr, or what it expected instead. */
    const char *(*apply)(Options *options, Value value);
    char letter;
    const char *implied; /* the choice that the option stands for when it has no value */
} Option;

/* Applied in this order, whatever the order on the command line. */
extern const Option OPTIONS[];
extern const size_t OPTION_COUNT;

Options default_options();
