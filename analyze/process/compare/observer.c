#include "analyze/process/compare/observer.h"

/* A list of pairs, a place and its tokens, for the places that are not at rest. */
typedef uint32_t Marking;

enum { WORK_FOR_A_LOOKUP = 40, BYTES_FOR_A_STATE = 64 };

/* A step on the way from the start. */
typedef struct {
    Marking marking;
    uint32_t parent;
    Transition via;
} Visit;

typedef struct {
    Letter letter;
    uint32_t targets; /* a list in `beliefs`, or NO_NODE until it is asked for */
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
    Lists markings, beliefs;
    GArray *facts;      /* for each marking */
    GArray *unprompted; /* the transitions that need no place but resting ones */

    Marking in_hand, surveyed;
    uint32_t *tokens;
    /* Sets of nodes: a node is in one if it has the set's stamp. */
    uint64_t clock, survey_stamp, stubborn_stamp;
    uint64_t *markable, *possible, *stubborn;
    GArray *visible; /* the possible transitions that have a letter */
    GArray *places, *members, *enabled, *pairs, *trail;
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
    const uint64_t states = self->markings.all->len;
    const uint64_t bytes = self->markings.bytes + self->beliefs.bytes + states * BYTES_FOR_A_STATE +
                           self->trail->len * sizeof(Visit);
    self->failed |= !budget_holds(self->budget, states, 2 * bytes);
    return !self->failed;
}

static void take_in_hand(Observer *self, Marking marking)
{
    const List old = lists_get(&self->markings, self->in_hand);
    const List new = lists_get(&self->markings, marking);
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
        g_array_append_val(self->places, arc->node);
}

static void note_pair(Observer *self, Place place)
{
    const uint32_t pair[] = {place, self->tokens[place]};
    if (pair[1] != self->view.resting[place])
        g_array_append_vals(self->pairs, pair, 2);
}

/* The marking that follows the one in hand. */
static Marking fire(Observer *self, Transition transition)
{
    const Arcs inputs = net_inputs(self->view.net, transition);
    const Arcs outputs = net_outputs(self->view.net, transition);
    g_array_set_size(self->places, 0);
    note_places(self, inputs);
    note_places(self, outputs);
    number_array_sort_distinct(self->places);

    move_tokens(self, inputs, outputs);
    const List old = lists_get(&self->markings, self->in_hand);
    uint32_t at = 0;
    g_array_set_size(self->pairs, 0);
    FOR_EACH (place, list_of(self->places)) {
        const uint32_t from = at;
        while (at < old.count && old.items[at] < place)
            at += 2;
        if (at > from)
            g_array_append_vals(self->pairs, &old.items[from], at - from);
        at += at < old.count && old.items[at] == place ? 2 : 0;
        note_pair(self, place);
    }
    if (at < old.count)
        g_array_append_vals(self->pairs, &old.items[at], old.count - at);
    move_tokens(self, outputs, inputs);
    spend(self, WORK_FOR_A_LOOKUP + self->pairs->len + arcs_count(inputs) + arcs_count(outputs));
    return lists_add(&self->markings, list_of(self->pairs));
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
        g_array_append_val(self->visible, transition);
        return;
    }
    FOR_ARCS (arc, net_outputs(view->net, transition)) {
        if (self->markable[arc->node] != self->survey_stamp)
            g_array_append_val(self->places, arc->node);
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
    g_array_set_size(self->visible, 0);
    g_array_set_size(self->places, 0);
    const List pairs = lists_get(&self->markings, marking);
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        if (pairs.items[i + 1] > 0)
            g_array_append_val(self->places, pairs.items[i]);
    }
    FOR_EACH (transition, list_of(self->unprompted))
        consider(self, transition);
    uint64_t work = self->unprompted->len;
    for (guint i = 0; i < self->places->len; i++) {
        const Arcs consumers = net_consumers(self->view.net, g_array_index(self->places, Place, i));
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
    g_array_append_val(self->members, transition);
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
    g_array_set_size(self->members, 0);
    g_array_set_size(self->enabled, 0);
    FOR_EACH (transition, list_of(self->visible)) {
        if (self->view.letters[transition] == letter)
            bring_in(self, transition);
    }
    for (guint i = 0; i < self->members->len; i++) {
        const Transition member = g_array_index(self->members, Transition, i);
        if (bring_in_enablers(self, member))
            continue;
        bring_in_rivals(self, member);
        g_array_append_val(self->enabled, member);
    }
    spend(self, self->visible->len + 4 * (uint64_t)self->members->len);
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
        FOR_EACH (transition, list_of(self->enabled)) {
            const Visit visit = {fire(self, transition), at, transition};
            Facts *facts = facts_of(self, visit.marking);
            if (self->view.letters[transition] != SILENT) {
                g_array_append_val(reached, visit);
                self->failed |= letter >= self->view.first_exit && visit.marking != EMPTY_LIST;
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
        .markings = lists_start(),
        .beliefs = lists_start(),
        .facts = g_array_new(FALSE, TRUE, sizeof(Facts)),
        .unprompted = number_array_new(),
        .surveyed = NO_NODE,
        .tokens = arena_copy(arena, view.resting, net->place_count * sizeof(uint32_t)),
        .markable = ARENA_NEW(arena, uint64_t, net->place_count),
        .possible = ARENA_NEW(arena, uint64_t, net->transition_count),
        .stubborn = ARENA_NEW(arena, uint64_t, net->transition_count),
        .visible = number_array_new(),
        .places = number_array_new(),
        .members = number_array_new(),
        .enabled = number_array_new(),
        .pairs = number_array_new(),
        .trail = g_array_new(FALSE, FALSE, sizeof(Visit)),
    };
    for (Transition t = 0; t < net->transition_count; t++) {
        if (needs_no_prompt(&view, t))
            g_array_append_val(self->unprompted, t);
    }
    return self;
}

void observer_free(Observer *self)
{
    GArray *arrays[] = {self->facts,   self->unprompted, self->visible, self->places,
                        self->members, self->enabled,    self->pairs,   self->trail};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    lists_clear(&self->markings);
    lists_clear(&self->beliefs);
    arena_free(self->arena);
}

bool observer_has_failed(const Observer *self)
{
    return self->failed;
}

static Marking first_marking(Observer *self)
{
    const uint32_t pair[] = {self->view.entry, 1};
    return lists_add(&self->markings, (List){pair, 2});
}

Belief observer_start(Observer *self)
{
    const Marking first = first_marking(self);
    return lists_add(&self->beliefs, (List){&first, 1});
}

static const Facts *guessed_facts(Observer *self, Marking marking)
{
    Facts *facts = facts_of(self, marking);
    if (facts->guessed)
        return facts;
    survey(self, marking);
    g_autoptr(GArray) letters = number_array_new();
    FOR_EACH (transition, list_of(self->visible))
        g_array_append_val(letters, self->view.letters[transition]);
    number_array_sort_distinct(letters);
    facts->moves = ARENA_NEW(self->arena, Move, letters->len);
    self->beliefs.bytes += letters->len * sizeof(Move);
    FOR_EACH (letter, list_of(letters))
        facts->moves[facts->move_count++] = (Move){letter, NO_NODE};
    facts->guessed = true;
    return facts;
}

void observer_guess(Observer *self, Belief belief, GArray *letters)
{
    const List members = lists_get(&self->beliefs, belief);
    FOR_EACH (marking, members) {
        const Facts *facts = guessed_facts(self, marking);
        if (!spend(self, 8 * (uint64_t)facts->move_count))
            return;
        for (uint32_t i = 0; i < facts->move_count; i++)
            g_array_append_val(letters, facts->moves[i].letter);
    }
}

static Belief add_belief(Observer *self, GArray *markings)
{
    spend(self, WORK_FOR_A_LOOKUP + 8 * (uint64_t)markings->len);
    number_array_sort_distinct(markings);
    return lists_add(&self->beliefs, list_of(markings));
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
    g_autoptr(GArray) markings = number_array_new();
    for (guint i = 0; i < reached->len; i++)
        g_array_append_val(markings, g_array_index(reached, Visit, i).marking);
    return move->targets = add_belief(self, markings);
}

Belief observer_after(Observer *self, Belief belief, Letter letter)
{
    g_autoptr(GArray) markings = number_array_new();
    const List members = lists_get(&self->beliefs, belief);
    FOR_EACH (marking, members) {
        if (self->failed)
            break;
        const List targets = lists_get(&self->beliefs, targets_of(self, marking, letter));
        g_array_append_vals(markings, targets.items, targets.count);
    }
    return add_belief(self, markings);
}

/* Takes the letter from each visit of the trail from `first` on. Gives where those after it begin.
 */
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
    if (run != NULL)
        append_steps_to(self, first, run);
    return ANSWER_YES;
}
