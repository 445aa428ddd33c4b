/* Guided runs. A pass plays one run to its end and then takes it back step by step. Whenever a
 * transition that has never fired is enabled, it fires, and play goes on from there until nothing
 * new has happened for a while. Each transition is new only once, so a pass takes linear time. */
#include "analyze/search/walks.h"

#include "analyze/search/effects.h"
#include "analyze/search/walker.h"

enum {
    RUN_FACTOR = 3,    /* a run without news may cost this many passes over the net */
    PASS_FACTOR = 100, /* and a whole pass this many */
    MOST_IDLE_PASSES = 3,
    MOST_IDLE_WORK = 1 << 23, /* on a huge net that is less than one pass */
    IDLE_SHARE = 16,          /* a pass is idle unless it settles this fraction of what was open */
    LONG_TRIPS = 4,           /* after the run, and after each wide join, so many faults get far */
    JOIN_PATIENCE = 64,
    WIDE_JOIN = 12,
};

static const Pass SURVEY[] = {
    {PREFER_FIRST, DEPTH_FIRST, true, 50},
    {PREFER_LAST, BREADTH_FIRST, true, 100},
    {PREFER_LONGEST, MIRRORED, true, 200},
    {PREFER_MOSTLY_LONGEST, BREADTH_FIRST, false, 400},
    {PREFER_LONGEST, DEPTH_FIRST, false, 800},
    {PREFER_ANY, MIRRORED, true, 400},
    {PREFER_MOSTLY_LONGEST, SHUFFLED, true, 1600},
    {PREFER_ANY, SHUFFLED, false, 1600},
};

static const Pass CALM_SURVEY[] = {
    {PREFER_CALM, DEPTH_FIRST, true, 100},
    {PREFER_CALM, MIRRORED, true, 100},
    {PREFER_CALM, BREADTH_FIRST, true, 200},
    {PREFER_CALM, SHUFFLED, true, 400},
};

/* Most side trips after a fault are short, every second one is twice as long, and so on. The latest
 * faults before a wide join, or before the end, find the most work done and get further. */
typedef struct {
    uint64_t count, extra;
    uint32_t long_left;
} Trips;

static void grant(Trips *trips, uint64_t extra)
{
    trips->extra = MAX(extra, trips->long_left > 0 ? trips->extra : 0);
    trips->long_left = LONG_TRIPS;
}

static uint64_t next_patience(const Trips *trips, uint64_t least)
{
    return least * (trips->count & -trips->count) + (trips->long_left > 0 ? trips->extra : 0);
}

static void take_run_back(Walker *walker, Pass pass)
{
    Game *game = &walker->game;
    Trips trips = {1, RUN_FACTOR * net_extent(game->net), LONG_TRIPS};
    while (walker_goes_on(walker) && game->trail->len > 0) {
        const Transition undone = walker_take_back(walker);
        const uint32_t length = game->trail->len;
        const uint32_t width = arcs_count(net_inputs(game->net, undone));
        if (width > WIDE_JOIN && walker->records[undone].granted != walker->pass_number)
            grant(&trips, (uint64_t)JOIN_PATIENCE * width);
        walker->records[undone].granted = walker->pass_number;
        if (pass.preference == PREFER_CALM)
            walker->pass.patience = next_patience(&trips, pass.patience);
        walker_play(walker, 0);
        if (game->trail->len == length && !walker_is_done(walker) && walker_steer(walker, undone))
            walker_play(walker, walker->pass.patience);
        if (game->trail->len > length && walker->traits[run_step(game->trail, length)].doomed) {
            trips.count++;
            trips.long_left -= trips.long_left > 0;
        }
    }
}

/* Plays all but the flip and holds that back, so that steering can use it wherever the other
 * threads then stand. */
static void lay_fuse(Walker *walker, Run *fuse)
{
    const Net *net = walker->game.net;
    run_slice(net, fuse);
    for (uint32_t i = 0; i + 1 < fuse->len && !walker_is_done(walker); i++)
        walker_take(walker, run_step(fuse, i));
    const Transition flip = run_step(fuse, fuse->len - 1);
    walker->held = net_inputs(net, flip).begin->node;
    FOR_ARCS (arc, net_outputs(net, flip))
        walker->causes[arc->node].first = flip;
}

/* `fuse` may be nullptr. */
static void play_run(Walker *walker, Pass pass, Run *fuse)
{
    Game *game = &walker->game;
    const uint64_t extent = net_extent(game->net);
    if (pass.preference == PREFER_CALM) {
        const uint64_t work = game->work;
        game_clear(game);
        *game = game_start(game->net, walker->answers);
        game->work += work;
    }
    walker->pass = pass;
    walker->pass_number++;
    walker->pass_deadline = ++game->work + PASS_FACTOR * extent;
    game->breadth_first = pass.order == BREADTH_FIRST;
    game->mirrored =
        pass.order == MIRRORED || (pass.order == SHUFFLED && walker_next_random(walker) % 2);
    walker->held = NO_NODE;
    if (fuse != nullptr)
        lay_fuse(walker, fuse);
    walker->postponing = pass.postpones;
    walker_play(walker, RUN_FACTOR * extent);
    walker->postponing = false;
    game_recall(game);
}

static void run_pass(Walker *walker, Pass pass, Run *fuse)
{
    play_run(walker, pass, fuse);
    take_run_back(walker, pass);
}

static void run_passes(Walker *walker, const Pass *passes, size_t count)
{
    uint32_t idle = 0;
    uint64_t idle_since = walker->game.work;
    for (size_t i = 0; i < count && walker_goes_on(walker); i++) {
        const uint32_t open = walker->open;
        run_pass(walker, passes[i], nullptr);
        if (open - walker->open > open / IDLE_SHARE) {
            idle = 0;
            idle_since = walker->game.work;
        } else if (++idle == MOST_IDLE_PASSES || walker->game.work - idle_since > MOST_IDLE_WORK) {
            return;
        }
    }
}

static bool has_hints(const Net *net)
{
    for (Transition t = 0; t < net->transition_count; t++) {
        if (net->transitions[t].hint == HINT_RAISES)
            return true;
    }
    return false;
}

void walker_survey(Walker *walker)
{
    walker_count_open(walker);
    run_passes(walker, SURVEY, G_N_ELEMENTS(SURVEY));
}

/* Calm passes cost several times as much as the others. */
static void survey_thoroughly(Walker *walker)
{
    walker_survey(walker);
    if (walker_is_done(walker) || !has_hints(walker->game.net))
        return;
    run_passes(walker, CALM_SURVEY, G_N_ELEMENTS(CALM_SURVEY));
    for (guint i = 0; i < walker->fuses->len && walker_goes_on(walker); i++)
        run_pass(walker, CALM_SURVEY[0], walker->fuses->pdata[i]);
}

void walker_wander(Walker *walker, uint64_t work)
{
    enum { PATIENCE = 400 };
    static const Preference TASTES[] = {PREFER_ANY, PREFER_MOSTLY_LONGEST, PREFER_LONGEST};
    walker_count_open(walker);
    const bool hinted = has_hints(walker->game.net);
    const uint64_t deadline = walker->game.work + work;
    while (walker->game.work < deadline && walker_goes_on(walker)) {
        const uint32_t dice = walker_next_random(walker);
        Pass pass = {TASTES[dice / 4 % G_N_ELEMENTS(TASTES)], SHUFFLED, (dice & 2) != 0, PATIENCE};
        Run *fuse = nullptr;
        if (hinted && walker_next_random(walker) % 3 == 0) {
            const guint index = walker_next_random(walker) % (walker->fuses->len + 1);
            fuse = index < walker->fuses->len ? walker->fuses->pdata[index] : nullptr;
            pass = (Pass){PREFER_CALM, SHUFFLED, true, PATIENCE};
        }
        run_pass(walker, pass, fuse);
    }
}

void search_walks(const Net *net, const bool *wanted, Answer *answers, Flaw *deadlock,
                  Budget *budget)
{
    g_autoptr(Walker) walker = walker_new(net, wanted, answers, deadlock, budget);
    survey_thoroughly(walker);
}

Run *walk_to(const Net *net, Transition goal, Budget *budget)
{
    g_autofree bool *wanted = g_new0(bool, net->transition_count);
    g_autofree Answer *answers = g_new0(Answer, net->transition_count);
    wanted[goal] = true;
    g_autoptr(Walker) walker = walker_new(net, wanted, answers, nullptr, budget);
    survey_thoroughly(walker);
    return answers[goal] == ANSWER_YES ? g_array_ref(walker->game.trail) : nullptr;
}

Run *walk_calmly(const Net *net, Transition barred, Budget *budget)
{
    g_autofree Answer *answers = g_new0(Answer, net->transition_count);
    answers[barred] = ANSWER_NO;
    g_autoptr(Walker) walker = walker_new(net, nullptr, answers, nullptr, budget);
    walker->open = UINT32_MAX;
    play_run(walker, CALM_SURVEY[0], nullptr);
    return g_array_set_size(g_array_ref(walker->game.trail), walker->last_news);
}
