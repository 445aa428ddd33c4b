/* The rules are a graph on the transitions, with three hubs for each place so that its size stays
 * linear. A strong component with enabled transitions, from which no other enabled one can be
 * reached, is the enabled part of a stubborn set. Tarjan's algorithm finds such components. */
#include "analyze/search/stubborn.h"

typedef enum { HUB_CONSUMERS, HUB_LOWERERS, HUB_RAISERS, HUB_KINDS } Hub;

/* Once there is a set, the search for a better one may take this long. */
enum { SPARE_WORK = 64, SPARE_FACTOR = 2, MUCH_SMALLER = 4, VISIT_WORK = 3 };

enum { LONGEST_LOOK = 2048 };
constexpr uint32_t WHOLE = UINT32_MAX;

typedef enum {
    VERTEX_OPEN,  /* its component is not complete */
    VERTEX_QUIET, /* it reaches no enabled transition */
    VERTEX_BUSY,
} Status;

typedef struct {
    uint32_t order; /* of its visit; stale unless above `epoch` */
    Status status;
} Vertex;

typedef struct {
    Arcs rest;
    uint32_t vertex, low;
    bool busy; /* it reaches an enabled transition in a complete component */
} Frame;

struct Stubborn {
    Space *space;
    SearchMode mode;
    uint32_t vertex_count;
    Vertex *vertices; /* the transitions, then the hubs */
    uint32_t epoch, visits;
    Frame *frames;
    uint32_t *open;
    uint32_t frame_count, open_count;
    Transition *found; /* the enabled transitions of complete components */
    uint32_t found_count;
    Transitions best;
    uint32_t *stages;  /* effects_stages */
    uint32_t earliest; /* of the enabled transitions; those of earlier stages never fire again */
    uint64_t work, deadline;
};

Stubborn *stubborn_new(Space *space, SearchMode mode)
{
    Stubborn *self = ARENA_NEW(space->arena, Stubborn, 1);
    *self = (Stubborn){.space = space, .mode = mode};
    if (mode == SEARCH_FULL)
        return self;
    self->vertex_count = space->net->transition_count + HUB_KINDS * space->net->place_count;
    self->vertices = ARENA_NEW(space->arena, Vertex, self->vertex_count);
    self->frames = ARENA_NEW(space->arena, Frame, self->vertex_count);
    self->open = ARENA_NEW(space->arena, uint32_t, self->vertex_count);
    self->found = ARENA_NEW(space->arena, Transition, space->net->transition_count);
    self->stages = effects_stages(space->net, &space->effects, space->arena);
    return self;
}

static uint32_t hub_vertex(const Stubborn *self, Place place, Hub hub)
{
    return self->space->net->transition_count + HUB_KINDS * place + hub;
}

static bool is_visited(const Stubborn *self, uint32_t vertex)
{
    return self->vertices[vertex].order > self->epoch;
}

static bool is_enabled(const Stubborn *self, uint32_t vertex)
{
    return vertex < self->space->net->transition_count && self->space->lacking[vertex] == 0;
}

/* Best is a place known to stay empty, then one that is in the set anyway, then a local one. */
static uint64_t scapegoat_cost(const Stubborn *self, Place place)
{
    const Space *space = self->space;
    const uint32_t hub = hub_vertex(self, place, HUB_RAISERS);
    const uint64_t raisers = arcs_count(adjacent(&space->effects.raisers, place));
    if (raisers == 0)
        return 0;
    if (is_visited(self, hub) && self->vertices[hub].status == VERTEX_QUIET)
        return 0;
    if (is_visited(self, hub) && self->vertices[hub].status == VERTEX_OPEN)
        return 1;
    return 1 + raisers + arcs_count(net_consumers(space->net, place));
}

static Arcs scapegoat(Stubborn *self, Arcs inputs)
{
    const Arc *best = inputs.begin;
    uint64_t least = UINT64_MAX;
    for (const Arc *arc = inputs.begin; arc != inputs.end && least > 0; arc++) {
        self->work++;
        if (self->space->tokens[arc->node] >= arc->weight)
            continue;
        const uint64_t cost = scapegoat_cost(self, arc->node);
        if (cost < least) {
            least = cost;
            best = arc;
        }
    }
    return (Arcs){best, best + 1};
}

static Arcs arcs_leaving(Stubborn *self, uint32_t vertex)
{
    const Space *space = self->space;
    if (vertex < space->net->transition_count) {
        const Arcs inputs = net_inputs(space->net, vertex);
        if (self->stages[vertex] < self->earliest)
            return (Arcs){};
        return space->lacking[vertex] == 0 ? inputs : scapegoat(self, inputs);
    }
    const Adjacency *const lists[HUB_KINDS] = {
        [HUB_CONSUMERS] = &space->net->consumers,
        [HUB_LOWERERS] = &space->effects.lowerers,
        [HUB_RAISERS] = &space->effects.raisers,
    };
    const uint32_t hub = vertex - space->net->transition_count;
    return adjacent(lists[hub % HUB_KINDS], hub / HUB_KINDS);
}

/* NO_NODE where there can be no conflict. */
static uint32_t target_of(const Stubborn *self, uint32_t vertex, const Arc *arc)
{
    const Space *space = self->space;
    if (vertex >= space->net->transition_count)
        return arc->node;
    if (space->lacking[vertex] > 0)
        return hub_vertex(self, arc->node, HUB_RAISERS);
    if (space->tokens[arc->node] == OMEGA)
        return NO_NODE;
    const bool lowers = space->effects.lowers[arc - space->net->inputs.arcs];
    return hub_vertex(self, arc->node, lowers ? HUB_CONSUMERS : HUB_LOWERERS);
}

static void enter(Stubborn *self, uint32_t vertex)
{
    self->vertices[vertex] = (Vertex){++self->visits, VERTEX_OPEN};
    self->open[self->open_count++] = vertex;
    const Frame frame = {arcs_leaving(self, vertex), vertex, self->visits, false};
    self->frames[self->frame_count++] = frame;
    self->work += VISIT_WORK;
}

/* The first set is kept unless a later one is much smaller. Staying with one part of the net until
 * its choices merge again saves more states than taking each state's smallest set. */
static void offer(Stubborn *self, Transitions set)
{
    if (self->best.count == 0)
        self->deadline = SPARE_WORK + SPARE_FACTOR * self->work;
    if (self->best.count == 0 || set.count == 1 || set.count * MUCH_SMALLER <= self->best.count)
        self->best = set;
    if (set.count == 1)
        self->deadline = 0;
}

static void close_component(Stubborn *self, Frame *root)
{
    const uint32_t first_found = self->found_count;
    const uint32_t end = self->open_count;
    do {
        if (is_enabled(self, self->open[--self->open_count]))
            self->found[self->found_count++] = self->open[self->open_count];
    } while (self->open[self->open_count] != root->vertex);
    if (self->found_count > first_found && !root->busy)
        offer(self, (Transitions){self->found + first_found, self->found_count - first_found});
    root->busy |= self->found_count > first_found;
    for (uint32_t i = self->open_count; i < end; i++)
        self->vertices[self->open[i]].status = root->busy ? VERTEX_BUSY : VERTEX_QUIET;
}

static void advance(Stubborn *self)
{
    Frame *frame = &self->frames[self->frame_count - 1];
    while (frame->rest.begin != frame->rest.end) {
        const uint32_t target = target_of(self, frame->vertex, frame->rest.begin++);
        self->work++;
        if (target == NO_NODE)
            continue;
        if (!is_visited(self, target)) {
            enter(self, target);
            return;
        }
        if (self->vertices[target].status == VERTEX_OPEN)
            frame->low = MIN(frame->low, self->vertices[target].order);
        frame->busy |= self->vertices[target].status == VERTEX_BUSY;
    }
    if (frame->low == self->vertices[frame->vertex].order)
        close_component(self, frame);
    if (--self->frame_count > 0) {
        frame[-1].low = MIN(frame[-1].low, frame->low);
        frame[-1].busy |= frame->busy;
    }
}

static void begin(Stubborn *self)
{
    if (self->visits > UINT32_MAX - self->vertex_count) {
        memset(self->vertices, 0, self->vertex_count * sizeof(Vertex));
        self->visits = 0;
    }
    self->epoch = self->visits;
    self->frame_count = self->open_count = self->found_count = self->best.count = 0;
    self->work = 0;
    self->deadline = UINT64_MAX;
    self->earliest = UINT32_MAX;
    const Transitions enabled = self->space->enabled;
    for (uint32_t i = 0; i < enabled.count; i++)
        self->earliest = MIN(self->earliest, self->stages[enabled.items[i]]);
}

/* Follows the rules from the roots, to the end if `wholly`, or else until a good set is known. */
static void explore(Stubborn *self, Transitions roots, bool wholly)
{
    begin(self);
    for (uint32_t next = 0; wholly || self->work < self->deadline;) {
        if (self->frame_count > 0)
            advance(self);
        else if (next == roots.count)
            break;
        else if (!is_visited(self, roots.items[next++]))
            enter(self, roots.items[next - 1]);
    }
    budget_spend(self->space->budget, self->work);
}

void stubborn_expand(Stubborn *self)
{
    Transitions set = self->space->enabled;
    if (self->mode == SEARCH_STUBBORN && set.count > 1) {
        explore(self, set, false);
        set = self->best;
    }
    space_expand(self->space, set);
}

/* Do the edges lead from the state in hand to one that is yet to be expanded, or was so wholly? A
 * node's mark is WHOLE, or tells the last look that came by. A long look gives up. */
static bool leads_on(Space *space)
{
    State seen[LONGEST_LOOK];
    uint32_t count = 0;
    const uint32_t mark = space->current + 1;
    seen[count++] = space->current;
    space_node(space, space->current)->mark = mark;
    for (uint32_t next = 0; next < count; next++) {
        const EdgeRange range = space_edges_of(space, seen[next]);
        budget_spend(space->budget, range.end - range.begin);
        for (uint32_t e = range.begin; e < range.end; e++) {
            const State target = g_array_index(space->edges, Edge, e).target;
            Node *node = space_node(space, target);
            if (target > space->current || node->mark == WHOLE)
                return true;
            if (node->mark != mark && count < LONGEST_LOOK)
                seen[count++] = target;
            node->mark = mark;
        }
    }
    return false;
}

/* The closure of the goals holds a step of every run to a goal. Any smaller stubborn set will do as
 * long as each state leads on to one where the whole closure is expanded, for then the goals cannot
 * be put off for ever. */
void stubborn_expand_toward(Stubborn *self, Transitions goals, Aim aim)
{
    Space *space = self->space;
    Transitions whole = space->enabled;
    if (self->mode == SEARCH_STUBBORN && whole.count > 1) {
        if (aim != AIM_FAIRLY) {
            explore(self, aim == AIM_CLOSELY ? goals : space->enabled, false);
            space_expand(space, self->best);
            if (leads_on(space))
                return;
        }
        explore(self, goals, true);
        whole = (Transitions){self->found, self->found_count};
    }
    space_expand(space, whole);
    space_node(space, space->current)->mark = WHOLE;
}
