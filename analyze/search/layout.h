/* How a marking is packed in 64-bit words.
 *
 * Places between which transitions move single tokens are a family. While a family holds at most
 * one token, one field says which of its places has it; otherwise each place has a counter. Neither
 * the invariant nor a counter's width is taken on trust: layout_put refuses what does not fit, and
 * the search goes on with a wider layout. */
#pragma once

#include "analyze/search/effects.h"

enum { WORD_BITS = 64 };

/* A place with more transitions than this on one side is crowded: it is likely a channel or a
 * resource that they share, and no stop on one token's way. */
enum { CROWD = 256 };

/* Where a place is kept. No field crosses a word. */
typedef struct {
    uint32_t word;
    uint32_t mask; /* of the field, once shifted down */
    uint32_t code; /* the value that means one token here; 0 in a counter */
    uint32_t shift;
} Slot;

typedef struct {
    uint32_t place_count, word_count;
    uint32_t widenings;
    Slot *slots;
    Place *family;    /* of each place: its lowest place */
    uint8_t *width;   /* of each family's counters; 0 while it shares a field */
    Place *members;   /* the places, field by field, in the order of their codes */
    uint32_t *at_bit; /* for each used bit, where its field begins in `members` */
} Layout;

typedef struct {
    Place place;
    uint32_t tokens;
} Holding;

/* It fits the initial marking. */
Layout *layout_new(const Net *net, const Effects *effects);
/* A layout for all that the old one fits, with more room for the holding that it refused. */
Layout *layout_widen(const Layout *old, Holding refused);
void layout_free(Layout *layout);

static inline uint32_t layout_get(const Layout *layout, const uint64_t *words, Place place)
{
    const Slot *slot = &layout->slots[place];
    const uint32_t value = (uint32_t)(words[slot->word] >> slot->shift) & slot->mask;
    return slot->code == 0 ? value : value == slot->code;
}

/* False, with nothing changed, if it does not fit. So take tokens before giving any. */
static inline bool layout_put(const Layout *layout, uint64_t *words, Holding holding)
{
    const Slot *slot = &layout->slots[holding.place];
    const uint32_t old = (uint32_t)(words[slot->word] >> slot->shift) & slot->mask;
    uint32_t value = holding.tokens;
    if (slot->code != 0) {
        if (old != 0 && old != slot->code)
            return value == 0;
        if (value > 1)
            return false;
        value *= slot->code;
    } else if (value > slot->mask) {
        return false;
    }
    words[slot->word] ^= (uint64_t)(old ^ value) << slot->shift;
    return true;
}

/* Lists the places on which two markings differ, with their tokens in `to`. Returns how many. */
uint32_t layout_changes(const Layout *layout, const uint64_t *from, const uint64_t *to,
                        Holding *changes);

/* Has `upper` at least the tokens of `lower` on every place? */
bool layout_covers(const Layout *layout, const uint64_t *upper, const uint64_t *lower);
