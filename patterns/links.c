#include "patterns/links.h"

#include "patterns/join.h"

static void hold_back(Builder *b, const PlanLink *link, LinkPlaces *places, OriginId origin)
{
    const Step *scope = link->hidden_by;
    const Truth value = places->value;
    const Truth held = places->held = truth(b, origin, "held_true", "held_false");
    const Truth success = places->release = truth(b, origin, "release", "withhold");
    transition(b, scope, "release", FROM(held.is_true, success.is_true), TO(value.is_true));
    transition(b, scope, "release", FROM(held.is_false, success.is_true), TO(value.is_false));
    transition(b, scope, "withhold", FROM(held.is_true, success.is_false), TO(value.is_false));
    transition(b, scope, "withhold", FROM(held.is_false, success.is_false), TO(value.is_false));
}

static const LinkPlaces *link_places(Builder *b, const PlanLink *link)
{
    LinkPlaces *places = &b->links[link->index];
    if (places->made)
        return places;
    const OriginId origin = b->plan->process->activity_count + link->link->index;
    places->made = true;
    places->value = places->held = truth(b, origin, "true", "false");
    if (link->hidden_by != nullptr)
        hold_back(b, link, places, origin);
    return places;
}

Truth link_value(Builder *b, const PlanLink *link)
{
    return link_places(b, link)->value;
}

Truth link_outlet(Builder *b, const PlanLink *link)
{
    return link_places(b, link)->held;
}

static Place release(Builder *b, const PlanLink *link, bool succeeded)
{
    const Truth success = link_places(b, link)->release;
    return succeeded ? success.is_true : success.is_false;
}

Places link_releases(Builder *b, const Step *scope, bool succeeded)
{
    Places tokens = {};
    FOR_EACH (link, scope->scope->hidden)
        ARENA_PUSH(b->arena, tokens, release(b, link, succeeded));
    return tokens;
}

const TargetPlaces *target_places(Builder *b, const Step *step)
{
    TargetPlaces *places = &b->targets[step->targets->index];
    if (places->made)
        return places;
    const Truth decision = join_pattern(b, step);
    *places = (TargetPlaces){decision, NO_NODE, NO_NODE, true};
    if (step->targets->ignorable) {
        const Place ignored = places->ignored = place(b, step, "ignored");
        const Place settled = places->settled = place(b, step, "settled");
        transition(b, step, "collect", FROM(ignored, decision.is_true), TO(settled));
        transition(b, step, "collect", FROM(ignored, decision.is_false), TO(settled));
    }
    return places;
}

Places false_links(Builder *b, const Step *step)
{
    Places tokens = {};
    FOR_EACH (link, step->sources)
        ARENA_PUSH(b->arena, tokens, link_outlet(b, link).is_false);
    return tokens;
}

/* A link whose home flow is dropped too gets no value at all. */
static bool leads_out(const Targets *targets, const Step *root)
{
    return targets->home->depth < root->depth;
}

static void drop_own_links(Builder *b, const Step *step, const Step *root, Places *tokens)
{
    FOR_EACH (link, step->sources) {
        if (leads_out(link->target->targets, root))
            ARENA_PUSH(b->arena, *tokens, link_outlet(b, link).is_false);
    }
    if (step->targets != nullptr && step->targets->ignorable && leads_out(step->targets, root))
        ARENA_PUSH(b->arena, *tokens, target_places(b, step)->ignored);
}

static void drop_children(Builder *b, const Step *step, const Step *root, Places *tokens)
{
    const PlanLinks hidden = step->scope == nullptr ? (PlanLinks){} : step->scope->hidden;
    FOR_EACH (link, hidden) {
        if (leads_out(link->target->targets, root))
            ARENA_PUSH(b->arena, *tokens, release(b, link, false));
    }
    FOR_CHILDREN (child, step) {
        if (child->outermost_home >= root->depth)
            continue;
        if (child->innermost_home < root->depth) {
            const Places all = dropped(b, child);
            FOR_EACH (token, all)
                ARENA_PUSH(b->arena, *tokens, token);
        } else {
            drop_own_links(b, child, root, tokens);
            drop_children(b, child, root, tokens);
        }
    }
}

Places dropped_inside(Builder *b, const Step *step)
{
    Places tokens = {};
    if (step_is_linked(step))
        drop_children(b, step, step, &tokens);
    return tokens;
}

Places dropped(Builder *b, const Step *step)
{
    StepPlaces *places = &b->steps[step->index];
    if (step_is_linked(step) && !places->dropped_known) {
        Places own = {};
        drop_own_links(b, step, step, &own);
        places->dropped = bundle(b, step, own, dropped_inside(b, step));
        places->dropped_known = true;
    }
    return places->dropped;
}
