/* Guided runs. A pass plays one run to its end and then takes it back step by step. Whenever a
 * transition that has never fired is enabled, it fires, and play goes on from there until nothing
 * new has happened for a while. Each transition is new only once, so a pass takes linear time. */
#include "analyze/search/walks.h"

#include "analyze/search/effects.h"
#include "analyze/search/game.h"

enum {
    MOST_RIVALS = 12,   /* of a place's consumers, so many are weighed against each other */
    DEEPEST_CHAIN = 48, /* of causes, when steering */
    STEERING_WORK = 400,
    RUN_FACTOR = 3,    /* a run without news may cost this many passes over the net */
    PASS_FACTOR = 100, /* and a whole pass this many */
    MOST_IDLE_PASSES = 3,
    NEWS_CREDIT = 32, /* patience saved up with each new step, enough to repeat a loop */
    FRESH_LOOK = 32,  /* a flipped flag may have disabled thousands on the agenda */
    STRAY_ODDS = 8,
};

/* How to settle a choice between equally used transitions. */
typedef enum {
    PREFER_FIRST,
    PREFER_LAST,
    PREFER_LONGEST, /* the one after which play has lasted longest: it avoids early exits */
    PREFER_MOSTLY_LONGEST,
    PREFER_ANY,
} Preference;

typedef struct {
    Preference preference;
    bool breadth_first, mirrored;
    uint32_t patience; /* the work that a side trip may do without news */
} Pass;

static const Pass PASSES[] = {
    {PREFER_FIRST, false, false, 100},
    {PREFER_LONGEST, false, true, 100},
    {PREFER_LAST, true, false, 200},
    {PREFER_LONGEST, false, false, 800},
    {PREFER_ANY, false, true, 400},
    {PREFER_LONGEST, true, true, 1600},
    {PREFER_MOSTLY_LONGEST, true, false, 800},
    {PREFER_MOSTLY_LONGEST, false, true, 1600},
    {PREFER_ANY, true, true, 1600},
    {PREFER_MOSTLY_LONGEST, false, false, 3200},
};

typedef struct {
    uint32_t reach;      /* the most steps that have followed it */
    const Pass *steered; /* the last pass that has steered toward it */
} Record;

/* The transitions that have marked a place while it was empty. */
typedef struct {
    Transition first, latest;
} Causes;

typedef struct {
    Game game;
    const bool *wanted;
    Answer *answers;
    uint32_t open; /* wanted answers that are unknown */
    uint32_t fired;
    Flaw *deadlock; /* NULL unless one is still sought */
    Record *records;
    Causes *causes;
    GArray *peaks; /* for each step of the trail, the greatest length since */
    const Pass *pass;
    uint64_t random;
    uint64_t charged, pass_deadline, next_look;
    Budget *budget;
} Walker;

static bool is_done(const Walker *walker)
{
    return walker->open == 0 && walker->deadlock == NULL;
}

static bool goes_on(Walker *walker)
{
    const uint64_t work = walker->game.work - walker->charged;
    walker->charged = walker->game.work;
    return budget_spend(walker->budget, work) && !is_done(walker);
}

static uint32_t next_random(Walker *walker)
{
    const unsigned half = 32;
    walker->random = walker->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(walker->random >> half);
}

/* The step that settles the last answer is not taken, so that the trail enables it. */
static void take(Walker *walker, Transition step)
{
    Game *game = &walker->game;
    if (walker->answers[step] == ANSWER_UNKNOWN) {
        walker->answers[step] = ANSWER_YES;
        walker->open -= walker->wanted == NULL || walker->wanted[step];
        if (is_done(walker))
            return;
    }
    walker->fired += game->players[step].age == AGE_FRESH;
    FOR_ARCS (arc, net_outputs(game->net, step)) {
        Causes *causes = &walker->causes[arc->node];
        if (game->spots[arc->node].tokens == 0)
            *causes = (Causes){causes->first == NO_NODE ? step : causes->first, step};
    }
    game_fire(game, step);
    g_array_append_val(walker->peaks, game->trail->len);
}

static Transition take_back(Walker *walker)
{
    const Transition step = game_undo(&walker->game);
    const uint32_t length = walker->game.trail->len;
    uint32_t *peaks = (uint32_t *)walker->peaks->data;
    walker->records[step].reach = MAX(walker->records[step].reach, peaks[length] - length);
    if (length > 0)
        peaks[length - 1] = MAX(peaks[length - 1], peaks[length]);
    g_array_set_size(walker->peaks, length);
    return step;
}

static uint32_t arity(const Net *net, Transition transition)
{
    return arcs_count(net_inputs(net, transition)) + arcs_count(net_outputs(net, transition));
}

/* The consumers of the transition's first input: in a compiled net, its thread of control. */
static Arcs rivals_of(const Net *net, Transition transition)
{
    const Arcs inputs = net_inputs(net, transition);
    if (arcs_count(inputs) == 0)
        return inputs;
    const Arcs rivals = net_consumers(net, inputs.begin->node);
    return (Arcs){rivals.begin, rivals.begin + MIN(arcs_count(rivals), MOST_RIVALS)};
}

/* Lower is better: fresh, then seldom on the trail, which ends loops, then as the pass prefers. */
static uint64_t rank(Walker *walker, Transition transition, Preference preference)
{
    const unsigned half = 32;
    const Player *player = &walker->game.players[transition];
    uint32_t taste = transition;
    if (preference == PREFER_LAST)
        taste = ~transition;
    else if (preference == PREFER_LONGEST)
        taste = ~walker->records[transition].reach;
    else if (preference == PREFER_ANY)
        taste = next_random(walker);
    return (uint64_t)(player->uses + (player->age == AGE_STALE)) << half | taste;
}

static Transition choose(Walker *walker, Transition enabled)
{
    const Arcs rivals = rivals_of(walker->game.net, enabled);
    if (arcs_count(rivals) <= 1)
        return enabled;
    Preference preference = walker->pass->preference;
    if (preference == PREFER_MOSTLY_LONGEST)
        preference = next_random(walker) % STRAY_ODDS == 0 ? PREFER_ANY : PREFER_LONGEST;
    Transition best = enabled;
    uint64_t least = rank(walker, best, preference);
    FOR_ARCS (rival, rivals) {
        if (rival->node == enabled)
            continue;
        const uint64_t value = rank(walker, rival->node, preference);
        if (value < least && game_lack(&walker->game, rival->node) == NULL) {
            least = value;
            best = rival->node;
        }
    }
    return best;
}

/* Called where nothing is enabled. The marking is looked at only if that is cheap beside the run.
 */
static void note_if_deadlock(Walker *walker)
{
    Game *game = &walker->game;
    if (walker->deadlock == NULL || game->work < walker->next_look)
        return;
    const uint32_t places = game->net->place_count;
    g_autofree uint32_t *marking = g_new(uint32_t, places + 1);
    for (Place p = 0; p < places; p++)
        marking[p] = (uint32_t)MIN(game->spots[p].tokens, UINT32_MAX);
    game->work += places / 2;
    walker->next_look = game->work + places;
    if (!marking_is_final(game->net, marking))
        *g_steal_pointer(&walker->deadlock) = (Flaw){FLAW_DEADLOCK, g_array_copy(game->trail), 0};
}

/* Plays on until `patience` has passed without news; after news, until the pass's has. */
static void play(Walker *walker, uint64_t patience)
{
    Game *game = &walker->game;
    const uint64_t renewed = MAX(patience, walker->pass->patience);
    uint64_t deadline = game->work + patience;
    while (goes_on(walker) && game->work < walker->pass_deadline) {
        Transition step = game_peek(game, AGE_FRESH, MAX(deadline, game->work + FRESH_LOOK));
        if (step != NO_NODE) {
            take(walker, choose(walker, step));
            deadline = MAX(deadline + NEWS_CREDIT, game->work + renewed);
            continue;
        }
        step = game_peek(game, AGE_STALE, deadline);
        if (step == NO_NODE) {
            if (game->agenda[AGE_FRESH].first == NO_NODE &&
                game->agenda[AGE_STALE].first == NO_NODE)
                note_if_deadlock(walker);
            return;
        }
        step = choose(walker, step);
        if (game->work + arity(game->net, step) > deadline)
            return;
        take(walker, step);
    }
}

/* Tries to fire the goal by chaining backwards: each lacking place calls for the transition that
 * first marked it, or at the top for the latest one. It fails if the goal loses its first input. */
static bool chain_to(Walker *walker, Transition goal, bool latest)
{
    Game *game = &walker->game;
    const Arc *thread = net_inputs(game->net, goal).begin;
    const uint64_t deadline = game->work + STEERING_WORK;
    Transition chain[DEEPEST_CHAIN] = {goal};
    uint32_t depth = 1;
    while (game->work < deadline && game->spots[thread->node].tokens >= thread->weight) {
        const Arc *lack = game_lack(game, chain[depth - 1]);
        if (lack != NULL) {
            const Causes *causes = &walker->causes[lack->node];
            if (causes->first == NO_NODE || depth == DEEPEST_CHAIN)
                return false;
            chain[depth] = latest && depth == 1 ? causes->latest : causes->first;
            depth++;
        } else if (depth > 1 && arity(game->net, chain[depth - 1]) > STEERING_WORK) {
            return false;
        } else {
            take(walker, chain[--depth]);
            if (depth == 0 || is_done(walker))
                return true;
        }
    }
    return false;
}

/* A fresh rival of the step just undone may need only a little from elsewhere, like a flag. */
static bool steer(Walker *walker, Transition undone)
{
    Game *game = &walker->game;
    const uint32_t length = game->trail->len;
    const Arcs rivals = rivals_of(game->net, undone);
    FOR_ARCS (rival, rivals) {
        Record *record = &walker->records[rival->node];
        if (game->players[rival->node].age == AGE_STALE || record->steered == walker->pass ||
            walker->answers[rival->node] == ANSWER_NO)
            continue;
        record->steered = walker->pass;
        for (int attempt = 0; attempt < 2; attempt++) {
            if (chain_to(walker, rival->node, attempt == 0))
                return true;
            while (game->trail->len > length)
                take_back(walker);
        }
    }
    return false;
}

static void run_pass(Walker *walker, const Pass *pass)
{
    Game *game = &walker->game;
    const uint64_t extent = net_extent(game->net);
    walker->pass = pass;
    walker->pass_deadline = game->work + PASS_FACTOR * extent;
    game->breadth_first = pass->breadth_first;
    game->mirrored = pass->mirrored;
    play(walker, RUN_FACTOR * extent);
    while (goes_on(walker) && game->trail->len > 0) {
        const Transition undone = take_back(walker);
        const uint32_t length = game->trail->len;
        play(walker, 0);
        if (game->trail->len == length && !is_done(walker) && steer(walker, undone))
            play(walker, pass->patience);
    }
}

/* Returns the trail as it was when the walks ended. */
static Run *walk(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                 Budget *budget)
{
    Walker walker = {.wanted = wanted, .answers = answers, .deadlock = deadlock, .budget = budget};
    for (Transition t = 0; t < net->transition_count; t++)
        walker.open += answers[t] == ANSWER_UNKNOWN && (wanted == NULL || wanted[t]);
    if (is_done(&walker))
        return run_new();
    g_autofree Record *records = g_new0(Record, net->transition_count + 1);
    g_autofree Causes *causes = g_new(Causes, net->place_count + 1);
    g_autoptr(GArray) peaks = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (Place p = 0; p < net->place_count; p++)
        causes[p] = (Causes){NO_NODE, NO_NODE};
    walker.game = game_start(net, answers);
    walker.records = records;
    walker.causes = causes;
    walker.peaks = peaks;
    uint32_t idle = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PASSES) && idle < MOST_IDLE_PASSES && goes_on(&walker);
         i++) {
        const uint32_t fired = walker.fired;
        run_pass(&walker, &PASSES[i]);
        idle = walker.fired == fired ? idle + 1 : 0;
    }
    Run *trail = g_array_ref(walker.game.trail);
    game_clear(&walker.game);
    return trail;
}

void search_walks(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                  Budget *budget)
{
    g_array_unref(walk(net, wanted, answers, deadlock, budget));
}

Run *walk_to(const Net *net, Transition goal, Budget *budget)
{
    g_autofree bool *wanted = g_new0(bool, net->transition_count);
    g_autofree Answer *answers = g_new0(Answer, net->transition_count);
    wanted[goal] = true;
    g_autoptr(Run) trail = walk(net, wanted, answers, NULL, budget);
    return answers[goal] == ANSWER_YES ? g_steal_pointer(&trail) : NULL;
}
