#include "analyze/trim.h"

#include "petri/builder.h"
#include "petri/workflow.h"

static bool any_kept(Arcs transitions, const bool *keep)
{
    FOR_ARCS (arc, transitions) {
        if (keep[arc->node])
            return true;
    }
    return false;
}

/* Keeps the places with an arc, except variables that never leave their first value. */
static bool *places_to_keep(const Net *net, const bool *transitions)
{
    bool *keep = g_new0(bool, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        const PlaceInfo *info = &net->places[p];
        keep[p] = info->final_tokens > 0 || any_kept(net_producers(net, p), transitions) ||
                  any_kept(net_consumers(net, p), transitions);
        if (info->claim == CLAIM_VALUE && info->leader == p)
            keep[p] = false;
        else if (keep[p] && (info->claim == CLAIM_VALUE || info->claim == CLAIM_CHANGED))
            keep[info->leader] = true;
    }
    return keep;
}

static Place *copy_places(NetBuilder *builder, const Net *net, const bool *keep)
{
    Place *renamed = g_new(Place, net->place_count);
    for (Place p = 0; p < net->place_count; p++) {
        PlaceInfo info = net->places[p];
        renamed[p] = keep == nullptr || keep[p] ? builder_place_count(builder) : NO_NODE;
        if (renamed[p] == NO_NODE)
            continue;
        if (info.claim != CLAIM_NONE)
            info.leader = renamed[info.leader];
        if (info.leader == NO_NODE)
            info.claim = CLAIM_NONE;
        builder_add_place(builder, info);
    }
    return renamed;
}

/* nullptr keeps all. */
static NetBuilder *copy_net(const Net *net, const bool *places, const bool *transitions)
{
    NetBuilder *builder = builder_derive(net);
    g_autofree Place *renamed = copy_places(builder, net, places);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (transitions == nullptr || transitions[t])
            builder_copy_transition(builder, net, t, renamed);
    }
    return builder;
}

/* Dead activities, and places on which tokens stick, lie on no path from the source to the sink.
 * One transition that can never fire puts them on one. Takes the net and gives one. */
static Net *tie_loose_ends(Net *net)
{
    Place source = 0, sink = 0;
    for (Place p = 0; p < net->place_count; p++) {
        source = net->places[p].tokens > 0 ? p : source;
        sink = net->places[p].final_tokens > 0 ? p : sink;
    }
    g_autofree uint32_t *from_source = net_distances_from(net, &source, 1);
    g_autofree uint32_t *to_sink = net_distances_to(net, &sink, 1);
    Place p = 0;
    while (p < net->place_count && from_source[p] != NO_NODE && to_sink[p] != NO_NODE)
        p++;
    if (p == net->place_count)
        return net;

    NetBuilder *builder = copy_net(net, nullptr, nullptr);
    const OriginId origin = net->places[source].origin;
    const Place never = builder_add_place(builder, (PlaceInfo){.role = "never", .origin = origin});
    const Transition tie =
        builder_add_transition(builder, (TransitionInfo){.role = "unreachable", .origin = origin});
    builder_add_input(builder, tie, never, 1);
    builder_add_output(builder, tie, never, 1);
    for (p = 0; p < net->place_count; p++) {
        if (p == source || to_sink[p] == NO_NODE)
            builder_add_input(builder, tie, p, 1);
        if (p == sink || from_source[p] == NO_NODE)
            builder_add_output(builder, tie, p, 1);
    }
    net_free(net);
    return builder_finish(builder);
}

Net *net_trim(const Net *net, const bool *transitions)
{
    g_autofree bool *places = places_to_keep(net, transitions);
    return tie_loose_ends(builder_finish(copy_net(net, places, transitions)));
}

uint32_t count_undecided(const Net *net, const Answer *firable)
{
    uint32_t count = 0;
    for (Transition t = 0; t < net->transition_count; t++)
        count += firable[t] == ANSWER_UNKNOWN;
    return count;
}

void note_undecided(const Net *net, const Answer *firable, Findings *findings)
{
    const uint32_t count = count_undecided(net, firable);
    if (count == 0)
        return;
    findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){net->source->file, 0},
                 "the net keeps %u %s that could not be proved live or dead", count,
                 count == 1 ? "transition" : "transitions");
}
