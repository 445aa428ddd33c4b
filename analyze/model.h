/* Any input file, whatever its kind, and the questions that the commands ask about it. */
#pragma once

#include "analyze/process/compare/comparison.h"
#include "analyze/soundness.h"
#include "frontend/context/semantics.h"
#include "frontend/graph/graph.h"
#include "frontend/process.h"
#include "petri/open.h"
#include "reduce/reduce.h"

typedef struct {
    ReadOptions read;
    Semantics semantics;
    bool reduce; /* for model_compile: to this goal */
    ReduceGoal goal;
} ModelOptions;

/* At most one of the net, the process and the graphs is set; none, if the file is unreadable. */
typedef struct {
    Net *net;
    OpenNet *open; /* of an .owfn file; `net` is then its inner net */
    const Process *process;
    Graphs graphs;
    Arena *arena;    /* holds the process or the graphs */
    GBytes *content; /* of the file, or nullptr */
} Model;

Model model_load(const char *file, const ReadOptions *options, Findings *findings);
void model_clear(Model *model);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Model, model_clear)

/* Would a search through a folder take this file? */
bool has_model_extension(const char *path);

/* A process's net, or the net that the file holds. nullptr, with an `unreadable` error, if none. */
Net *model_compile(const char *file, const ModelOptions *options, Findings *findings);

/* Adds the verdict on a loaded model to the outcome. */
void model_judge(const Model *model, const ModelOptions *options, const CheckOptions *check,
                 Budget *budget, Outcome *outcome);

/* Never nullptr: a file that gives no model is invalid. The caller clears `model`. */
Outcome *model_check(const char *file, const ModelOptions *options, const CheckOptions *check,
                     Budget *budget, Model *model);

/* Never nullptr: a file that holds no process is unreadable. The caller clears `model`. */
Comparison *model_compare(const char *file, const ModelOptions *options, bool all_four,
                          Budget *budget, Model *model);

/* A count that is not finite comes with a finding that says why, in place of a flaw. */
StateCount model_count_states(const Net *net, SearchMode mode, Budget *budget, Findings *findings);
