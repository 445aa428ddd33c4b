#include "analyze/process/compare/observer.h"

/* A list of pairs, a place and its tokens, for the places that are not at rest. */
typedef uint32_t Marking;
constexpr Marking AT_REST = 0;

enum { WORK_FOR_A_LOOKUP = 40, BYTES_FOR_A_STATE = 64 };

/* A step on the way from the start. */
typedef struct {
    Marking marking;
    uint32_t parent;
    Transition via;
} Visit;

typedef struct {
    Letter letter;
    Belief targets; /* NO_NODE until it is asked for */
} Move;

typedef struct {
    Move *moves; /* sorted */
    uint32_t move_count;
    bool guessed;
    uint64_t visited_in;
} Facts;

struct Observer {
    View view;
    Budget *budget;
    bool failed;
    Arena *arena;
    Tuples markings, beliefs;
    GArray *facts;      /* for each marking */
    Numbers unprompted; /* the transitions that need no place but resting ones */

    Marking in_hand, surveyed;
    uint32_t *tokens;
    /* Sets of nodes: a node is in one if it has the set's stamp. */
    uint64_t clock, survey_stamp, stubborn_stamp;
    uint64_t *markable, *possible, *stubborn;
    Numbers visible; /* the possible transitions that have a letter */
    Numbers places, members, enabled, pairs;
    GArray *trail; /* of Visit */
};

static Facts *facts_of(Observer *self, Marking marking)
{
    if (marking >= self->facts->len)
        g_array_set_size(self->facts, 2 * marking + 1);
    return &g_array_index(self->facts, Facts, marking);
}

static bool spend(Observer *self, uint64_t work)
{
    self->failed |= !budget_spend(self->budget, work);
    return !self->failed;
}

/* Two observers share a budget. */
static bool has_room(Observer *self)
{
    const uint64_t states = tuples_count(&self->markings);
    const uint64_t bytes = self->markings.bytes + self->beliefs.bytes + states * BYTES_FOR_A_STATE +
                           self->trail->len * sizeof(Visit);
    self->failed |= !budget_holds(self->budget, states, 2 * bytes);
    return !self->failed;
}

static void take_in_hand(Observer *self, Marking marking)
{
    const Tuple old = tuples_get(&self->markings, self->in_hand);
    const Tuple new = tuples_get(&self->markings, marking);
    for (uint32_t i = 0; i < old.count; i += 2)
        self->tokens[old.items[i]] = self->view.resting[old.items[i]];
    for (uint32_t i = 0; i < new.count; i += 2)
        self->tokens[new.items[i]] = new.items[i + 1];
    self->in_hand = marking;
    spend(self, old.count + new.count);
}

static void move_tokens(Observer *self, Arcs taken, Arcs given)
{
    FOR_ARCS (arc, taken)
        self->tokens[arc->node] -= arc->weight;
    FOR_ARCS (arc, given)
        self->tokens[arc->node] += arc->weight;
}

static void note_places(Observer *self, Arcs arcs)
{
    FOR_ARCS (arc, arcs)
        numbers_add(&self->places, arc->node);
}

static void note_pair(Observer *self, Place place, uint32_t tokens)
{
    if (tokens != self->view.resting[place]) {
        numbers_add(&self->pairs, place);
        numbers_add(&self->pairs, tokens);
    }
}

/* The marking that follows the one in hand. */
static Marking fire(Observer *self, Transition transition)
{
    const Arcs inputs = net_inputs(self->view.net, transition);
    const Arcs outputs = net_outputs(self->view.net, transition);
    self->places.count = 0;
    note_places(self, inputs);
    note_places(self, outputs);
    numbers_sort_distinct(&self->places);

    move_tokens(self, inputs, outputs);
    const Tuple old = tuples_get(&self->markings, self->in_hand);
    uint32_t at = 0;
    self->pairs.count = 0;
    FOR_EACH (place, self->places) {
        for (; at < old.count && old.items[at] < place; at += 2)
            note_pair(self, old.items[at], old.items[at + 1]);
        at += at < old.count && old.items[at] == place ? 2 : 0;
        note_pair(self, place, self->tokens[place]);
    }
    for (; at < old.count; at += 2)
        note_pair(self, old.items[at], old.items[at + 1]);
    move_tokens(self, outputs, inputs);
    spend(self, WORK_FOR_A_LOOKUP + self->pairs.count + arcs_count(inputs) + arcs_count(outputs));
    return tuples_enter(&self->markings, tuple_of(&self->pairs));
}

static bool lacks(const Observer *self, const Arc *input)
{
    return self->tokens[input->node] < input->weight;
}

static void consider(Observer *self, Transition transition)
{
    const View *view = &self->view;
    if (self->possible[transition] == self->survey_stamp || view->letters[transition] == BARRED)
        return;
    FOR_ARCS (arc, net_inputs(view->net, transition)) {
        if (lacks(self, arc) && self->markable[arc->node] != self->survey_stamp)
            return;
    }
    self->possible[transition] = self->survey_stamp;
    if (view->letters[transition] != SILENT) {
        numbers_add(&self->visible, transition);
        return;
    }
    FOR_ARCS (arc, net_outputs(view->net, transition)) {
        if (self->markable[arc->node] != self->survey_stamp)
            numbers_add(&self->places, arc->node);
        self->markable[arc->node] = self->survey_stamp;
    }
}

/* Finds the transitions that silent steps could enable if no step took a token away. */
static void survey(Observer *self, Marking marking)
{
    if (self->surveyed == marking)
        return;
    take_in_hand(self, marking);
    self->surveyed = marking;
    self->survey_stamp = ++self->clock;
    self->visible.count = 0;
    self->places.count = 0;
    const Tuple pairs = tuples_get(&self->markings, marking);
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        if (pairs.items[i + 1] > 0)
            numbers_add(&self->places, pairs.items[i]);
    }
    FOR_EACH (transition, self->unprompted)
        consider(self, transition);
    uint64_t work = self->unprompted.count;
    for (uint32_t i = 0; i < self->places.count; i++) {
        const Arcs consumers = net_consumers(self->view.net, self->places.items[i]);
        FOR_ARCS (arc, consumers)
            consider(self, arc->node);
        work += arcs_count(consumers);
    }
    spend(self, 2 * work);
}

static bool raises(const Net *net, Transition transition, Place place)
{
    return arcs_weight(net_outputs(net, transition), place) >
           arcs_weight(net_inputs(net, transition), place);
}

static void bring_in(Observer *self, Transition transition)
{
    self->stubborn[transition] = self->stubborn_stamp;
    numbers_add(&self->members, transition);
}

static bool is_outsider(const Observer *self, Transition transition)
{
    return self->possible[transition] == self->survey_stamp &&
           self->view.letters[transition] == SILENT &&
           self->stubborn[transition] != self->stubborn_stamp;
}

/* A disabled member brings in what could give it a token that it lacks. */
static bool bring_in_enablers(Observer *self, Transition member)
{
    const Net *net = self->view.net;
    FOR_ARCS (input, net_inputs(net, member)) {
        if (!lacks(self, input))
            continue;
        FOR_ARCS (arc, net_producers(net, input->node)) {
            if (is_outsider(self, arc->node) && raises(net, arc->node, input->node))
                bring_in(self, arc->node);
        }
        spend(self, arcs_count(net_producers(net, input->node)));
        return true;
    }
    return false;
}

/* An enabled member brings in what it could disable. Then it can overtake all other steps. */
static void bring_in_rivals(Observer *self, Transition member)
{
    const Net *net = self->view.net;
    FOR_ARCS (input, net_inputs(net, member)) {
        if (arcs_weight(net_outputs(net, member), input->node) >= input->weight)
            continue;
        FOR_ARCS (arc, net_consumers(net, input->node)) {
            if (is_outsider(self, arc->node))
                bring_in(self, arc->node);
        }
        spend(self, arcs_count(net_consumers(net, input->node)));
    }
}

/* Fills `enabled` for the marking in hand. */
static void choose_steps(Observer *self, Letter letter)
{
    self->stubborn_stamp = ++self->clock;
    self->members.count = 0;
    self->enabled.count = 0;
    FOR_EACH (transition, self->visible) {
        if (self->view.letters[transition] == letter)
            bring_in(self, transition);
    }
    for (uint32_t i = 0; i < self->members.count; i++) {
        const Transition member = self->members.items[i];
        if (bring_in_enablers(self, member))
            continue;
        bring_in_rivals(self, member);
        numbers_add(&self->enabled, member);
    }
    spend(self, self->visible.count + 4 * (uint64_t)self->members.count);
}

static const Visit *visit_at(const Observer *self, uint32_t index)
{
    return &g_array_index(self->trail, Visit, index);
}

/* From a visit on the trail, takes silent steps and then the letter. Appends the visits reached. */
static void explore(Observer *self, uint32_t from, Letter letter, GArray *reached)
{
    survey(self, visit_at(self, from)->marking);
    const uint64_t stamp = ++self->clock;
    facts_of(self, visit_at(self, from)->marking)->visited_in = stamp;
    for (uint32_t at = from, next = self->trail->len; has_room(self); at = next++) {
        take_in_hand(self, visit_at(self, at)->marking);
        choose_steps(self, letter);
        FOR_EACH (transition, self->enabled) {
            const Visit visit = {fire(self, transition), at, transition};
            Facts *facts = facts_of(self, visit.marking);
            if (self->view.letters[transition] != SILENT) {
                g_array_append_val(reached, visit);
                self->failed |= letter >= self->view.first_exit && visit.marking != AT_REST;
            } else if (facts->visited_in != stamp) {
                facts->visited_in = stamp;
                g_array_append_val(self->trail, visit);
            }
        }
        if (next == self->trail->len)
            return;
    }
}

static bool needs_no_prompt(const View *view, Transition transition)
{
    FOR_ARCS (arc, net_inputs(view->net, transition)) {
        if (view->resting[arc->node] == 0)
            return false;
    }
    return view->letters[transition] != BARRED;
}

Observer *observer_new(View view, Budget *budget)
{
    const Net *net = view.net;
    Arena *arena = arena_new();
    Observer *self = ARENA_NEW(arena, Observer, 1);
    *self = (Observer){
        .view = view,
        .budget = budget,
        .arena = arena,
        .markings = tuples_new(),
        .beliefs = tuples_new(),
        .facts = g_array_new(FALSE, TRUE, sizeof(Facts)),
        .surveyed = NO_NODE,
        .tokens = arena_copy(arena, view.resting, net->place_count * sizeof(uint32_t)),
        .markable = ARENA_NEW(arena, uint64_t, net->place_count),
        .possible = ARENA_NEW(arena, uint64_t, net->transition_count),
        .stubborn = ARENA_NEW(arena, uint64_t, net->transition_count),
        .trail = g_array_new(FALSE, FALSE, sizeof(Visit)),
    };
    tuples_enter(&self->markings, (Tuple){}); /* AT_REST */
    tuples_enter(&self->beliefs, (Tuple){});  /* IMPOSSIBLE */
    for (Transition t = 0; t < net->transition_count; t++) {
        if (needs_no_prompt(&view, t))
            numbers_add(&self->unprompted, t);
    }
    return self;
}

void observer_free(Observer *self)
{
    Numbers *lists[] = {&self->unprompted, &self->visible, &self->places,
                        &self->members,    &self->enabled, &self->pairs};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        numbers_clear(lists[i]);
    g_array_unref(self->facts);
    g_array_unref(self->trail);
    tuples_clear(&self->markings);
    tuples_clear(&self->beliefs);
    arena_free(self->arena);
}

bool observer_has_failed(const Observer *self)
{
    return self->failed;
}

static Marking first_marking(Observer *self)
{
    const uint32_t pair[] = {self->view.entry, 1};
    return tuples_enter(&self->markings, (Tuple){pair, 2});
}

Belief observer_start(Observer *self)
{
    const Marking first = first_marking(self);
    return tuples_enter(&self->beliefs, (Tuple){&first, 1});
}

static const Facts *guessed_facts(Observer *self, Marking marking)
{
    Facts *facts = facts_of(self, marking);
    if (facts->guessed)
        return facts;
    survey(self, marking);
    g_auto(Numbers) letters = {};
    FOR_EACH (transition, self->visible)
        numbers_add(&letters, self->view.letters[transition]);
    numbers_sort_distinct(&letters);
    facts->moves = ARENA_NEW(self->arena, Move, letters.count);
    self->beliefs.bytes += letters.count * sizeof(Move);
    FOR_EACH (letter, letters)
        facts->moves[facts->move_count++] = (Move){letter, NO_NODE};
    facts->guessed = true;
    return facts;
}

void observer_guess(Observer *self, Belief belief, Numbers *letters)
{
    const Tuple members = tuples_get(&self->beliefs, belief);
    FOR_EACH (marking, members) {
        const Facts *facts = guessed_facts(self, marking);
        if (!spend(self, 8 * (uint64_t)facts->move_count))
            return;
        for (uint32_t i = 0; i < facts->move_count; i++)
            numbers_add(letters, facts->moves[i].letter);
    }
}

static Belief add_belief(Observer *self, Numbers *markings)
{
    spend(self, WORK_FOR_A_LOOKUP + 8 * (uint64_t)markings->count);
    numbers_sort_distinct(markings);
    return tuples_enter(&self->beliefs, tuple_of(markings));
}

static Belief targets_of(Observer *self, Marking marking, Letter letter)
{
    const Facts *facts = guessed_facts(self, marking);
    Move *move = facts->moves, *end = move + facts->move_count;
    while (move != end && move->letter != letter)
        move++;
    spend(self, 1 + (uint64_t)(move - facts->moves));
    if (move == end)
        return IMPOSSIBLE;
    if (move->targets != NO_NODE)
        return move->targets;
    const Visit start = {marking, NO_NODE, NO_NODE};
    g_array_set_size(self->trail, 0);
    g_array_append_val(self->trail, start);
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(Visit));
    explore(self, 0, letter, reached);
    g_auto(Numbers) markings = {};
    for (guint i = 0; i < reached->len; i++)
        numbers_add(&markings, g_array_index(reached, Visit, i).marking);
    return move->targets = add_belief(self, &markings);
}

Belief observer_after(Observer *self, Belief belief, Letter letter)
{
    g_auto(Numbers) markings = {};
    const Tuple members = tuples_get(&self->beliefs, belief);
    FOR_EACH (marking, members) {
        if (self->failed)
            break;
        const Tuple targets = tuples_get(&self->beliefs, targets_of(self, marking, letter));
        FOR_EACH (target, targets)
            numbers_add(&markings, target);
    }
    return add_belief(self, &markings);
}

/* Takes the letter from each visit of the trail from `first` on. Gives where the new ones begin. */
static uint32_t follow(Observer *self, uint32_t first, Letter letter)
{
    g_autoptr(GArray) reached = g_array_new(FALSE, FALSE, sizeof(Visit));
    for (uint32_t at = first, end = self->trail->len; at < end && !self->failed; at++)
        explore(self, at, letter, reached);
    const uint32_t next = self->trail->len;
    const uint64_t stamp = ++self->clock;
    for (guint i = 0; i < reached->len; i++) {
        const Visit visit = g_array_index(reached, Visit, i);
        if (facts_of(self, visit.marking)->visited_in != stamp)
            g_array_append_val(self->trail, visit);
        facts_of(self, visit.marking)->visited_in = stamp;
    }
    return next;
}

static void append_steps_to(const Observer *self, uint32_t visit, Run *run)
{
    uint32_t position = run->len;
    for (uint32_t at = visit; at != 0; at = visit_at(self, at)->parent)
        position++;
    g_array_set_size(run, position);
    for (uint32_t at = visit; at != 0; at = visit_at(self, at)->parent)
        g_array_index(run, Transition, --position) = visit_at(self, at)->via;
}

Answer view_has(View view, Word word, Run *run, Budget *budget)
{
    g_autoptr(Observer) self = observer_new(view, budget);
    const Visit start = {first_marking(self), NO_NODE, NO_NODE};
    g_array_append_val(self->trail, start);
    uint32_t first = 0;
    FOR_EACH (letter, word)
        first = follow(self, first, letter);
    if (first == self->trail->len)
        return self->failed ? ANSWER_UNKNOWN : ANSWER_NO;
    if (run != nullptr)
        append_steps_to(self, first, run);
    return ANSWER_YES;
}
