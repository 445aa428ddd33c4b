/* Sets of safe markings, as zero-suppressed decision diagrams (Minato). Each place has a level. A
 * node splits a set by whether the place of its level is marked, and a level that a path skips is
 * empty. Equal sets are one node, so they compare with ==. */
#pragma once

#include "analyze/search/store.h"

typedef uint32_t MarkingSet;
typedef uint32_t Level; /* 0 is the top */

enum {
    NO_MARKING,    /* the empty set */
    EMPTY_MARKING, /* the set of the one marking without tokens */
    ANY_MARKING,   /* only as the second operand of sets_part and sets_intersect */
};

/* A node is one word. The calls nest as deep as there are levels. */
enum { LEVEL_BITS = 14, SET_BITS = 25, BOTTOM = (1 << LEVEL_BITS) - 1 };

/* What a transition does to each of its places, from the top down. Equal tails are shared, and so
 * is the work on them: all steps that read a flag go down to it once. */
typedef uint32_t Action;
typedef enum { ACT_TAKES, ACT_GIVES, ACT_READS } Act;
enum { NO_ACTION = EMPTY_MARKING };

typedef enum { OP_UNITE = 1, OP_INTERSECT, OP_SUBTRACT, OP_FIRE, OP_FORWARD, OP_BACKWARD } Op;

/* A call whose result is worth remembering. */
typedef struct {
    Op op;
    Level level;
    uint32_t left, right;
} Call;

typedef struct Memo Memo;

typedef struct {
    Store nodes;
    Memo *memos; /* a newer one may replace an older one */
    uint32_t memo_count, remembered;
    bool stopped;    /* by a limit; from then on no result means anything */
    bool overflowed; /* sets_fire has left out a marking with two tokens on a place */
} Sets;

Sets sets_start(Budget *budget);
void sets_clear(Sets *sets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sets, sets_clear)

/* Both parts lie below the level. */
MarkingSet sets_join(Sets *sets, Level level, MarkingSet unmarked, MarkingSet marked);
/* The reverse, for a level at or above the set's top. */
MarkingSet sets_part(const Sets *sets, MarkingSet set, Level level, bool marked);

MarkingSet sets_unite(Sets *sets, MarkingSet left, MarkingSet right);
MarkingSet sets_intersect(Sets *sets, MarkingSet left, MarkingSet right);
MarkingSet sets_subtract(Sets *sets, MarkingSet left, MarkingSet right);

/* One marking of the set, with its tokens as far down as they can be. */
MarkingSet sets_pick(Sets *sets, MarkingSet set);

/* `rest` lies below the level. */
Action sets_action(Sets *sets, Level level, Act act, Action rest);
Level sets_top(const Sets *sets, uint32_t set_or_action);

/* The successors of the markings that enable the action. */
MarkingSet sets_fire(Sets *sets, MarkingSet set, Action action);

/* True if `result` is set: the call is remembered, or a limit is reached. */
bool sets_recall(Sets *sets, Call call, MarkingSet *result);
MarkingSet sets_remember(Sets *sets, Call call, MarkingSet result);
