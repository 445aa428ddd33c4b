#include "analyze/open/automaton.h"

#include "petri/workflow.h"
#include "support/digraph.h"

static bool is_silent(const Exchange *exchange)
{
    return !exchange_needs_partner(exchange) && exchange->gives.count == 0;
}

static Exchange *exchanges_of(Arena *arena, const OpenNet *open, const Letter *letters)
{
    Exchange *exchanges = ARENA_NEW(arena, Exchange, open->uses.count);
    for (Transition t = 0; t < open->uses.count; t++) {
        exchanges[t].meets = NO_NODE;
        FOR_EACH (use, open->uses.items[t]) {
            const Arc arc = {letters[use.node], use.weight};
            const ChannelKind kind = open->channels.items[use.node].kind;
            if (arc.node == NO_NODE)
                continue;
            if (kind == CHANNEL_INPUT)
                ARENA_PUSH(arena, exchanges[t].takes, arc);
            else if (kind == CHANNEL_OUTPUT)
                ARENA_PUSH(arena, exchanges[t].gives, arc);
            else
                exchanges[t].meets = arc.node;
        }
    }
    return exchanges;
}

static const uint32_t *components_of(Arena *arena, uint32_t node_count, const GArray *edges)
{
    return strong_components(arena, node_count, (const DirectedEdge *)edges->data, edges->len);
}

/* Nothing can disable these transitions, and they cannot put off the others for ever. Only
 * livelock freedom counts final markings that enable something, so it must not skip one. */
static bool *find_urgent(const Automaton *automaton, Criterion criterion, Arena *scratch)
{
    const Net *net = automaton->open->inner;
    g_autofree bool *may_end = ending_may_enable(automaton->open->ending, net);
    g_autoptr(GArray) feeds = g_array_new(FALSE, FALSE, sizeof(DirectedEdge));
    bool *urgent = ARENA_NEW(scratch, bool, net->transition_count);
    for (Transition t = 0; t < net->transition_count; t++) {
        urgent[t] = !exchange_needs_partner(&automaton->exchanges[t]) &&
                    arcs_count(net_inputs(net, t)) > 0 && net_owns_inputs(net, t) &&
                    (criterion == CRITERION_DEADLOCK_FREE || !may_end[t]);
    }
    for (Place p = 0; p < net->place_count; p++) {
        const Arcs consumers = net_consumers(net, p);
        if (arcs_count(consumers) != 1 || !urgent[consumers.begin->node])
            continue;
        FOR_ARCS (arc, net_producers(net, p)) {
            if (urgent[arc->node])
                g_array_append_val(
                    feeds, ((DirectedEdge){.from = arc->node, .to = consumers.begin->node}));
        }
    }
    const uint32_t *component = components_of(scratch, net->transition_count, feeds);
    for (guint i = 0; i < feeds->len; i++) {
        const DirectedEdge feed = g_array_index(feeds, DirectedEdge, i);
        urgent[feed.from] &= component[feed.from] != component[feed.to];
    }
    return urgent;
}

/* What becomes of each state of the inner net. */
typedef struct {
    Automaton *automaton;
    Space *space;
    const bool *urgent;
    GByteArray *finals;
    const State *component;
    uint32_t *phase_of;
} Folder;

static bool explore(Folder *f)
{
    Space *space = f->space;
    while (space->pump.kind == FLAW_NONE && space_next(space)) {
        const uint8_t final = ending_holds(f->automaton->open->ending, space->tokens);
        g_byte_array_append(f->finals, &final, 1);
        Transitions steps = space->enabled;
        for (uint32_t i = 0; i < steps.count; i++) {
            if (f->urgent[steps.items[i]])
                steps = (Transitions){&steps.items[i], 1};
        }
        space_expand(space, steps);
    }
    return space->pump.kind == FLAW_NONE && !space->stopped;
}

#define FOR_STATE_EDGES(edge, space, state)                                            \
    for (const Edge *edge = space_edge(space, space_edges_of(space, state).begin),     \
                    *edge##_end = space_edge(space, space_edges_of(space, state).end); \
         edge != edge##_end; edge++)

static const Edge *space_edge(const Space *space, uint32_t index)
{
    return index == 0 ? (const Edge *)space->edges->data
                      : &g_array_index(space->edges, Edge, index);
}

static const State *silent_components(const Folder *f, Arena *scratch)
{
    g_autoptr(GArray) silent = g_array_new(FALSE, FALSE, sizeof(DirectedEdge));
    for (State s = 0; s < f->space->store.count; s++) {
        FOR_STATE_EDGES (edge, f->space, s) {
            if (is_silent(&f->automaton->exchanges[edge->via]))
                g_array_append_val(silent, ((DirectedEdge){.from = s, .to = edge->target}));
        }
    }
    return components_of(scratch, f->space->store.count, silent);
}

/* The one edge of a state that takes an urgent step; else nullptr. */
static const Edge *urgent_edge(const Folder *f, State state)
{
    const EdgeRange range = space_edges_of(f->space, state);
    const Edge *edge = space_edge(f->space, range.begin);
    return range.end > range.begin && f->urgent[edge->via] ? edge : nullptr;
}

/* A state that only hurries on in silence has the phase of its successor. */
static const Edge *passing_edge(const Folder *f, State state)
{
    const Edge *edge = urgent_edge(f, state);
    return edge != nullptr && is_silent(&f->automaton->exchanges[edge->via]) ? edge : nullptr;
}

static void number_phases(Folder *f)
{
    const uint32_t count = f->space->store.count;
    g_autofree uint32_t *numbered = g_new0(uint32_t, count);
    for (State s = 0; s < count; s++) {
        f->phase_of[s] = NO_NODE;
        if (passing_edge(f, s) != nullptr)
            continue;
        if (numbered[f->component[s]] == 0)
            numbered[f->component[s]] = ++f->automaton->phase_count;
        f->phase_of[s] = numbered[f->component[s]] - 1;
    }
    for (State s = 0; s < count; s++) {
        State end = s;
        while (f->phase_of[end] == NO_NODE)
            end = passing_edge(f, end)->target;
        for (State at = s; f->phase_of[at] == NO_NODE; at = passing_edge(f, at)->target)
            f->phase_of[at] = f->phase_of[end];
    }
}

static bool stays_silently(const Folder *f, State state, const Edge *edge)
{
    return f->phase_of[edge->target] == f->phase_of[state] &&
           is_silent(&f->automaton->exchanges[edge->via]);
}

static void count_edges(const Folder *f, State state)
{
    Phase *phase = &f->automaton->phases[f->phase_of[state]];
    phase->final |= f->finals->data[state] != 0;
    phase->hurries = urgent_edge(f, state) != nullptr;
    FOR_STATE_EDGES (edge, f->space, state) {
        if (stays_silently(f, state, edge))
            phase->spins = true;
        else
            phase->first_edge++;
        FOR_EACH (take, f->automaton->exchanges[edge->via].takes)
            phase->wants_later |= sketch_of(take.node);
    }
}

static void fold(Folder *f)
{
    Automaton *automaton = f->automaton;
    const uint32_t count = f->space->store.count;
    Phase *phases = ARENA_NEW(automaton->arena, Phase, automaton->phase_count + 1);
    automaton->phases = phases;
    automaton->start = f->phase_of[0];
    for (State s = 0; s < count; s++) {
        if (passing_edge(f, s) == nullptr)
            count_edges(f, s);
    }
    for (uint32_t p = 1; p <= automaton->phase_count; p++)
        phases[p].first_edge += phases[p - 1].first_edge;
    const uint32_t edge_count = phases[automaton->phase_count].first_edge;
    automaton->edges = ARENA_NEW(automaton->arena, Edge, edge_count + 1);
    automaton->bytes = automaton->phase_count * sizeof(Phase) + edge_count * sizeof(Edge);
    for (State s = count; s-- > 0;) {
        const EdgeRange range = space_edges_of(f->space, s);
        for (uint32_t e = range.end; e-- > range.begin && passing_edge(f, s) == nullptr;) {
            const Edge *edge = space_edge(f->space, e);
            if (!stays_silently(f, s, edge))
                automaton->edges[--phases[f->phase_of[s]].first_edge] =
                    (Edge){edge->via, f->phase_of[edge->target]};
        }
    }
}

/* True if the phase has learnt something from its successors. */
static bool look_ahead(Automaton *automaton, uint32_t index)
{
    Phase *phase = &automaton->phases[index];
    Sketch later = phase->wants_later;
    bool finishes = phase->final, halts = !phase->spins;
    FOR_PHASE_EDGES (edge, automaton, index) {
        const Phase *next = &automaton->phases[edge->target];
        later |= next->wants_later;
        finishes |= next->finishes;
        halts &= next->halts;
    }
    const bool news =
        later != phase->wants_later || finishes != phase->finishes || halts != phase->halts;
    phase->wants_later = later;
    phase->finishes = finishes;
    phase->halts = halts;
    return news;
}

/* Most edges lead to later phases, so the first sweep starts at the end. Every other one starts at
 * the front, for a long way back. False at a limit. */
static bool look_ahead_everywhere(Automaton *automaton, Budget *budget)
{
    const uint32_t count = automaton->phase_count;
    for (uint32_t sweep = 0; budget_spend(budget, automaton->phases[count].first_edge); sweep++) {
        bool news = false;
        for (uint32_t i = 0; i < count; i++)
            news |= look_ahead(automaton, sweep % 2 == 0 ? count - 1 - i : i);
        if (!news)
            return true;
    }
    return false;
}

static void note_unbounded(const OpenNet *open, const Flaw *pump, Findings *findings)
{
    const Net *net = open->inner;
    const Origin *at = net_origin(net, net->transitions[run_step(pump->run, pump->pump)].origin);
    findings_add(findings, RULE_LIMIT, SEVERITY_NOTE, (Position){net->source->file, at->line},
                 "given enough messages, the loop through this %s piles up tokens without bound",
                 at->kind);
}

Automaton *automaton_new(const OpenNet *open, const Letter *letters, Criterion criterion,
                         Budget *budget, Findings *findings)
{
    g_autoptr(Automaton) automaton = g_new0(Automaton, 1);
    *automaton = (Automaton){.open = open, .letters = letters, .arena = arena_new()};
    automaton->exchanges = exchanges_of(automaton->arena, open, letters);
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Space) space = space_new(open->inner, SPACE_WITH_EDGES, budget);
    g_autoptr(GByteArray) finals = g_byte_array_new();
    Folder folder = {automaton, space, find_urgent(automaton, criterion, scratch),
                     .finals = finals};
    if (!explore(&folder)) {
        if (space->pump.kind != FLAW_NONE)
            note_unbounded(open, &space->pump, findings);
        return nullptr;
    }
    folder.component = silent_components(&folder, scratch);
    folder.phase_of = ARENA_NEW(scratch, uint32_t, space->store.count);
    number_phases(&folder);
    fold(&folder);
    return look_ahead_everywhere(automaton, budget) ? g_steal_pointer(&automaton) : nullptr;
}

void automaton_free(Automaton *automaton)
{
    arena_free(automaton->arena);
    g_free(automaton);
}
