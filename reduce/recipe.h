/* What a fused transition does, in steps of the unreduced net. Recipes share their parts, so a
 * fusion costs the same however long they are. */
#pragma once

#include "petri/run.h"

/* A number below the net's count of transitions stands for that transition alone. */
typedef uint32_t Recipe;

/* The places of the unreduced net whose tokens a place holds: the start of a chain in `Recipes`. */
typedef struct {
    Place first;
    uint32_t count;
} PlaceSet;

typedef struct {
    Recipe first, second;
    PlaceSet test; /* empty: both in turn. Otherwise the first if it is marked, else the second */
    uint32_t length;
} RecipePair;

typedef struct {
    const Net *net;
    RecipePair *pairs;
    uint32_t count, room;
    Place *next_member; /* nullptr until places are fused */
} Recipes;

/* Lets the chain that starts at `next` follow the set. Sets made earlier stay as they are. */
void place_set_extend(Recipes *recipes, PlaceSet set, Place next);
bool place_set_is_marked(const Recipes *recipes, PlaceSet set, const uint32_t *marking);

Recipe recipe_sequence(Recipes *recipes, Recipe first, Recipe second);
Recipe recipe_either(Recipes *recipes, PlaceSet test, Recipe if_marked, Recipe otherwise);

/* The most steps that it takes. */
static inline uint32_t recipe_length(const Recipes *recipes, Recipe recipe)
{
    const uint32_t plain = recipes->net->transition_count;
    return recipe < plain ? 1 : recipes->pairs[recipe - plain].length;
}

/* Fires the steps in `marking`, and appends them to `run`. */
void recipe_follow(const Recipes *recipes, Recipe recipe, uint32_t *marking, Run *run);
