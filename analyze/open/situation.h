/* A situation is a phase of the service and the messages under way. Each is stored once, with the
 * situations that the service can reach from it on its own. Those steps never form a cycle. */
#pragma once

#include "analyze/open/automaton.h"
#include "support/numbers.h"

typedef uint32_t Situation;
constexpr uint32_t NO_SITUATION = NO_NODE;
constexpr uint32_t OVERFLOW =
    NO_NODE - 1; /* in place of a situation past the bound, or past a limit */

typedef enum { OUTLOOK_UNKNOWN, OUTLOOK_OPEN, OUTLOOK_HOPEFUL, OUTLOOK_LOST } Outlook;

typedef struct {
    union {
        uint32_t first_successor;
        uint32_t clause; /* without successors: for the user; 0 at first */
    };
    uint32_t successor_count : 30;
    uint32_t outlook : 2;
    uint32_t mark; /* for the user; 0 at first */
} SituationInfo;

typedef struct {
    const Automaton *automaton;
    Alphabet alphabet;
    Terms terms;
    bool synchronizes;  /* some letter is a synchronous label */
    Letter overflowing; /* the one that last went past the bound */
    bool stopped;       /* by a limit */
    /* The phase in the low half of word 0, and after it a count of `bits` for each letter. */
    Store store;
    uint32_t bits;
    uint64_t *masks[CHANNEL_KINDS]; /* the lowest bit of each count of that kind */
    SituationInfo *infos;
    uint32_t info_count, info_room;
    Numbers successors, stack;
    uint64_t *key;
} Situations;

Situations *situations_new(const Automaton *automaton, Alphabet alphabet, Terms terms,
                           Budget *budget);
void situations_free(Situations *all);
uint64_t situations_bytes(const Situations *all);

Situation situation_initial(Situations *all);

/* One of another set with the same automaton, alphabet and terms, without what is known of it. */
Situation situation_adopt(Situations *all, const Situations *other, Situation situation);

static inline uint32_t situation_phase(const Situations *all, Situation situation)
{
    return (uint32_t)store_words(&all->store, situation)[0];
}

uint32_t situation_count(const Situations *all, Situation situation, Letter letter);
bool situation_is_final(const Situations *all, Situation situation);

/* In one word of the layout, a bit for each letter of the kind that is under way. */
static inline uint64_t situation_pending(const Situations *all, Situation situation,
                                         ChannelKind kind, uint32_t word)
{
    uint64_t counts = store_words(&all->store, situation)[word];
    for (uint32_t shift = 1; shift < all->bits; shift *= 2)
        counts |= counts >> shift;
    return counts & all->masks[kind][word];
}

/* The letter of the lowest of such bits. */
static inline Letter pending_letter(const Situations *all, uint32_t word, uint64_t bits)
{
    return (word * WORD_BITS + (uint32_t)__builtin_ctzll(bits) - WORD_BITS / 2) / all->bits;
}

/* Are the messages there that the edge takes? */
bool situation_allows(const Situations *all, Situation situation, const Edge *edge);

/* After the service has taken an edge that is allowed. */
Situation situation_after_edge(Situations *all, Situation situation, const Edge *edge);

/* Adds the situations that can follow when the partner sends, receives or meets the letter. */
void situation_after_letter(Situations *all, Situation situation, Letter letter, Numbers *next);

/* False if the service can go past the bound from here, or to where plainly no partner can help.
 * Otherwise the successors of the situation, and theirs, are known from now on. */
bool situation_is_hopeful(Situations *all, Situation situation);
