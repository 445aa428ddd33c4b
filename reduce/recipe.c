#include "reduce/recipe.h"

static Recipe add_pair(Recipes *recipes, RecipePair pair)
{
    if (recipes->count == recipes->room) {
        recipes->room = MAX(recipes->net->transition_count, 2 * recipes->room);
        recipes->pairs = g_renew(RecipePair, recipes->pairs, recipes->room);
    }
    recipes->pairs[recipes->count] = pair;
    return recipes->net->transition_count + recipes->count++;
}

Recipe recipe_sequence(Recipes *recipes, Recipe first, Recipe second)
{
    const uint32_t length = recipe_length(recipes, first) + recipe_length(recipes, second);
    return add_pair(recipes, (RecipePair){first, second, NO_NODE, length});
}

Recipe recipe_either(Recipes *recipes, Place test, Recipe if_marked, Recipe otherwise)
{
    const uint32_t length =
        MAX(recipe_length(recipes, if_marked), recipe_length(recipes, otherwise));
    return add_pair(recipes, (RecipePair){if_marked, otherwise, test, length});
}

void recipe_follow(const Recipes *recipes, Recipe recipe, uint32_t *marking, Run *run)
{
    const Net *net = recipes->net;
    g_autoptr(GArray) later = g_array_new(FALSE, FALSE, sizeof(Recipe));
    for (;;) {
        while (recipe >= net->transition_count) {
            const RecipePair *pair = &recipes->pairs[recipe - net->transition_count];
            if (pair->test == NO_NODE)
                g_array_append_val(later, pair->second);
            recipe = pair->test == NO_NODE || marking[pair->test] > 0 ? pair->first : pair->second;
        }
        g_assert(marking_enables(net, marking, recipe));
        marking_fire(net, marking, recipe);
        g_array_append_val(run, recipe);
        if (later->len == 0)
            return;
        recipe = g_array_index(later, Recipe, later->len - 1);
        g_array_set_size(later, later->len - 1);
    }
}
