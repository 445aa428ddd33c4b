/* Both questions walk the pairs of a guideline's node and a state of the other side. */
#include "analyze/open/matching.h"

#include "analyze/open/blame.h"

enum { PAIR_WORK = 20 };

typedef struct {
    uint32_t node, other;
} Pair;

typedef struct {
    uint32_t before;
    uint32_t via; /* a transition of the partner, or a letter */
} Arrival;

typedef struct {
    const Guideline *guideline;
    const Automaton *partner; /* or nullptr, and then: */
    const Guideline *old;
    const char *file;
    Findings *findings;
    Store pairs;
    GArray *arrivals;
    uint32_t current;
    Pair at;
    bool stopped;
} Walk;

static void walk_clear(Walk *walk)
{
    store_clear(&walk->pairs);
    g_array_unref(walk->arrivals);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static void reach(Walk *walk, Pair pair, uint32_t via)
{
    const uint64_t key = (uint64_t)pair.other << (WORD_BITS / 2) | pair.node;
    walk->pairs.other_bytes = walk->arrivals->len * sizeof(Arrival);
    const uint32_t index = store_enter(&walk->pairs, &key);
    walk->stopped |= index == NO_NODE || !budget_spend(walk->pairs.budget, PAIR_WORK);
    if (index == walk->arrivals->len)
        g_array_append_val(walk->arrivals, ((Arrival){walk->current, via}));
}

static Answer walk_all(Walk *walk, uint32_t start, bool (*holds)(Walk *), Budget *budget)
{
    walk->pairs = (Store){.width = 1, .budget = budget};
    walk->arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    reach(walk, (Pair){walk->guideline->nodes->len > 0 ? 0 : FORBIDDEN, start}, NO_NODE);
    for (; !walk->stopped && walk->current < walk->pairs.count; walk->current++) {
        const uint64_t key = *store_words(&walk->pairs, walk->current);
        walk->at = (Pair){(uint32_t)key, (uint32_t)(key >> (WORD_BITS / 2))};
        if (!holds(walk))
            return ANSWER_NO;
    }
    return walk->stopped ? ANSWER_UNKNOWN : ANSWER_YES;
}

static uint32_t line_of(const Automaton *partner, Transition t)
{
    const Net *net = partner->open->inner;
    return net_origin(net, net->transitions[t].origin)->line;
}

/* The turns that a partner's transition amounts to: it waits for one, and then sends. */
static void spell(const Exchange *exchange, Numbers *turns)
{
    if (exchange_needs_partner(exchange))
        numbers_add(turns,
                    exchange->meets != NO_NODE ? exchange->meets : exchange->takes.items[0].node);
    FOR_EACH (give, exchange->gives) {
        for (uint32_t i = 0; i < give.weight; i++)
            numbers_add(turns, give.node);
    }
}

static void add_turns_backward(const Walk *walk, uint32_t via, GArray *steps)
{
    const Channel *letters = walk->guideline->alphabet.items;
    if (walk->partner == nullptr) {
        const TraceStep step = turn_step(&letters[via]);
        g_array_append_val(steps, step);
        return;
    }
    const Exchange *exchange = &walk->partner->exchanges[via];
    const guint first = steps->len;
    g_auto(Numbers) turns = {};
    spell(exchange, &turns);
    FOR_EACH (letter, turns) {
        TraceStep step = turn_step(&letters[letter]);
        step.line = line_of(walk->partner, via);
        g_array_insert_val(steps, first, step);
    }
}

/* Reports at the pair in hand. Gives false. */
static bool refute(const Walk *walk, uint32_t line, const char *message)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    for (uint32_t pair = walk->current; pair > 0;) {
        const Arrival arrival = g_array_index(walk->arrivals, Arrival, pair);
        add_turns_backward(walk, arrival.via, steps);
        pair = arrival.before;
    }
    g_autofree TraceStep *forward = g_new(TraceStep, steps->len + 1);
    for (guint i = 0; i < steps->len; i++)
        forward[i] = g_array_index(steps, TraceStep, steps->len - 1 - i);
    if (line == 0 && steps->len > 0)
        line = forward[steps->len - 1].line;
    Finding *finding =
        findings_add(walk->findings, walk->partner != nullptr ? RULE_MISFIT : RULE_LOST_PARTNER,
                     SEVERITY_ERROR, (Position){walk->file, line}, "%s", message);
    findings_set_trace(walk->findings, finding, forward, steps->len);
    return false;
}

/* What the partner could have done about an unmet clause. */
static const char *describe_need(const Walk *walk, uint32_t clause)
{
    const Guideline *guideline = walk->guideline;
    g_autoptr(GString) text = g_string_new(nullptr);
    FOR_EACH (turn, guideline_turns(guideline, walk->at.node)) {
        if (guideline_sends(guideline, turn.letter))
            g_string_append_printf(text, " or send '%s'",
                                   guideline->alphabet.items[turn.letter].name);
    }
    const Tuple letters = tuples_get(&guideline->clauses, clause);
    FOR_EACH (letter, letters) {
        const Channel *channel = &guideline->alphabet.items[letter];
        if (letter == guideline->alphabet.count)
            g_string_append(text, " or have ended");
        else if (guideline_follow(guideline, walk->at.node, letter) != FORBIDDEN)
            g_string_append_printf(text, " or %s '%s'",
                                   channel->kind == CHANNEL_OUTPUT ? "receive" : "meet",
                                   channel->name);
    }
    return arena_strdup(walk->findings->arena, text->str + strlen(" or "));
}

bool takes_one_at_a_time(const Member *partner)
{
    const OpenNet *open = partner->open;
    FOR_EACH (uses, open->uses) {
        uint64_t awaited = 0;
        FOR_EACH (use, uses) {
            const bool waits = open->channels.items[use.node].kind != CHANNEL_OUTPUT;
            awaited += waits ? use.weight : 0;
            if (use.weight > LARGEST_BOUND)
                return false;
        }
        if (awaited > 1)
            return false;
    }
    FOR_EACH (channel, open->channels) {
        if (channel.tokens > 0)
            return false;
    }
    return true;
}

static bool partner_offers(const void *context, Letter letter)
{
    const Walk *walk = context;
    if (letter == walk->guideline->alphabet.count)
        return walk->partner->phases[walk->at.other].final;
    FOR_PHASE_EDGES (edge, walk->partner, walk->at.other) {
        const Exchange *exchange = &walk->partner->exchanges[edge->via];
        if (exchange->meets == letter ||
            (exchange->takes.count > 0 && exchange->takes.items[0].node == letter))
            return true;
    }
    return false;
}

static bool partner_keeps_to_guideline(Walk *walk)
{
    if (walk->at.node == FORBIDDEN)
        return refute(walk, 0,
                      "the partner must not take the last step of this conversation: after it, a "
                      "message may be left over, a channel may overflow, or both may get stuck");
    bool moves_alone = false;
    uint32_t line = 0;
    g_auto(Numbers) turns = {};
    FOR_PHASE_EDGES (edge, walk->partner, walk->at.other) {
        const Exchange *exchange = &walk->partner->exchanges[edge->via];
        moves_alone |= !exchange_needs_partner(exchange);
        line = line != 0 ? line : line_of(walk->partner, edge->via);
        turns.count = 0;
        spell(exchange, &turns);
        uint32_t node = walk->at.node;
        for (uint32_t i = 0; i < turns.count && node != FORBIDDEN; i++)
            node = guideline_follow(walk->guideline, node, turns.items[i]);
        if (node != UNREACHED)
            reach(walk, (Pair){node, edge->target}, edge->via);
    }
    const uint32_t clause =
        moves_alone ? NO_NODE
                    : guideline_unmet_clause(walk->guideline, walk->at.node, partner_offers, walk);
    return clause == NO_NODE ||
           refute(walk, line,
                  arena_printf(walk->findings->arena,
                               "both can get stuck here: the partner would have to %s",
                               describe_need(walk, clause)));
}

Answer guideline_matches(const Guideline *guideline, const Automaton *partner, Budget *budget,
                         Findings *findings)
{
    g_auto(Walk) walk = {guideline, partner, .file = partner->open->inner->source->file,
                         .findings = findings};
    return walk_all(&walk, partner->start, partner_keeps_to_guideline, budget);
}

/* An old partner that does all it may, except what would meet one clause of the new service. */
typedef struct {
    const Walk *walk;
    Tuple avoided;
} Spite;

static bool spite_offers(const void *context, Letter letter)
{
    const Spite *spite = context;
    const Walk *walk = spite->walk;
    const bool ends = letter == walk->old->alphabet.count;
    FOR_EACH (avoided, spite->avoided) {
        if (avoided == (ends ? walk->guideline->alphabet.count : letter))
            return false;
    }
    return ends || guideline_follow(walk->old, walk->at.other, letter) != FORBIDDEN;
}

static bool old_partners_keep_to_guideline(Walk *walk)
{
    const Guideline *new = walk->guideline;
    if (walk->at.node == FORBIDDEN)
        return refute(walk, 0,
                      walk->current == 0
                          ? "the new service has no partner at all"
                          : "a partner of the old service can hold this conversation, "
                            "after which none can be sure to complete with the new");
    const Tuple formula = tuples_get(&new->formulas, guideline_node(new, walk->at.node)->formula);
    FOR_EACH (clause, formula) {
        const Spite spite = {walk, tuples_get(&new->clauses, clause)};
        if (walk->at.other == UNREACHED)
            return refute(walk, 0,
                          "the old service never holds this conversation, so its partners "
                          "need not be ready for it");
        if (guideline_unmet_clause(walk->old, walk->at.other, spite_offers, &spite) == NO_NODE)
            return refute(walk, 0,
                          arena_printf(walk->findings->arena,
                                       "after this conversation a partner of the new service must "
                                       "be ready to %s; one of the old need not",
                                       describe_need(walk, clause)));
    }
    for (Letter letter = 0; letter < walk->old->alphabet.count; letter++) {
        const Pair next = {guideline_follow(new, walk->at.node, letter),
                           guideline_follow(walk->old, walk->at.other, letter)};
        if (next.other != FORBIDDEN && next.node != UNREACHED)
            reach(walk, next, letter);
    }
    return true;
}

Answer guideline_includes(const Guideline *new, const Guideline *old, const char *file,
                          Budget *budget, Findings *findings)
{
    if (old->nodes->len == 0)
        return ANSWER_YES;
    g_auto(Walk) walk = {new, .old = old, .file = file, .findings = findings};
    return walk_all(&walk, 0, old_partners_keep_to_guideline, budget);
}
