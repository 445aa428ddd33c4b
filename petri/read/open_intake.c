#include "petri/read/open_intake.h"

static Arena *arena_of(OpenIntake *in)
{
    return builder_arena(in->net.builder);
}

OpenIntake open_intake_start(const char *file, Findings *findings)
{
    return (OpenIntake){
        .net = intake_start(file, nullptr, findings),
        .channels = symbols_new(0),
        .ports = symbols_new(0),
        .port = NO_NODE,
    };
}

OpenNet *open_intake_finish(OpenIntake *in)
{
    symbols_clear(&in->channels);
    symbols_clear(&in->ports);
    numbers_clear(&in->last_uses);
    in->open.inner = intake_end(&in->net);
    if (in->open.inner == nullptr)
        return nullptr;
    ending_as_marking(in->open.ending, in->open.inner);
    return g_memdup2(&in->open, sizeof in->open);
}

static uint32_t port_named(OpenIntake *in, Slice name)
{
    Symbol *symbol = symbols_enter(&in->ports, name);
    if (symbol->value == NO_NODE) {
        const Port port = {.name = arena_strndup(arena_of(in), name.start, name.length)};
        symbol->value = in->open.ports.count;
        ARENA_PUSH(arena_of(in), in->open.ports, port);
    }
    return symbol->value;
}

void open_intake_enter_port(OpenIntake *in, Slice name)
{
    in->port = port_named(in, name);
}

bool open_intake_join_port(OpenIntake *in, Word channel)
{
    const uint32_t found = symbols_value(&in->channels, channel.text);
    if (found == NO_NODE)
        return intake_fail_on(&in->net, "the interface has no", channel, "");
    in->open.channels.items[found].port = in->port;
    return true;
}

static bool is_new(OpenIntake *in, Word name)
{
    return (symbols_value(&in->channels, name.text) == NO_NODE &&
            symbols_value(&in->net.places, name.text) == NO_NODE) ||
           intake_fail_on(&in->net, "the name", name, " is declared twice");
}

bool open_intake_add_channel(OpenIntake *in, Word name)
{
    if (!is_new(in, name))
        return false;
    const Channel channel = {
        .name = arena_strndup(arena_of(in), name.text.start, name.text.length),
        .kind = in->kind,
        .port = in->port != NO_NODE ? in->port : port_named(in, slice_of("")),
        .line = name.line,
    };
    symbols_enter(&in->channels, name.text)->value = in->open.channels.count;
    ARENA_PUSH(arena_of(in), in->open.channels, channel);
    numbers_add(&in->last_uses, 0);
    return true;
}

bool open_intake_add_place(OpenIntake *in, Word name)
{
    return is_new(in, name) && intake_add_place(&in->net, name, nullptr) != NO_NODE;
}

bool open_intake_add_transition(OpenIntake *in, Word name)
{
    ARENA_PUSH(arena_of(in), in->open.uses, (Uses){});
    return intake_add_transition(&in->net, name, nullptr) != NO_NODE;
}

static uint32_t *weight_of_use(OpenIntake *in, uint32_t channel)
{
    Uses *uses = &in->open.uses.items[in->net.transition];
    uint32_t *at = &in->last_uses.items[channel];
    if (*at >= uses->count || uses->items[*at].node != channel) {
        *at = uses->count;
        ARENA_PUSH(arena_of(in), *uses, ((Arc){channel, 0}));
    }
    return &uses->items[*at].weight;
}

bool open_intake_use(OpenIntake *in, Word name, uint32_t count)
{
    const uint32_t found = symbols_value(&in->channels, name.text);
    if (found == NO_NODE)
        return intake_use_place(&in->net, in->role, name, count);
    Channel *channel = &in->open.channels.items[found];
    if (channel->kind == CHANNEL_SYNCHRONOUS)
        return intake_fail_on(&in->net, "the synchronous label", name, " is no place");
    if (in->role == ROLE_INPUT && channel->kind == CHANNEL_OUTPUT)
        return intake_fail_on(&in->net, "the net consumes from its own output", name, "");
    if (in->role == ROLE_OUTPUT && channel->kind == CHANNEL_INPUT)
        return intake_fail_on(&in->net, "the net produces on its own input", name, "");
    if (count == 0)
        return true;
    uint32_t *sum = in->role == ROLE_MARKED ? &channel->tokens : weight_of_use(in, found);
    *sum += count;
    return *sum <= TOKEN_LIMIT || intake_fail_on(&in->net, "place", name, " has too many tokens");
}

bool open_intake_synchronize(OpenIntake *in, Word label)
{
    const uint32_t found = symbols_value(&in->channels, label.text);
    if (found == NO_NODE || in->open.channels.items[found].kind != CHANNEL_SYNCHRONOUS)
        return intake_fail_on(&in->net, "the synchronous label", label, " is not declared");
    *weight_of_use(in, found) = 1;
    return true;
}

Ending *open_intake_compare(OpenIntake *in, Word place, uint32_t comparison, uint32_t count)
{
    Arena *arena = arena_of(in);
    if (symbols_value(&in->channels, place.text) != NO_NODE) { /* which ends empty */
        const bool holds = comparison & (count > 0 ? COMPARE_LESS : COMPARE_EQUAL);
        return ending_new(arena, holds ? ENDING_ALL : ENDING_ANY);
    }
    const Place found = intake_find_place(&in->net, place);
    if (found == NO_NODE)
        return nullptr;
    if (comparison & COMPARE_EQUAL)
        return ending_between(arena, found, comparison & COMPARE_LESS ? 0 : count,
                              comparison & COMPARE_GREATER ? UINT32_MAX : count);
    if (comparison == COMPARE_GREATER)
        return ending_between(arena, found, count + 1, UINT32_MAX);
    const uint32_t high = comparison == COMPARE_LESS ? UINT32_MAX : count;
    return ending_add(arena, ending_new(arena, ENDING_NOT),
                      ending_between(arena, found, count, high));
}

Ending *open_intake_end_conjunction(OpenIntake *in, Ending *conjunction)
{
    const uint32_t count = conjunction->operands.count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (conjunction->operands.items[i] != nullptr)
            conjunction->operands.items[kept++] = conjunction->operands.items[i];
    }
    conjunction->operands.count = kept;
    return kept < count ? ending_close(arena_of(in), conjunction, in->net.places.count)
                        : conjunction;
}
