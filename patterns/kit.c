#include "patterns/kit.h"

enum { LONGEST_UNBUNDLED = 8 };

Place place(Builder *b, const Step *step, const char *role)
{
    return builder_add_place(b->net, (PlaceInfo){.role = role, .origin = step->activity->index});
}

static Place claimed(Builder *b, OriginId origin, const char *role, Claim claim, Place first)
{
    const Place leader = first == NO_NODE ? builder_place_count(b->net) : first;
    return builder_add_place(
        b->net, (PlaceInfo){.role = role, .origin = origin, .claim = claim, .leader = leader});
}

Place colour(Builder *b, OriginId origin, const char *role, Place first)
{
    return claimed(b, origin, role, CLAIM_COLOUR, first);
}

Truth truth(Builder *b, OriginId origin, const char *if_true, const char *if_false)
{
    const Place is_true = colour(b, origin, if_true, NO_NODE);
    return (Truth){is_true, colour(b, origin, if_false, is_true)};
}

Variable *variable(Builder *b, const Step *owner, const char *first_value)
{
    Variable *result = ARENA_NEW(b->arena, Variable, 1);
    *result = (Variable){.owner = owner, .changed = NO_NODE};
    add_value(b, result, first_value);
    ARENA_PUSH(b->arena, b->variables, result);
    return result;
}

Place add_value(Builder *b, Variable *variable, const char *role)
{
    const Place first = variable->values.count == 0 ? NO_NODE : variable->values.items[0];
    const Place value = claimed(b, variable->owner->activity->index, role, CLAIM_VALUE, first);
    return ARENA_PUSH(b->arena, variable->values, value);
}

Place lock(Builder *b, const Step *owner, const char *role)
{
    return ARENA_PUSH(b->arena, b->locks, place(b, owner, role));
}

Transition takes(Builder *b, Transition transition, Places places)
{
    FOR_EACH (each, places) {
        if (each != NO_NODE)
            builder_add_input(b->net, transition, each, 1);
    }
    return transition;
}

Transition gives(Builder *b, Transition transition, Places places)
{
    FOR_EACH (each, places) {
        if (each != NO_NODE)
            builder_add_output(b->net, transition, each, 1);
    }
    return transition;
}

Transition changes(Builder *b, Transition transition, Place from, Place to)
{
    return gives(b, takes(b, transition, FROM(from)), TO(to));
}

Transition reads(Builder *b, Transition transition, Place place)
{
    return changes(b, transition, place, place);
}

Transition transition(Builder *b, const Step *step, const char *role, Places from, Places to)
{
    const Transition added = builder_add_transition(
        b->net, (TransitionInfo){.role = role, .origin = step->activity->index});
    if (added >= b->meanings->len)
        g_array_set_size(b->meanings, 2 * added + 1);
    return gives(b, takes(b, added, from), to);
}

Meaning *meaning_of(Builder *b, Transition transition)
{
    return &g_array_index(b->meanings, Meaning, transition);
}

Transition means(Builder *b, Transition transition, Event event, const Step *step)
{
    meaning_of(b, transition)->event = event;
    meaning_of(b, transition)->step = step;
    return transition;
}

Transition skips(Builder *b, Transition transition)
{
    meaning_of(b, transition)->skips = true;
    return transition;
}

Transition spare(Builder *b, Transition transition)
{
    return means(b, transition, EVENT_SPARE, nullptr);
}

const char *activity_label(Arena *arena, const Activity *activity)
{
    if (activity->name != nullptr)
        return arena_strdup(arena, activity->name);
    return arena_printf(arena, "%s@%u", activity->tag, activity->line);
}

Transition shows(Builder *b, Transition transition, Event event, const Step *step)
{
    if (step->implicit)
        return transition;
    const char **label = &b->labels[step->activity->index];
    if (*label == nullptr)
        *label = activity_label(builder_arena(b->net), step->activity);
    builder_transition(b->net, transition)->label = *label;
    return means(b, transition, event, step);
}

Places bundle(Builder *b, const Step *step, Places first, Places second)
{
    Places both = {};
    if (first.count + second.count > LONGEST_UNBUNDLED) {
        const Place bundled = ARENA_PUSH(b->arena, both, place(b, step, "bundled"));
        gives(b, transition(b, step, "unbundle", FROM(bundled), first), second);
        return both;
    }
    FOR_EACH (each, first)
        ARENA_PUSH(b->arena, both, each);
    FOR_EACH (each, second)
        ARENA_PUSH(b->arena, both, each);
    return both;
}

Places *all_others(Builder *b, const Step *step, const Places *lists, uint32_t count)
{
    Places *others = ARENA_NEW(b->arena, Places, count);
    for (uint32_t i = count; i-- > 1;)
        others[i - 1] = bundle(b, step, lists[i], others[i]);
    Places before = {};
    for (uint32_t i = 1; i < count; i++) {
        before = bundle(b, step, before, lists[i - 1]);
        others[i] = bundle(b, step, before, others[i]);
    }
    return others;
}
