/* Walks from the start as a partner that is told of every step, always to where even that partner
 * is lost. The walk ends at a defect, or at a step after which the told partner could go on: then
 * not being told of that step is the cause. */
#include "analyze/open/blame.h"

/* What the explanation may cost beyond the answer. */
enum { EXPLAINING_WORK = 200'000'000, MOST_ALTERNATIVES = 3, MOST_VISITS = 3 };

typedef struct {
    Knowledge *knowledge;
    Situations *all;
    const OpenNet *open;
    Findings *findings;
    GArray *trace;   /* of TraceStep */
    GHashTable *met; /* how often each situation has been on the way */
    bool *visited;   /* their phases */
    Situation at;
    uint32_t line; /* of the last step */
} Walk;

TraceStep turn_step(const Channel *channel)
{
    static const char *const details[] = {"the partner sends it", "the partner receives it",
                                          "both take this step"};
    return (TraceStep){
        .name = channel->name, .line = channel->line, .detail = details[channel->kind]};
}

/* Gives false: the walk is over. */
G_GNUC_PRINTF(4, 5)
static bool conclude(Walk *walk, Rule rule, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Position position = {walk->open->inner->source->file, walk->line};
    Finding *finding = findings_add(walk->findings, rule, SEVERITY_ERROR, position, "%s", message);
    finding->hint = hint;
    findings_set_trace(walk->findings, finding, (const TraceStep *)walk->trace->data,
                       walk->trace->len);
    return false;
}

static const Origin *origin_of(const Walk *walk, const Edge *edge)
{
    return net_origin(walk->open->inner, walk->open->inner->transitions[edge->via].origin);
}

static void describe(GString *text, const Walk *walk, const Edge *edge)
{
    const TraceStep step = open_net_step(walk->open, edge->via);
    const Origin *origin = origin_of(walk, edge);
    const char *detail =
        step.name != nullptr ? step.detail : walk->open->inner->transitions[edge->via].role;
    g_string_append(text, origin->kind);
    if (origin->name != nullptr)
        g_string_append_printf(text, " '%s'", origin->name);
    g_string_append_printf(text, " (line %u%s%s)", origin->line, detail != nullptr ? ": " : "",
                           detail != nullptr ? detail : "");
}

static bool is_own_step(const Walk *walk, const Edge *edge)
{
    return walk->all->automaton->exchanges[edge->via].meets == NO_NODE &&
           situation_allows(walk->all, walk->at, edge);
}

static bool takes_same_token(const Net *net, Transition one, Transition other)
{
    FOR_ARCS (arc, net_inputs(net, one)) {
        bool shared = false;
        FOR_ARCS (theirs, net_inputs(net, other))
            shared |= theirs->node == arc->node;
        FOR_ARCS (back, net_outputs(net, one))
            shared &= back->node != arc->node;
        if (shared)
            return true;
    }
    return false;
}

/* The own steps that exclude this one, and itself. Gives how many. */
static uint32_t describe_rivals(GString *text, const Walk *walk, const Edge *edge)
{
    uint32_t count = 0;
    FOR_PHASE_EDGES (rival, walk->all->automaton, situation_phase(walk->all, walk->at)) {
        if (!is_own_step(walk, rival) ||
            !takes_same_token(walk->open->inner, edge->via, rival->via))
            continue;
        if (count < MOST_ALTERNATIVES)
            describe(g_string_append(text, count > 0 ? " and " : ""), walk, rival);
        else if (count == MOST_ALTERNATIVES)
            g_string_append(text, " and others");
        count++;
    }
    return count;
}

static bool blame_silence(Walk *walk, const Edge *first)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    FOR_PHASE_EDGES (edge, walk->all->automaton, situation_phase(walk->all, walk->at)) {
        if (is_own_step(walk, edge) &&
            describe_rivals(g_string_truncate(text, 0), walk, edge) > 1) {
            walk->line = origin_of(walk, edge)->line;
            return conclude(walk, RULE_HIDDEN_CHOICE,
                            "send a different message in each case, before waiting for the partner",
                            "the service chooses between %s, and the partner is not told in time: "
                            "it could serve each, but not all at once",
                            text->str);
        }
    }
    describe(g_string_truncate(text, 0), walk, first);
    walk->line = origin_of(walk, first)->line;
    return conclude(walk, RULE_HIDDEN_CHOICE, "acknowledge the step, or raise --bound",
                    "the partner is not told whether %s has taken place, and cannot go on safely "
                    "without knowing",
                    text->str);
}

static void take_edge(Walk *walk, const Edge *edge)
{
    const TraceStep step = open_net_step(walk->open, edge->via);
    if (step.name != nullptr)
        g_array_append_val(walk->trace, step);
    walk->line = origin_of(walk, edge)->line;
    walk->at = situation_after_edge(walk->all, walk->at, edge);
}

static void take_letter(Walk *walk, Letter letter)
{
    const TraceStep step = turn_step(&walk->all->alphabet.items[letter]);
    g_array_append_val(walk->trace, step);
    g_auto(Numbers) next = {};
    if (walk->all->alphabet.items[letter].kind == CHANNEL_SYNCHRONOUS)
        return;
    situation_after_letter(walk->all, walk->at, letter, &next);
    FOR_EACH (situation, next)
        walk->at = situation;
}

static Letter first_pending(const Walk *walk, ChannelKind kind)
{
    for (uint32_t w = 0; w < walk->all->store.width; w++) {
        const uint64_t bits = situation_pending(walk->all, walk->at, kind, w);
        if (bits != 0)
            return pending_letter(walk->all, w, bits);
    }
    return NO_NODE;
}

static const Edge *most_promising_edge(const Walk *walk)
{
    const Automaton *automaton = walk->all->automaton;
    const Edge *best = nullptr;
    int best_rank = -1;
    FOR_PHASE_EDGES (edge, automaton, situation_phase(walk->all, walk->at)) {
        const int rank =
            2 * automaton->phases[edge->target].finishes + !walk->visited[edge->target];
        if (rank > best_rank) {
            best = edge;
            best_rank = rank;
        }
    }
    return best;
}

/* The service waits, and every turn loses. This takes the one that looks best. */
static bool take_turn(Walk *walk)
{
    const Letter output = first_pending(walk, CHANNEL_OUTPUT);
    const Letter input = first_pending(walk, CHANNEL_INPUT);
    const Edge *edge = most_promising_edge(walk);
    if (output != NO_NODE) {
        take_letter(walk, output);
        return true;
    }
    if (edge == nullptr && input != NO_NODE)
        return conclude(walk, RULE_UNCONSUMED_MESSAGE, nullptr, "the service never consumes '%s'",
                        walk->all->alphabet.items[input].name);
    if (edge == nullptr)
        return conclude(walk, RULE_DEADLOCK, nullptr,
                        "the service gets stuck, whatever a partner does");
    const Exchange *exchange = &walk->all->automaton->exchanges[edge->via];
    FOR_EACH (take, exchange->takes) {
        if (situation_count(walk->all, walk->at, take.node) < take.weight) {
            walk->line = origin_of(walk, edge)->line;
            take_letter(walk, take.node);
            return true;
        }
    }
    take_letter(walk, exchange->meets);
    take_edge(walk, edge);
    return true;
}

/* Each visit takes another losing step. Where they all lead back here, and another step would do,
 * the choice between them is the cause. */
static bool follow_service(Walk *walk, uint32_t visits)
{
    const Edge *winning = nullptr, *losing = nullptr;
    uint32_t losses = 0;
    FOR_PHASE_EDGES (edge, walk->all->automaton, situation_phase(walk->all, walk->at)) {
        if (losses > visits || !is_own_step(walk, edge))
            continue;
        const Situation next = situation_after_edge(walk->all, walk->at, edge);
        if (knowledge_decide(walk->knowledge, next) == ANSWER_YES) {
            winning = winning != nullptr ? winning : edge;
        } else {
            losing = edge;
            losses++;
        }
    }
    if (losses <= visits && winning != nullptr)
        return blame_silence(walk, winning);
    if (losing == nullptr)
        return take_turn(walk);
    take_edge(walk, losing);
    return true;
}

static bool step_on(Walk *walk)
{
    if (walk->at == OVERFLOW)
        return conclude(walk, RULE_BUFFER_OVERFLOW, "a larger --bound may allow a partner",
                        "the channel '%s' would have to hold more messages than the bound of %u",
                        walk->all->alphabet.items[walk->all->overflowing].name,
                        walk->all->terms.bound);
    const uint32_t phase = situation_phase(walk->all, walk->at);
    const Phase *info = &walk->all->automaton->phases[phase];
    if (!info->finishes && (info->halts || walk->all->terms.criterion == CRITERION_LIVELOCK_FREE))
        return conclude(walk, info->halts ? RULE_DEADLOCK : RULE_LIVELOCK, nullptr,
                        "from here the service cannot reach its end, whatever a partner does");
    const guint visits =
        GPOINTER_TO_UINT(g_hash_table_lookup(walk->met, GUINT_TO_POINTER(walk->at)));
    if (visits == MOST_VISITS && walk->all->terms.criterion == CRITERION_DEADLOCK_FREE)
        return conclude(
            walk, RULE_DEADLOCK, nullptr,
            "in this loop, whatever a partner does risks a deadlock or breaks the bound");
    if (visits == MOST_VISITS)
        return conclude(
            walk, RULE_LIVELOCK, nullptr,
            "no partner can be sure to lead the service out of this loop within the bound");
    g_hash_table_insert(walk->met, GUINT_TO_POINTER(walk->at), GUINT_TO_POINTER(visits + 1));
    walk->visited[phase] = true;
    return follow_service(walk, visits);
}

void explain_uncontrollable(Knowledge *knowledge, Findings *findings)
{
    Situations *all = knowledge->situations;
    Budget *budget = all->store.budget;
    Budget allowance = budget_start(budget->limits);
    allowance.limits.work = EXPLAINING_WORK + budget->work;
    allowance.started = budget->started;
    all->store.budget = &allowance;
    g_autoptr(GArray) trace = g_array_new(FALSE, FALSE, sizeof(TraceStep));
    g_autoptr(GHashTable) met = g_hash_table_new(nullptr, nullptr);
    g_autofree bool *visited = g_new0(bool, all->automaton->phase_count);
    Walk walk = {knowledge, all,     all->automaton->open,   findings, trace,
                 met,       visited, situation_initial(all), 0};
    bool goes_on = true;
    while (goes_on && !all->stopped)
        goes_on = step_on(&walk);
    if (goes_on)
        findings_add(
            findings, RULE_LIMIT, SEVERITY_NOTE, (Position){walk.open->inner->source->file, 0},
            "the search for the cause ended at the %s limit", limit_name(allowance.reached));
    all->store.budget = budget;
}
