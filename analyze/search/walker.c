#include "analyze/search/walker.h"

enum {
    MOST_RIVALS = 12,   /* of a place's consumers, so many are weighed against each other */
    DEEPEST_CHAIN = 48, /* of causes, when steering */
    STEERING_WORK = 400,
    LONGEST_RETRACTION = 64,
    OTHER_CAUSES = 2, /* how many more are tried when steering */
    OTHER_CAUSES_LOOK = 24,
    NEWS_CREDIT = 32, /* patience saved up with each new step, enough to repeat a loop */
    FRESH_LOOK = 32,  /* a flipped flag may have disabled thousands on the agenda */
    STRAY_ODDS = 8,
    MOST_FUSES = 4,
    DOOM_PENALTY = 64, /* rounds of a loop before a calm pass leaves it by a fault */
};

bool walker_is_done(const Walker *walker)
{
    return walker->open == 0 && walker->deadlock == nullptr;
}

static bool is_open(const Walker *walker, Transition transition)
{
    return walker->answers[transition] == ANSWER_UNKNOWN &&
           (walker->wanted == nullptr || walker->wanted[transition]);
}

bool walker_goes_on(Walker *walker)
{
    const uint64_t work = walker->game.work - walker->charged;
    walker->charged = walker->game.work;
    return budget_spend(walker->budget, work) && !walker_is_done(walker);
}

uint32_t walker_next_random(Walker *walker)
{
    const unsigned half = 32;
    walker->random = walker->random * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(walker->random >> half);
}

/* Goes back along the thread of a flip, but not past a reaction or a wide join. Returns the last
 * choice on the way, unless that was blamed before. */
static Transition blame(Walker *walker, Transition step)
{
    while (step != NO_NODE && !walker->records[step].blamed) {
        const Arcs inputs = net_inputs(walker->game.net, step);
        walker->records[step].blamed = true;
        if (walker->records[step].contested)
            return step;
        if (walker->traits[step].reacts || arcs_count(inputs) == 0 ||
            arcs_count(inputs) > MOST_RIVALS)
            break;
        step = walker->causes[inputs.begin->node].latest;
    }
    return NO_NODE;
}

/* The trail has just flipped a wide flag. */
static void note_fuse(Walker *walker, Place flag)
{
    for (guint i = 0; i < walker->fuses->len; i++) {
        const Run *fuse = walker->fuses->pdata[i];
        if (walker->traits[run_step(fuse, fuse->len - 1)].wide_flag == flag)
            return;
    }
    if (walker->fuses->len < MOST_FUSES)
        g_ptr_array_add(walker->fuses, g_array_copy(walker->game.trail));
}

void walker_take(Walker *walker, Transition step)
{
    Game *game = &walker->game;
    walker->open -= is_open(walker, step);
    if (walker->answers[step] == ANSWER_UNKNOWN)
        walker->answers[step] = ANSWER_YES;
    if (walker_is_done(walker))
        return;
    if (walker->traits[step].flips)
        blame(walker, step);
    FOR_ARCS (arc, net_outputs(game->net, step)) {
        Causes *causes = &walker->causes[arc->node];
        if (game->spots[arc->node].tokens == 0)
            *causes = (Causes){causes->first == NO_NODE ? step : causes->first, step};
    }
    if (walker->pass.order == SHUFFLED)
        game->breadth_first = walker_next_random(walker) % 2 == 0;
    if (game->players[step].age == AGE_FRESH) {
        walker->news++;
        walker->last_news = game->trail->len + 1;
    }
    walker->records[step].news = walker->news;
    game_fire(game, step);
    g_array_append_val(walker->peaks, game->trail->len);
    if (walker->traits[step].wide_flag != NO_NODE)
        note_fuse(walker, walker->traits[step].wide_flag);
}

Transition walker_take_back(Walker *walker)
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

/* Takes back a recent choice and what followed. Those steps get a side trip of their own later. */
static bool retract(Walker *walker, Transition choice)
{
    const Run *trail = walker->game.trail;
    for (uint32_t count = 1; count <= MIN(trail->len, LONGEST_RETRACTION); count++) {
        if (run_step(trail, trail->len - count) != choice)
            continue;
        for (; count > 0; count--)
            walker->game.players[walker_take_back(walker)].age = AGE_FRESH;
        return true;
    }
    return false;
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

static bool can_wait(const Walker *walker, Transition transition)
{
    const Net *net = walker->game.net;
    const Arcs inputs = net_inputs(net, transition);
    if (walker->pass.preference == PREFER_CALM)
        return net->transitions[transition].hint == HINT_RAISES ||
               (arcs_count(inputs) > 0 && inputs.begin->node == walker->held);
    return walker->traits[transition].flips;
}

/* Lower is better: fresh, then seldom on the trail, which ends loops, then as the pass prefers. */
static uint64_t rank(Walker *walker, Transition transition, Preference preference)
{
    const unsigned half = 32;
    const Player *player = &walker->game.players[transition];
    const Record *record = &walker->records[transition];
    if (walker->postponing && can_wait(walker, transition))
        return UINT64_MAX;
    if (preference == PREFER_CALM) {
        if (walker->game.net->transitions[transition].hint == HINT_REPEATS &&
            record->news != walker->news && !walker->traits[transition].doomed)
            return 0;
        const uint32_t penalty = walker->traits[transition].doomed ? DOOM_PENALTY : 0;
        return (uint64_t)(player->uses + (player->age == AGE_STALE) + penalty) << half |
               (walker->pass.order == SHUFFLED ? walker_next_random(walker) : transition);
    }
    if (walker->postponing && record->blamed && preference == PREFER_LONGEST)
        return (uint64_t)(UINT32_MAX - 1) << half | transition;
    uint32_t taste = transition;
    if (preference == PREFER_LAST)
        taste = ~transition;
    else if (preference == PREFER_LONGEST)
        taste = record->blamed ? UINT32_MAX : ~record->reach - 1;
    else if (preference == PREFER_ANY)
        taste = walker_next_random(walker);
    return (uint64_t)(player->uses + (player->age == AGE_STALE)) << half | taste;
}

static Transition choose(Walker *walker, Transition enabled)
{
    const Arcs rivals = rivals_of(walker->game.net, enabled);
    if (arcs_count(rivals) <= 1)
        return enabled;
    Preference preference = walker->pass.preference;
    if (preference == PREFER_MOSTLY_LONGEST)
        preference = walker_next_random(walker) % STRAY_ODDS == 0 ? PREFER_ANY : PREFER_LONGEST;
    Transition best = enabled;
    uint64_t least = rank(walker, best, preference);
    FOR_ARCS (rival, rivals) {
        if (rival->node == enabled || walker->answers[rival->node] == ANSWER_NO ||
            game_lack(&walker->game, rival->node) != nullptr)
            continue;
        Record *records = walker->records;
        records[enabled].contested |= !walker->traits[rival->node].reacts;
        records[rival->node].contested |= !walker->traits[enabled].reacts;
        const uint64_t value = rank(walker, rival->node, preference);
        if (value < least) {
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
    if (walker->deadlock == nullptr || game->work < walker->next_look)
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

static bool is_stuck(const Game *game)
{
    return game->agenda[AGE_FRESH].first == NO_NODE && game->agenda[AGE_STALE].first == NO_NODE &&
           game->aside.first == NO_NODE;
}

/* The step to take next, or NO_NODE if none is found before the deadline. */
static Transition next_step(Walker *walker, uint64_t deadline)
{
    Game *game = &walker->game;
    for (bool postpones = walker->postponing;;) {
        Age age = AGE_FRESH;
        Transition step = game_peek(game, age, MAX(deadline, game->work + FRESH_LOOK));
        if (step == NO_NODE)
            step = game_peek(game, age = AGE_STALE, deadline);
        if (step == NO_NODE)
            step = game_peek(game, age = AGE_FRESH, deadline);
        if (step == NO_NODE && !game_recall(game))
            return NO_NODE;
        if (step == NO_NODE) {
            postpones = false;
            continue;
        }
        const bool calm = walker->pass.preference == PREFER_CALM;
        if (calm && !walker->postponing && game->trail->len == walker->trip_start)
            return step;
        const Transition offered = step;
        step = choose(walker, offered);
        if (calm && postpones && age == AGE_FRESH && game->players[step].age == AGE_STALE &&
            walker->traits[offered].doomed) {
            game_set_aside(game, age); /* or it would keep its thread going round */
            continue;
        }
        const Record *record = &walker->records[step];
        const bool careful = walker->pass.preference == PREFER_LONGEST;
        if (!postpones || !(can_wait(walker, step) || (careful && record->blamed)))
            return step;
        const Transition choice = blame(walker, step);
        if (choice == NO_NODE || !careful || !retract(walker, choice))
            game_set_aside(game, age);
    }
}

void walker_play(Walker *walker, uint64_t patience)
{
    Game *game = &walker->game;
    const uint64_t renewed = MAX(patience, walker->pass.patience);
    uint64_t deadline = game->work + patience;
    walker->trip_start = game->trail->len;
    while (walker_goes_on(walker) && game->work < walker->pass_deadline) {
        const Transition step = next_step(walker, deadline);
        if (step == NO_NODE) {
            if (is_stuck(game))
                note_if_deadlock(walker);
            return;
        }
        const bool is_news = game->players[step].age == AGE_FRESH;
        if (!is_news && game->work + arity(game->net, step) > deadline)
            return;
        walker_take(walker, step);
        if (is_news)
            deadline = MAX(deadline + NEWS_CREDIT, game->work + renewed);
    }
}

/* Tries to fire the helper and then the goal, by chaining backwards: each lacking place calls for
 * the transition that first marked it. It fails once the goal has lost its first input. */
static bool chain_to(Walker *walker, Transition goal, Transition helper)
{
    Game *game = &walker->game;
    const Arc *thread = net_inputs(game->net, goal).begin;
    const uint32_t length = game->trail->len;
    const uint64_t deadline = game->work + STEERING_WORK;
    Transition chain[DEEPEST_CHAIN] = {goal, helper};
    uint32_t depth = 2;
    while (game->work < deadline && game->spots[thread->node].tokens >= thread->weight) {
        const Transition top = chain[depth - 1];
        if (top == NO_NODE || (depth > 1 && arity(game->net, top) > STEERING_WORK))
            break;
        const Arc *lack = game_lack(game, top);
        if (lack == nullptr) {
            walker_take(walker, chain[--depth]);
            if (depth == 0 || walker_is_done(walker))
                return true;
        } else if (depth < DEEPEST_CHAIN) {
            chain[depth++] = walker->causes[lack->node].first;
        } else {
            break;
        }
    }
    while (game->trail->len > length)
        walker_take_back(walker);
    return false;
}

/* Tries some more transitions that mark the place, from a random one on. */
static bool chain_by_others(Walker *walker, Transition goal, Place place)
{
    const Net *net = walker->game.net;
    const Arcs producers = net_producers(net, place);
    const uint32_t count = arcs_count(producers);
    const uint64_t start = walker_next_random(walker);
    uint32_t tries = 0;
    for (uint32_t i = 0; i < MIN(count, OTHER_CAUSES_LOOK) && tries < OTHER_CAUSES; i++) {
        const Transition helper = producers.begin[(start + i) % count].node;
        const Causes causes = walker->causes[place];
        walker->game.work++;
        if (helper == causes.first || helper == causes.latest ||
            arity(net, helper) > STEERING_WORK || arcs_weight(net_inputs(net, helper), place) > 0)
            continue;
        if (chain_to(walker, goal, helper))
            return true;
        tries++;
    }
    return false;
}

bool walker_steer(Walker *walker, Transition undone)
{
    Game *game = &walker->game;
    const Arcs rivals = rivals_of(game->net, undone);
    FOR_ARCS (rival, rivals) {
        const Transition goal = rival->node;
        Record *record = &walker->records[goal];
        if (game->players[goal].age == AGE_STALE || record->steered == walker->pass_number ||
            walker->answers[goal] == ANSWER_NO)
            continue;
        const Arc *lack = game_lack(game, goal);
        if (lack == nullptr) {
            walker_take(walker, goal);
            return true;
        }
        if (lack == net_inputs(game->net, goal).begin)
            continue;
        record->steered = walker->pass_number;
        const Causes causes = walker->causes[lack->node];
        if (chain_to(walker, goal, causes.latest) ||
            (causes.first != causes.latest && chain_to(walker, goal, causes.first)) ||
            chain_by_others(walker, goal, lack->node))
            return true;
    }
    return false;
}

void walker_count_open(Walker *walker)
{
    walker->open = 0;
    for (Transition t = 0; t < walker->game.net->transition_count; t++)
        walker->open += is_open(walker, t);
}

Walker *walker_new(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                   Budget *budget)
{
    Walker *walker = g_new(Walker, 1);
    *walker = (Walker){
        .game = game_start(net, answers),
        .wanted = wanted,
        .deadlock = deadlock,
        .traits = traits_of(net),
        .records = g_new0(Record, net->transition_count + 1),
        .causes = g_new(Causes, net->place_count + 1),
        .peaks = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .fuses = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
        .budget = budget,
    };
    walker->answers = answers;
    for (Place p = 0; p < net->place_count; p++)
        walker->causes[p] = (Causes){NO_NODE, NO_NODE};
    return walker;
}

void walker_free(Walker *walker)
{
    game_clear(&walker->game);
    g_free(walker->traits);
    g_free(walker->records);
    g_free(walker->causes);
    g_array_unref(walker->peaks);
    g_ptr_array_unref(walker->fuses);
    g_free(walker);
}
