#include "analyze/structure/witness.h"

#include "analyze/structure/steer.h"
#include "petri/builder.h"

static bool enter(Steering *steering, const FragmentNet *part)
{
    const Place entrance = g_array_index(part->places, Place, 0);
    g_autofree bool *route = route_to(steering->net, &entrance, 1);
    steer_along(steering, route, entrance);
    return steering->marking[entrance] > 0;
}

/* The way through the children, and no step of the part itself. */
static bool *route_through_children(const NetTree *tree, uint32_t fragment, const FragmentNet *part,
                                    const bool *to_sinks)
{
    const Net *net = tree->net;
    const StructureTree *structure = tree->tree;
    g_autofree bool *inside = g_new0(bool, structure->fragment_count);
    for (uint32_t f = fragment + 1; f < structure->fragment_count; f++)
        inside[f] =
            structure->fragments[f].parent == fragment || inside[structure->fragments[f].parent];
    bool *route = g_new(bool, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++)
        route[t] = to_sinks[t] && inside[structure->fragment_of[net->place_count + t]];
    for (uint32_t i = 0; i < part->transitions->len; i++) {
        const Transition t = g_array_index(part->transitions, Transition, i);
        if (t != NO_NODE)
            route[t] = false;
    }
    return route;
}

static bool follow(Steering *steering, const bool *route, const FragmentNet *part, const Run *local,
                   uint32_t begin, uint32_t end)
{
    for (uint32_t i = begin; i < end; i++) {
        const Transition t = g_array_index(part->transitions, Transition, run_step(local, i));
        if (t != NO_NODE && !steer_fire(steering, t))
            return false;
        steer_along(steering, route, NO_NODE);
    }
    return true;
}

static bool has_grown(const Net *net, const uint32_t *before, const uint32_t *after)
{
    bool grown = false;
    for (Place p = 0; p < net->place_count; p++) {
        if (after[p] < before[p])
            return false;
        grown |= after[p] > before[p];
    }
    return grown;
}

static Completion flawed(Steering *steering, FlawKind kind, uint32_t pump)
{
    const bool improper = marking_is_improper(steering->net, steering->marking);
    return (Completion){ANSWER_NO, improper ? ANSWER_NO : ANSWER_UNKNOWN,
                        (Flaw){kind, g_steal_pointer(&steering->run), pump}};
}

/* Where steps are still possible, it takes a proof that none of them helps. */
static Completion search_onward(const Checker *checker, Steering *steering)
{
    NetBuilder *builder = builder_copy(steering->net);
    for (Place p = 0; p < steering->net->place_count; p++)
        builder_place(builder, p)->tokens = steering->marking[p];
    g_autoptr(Net) onward = builder_finish(builder);
    g_auto(Completion) rest = find_promised_flaw(checker, onward);
    if (rest.flaw.kind == FLAW_NONE)
        return (Completion){};
    const uint32_t pump = steering->run->len + rest.flaw.pump;
    for (uint32_t i = 0; i < rest.flaw.run->len; i++)
        steer_fire(steering, run_step(rest.flaw.run, i));
    return flawed(steering, rest.flaw.kind, pump);
}

Completion witness_of(const Checker *checker, const NetTree *tree, uint32_t fragment,
                      const FragmentNet *part, const Flaw *local)
{
    const Net *net = tree->net;
    g_auto(Steering) steering = steering_start(net);
    g_autofree bool *to_sinks = route_to_sinks(net);
    g_autofree bool *route = route_through_children(tree, fragment, part, to_sinks);
    const uint32_t stem = local->kind == FLAW_UNBOUNDED ? local->pump : local->run->len;
    if (!enter(&steering, part) || !follow(&steering, route, part, local->run, 0, stem))
        return (Completion){};

    if (local->kind == FLAW_UNBOUNDED) {
        const uint32_t pump = steering.run->len;
        g_autofree uint32_t *before =
            g_memdup2(steering.marking, sizeof *before * net->place_count);
        if (follow(&steering, route, part, local->run, stem, local->run->len) &&
            has_grown(net, before, steering.marking))
            return flawed(&steering, FLAW_UNBOUNDED, pump);
        return (Completion){};
    }
    if (!marking_is_improper(net, steering.marking)) {
        steer_afresh(&steering);
        steer_along(&steering, to_sinks, NO_NODE);
    }
    if (marking_is_improper(net, steering.marking))
        return flawed(&steering, FLAW_IMPROPER, 0);
    if (steering_is_stuck(&steering) && !marking_is_final(net, steering.marking))
        return flawed(&steering, FLAW_DEADLOCK, 0);
    return search_onward(checker, &steering);
}
