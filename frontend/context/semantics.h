/* The choices that decide which net a process gets. Zeroed, with `instances` set, is QUT. */
#pragma once

#include <stdint.h>

/* Dead-path elimination. */
typedef enum {
    DPE_RECURSIVE, /* a skip walks through the dead activity and waits for its incoming links */
    DPE_IMMEDIATE, /* the links that leave the dead activity turn false at once */
} Dpe;

typedef enum {
    STOP_GLOBAL, /* the step that faults also stops the scope */
    STOP_ASYNC,  /* other branches may go on until the stop reaches them */
} Stop;

typedef enum {
    FAULTS_HANDLED,  /* also declared faults, and those that a handler would catch */
    FAULTS_EXPLICIT, /* only those that the control flow itself raises */
    FAULTS_ALL,
} FaultModel;

typedef enum {
    PATTERNS_TAILORED, /* the smallest pattern that the context allows */
    PATTERNS_GENERIC,  /* the pattern that fits every context */
} PatternChoice;

enum { DEFAULT_INSTANCES = 2 };

typedef struct {
    Dpe dpe;
    Stop stop;
    FaultModel faults;
    PatternChoice patterns;
    uint32_t instances; /* how many copies of an event handler or a forEach body may overlap */
    bool open;          /* a partner's faults are messages, and only FAULTS_ALL has the engine's */
} Semantics;
