/* The token game with undo, for nets of any size: a step costs its own arcs, however many
 * transitions read the places that it changes.
 *
 * Each transition either waits on one place that it lacks, or is on the agenda. A token moves a
 * place's whole waiting list to the agenda at once, and the agenda is checked only as it is read.
 */
#pragma once

#include "petri/run.h"
#include "support/answer.h"

/* A list linked through Player.next; NO_NODE in `first` if it is empty. */
typedef struct {
    Transition first, last;
} Queue;

/* Transitions that have never fired are kept apart, so that finding one costs nothing. */
typedef enum { AGE_FRESH, AGE_STALE, AGE_COUNT } Age;

typedef struct {
    Transition next;
    uint32_t lacked; /* the index of the input where the last look for a lack ended */
    uint32_t uses;   /* how often it is on the trail */
    Age age; /* if it is changed from outside, the transition is moved when next looked at */
} Player;

typedef struct {
    uint64_t tokens;
    Queue waiting[AGE_COUNT];
} Spot;

typedef struct {
    const Net *net;
    Player *players;
    Spot *spots;
    Queue agenda[AGE_COUNT];
    Queue aside; /* enabled when last seen, but kept off the agenda */
    Run *trail;
    uint64_t work;
    bool breadth_first; /* what a step enables comes last on the agenda, not first */
    bool mirrored;      /* a step's outputs are taken from right to left */
} Game;

/* Transitions whose answer is no take no part. */
Game game_start(const Net *net, const Answer *answers);
void game_clear(Game *game);

/* An input with too few tokens, by preference the first; nullptr if the transition is enabled. */
const Arc *game_lack(Game *game, Transition transition);

/* The first enabled transition of that age on the agenda. NO_NODE if there is none, or once `work`
 * has reached the deadline. */
Transition game_peek(Game *game, Age age, uint64_t deadline);

/* Takes what game_peek has just given off the agenda, until game_recall. */
void game_set_aside(Game *game, Age age);
/* False if nothing was set aside. */
bool game_recall(Game *game);

void game_fire(Game *game, Transition transition);
/* Takes back the last step of the trail. */
Transition game_undo(Game *game);
