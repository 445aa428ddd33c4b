/* The single moves of a guided run. walks.c makes passes of them. */
#pragma once

#include "analyze/search/game.h"
#include "analyze/search/traits.h"
#include "analyze/search/walks.h"

/* How to settle a choice between equally used transitions. */
typedef enum {
    PREFER_FIRST,
    PREFER_LAST,
    PREFER_LONGEST, /* one that leads to no flip, and after which play has lasted longest */
    PREFER_MOSTLY_LONGEST,
    PREFER_ANY,
    /* One that leads to no fault, and a loop's next round while there is news. Such a pass starts
     * with all transitions fresh, and each side trip follows the effects of a single fault. */
    PREFER_CALM,
} Preference;

typedef struct {
    Preference preference;
    enum { DEPTH_FIRST, MIRRORED, BREADTH_FIRST, SHUFFLED } order;
    bool postpones;    /* the run flips a flag only when nothing else is left to do */
    uint64_t patience; /* the work that a side trip may do without news */
} Pass;

typedef struct {
    uint32_t news;    /* Walker.news after it last fired */
    uint32_t reach;   /* the most steps that have followed it */
    uint32_t steered; /* the last pass that has steered toward it */
    uint32_t granted; /* the last pass that has taken it back */
    bool contested;   /* it has been enabled together with a rival that does not react */
    bool blamed;      /* a flip has followed with no choice in between */
} Record;

/* The transitions that have marked a place while it was empty. */
typedef struct {
    Transition first, latest;
} Causes;

struct Walker {
    Game game;
    const bool *wanted;
    Answer *answers;
    uint32_t open;  /* wanted answers that are unknown */
    Flaw *deadlock; /* nullptr unless one is still sought */
    Traits *traits;
    Record *records;
    Causes *causes;
    GArray *peaks;    /* for each step of the trail, the greatest length since */
    GPtrArray *fuses; /* of Run: for some wide flags, a run that ends by flipping it */
    Place held;       /* a thread that the run does not move while it postpones, or NO_NODE */
    Pass pass;
    uint32_t pass_number;
    bool postponing;
    uint32_t news;       /* how many fresh steps have been taken */
    uint32_t last_news;  /* the length of the trail after the last of them */
    uint32_t trip_start; /* the length of the trail when play began */
    uint64_t random;
    uint64_t charged, pass_deadline, next_look;
    Budget *budget;
};

bool walker_is_done(const Walker *walker);

/* Charges the work done. False once all is known, or the budget is spent. */
bool walker_goes_on(Walker *walker);

uint32_t walker_next_random(Walker *walker);

/* The step that settles the last answer is not taken, so that the trail enables it. */
void walker_take(Walker *walker, Transition step);

Transition walker_take_back(Walker *walker);

/* Plays on until `patience` has passed without news; after news, until the pass's has. */
void walker_play(Walker *walker, uint64_t patience);

/* A fresh rival of the step just undone may need only a little from elsewhere, like a flag. */
bool walker_steer(Walker *walker, Transition undone);

void walker_count_open(Walker *walker);
