/* What the fuzzer feeds its inputs to. A target aborts where bpelnet contradicts itself. */
#pragma once

#include <glib.h>

typedef struct Trial Trial;

typedef struct {
    const char *name; /* also the extension of its inputs, and their folder in tests/fuzz/inputs */
    void (*run)(const Trial *trial);
    bool is_xml;
} FuzzTarget;

/* nullptr if there is none. */
const FuzzTarget *fuzz_target_named(const char *name);

/* Saves the input in the folder, and runs the target on that file. */
void fuzz_run(const FuzzTarget *target, const char *folder, const void *data, size_t size);
