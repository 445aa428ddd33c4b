#include "analyze/search/layout.h"

#include "support/leaders.h"

#include <string.h>

/* Each widening repacks every stored marking, so after this many all families widen together. */
enum { COUNTER_BITS = 32, SINGLE_WIDENINGS = 8 };

static uint8_t bits_for(uint64_t value)
{
    return (uint8_t)MIN(WORD_BITS - __builtin_clzll(value | 1), COUNTER_BITS);
}

static Layout *allocate(uint32_t place_count)
{
    Layout *layout = g_new0(Layout, 1);
    layout->place_count = place_count;
    layout->slots = g_new(Slot, place_count + 1);
    layout->family = g_new(Place, place_count + 1);
    layout->width = g_new0(uint8_t, place_count + 1);
    layout->members = g_new0(Place, place_count + 1);
    return layout;
}

static bool is_crowded(const Effects *effects, Place place)
{
    return arcs_count(adjacent(&effects->lowerers, place)) > CROWD ||
           arcs_count(adjacent(&effects->raisers, place)) > CROWD;
}

/* The place of the one token that the arcs move, crowded places aside; or NO_NODE. */
static Place sole_token(const Effects *effects, Arcs arcs)
{
    Place sole = NO_NODE;
    FOR_ARCS (arc, arcs) {
        if (arcs_count(arcs) > 1 && is_crowded(effects, arc->node))
            continue;
        if (sole != NO_NODE || arc->weight != 1)
            return NO_NODE;
        sole = arc->node;
    }
    return sole;
}

static void form_families(Layout *layout, const Net *net, const Effects *effects)
{
    Place *family = layout->family;
    for (Place p = 0; p < net->place_count; p++)
        family[p] = p;
    for (Transition t = 0; t < net->transition_count; t++) {
        const Place left = sole_token(effects, adjacent(&effects->losses, t));
        const Place entered = sole_token(effects, adjacent(&effects->gains, t));
        if (left != NO_NODE && entered != NO_NODE)
            leaders_unite(family, left, entered);
    }
    g_autofree uint64_t *tokens = g_new0(uint64_t, net->place_count + 1);
    for (Place p = 0; p < net->place_count; p++) {
        family[p] = family[family[p]];
        tokens[family[p]] += net->places[p].tokens;
        if (tokens[family[p]] > 1)
            layout->width[family[p]] = bits_for(tokens[family[p]]);
    }
}

/* Sorts the places by family into `members`. Returns where each family ends there. */
static uint32_t *sort_members(Layout *layout)
{
    uint32_t *end = g_new0(uint32_t, layout->place_count + 1);
    for (Place p = 0; p < layout->place_count; p++)
        end[layout->family[p] + 1]++;
    for (Place p = 1; p < layout->place_count; p++)
        end[p] += end[p - 1];
    for (Place p = 0; p < layout->place_count; p++)
        layout->members[end[layout->family[p]]++] = p;
    return end;
}

static void index_bits(Layout *layout)
{
    layout->at_bit = g_new(uint32_t, (size_t)layout->word_count *WORD_BITS);
    for (uint32_t i = 0; i < layout->place_count; i++) {
        const Slot *slot = &layout->slots[layout->members[i]];
        uint32_t *bit = &layout->at_bit[(size_t)slot->word * WORD_BITS + slot->shift];
        for (uint32_t mask = slot->code <= 1 ? slot->mask : 0; mask != 0; mask >>= 1)
            *bit++ = i;
    }
}

static Layout *place_fields(Layout *layout)
{
    g_autofree uint32_t *end = sort_members(layout);
    uint32_t word = 0;
    uint32_t shift = 0;
    for (uint32_t i = 0; i < layout->place_count;) {
        const Place family = layout->family[layout->members[i]];
        const bool shared = layout->width[family] == 0;
        const uint32_t size = shared ? end[family] - i : 1;
        const uint32_t width = shared ? bits_for(size) : layout->width[family];
        if (shift + width > WORD_BITS) {
            word++;
            shift = 0;
        }
        const uint32_t mask = (uint32_t)((UINT64_C(1) << MIN(width, COUNTER_BITS)) - 1);
        for (uint32_t code = 1; code <= size; code++)
            layout->slots[layout->members[i++]] = (Slot){word, mask, shared ? code : 0, shift};
        shift += width;
    }
    layout->word_count = word + 1;
    index_bits(layout);
    return layout;
}

Layout *layout_new(const Net *net, const Effects *effects)
{
    Layout *layout = allocate(net->place_count);
    form_families(layout, net, effects);
    return place_fields(layout);
}

Layout *layout_widen(const Layout *old, Holding refused)
{
    Layout *layout = allocate(old->place_count);
    layout->widenings = old->widenings + 1;
    memcpy(layout->family, old->family, old->place_count * sizeof(Place));
    for (Place p = 0; p < old->place_count; p++) {
        const bool widens = p == old->family[refused.place] || old->widenings >= SINGLE_WIDENINGS;
        layout->width[p] = widens ? MAX(old->width[p], bits_for(refused.tokens)) : old->width[p];
    }
    return place_fields(layout);
}

void layout_free(Layout *layout)
{
    g_free(layout->slots);
    g_free(layout->family);
    g_free(layout->width);
    g_free(layout->members);
    g_free(layout->at_bit);
    g_free(layout);
}

typedef struct {
    const Place *members;
    bool shared;
    uint32_t from, to;
} FieldChange;

/* Takes the lowest field out of `differing`, the bits in which `from` differs from another word. */
static inline FieldChange take_change(const Layout *layout, uint32_t word, uint64_t from,
                                      uint64_t *differing)
{
    const size_t bit = (size_t)word * WORD_BITS + (size_t)__builtin_ctzll(*differing);
    const Place *members = &layout->members[layout->at_bit[bit]];
    const Slot *slot = &layout->slots[*members];
    const FieldChange change = {members, slot->code != 0,
                                (uint32_t)(from >> slot->shift) & slot->mask,
                                (uint32_t)((from ^ *differing) >> slot->shift) & slot->mask};
    *differing &= ~((uint64_t)slot->mask << slot->shift);
    return change;
}

uint32_t layout_changes(const Layout *layout, const uint64_t *from, const uint64_t *to,
                        Holding *changes)
{
    uint32_t count = 0;
    for (uint32_t w = 0; w < layout->word_count; w++) {
        for (uint64_t differing = from[w] ^ to[w]; differing != 0;) {
            const FieldChange field = take_change(layout, w, from[w], &differing);
            if (!field.shared)
                changes[count++] = (Holding){*field.members, field.to};
            if (field.shared && field.from != 0)
                changes[count++] = (Holding){field.members[field.from - 1], 0};
            if (field.shared && field.to != 0)
                changes[count++] = (Holding){field.members[field.to - 1], 1};
        }
    }
    return count;
}

bool layout_covers(const Layout *layout, const uint64_t *upper, const uint64_t *lower)
{
    for (uint32_t w = 0; w < layout->word_count; w++) {
        for (uint64_t differing = lower[w] ^ upper[w]; differing != 0;) {
            const FieldChange field = take_change(layout, w, lower[w], &differing);
            if (field.shared ? field.from != 0 : field.from > field.to)
                return false;
        }
    }
    return true;
}
