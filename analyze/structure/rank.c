/* A workflow net is sound if it is live and bounded once a transition leads from its sink back to
 * its source. A free-choice net is live and bounded if and only if it marks every siphon, has a
 * positive place invariant and a positive transition invariant, and its incidence matrix has a rank
 * of one less than its number of clusters.
 *
 * The invariants need no linear program. In such a net exactly one transition invariant, up to a
 * factor, is constant on each cluster, and by duality the same holds for the places. */
#include "analyze/structure/rank.h"

#include "analyze/search/search.h"
#include "analyze/structure/matrix.h"
#include "petri/builder.h"
#include "petri/workflow.h"

/* Operations on entries, for each node, before the search is the better bet. */
enum { EFFORT_PER_NODE = 2000, MOST_SINKS = 1000 };

/* A choice that rules a sink out marks it instead (Kiepuszewski, ter Hofstede and van der Aalst,
 * "Fundamentals of control flow in workflows"), so that a complete run marks all sinks. */
static void mark_when_ruled_out(NetBuilder *builder, const Net *net, Place sink)
{
    g_autofree uint32_t *distance = net_distances_to(net, &sink, 1);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (distance[net->place_count + t] == NO_NODE &&
            distance[net_inputs(net, t).begin->node] != NO_NODE)
            builder_add_output(builder, t, sink, 1);
    }
}

static Net *short_circuit(const Net *net, const GArray *sinks)
{
    NetBuilder *builder = builder_copy(net);
    const Transition restart = builder_add_transition(builder, (TransitionInfo){.origin = NO_NODE});
    for (Place p = 0; p < net->place_count; p++) {
        if (net->places[p].tokens > 0)
            builder_add_output(builder, restart, p, 1);
        if (net->places[p].final_tokens > 0)
            builder_add_input(builder, restart, p, 1);
    }
    for (uint32_t i = 0; sinks->len > 1 && i < sinks->len; i++)
        mark_when_ruled_out(builder, net, g_array_index(sinks, Place, i));
    return builder_finish(builder);
}

/* The places that nothing can mark are the largest empty siphon. */
static bool marks_every_siphon(const Net *net)
{
    g_autofree Answer *firable = g_new0(Answer, net->transition_count);
    search_unmarkable(net, firable);
    for (Transition t = 0; t < net->transition_count; t++) {
        if (firable[t] == ANSWER_NO)
            return false;
    }
    return true;
}

/* Numbers the clusters, each a set of places with the transitions that consume from them. */
static uint32_t number_clusters(const Net *net, uint32_t *of_place, uint32_t *of_transition)
{
    uint32_t count = 0;
    for (Transition t = 0; t < net->transition_count; t++) {
        const Arcs inputs = net_inputs(net, t);
        const Transition first = net_consumers(net, inputs.begin->node).begin->node;
        of_transition[t] = first == t ? count++ : of_transition[first];
        FOR_ARCS (arc, inputs)
            of_place[arc->node] = of_transition[t];
    }
    return count;
}

/* The incidence matrix or its transpose, with some columns added up. */
typedef struct {
    uint32_t rows, columns;
    const Adjacency *gains, *losses;
    const uint32_t *column_of; /* nullptr: each node has its own */
} Incidence;

/* nullptr if the elimination gives up. */
static Matrix *eliminated(Incidence incidence, Budget *budget)
{
    const uint64_t effort = EFFORT_PER_NODE * ((uint64_t)incidence.rows + incidence.columns);
    g_autoptr(Matrix) matrix = matrix_new(incidence.columns, effort, budget);
    const uint32_t *column_of = incidence.column_of;
    for (uint32_t row = 0; row < incidence.rows; row++) {
        FOR_ARCS (arc, adjacent(incidence.gains, row))
            matrix_add(matrix, column_of == nullptr ? arc->node : column_of[arc->node], 1);
        FOR_ARCS (arc, adjacent(incidence.losses, row))
            matrix_add(matrix, column_of == nullptr ? arc->node : column_of[arc->node], -1);
        if (!matrix_end_row(matrix))
            return nullptr;
    }
    return g_steal_pointer(&matrix);
}

static Answer is_well_formed(const Net *net, Budget *budget)
{
    const uint32_t places = net->place_count, transitions = net->transition_count;
    g_autofree uint32_t *of_place = g_new(uint32_t, places);
    g_autofree uint32_t *of_transition = g_new(uint32_t, transitions);
    const uint32_t clusters = number_clusters(net, of_place, of_transition);
    const Incidence invariants[] = {
        {transitions, clusters, &net->outputs, &net->inputs, of_place},
        {places, clusters, &net->producers, &net->consumers, of_transition},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(invariants); i++) {
        g_autoptr(Matrix) matrix = eliminated(invariants[i], budget);
        if (matrix == nullptr)
            return ANSWER_UNKNOWN;
        if (!matrix_kernel_is_positive_line(matrix))
            return ANSWER_NO;
    }
    g_autoptr(Matrix) matrix =
        eliminated((Incidence){transitions, places, &net->outputs, &net->inputs, nullptr}, budget);
    if (matrix == nullptr)
        return ANSWER_UNKNOWN;
    return answer_of(matrix_rank(matrix) + 1 == clusters);
}

Answer rank_theorem(const Net *net, Budget *budget)
{
    if (net->transition_count == 0 || !net_is_free_choice(net) || !net_ends_in_sinks(net) ||
        !net_is_workflow(net))
        return ANSWER_UNKNOWN;
    g_autoptr(GArray) sinks = net_sinks(net);
    if (sinks->len > MOST_SINKS)
        return ANSWER_UNKNOWN;
    g_autoptr(Net) closed = short_circuit(net, sinks);
    return marks_every_siphon(closed) ? is_well_formed(closed, budget) : ANSWER_NO;
}
