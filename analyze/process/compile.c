/* From the patterns' net to the one that users get, on which any checker reaches our verdict. */
#include "analyze/process/fragments.h"
#include "analyze/process/liveness.h"
#include "analyze/process/process_check.h"
#include "petri/builder.h"
#include "petri/workflow.h"

/* The work that may go into proving transitions dead or live. Walks, and searches of small parts,
 * get enough to cover a net of any size. A search gets about a fifth of a second on a small net,
 * and less on a larger one, where it costs more and seldom ends. */
enum { WALK_WORK_PER_TRANSITION = 250, SEARCH_WORK = 50 * 1000 * 1000, SMALL_NET = 600 };

static uint32_t count_undecided(const Subject *subject)
{
    uint32_t undecided = 0;
    for (Transition t = 0; t < subject->net->transition_count; t++)
        undecided += subject->firable[t] == ANSWER_UNKNOWN;
    return undecided;
}

/* True if every transition is decided. */
static bool decide_firable(Subject *subject)
{
    const Net *net = subject->net;
    const uint32_t undecided = count_undecided(subject);
    const uint64_t size = MAX(undecided, SMALL_NET);
    const uint64_t for_walks = WALK_WORK_PER_TRANSITION * size;
    const uint64_t for_search = SEARCH_WORK / size * SMALL_NET / size * SMALL_NET;
    Budget budget = budget_start((Limits){.work = for_walks});
    search_unmarkable(net, subject->firable);
    search_walks(net, NULL, subject->firable, NULL, &budget);
    if (count_undecided(subject) > 0) {
        budget = budget_start((Limits){.work = for_walks});
        refute_in_fragments(subject, NULL, &budget);
    }
    if (count_undecided(subject) > 0 && for_search >= for_walks) {
        budget = budget_start((Limits){.work = for_walks + for_search});
        search_firable(net, NULL, subject->firable, SEARCH_STUBBORN, &budget);
    }

    return count_undecided(subject) == 0;
}

/* Keeps what may fire, and one transition of each dead activity that makes the process unsound. */
static bool *transitions_to_keep(const Subject *subject)
{
    const Net *net = subject->net;
    g_autofree Life *lives = lives_of(subject);
    bool *keep = g_new0(bool, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        keep[t] = subject->firable[t] != ANSWER_NO;
        if (net->transitions[t].label == NULL)
            continue;
        Life *life = &lives[net->transitions[t].origin];
        if (life->runs == ANSWER_NO && life->expected != ANSWER_NO && !life->handler) {
            keep[t] = true;
            life->expected = ANSWER_NO;
        }
    }
    return keep;
}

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
        renamed[p] = keep == NULL || keep[p] ? builder_place_count(builder) : NO_NODE;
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

/* NULL keeps all. */
static NetBuilder *copy_net(const Net *net, const bool *places, const bool *transitions)
{
    NetBuilder *builder = builder_derive(net);
    g_autofree Place *renamed = copy_places(builder, net, places);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (transitions == NULL || transitions[t])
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

    NetBuilder *builder = copy_net(net, NULL, NULL);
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

static void note_undecided(const Subject *subject, Findings *findings)
{
    const uint32_t undecided = count_undecided(subject);
    findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){subject->process->file, 0},
                 "the net keeps %u %s that could not be proved live or dead", undecided,
                 undecided == 1 ? "transition" : "transitions");
}

Net *process_compile(const Process *process, Semantics semantics, Findings *findings)
{
    g_autoptr(Subject) subject = subject_new(process, semantics, findings);
    if (subject == NULL)
        return NULL;
    const Net *net = subject->net;
    subject_drop_spares(subject);
    if (!decide_firable(subject))
        note_undecided(subject, findings);

    g_autofree bool *transitions = transitions_to_keep(subject);
    g_autofree bool *places = places_to_keep(net, transitions);
    return tie_loose_ends(builder_finish(copy_net(net, places, transitions)));
}
