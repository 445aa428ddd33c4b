#include "analyze/search/game.h"

enum { TIDYING_WORK = 12 };

static const Queue EMPTY = {NO_NODE, NO_NODE};

static void join(Game *game, Queue *queue, Queue more, bool at_end)
{
    if (more.first == NO_NODE)
        return;
    if (queue->first == NO_NODE) {
        *queue = more;
    } else if (at_end) {
        game->players[queue->last].next = more.first;
        queue->last = more.last;
    } else {
        game->players[more.last].next = queue->first;
        queue->first = more.first;
    }
}

static Queue take_first(const Game *game, Queue *queue)
{
    const Transition first = queue->first;
    queue->first = first == queue->last ? NO_NODE : game->players[first].next;
    return (Queue){first, first};
}

const Arc *game_lack(Game *game, Transition transition)
{
    const Arcs inputs = net_inputs(game->net, transition);
    const uint32_t count = arcs_count(inputs);
    game->work++;
    if (count > 0 && game->spots[inputs.begin->node].tokens < inputs.begin->weight)
        return inputs.begin;
    /* Going round from the last lack, a wide join is scanned once in all, not once a token. */
    uint32_t *at = &game->players[transition].lacked;
    for (uint32_t left = count; left > 1; left--, game->work++) {
        const Arc *arc = inputs.begin + 1 + *at;
        if (game->spots[arc->node].tokens < arc->weight)
            return arc;
        *at = *at + 2 == count ? 0 : *at + 1;
    }
    return nullptr;
}

Game game_start(const Net *net, const Answer *answers)
{
    Game game = {
        .net = net,
        .players = g_new0(Player, net->transition_count + 1),
        .spots = g_new0(Spot, net->place_count + 1),
        .agenda = {EMPTY, EMPTY},
        .aside = EMPTY,
        .trail = run_new(),
    };
    for (Place p = 0; p < net->place_count; p++)
        game.spots[p] = (Spot){net->places[p].tokens, {EMPTY, EMPTY}};
    for (Transition t = 0; t < net->transition_count; t++) {
        if (answers[t] == ANSWER_NO)
            continue;
        const Arc *lack = game_lack(&game, t);
        Queue *queues = lack == nullptr ? game.agenda : game.spots[lack->node].waiting;
        join(&game, &queues[AGE_FRESH], (Queue){t, t}, true);
    }
    return game;
}

void game_clear(Game *game)
{
    g_free(game->players);
    g_free(game->spots);
    g_array_unref(game->trail);
}

Transition game_peek(Game *game, Age age, uint64_t deadline)
{
    Queue *agenda = &game->agenda[age];
    while (agenda->first != NO_NODE && game->work < deadline) {
        const Transition transition = agenda->first;
        const Player *player = &game->players[transition];
        const Arc *lack = game_lack(game, transition);
        if (lack == nullptr && player->age == age)
            return transition;
        Queue *queues = lack == nullptr ? game->agenda : game->spots[lack->node].waiting;
        join(game, &queues[player->age], take_first(game, agenda), false);
    }
    return NO_NODE;
}

void game_set_aside(Game *game, Age age)
{
    join(game, &game->aside, take_first(game, &game->agenda[age]), false);
}

/* Reading the fresh agenda moves the stale ones to theirs. */
bool game_recall(Game *game)
{
    const bool any = game->aside.first != NO_NODE;
    join(game, &game->agenda[AGE_FRESH], game->aside, true);
    game->aside = EMPTY;
    return any;
}

static void take_tokens(Game *game, Arcs from)
{
    FOR_ARCS (arc, from)
        game->spots[arc->node].tokens -= arc->weight;
    game->work += arcs_count(from);
}

static void give_tokens(Game *game, Arcs to, bool at_end)
{
    const uint32_t count = arcs_count(to);
    for (uint32_t i = 0; i < count; i++) {
        const Arc *arc = &to.begin[game->mirrored == at_end ? count - 1 - i : i];
        Spot *spot = &game->spots[arc->node];
        spot->tokens += arc->weight;
        for (Age age = 0; age < AGE_COUNT; age++) {
            join(game, &game->agenda[age], spot->waiting[age], at_end);
            spot->waiting[age] = EMPTY;
        }
    }
    game->work += 1 + count;
}

void game_fire(Game *game, Transition transition)
{
    Player *player = &game->players[transition];
    player->age = AGE_STALE;
    player->uses++;
    g_array_append_val(game->trail, transition);
    /* A thread that keeps firing must not starve the others. */
    const bool repeats = player->uses > 2;
    Queue *agenda = &game->agenda[AGE_STALE];
    if (repeats && agenda->first != NO_NODE)
        join(game, agenda, take_first(game, agenda), true);
    take_tokens(game, net_inputs(game->net, transition));
    give_tokens(game, net_outputs(game->net, transition), game->breadth_first || repeats);
}

Transition game_undo(Game *game)
{
    const Transition transition = run_step(game->trail, game->trail->len - 1);
    g_array_set_size(game->trail, game->trail->len - 1);
    game->players[transition].uses--;
    take_tokens(game, net_outputs(game->net, transition));
    /* What the last undo woke must wait again, or it is buried when a later step needs it. */
    game_peek(game, AGE_STALE, game->work + TIDYING_WORK);
    give_tokens(game, net_inputs(game->net, transition), false);
    return transition;
}
