#include "reduce/draft.h"

#include "petri/workflow.h"

typedef struct {
    Node watcher;
    uint32_t next;
} Watch;

void draft_enqueue(Draft *draft, Node node, uint32_t level)
{
    const uint16_t bit = (uint16_t)(1U << level);
    if (draft->nodes[node].queued & bit)
        return;
    draft->nodes[node].queued |= bit;
    NodeStack *stack = &draft->work[level];
    if (stack->nodes == nullptr)
        stack->nodes = g_new(Node, net_node_count(draft->net));
    stack->nodes[stack->count++] = node;
}

Node draft_dequeue(Draft *draft, uint32_t *level)
{
    for (*level = 0; *level < LEVEL_COUNT; ++*level) {
        NodeStack *stack = &draft->work[*level];
        while (stack->count > 0) {
            const Node node = stack->nodes[--stack->count];
            draft->nodes[node].queued &= (uint16_t)~(1U << *level);
            if (!draft->nodes[node].removed)
                return node;
        }
    }
    return NO_NODE;
}

void draft_watch(Draft *draft, Node node, Node watcher)
{
    const Watch watch = {watcher, draft->nodes[node].watchers};
    draft->nodes[node].watchers = g_array_append_val(draft->watches, watch)->len - 1;
}

static void note_change(Draft *draft, Node node)
{
    draft_enqueue(draft, node, 0);
    uint32_t *watchers = &draft->nodes[node].watchers;
    while (*watchers != NO_NODE) {
        const Watch watch = g_array_index(draft->watches, Watch, *watchers);
        draft_enqueue(draft, watch.watcher, LEVEL_SEARCH);
        *watchers = watch.next;
    }
}

/* Counts an arc from a place to a transition in or out (`change` is 1 or -1), while it is in
 * neither list. */
static void count_entanglement(Draft *draft, const DraftArc *arc, Side side, uint32_t change)
{
    const uint32_t others = draft->nodes[arc->end[side]].degree[side];
    if (others > 0)
        draft->nodes[arc->end[opposite(side)]].entangled += change;
    if (others == 1) {
        const Node lone = draft_first(draft, arc->end[side], side);
        draft->nodes[lone].entangled += change;
        draft_enqueue(draft, lone, 0);
    }
}

static uint32_t new_arc(Draft *draft)
{
    const uint32_t arc = draft->free_arc;
    if (arc != NO_NODE) {
        draft->free_arc = draft->arcs[arc].next[IN];
        return arc;
    }
    if (draft->arcs_used == draft->arcs_room) {
        draft->arcs_room *= 2;
        draft->arcs = g_renew(DraftArc, draft->arcs, draft->arcs_room);
    }
    return draft->arcs_used++;
}

static inline void attach(Draft *draft, uint32_t index, Side side)
{
    DraftArc *arc = &draft->arcs[index];
    DraftNode *node = &draft->nodes[arc->end[side]];
    arc->previous[side] = NO_NODE;
    arc->next[side] = node->first[side];
    if (node->first[side] != NO_NODE)
        draft->arcs[node->first[side]].previous[side] = index;
    node->first[side] = index;
    node->degree[side]++;
    node->hash[side] += draft_arc_hash(arc->end[opposite(side)], arc->weight);
    node->heavy += arc->weight != 1;
    note_change(draft, arc->end[side]);
}

static inline void detach(Draft *draft, const DraftArc *arc, Side side)
{
    DraftNode *node = &draft->nodes[arc->end[side]];
    if (arc->previous[side] == NO_NODE)
        node->first[side] = arc->next[side];
    else
        draft->arcs[arc->previous[side]].next[side] = arc->next[side];
    if (arc->next[side] != NO_NODE)
        draft->arcs[arc->next[side]].previous[side] = arc->previous[side];
    node->degree[side]--;
    node->hash[side] -= draft_arc_hash(arc->end[opposite(side)], arc->weight);
    node->heavy -= arc->weight != 1;
    note_change(draft, arc->end[side]);
}

void draft_link(Draft *draft, Node node, Side side, Node neighbour, uint32_t weight)
{
    const uint32_t index = new_arc(draft);
    DraftArc *arc = &draft->arcs[index];
    arc->end[side] = node;
    arc->end[opposite(side)] = neighbour;
    arc->weight = weight;
    if (draft_is_place(draft, arc->end[OUT])) {
        count_entanglement(draft, arc, IN, 1);
        count_entanglement(draft, arc, OUT, 1);
    }
    attach(draft, index, IN);
    attach(draft, index, OUT);
    draft->arc_count++;
}

void draft_unlink(Draft *draft, uint32_t arc)
{
    DraftArc *gone = &draft->arcs[arc];
    detach(draft, gone, IN);
    detach(draft, gone, OUT);
    if (draft_is_place(draft, gone->end[OUT])) {
        count_entanglement(draft, gone, IN, (uint32_t)-1);
        count_entanglement(draft, gone, OUT, (uint32_t)-1);
    }
    gone->next[IN] = draft->free_arc;
    draft->free_arc = arc;
    draft->arc_count--;
}

void draft_remove(Draft *draft, Node node)
{
    DraftNode *gone = &draft->nodes[node];
    gone->removed = true;
    gone->queued = UINT16_MAX;
    for (Side side = IN; side <= OUT; side++) {
        while (gone->first[side] != NO_NODE)
            draft_unlink(draft, gone->first[side]);
    }
}

uint32_t draft_find(const Draft *draft, Node node, Side side, Node neighbour)
{
    const bool from_here =
        draft->nodes[node].degree[side] <= draft->nodes[neighbour].degree[opposite(side)];
    const Side walked = from_here ? side : opposite(side);
    FOR_DRAFT_ARCS (arc, draft, from_here ? node : neighbour, walked) {
        if (draft_across(draft, arc, walked) == (from_here ? neighbour : node))
            return arc;
    }
    return NO_NODE;
}

uint32_t draft_weight(const Draft *draft, Node node, Side side, Node neighbour)
{
    const uint32_t arc = draft_find(draft, node, side, neighbour);
    return arc == NO_NODE ? 0 : draft->arcs[arc].weight;
}

bool draft_includes(const Draft *draft, Node whole, Side whole_side, Node part, Side part_side,
                    Node except)
{
    FOR_DRAFT_ARCS (arc, draft, part, part_side) {
        const Node neighbour = draft_across(draft, arc, part_side);
        if (neighbour != except &&
            draft_weight(draft, whole, whole_side, neighbour) != draft->arcs[arc].weight)
            return false;
    }
    return true;
}

/* A list grows at its front, so this keeps the order of the arcs. */
static void link_all(Draft *draft, Node transition, Side side, Arcs arcs)
{
    for (uint32_t i = arcs_count(arcs); i-- > 0;)
        draft_link(draft, transition, side, arcs.begin[i].node, arcs.begin[i].weight);
}

void draft_init(Draft *draft, const Net *net)
{
    const uint32_t count = net_node_count(net);
    const uint32_t room =
        net->inputs.start[net->transition_count] + net->outputs.start[net->transition_count] + 64;
    *draft = (Draft){
        .net = net,
        .nodes = g_new0(DraftNode, count + 1),
        .arcs = g_new(DraftArc, room),
        .arcs_room = room,
        .free_arc = NO_NODE,
        .watches = g_array_new(FALSE, FALSE, sizeof(Watch)),
    };
    for (Node node = count; node-- > 0;) {
        const Transition t = node - net->place_count;
        draft->nodes[node] = (DraftNode){.first = {NO_NODE, NO_NODE},
                                         .recipe = t,
                                         .identity = t,
                                         .members = 1,
                                         .watchers = NO_NODE};
    }
    /* Places come off the stack first: most of them go at once, and take a transition along. */
    for (Node node = count; node-- > 0;)
        draft_enqueue(draft, node, 0);
    for (Transition t = 0; t < net->transition_count; t++) {
        link_all(draft, net->place_count + t, IN, net_inputs(net, t));
        link_all(draft, net->place_count + t, OUT, net_outputs(net, t));
    }
}

void draft_clear(Draft *draft)
{
    g_free(draft->nodes);
    g_free(draft->arcs);
    for (uint32_t level = 0; level < LEVEL_COUNT; level++)
        g_free(draft->work[level].nodes);
    g_array_unref(draft->watches);
}
