/* How hazards are found: a linear pass over the net names the suspects, and a search on the net
 * with a monitor added looks for a run that convicts one. */
#pragma once

#include "analyze/process/subject.h"

typedef struct Steering Steering;

typedef struct {
    const Subject *subject;
    Arena *arena;
    Findings *findings;
    GHashTable *reported;
    uint32_t tally[RULE_COUNT]; /* findings so far */
    Budget budget;
    bool incomplete;            /* a suspect could be neither convicted nor cleared */
    const Steering *steering;   /* made on first use by steering.c */
    const bool *undoes_in_fork; /* likewise by pairs.c */

    /* Kept by reliance.c. */
    const bool *fallible; /* for each activity: a partner or some data can make it fail */
    GHashTable *thrown;   /* the local names of the faults that the process throws */
    bool *doomed;         /* for each step: it always fails, and a handler awaits that */
} Inquiry;

/* Can this transition be enabled, and the other one too if there is one? */
typedef struct {
    Transition transition, other;
    const void *about; /* for whoever asks */
} Question;

typedef struct {
    Question *items;
    uint32_t count;
} Questions;

/* Something that is true or false at each point of a run, such as "this variable has a value". */
typedef struct {
    bool initially;
    Indices sets, clears; /* transitions */
    Indices obscures;     /* after one of these, nothing is claimed about it */
    /* Setting it when it is true, or clearing it when it is false, is a hazard of its own, and no
     * run goes on from there. */
    bool alternates;
    Questions needed; /* where it should be true */
} Fact;

typedef struct {
    Fact **items;
    uint32_t count;
} Facts;

/* Removes from `needed` the places where a fact is true on every path. If a fact can be cleared,
 * nothing may change it in parallel with those places. The transitions in `set_all` set each. */
void sift_facts(Inquiry *inquiry, Facts facts, Indices set_all);

/* Which of the faults that no throw raises a run may rely on. */
typedef enum {
    RELY_ON_NONE,
    RELY_ON_LIKELY, /* those of partners and extensions, and those that a catch names */
    RELY_ON_ANY,    /* also any other that a catchAll would catch */
    RELY_ON_ALL,    /* even those that no partner or data can cause */
} Reliance;

typedef struct {
    Run *run; /* up to the question's transition; nullptr if none was found */
    Question question;
} Witness;

void witness_clear(Witness *witness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Witness, witness_clear)

/* False, and the inquiry is incomplete, if no further suspect of this rule is to be tried. */
bool inquiry_takes(Inquiry *inquiry, Rule rule);

/* A run after which a question holds while the fact, if given, is false. One without such faults
 * is preferred. */
Witness find_witness(Inquiry *inquiry, Rule rule, const Fact *fact, Questions questions,
                     Reliance reliance);

/* Error if the run depends on neither data nor faults, and the fact is never true there. */
Severity severity_of(Inquiry *inquiry, const Fact *fact, const Witness *witness);

bool run_depends_on_data(const Subject *subject, const Run *run);

typedef struct {
    Rule rule;
    Severity severity;
    const Activity *at;
    const char *hint;
    const char *topic; /* as in a finding */
} Hazard;

/* Adds a finding with the witness's run, which gets the question's transition as its last step.
 * Copies of one activity give one finding. */
void report_witness(Inquiry *inquiry, Witness *witness, Hazard hazard, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* So much work, with no other limit than the time that `clock` has left. */
static inline Budget work_on_clock(const Budget *clock, uint64_t work)
{
    return (Budget){{.work = work, .seconds = clock->limits.seconds}, .started = clock->started};
}

static inline const char *describe(const Inquiry *inquiry, const Activity *activity)
{
    return subject_describe(inquiry->subject, activity);
}

static inline const Step *inquiry_step(const Inquiry *inquiry, Transition transition)
{
    return inquiry->subject->meanings[transition].step;
}

static inline bool inquiry_may_fire(const Inquiry *inquiry, Transition transition)
{
    return inquiry->subject->firable[transition] != ANSWER_NO;
}

/* The step whose run has the copy of a declaration that `user` sees. */
const Step *declaring_step(const Step *user, const Declaration *declaration);

void find_request_hazards(Inquiry *inquiry);
void find_variable_hazards(Inquiry *inquiry);
void find_fault_hazards(Inquiry *inquiry);
