#include "analyze/open/obliging.h"

#include "analyze/open/together.h"

/* A cue is a channel on which the partner hears from the service, or the start, which is numbered
 * after the last channel. */
typedef uint32_t Cue;

/* A breadth-first walk along the arcs, which asks only whether a place can be marked. */
typedef struct {
    const OpenNet *service;
    uint32_t bound;
    Uses *responses;   /* for each cue, what the partner sends */
    Cue *cues;         /* for each place that is reached, the last one on the way; else NO_NODE */
    uint32_t *lacking; /* for each transition, its inputs that are not reached yet */
    Numbers queue;
} Survey;

static void reach(Survey *s, Place place, Cue cue)
{
    if (s->cues[place] == NO_NODE) {
        s->cues[place] = cue;
        numbers_add(&s->queue, place);
    }
}

/* The first channel of the kind that the transition uses, or nullptr. */
static const Arc *first_use(const OpenNet *open, Transition t, ChannelKind kind)
{
    const Uses uses = open->uses.items[t];
    for (uint32_t i = 0; i < uses.count; i++) {
        if (open->channels.items[uses.items[i].node].kind == kind)
            return &uses.items[i];
    }
    return nullptr;
}

static void respond(Survey *s, Cue cue, Arc messages)
{
    if (messages.weight > s->bound)
        return;
    FOR_EACH (known, s->responses[cue]) {
        if (known.node == messages.node)
            return;
    }
    ARENA_PUSH(open_net_arena(s->service), s->responses[cue], messages);
}

/* A thread comes first among the inputs. A resource that is there from the start tells nothing. */
static Cue cue_before(const Survey *s, Transition t)
{
    const Cue start = s->service->channels.count;
    FOR_ARCS (arc, net_inputs(s->service->inner, t)) {
        if (s->cues[arc->node] != start)
            return s->cues[arc->node];
    }
    return start;
}

static void pass(Survey *s, Transition t)
{
    const Cue cue = cue_before(s, t);
    FOR_EACH (use, s->service->uses.items[t]) {
        if (s->service->channels.items[use.node].kind == CHANNEL_INPUT)
            respond(s, cue, use);
    }
    const Arc *sent = first_use(s->service, t, CHANNEL_OUTPUT);
    FOR_ARCS (arc, net_outputs(s->service->inner, t))
        reach(s, arc->node, sent != nullptr ? sent->node : cue);
}

/* Where the service waits for one of several messages, it gets the first. */
static void leave(Survey *s, Place place)
{
    uint32_t chosen = NO_NODE;
    FOR_ARCS (arc, net_consumers(s->service->inner, place)) {
        if (--s->lacking[arc->node] > 0)
            continue;
        const Arc *awaited = first_use(s->service, arc->node, CHANNEL_INPUT);
        if (awaited != nullptr && chosen == NO_NODE &&
            !s->service->channels.items[awaited->node].dispensable)
            chosen = awaited->node;
        if (awaited == nullptr || awaited->node == chosen)
            pass(s, arc->node);
    }
}

static Uses *guess_responses(const OpenNet *service, uint32_t bound)
{
    const Net *net = service->inner;
    const Cue start = service->channels.count;
    g_autofree Cue *cues = g_new(Cue, net->place_count + 1);
    g_autofree uint32_t *lacking = g_new(uint32_t, net->transition_count + 1);
    Uses *responses = ARENA_NEW(open_net_arena(service), Uses, start + 1);
    Survey s = {service, bound, responses, cues, lacking, {}};
    for (Transition t = 0; t < net->transition_count; t++)
        lacking[t] = arcs_count(net_inputs(net, t));
    for (Place p = 0; p < net->place_count; p++) {
        cues[p] = NO_NODE;
        if (net->places[p].tokens > 0)
            reach(&s, p, start);
    }
    for (uint32_t i = 0; i < s.queue.count; i++)
        leave(&s, s.queue.items[i]);
    numbers_clear(&s.queue);
    return responses;
}

/* The partner without places: one step takes a cue and responds, so no two are in conflict. What it
 * sends at the start lies in the channels. */
static OpenNet *stateless_partner(const OpenNet *service, const Uses *responses)
{
    NetBuilder *builder = builder_new(service->inner->source->file, "partner");
    Arena *arena = builder_arena(builder);
    OpenNet *partner = partner_begin(builder, service);
    FOR_EACH (messages, responses[service->channels.count])
        partner->channels.items[messages.node].tokens = messages.weight;
    for (Cue cue = 0; cue < service->channels.count; cue++) {
        if (service->channels.items[cue].kind == CHANNEL_INPUT)
            continue;
        Uses uses = {};
        ARENA_PUSH(arena, uses, ((Arc){cue, 1}));
        FOR_EACH (messages, responses[cue])
            ARENA_PUSH(arena, uses, messages);
        ARENA_PUSH(arena, partner->uses, uses);
        builder_add_transition(builder, (TransitionInfo){.role = "respond"});
    }
    partner->ending = ending_new(arena, ENDING_ALL);
    partner->inner = builder_finish(builder);
    return partner;
}

static bool works(const OpenNet *service, const Uses *responses, Terms terms, Budget *budget)
{
    g_autoptr(OpenNet) partner = stateless_partner(service, responses);
    Letter *letters = own_letters(service);
    /* Stubborn sets prefer early transitions, and messages that wait multiply the states. */
    Member members[] = {{partner, "partner", letters}, {(OpenNet *)service, "service", letters}};
    const Wiring wiring = {.members = {members, G_N_ELEMENTS(members)},
                           .wire_count = service->channels.count};
    g_autoptr(Composition) composition = composition_new(&wiring);
    g_autoptr(Findings) unheard = findings_new();
    return composition_check(composition, terms, nullptr, budget, unheard) == ANSWER_YES;
}

/* Adds a chain of nodes that sends the messages and leads to `end`. Gives where it begins. */
static uint32_t add_sending(Guideline *partner, Uses response, uint32_t end)
{
    const uint32_t first = partner->nodes->len;
    FOR_EACH (messages, response) {
        for (uint32_t i = 0; i < messages.weight; i++) {
            const GuidelineNode node = {partner->turns->len, 1, .good = true};
            g_array_append_val(partner->nodes, node);
            g_array_append_val(partner->turns, ((Turn){messages.node, partner->nodes->len}));
        }
    }
    if (partner->nodes->len == first)
        return end;
    g_array_index(partner->turns, Turn, partner->turns->len - 1).target = end;
    return first;
}

/* Between responses, any message may come or the service may have ended. Gives that formula. */
static uint32_t enter_formulas(Guideline *partner)
{
    tuples_enter(&partner->formulas, (Tuple){}); /* formula 0: a node that sends needs nothing */
    g_auto(Numbers) clauses = {};
    for (Letter letter = 0; letter <= partner->alphabet.count; letter++) {
        if (letter == partner->alphabet.count || !guideline_sends(partner, letter))
            numbers_add(&clauses, tuples_enter(&partner->clauses, (Tuple){&letter, 1}));
    }
    return tuples_enter(&partner->formulas, tuple_of(&clauses));
}

/* The same as a state machine, which finishes one response before it takes the next cue. Between
 * responses it has the states of the stateless one, and from there all its runs. */
static Guideline *as_state_machine(const OpenNet *service, const Uses *responses)
{
    Guideline *partner = guideline_new(alphabet_of(service));
    const Cue start = service->channels.count;
    uint32_t idle = 0;
    FOR_EACH (messages, responses[start])
        idle += messages.weight;
    add_sending(partner, responses[start], idle);
    GuidelineNode node = {partner->turns->len, .formula = enter_formulas(partner), .final = true,
                          .good = true};
    for (Cue cue = 0; cue < start; cue++) {
        if (!guideline_sends(partner, cue))
            g_array_append_val(partner->turns, ((Turn){cue, idle}));
    }
    node.turn_count = partner->turns->len - node.first_turn;
    g_array_append_val(partner->nodes, node);
    for (uint32_t i = node.first_turn; i < node.first_turn + node.turn_count; i++) {
        const Cue cue = g_array_index(partner->turns, Turn, i).letter;
        const uint32_t target = add_sending(partner, responses[cue], idle);
        g_array_index(partner->turns, Turn, i).target = target;
    }
    return partner;
}

Guideline *find_obliging_partner(const OpenNet *service, Terms terms, Budget *budget)
{
    if (service->responses != nullptr)
        return as_state_machine(service, service->responses);
    const Uses *responses = guess_responses(service, terms.bound);
    return works(service, responses, terms, budget) ? as_state_machine(service, responses)
                                                    : nullptr;
}
