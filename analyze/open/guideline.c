#include "analyze/open/guideline.h"

Guideline *guideline_new(Alphabet alphabet)
{
    const Guideline guideline = {alphabet, g_array_new(FALSE, FALSE, sizeof(GuidelineNode)),
                                 g_array_new(FALSE, FALSE, sizeof(Turn)), tuples_new(),
                                 tuples_new()};
    return g_memdup2(&guideline, sizeof guideline);
}

void guideline_free(Guideline *guideline)
{
    if (guideline == nullptr)
        return;
    g_array_unref(guideline->nodes);
    g_array_unref(guideline->turns);
    tuples_clear(&guideline->formulas);
    tuples_clear(&guideline->clauses);
    g_free(guideline);
}

static bool is_good(const Guideline *guideline, uint32_t node)
{
    return node != FORBIDDEN && guideline_node(guideline, node)->good;
}

uint32_t guideline_follow(const Guideline *guideline, uint32_t node, Letter letter)
{
    if (node == UNREACHED)
        return UNREACHED;
    FOR_EACH (turn, guideline_turns(guideline, node)) {
        if (turn.letter == letter)
            return is_good(guideline, turn.target) ? turn.target : FORBIDDEN;
    }
    return guideline_sends(guideline, letter) ? FORBIDDEN : UNREACHED;
}

uint32_t guideline_unmet_clause(const Guideline *guideline, uint32_t node, Offer *offers,
                                const void *context)
{
    const Tuple formula =
        tuples_get(&guideline->formulas, guideline_node(guideline, node)->formula);
    FOR_EACH (clause, formula) {
        const Tuple letters = tuples_get(&guideline->clauses, clause);
        uint32_t i = 0;
        while (i < letters.count && !offers(context, letters.items[i]))
            i++;
        if (i == letters.count)
            return clause;
    }
    return NO_NODE;
}

/* For each node its new number, or FORBIDDEN. The order stays. */
static uint32_t *number_reachable(const Guideline *guideline)
{
    const uint32_t count = guideline->nodes->len;
    uint32_t *numbers =
        memset(g_new(uint32_t, count + 1), UINT8_MAX, (count + 1) * sizeof *numbers);
    g_auto(Numbers) pending = {};
    if (count > 0 && is_good(guideline, 0))
        numbers_add(&pending, numbers[0] = 0);
    while (pending.count > 0) {
        const Turns turns = guideline_turns(guideline, pending.items[--pending.count]);
        FOR_EACH (turn, turns) {
            if (is_good(guideline, turn.target) && numbers[turn.target] == FORBIDDEN)
                numbers_add(&pending, numbers[turn.target] = turn.target);
        }
    }
    for (uint32_t node = 0, kept = 0; node < count; node++)
        numbers[node] = numbers[node] == FORBIDDEN ? FORBIDDEN : kept++;
    return numbers;
}

void guideline_trim(Guideline *guideline)
{
    g_autofree uint32_t *numbers = number_reachable(guideline);
    uint32_t node_count = 0, turn_count = 0;
    for (uint32_t node = 0; node < guideline->nodes->len; node++) {
        if (numbers[node] == FORBIDDEN)
            continue;
        const Turns turns = guideline_turns(guideline, node);
        GuidelineNode *kept = guideline_node(guideline, node_count++);
        *kept = *guideline_node(guideline, node);
        kept->first_turn = turn_count;
        FOR_EACH (turn, turns) {
            turn.target = turn.target == FORBIDDEN ? FORBIDDEN : numbers[turn.target];
            if (turn.target != FORBIDDEN || !guideline_sends(guideline, turn.letter))
                g_array_index(guideline->turns, Turn, turn_count++) = turn;
        }
        kept->turn_count = turn_count - kept->first_turn;
    }
    g_array_set_size(guideline->nodes, node_count);
    g_array_set_size(guideline->turns, turn_count);
}

uint32_t guideline_edge_count(const Guideline *guideline)
{
    uint32_t count = 0;
    for (guint i = 0; i < guideline->turns->len; i++)
        count += g_array_index(guideline->turns, Turn, i).target != FORBIDDEN;
    return count;
}

OpenNet *partner_begin(NetBuilder *builder, const OpenNet *service)
{
    Arena *arena = builder_arena(builder);
    builder_add_origin(builder, (Origin){"partner", nullptr, 0, NO_NODE});
    OpenNet *partner = g_new0(OpenNet, 1);
    FOR_EACH (port, service->ports)
        ARENA_PUSH(arena, partner->ports, ((Port){.name = arena_strdup(arena, port.name)}));
    FOR_EACH (channel, service->channels) {
        const Channel mirror = {.name = arena_strdup(arena, channel.name),
                                .kind = opposite_kind(channel.kind),
                                .port = channel.port};
        ARENA_PUSH(arena, partner->channels, mirror);
    }
    return partner;
}

static void add_turn(OpenNet *partner, NetBuilder *builder, uint32_t node, Turn turn)
{
    static const char *const verbs[] = {"receive", "send", "meet"};
    Arena *arena = builder_arena(builder);
    g_assert(turn.letter < partner->channels.count);
    const Channel *channel = &partner->channels.items[turn.letter];
    const char *id = arena_printf(arena, "q%u.%s.%s", node, verbs[channel->kind], channel->name);
    const Transition t =
        builder_add_transition(builder, (TransitionInfo){.id = id, .label = channel->name});
    builder_add_input(builder, t, node, 1);
    builder_add_output(builder, t, turn.target, 1);
    Uses uses = {};
    ARENA_PUSH(arena, uses, ((Arc){turn.letter, 1}));
    ARENA_PUSH(arena, partner->uses, uses);
}

OpenNet *guideline_partner(const Guideline *guideline, const OpenNet *service)
{
    g_autofree char *name = g_strconcat(open_net_name(service), "-partner", nullptr);
    NetBuilder *builder = builder_new(service->inner->source->file, name);
    Arena *arena = builder_arena(builder);
    OpenNet *partner = partner_begin(builder, service);
    Ending *ending = ending_new(arena, ENDING_ANY);
    const uint32_t count = guideline->nodes->len;
    for (uint32_t node = 0; node < count; node++) {
        builder_add_place(builder,
                          (PlaceInfo){.id = arena_printf(arena, "q%u", node), .tokens = node == 0});
        FOR_EACH (turn, guideline_turns(guideline, node)) {
            if (turn.target != FORBIDDEN)
                add_turn(partner, builder, node, turn);
        }
        if (guideline_node(guideline, node)->final) {
            Ending *here =
                ending_add(arena, ending_new(arena, ENDING_ALL), ending_between(arena, node, 1, 1));
            ending_add(arena, ending, ending_close(arena, here, count));
        }
    }
    partner->ending = ending;
    partner->inner = builder_finish(builder);
    return partner;
}
