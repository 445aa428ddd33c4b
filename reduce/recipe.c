#include "reduce/recipe.h"

void place_set_extend(Recipes *recipes, PlaceSet set, Place next)
{
    if (recipes->next_member == nullptr)
        recipes->next_member = g_new0(Place, recipes->net->place_count);
    for (; set.count > 1; set.count--)
        set.first = recipes->next_member[set.first];
    recipes->next_member[set.first] = next;
}

bool place_set_is_marked(const Recipes *recipes, PlaceSet set, const uint32_t *marking)
{
    for (; set.count > 1 && marking[set.first] == 0; set.count--)
        set.first = recipes->next_member[set.first];
    return marking[set.first] > 0;
}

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
    return add_pair(recipes, (RecipePair){first, second, {NO_NODE, 0}, length});
}

Recipe recipe_either(Recipes *recipes, PlaceSet test, Recipe if_marked, Recipe otherwise)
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
            if (pair->test.count == 0)
                g_array_append_val(later, pair->second);
            recipe = pair->test.count == 0 || place_set_is_marked(recipes, pair->test, marking)
                         ? pair->first
                         : pair->second;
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
